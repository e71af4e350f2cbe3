//! Every type that crosses the wire. The SDK's TypeScript types are generated from these.

mod accounts;
mod arena;
mod client;
mod error;
mod http;
mod leaderboards;
mod matchmaking;
mod server;

pub use accounts::*;
pub use arena::*;
pub use client::*;
pub use error::*;
pub use http::*;
pub use leaderboards::*;
pub use matchmaking::*;
pub use server::*;

/// JSON whose type only the game knows.
pub type Json = Box<serde_json::value::RawValue>;
