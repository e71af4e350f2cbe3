//! `GET /v1/ws`: one actor for each connection.

mod entering;
mod frames;
mod missed;
mod output;
mod session;
mod tournaments;
mod transport;

pub use transport::upgrade;
