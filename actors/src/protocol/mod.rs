//! Every type that crosses the wire. The SDK's TypeScript types are generated from these.

mod accounts;
mod admin;
mod arena;
mod client;
mod error;
mod http;
mod leaderboards;
mod live_ops;
mod matchmaking;
mod server;
mod tournaments;

pub use accounts::*;
pub use admin::*;
pub use arena::*;
pub use client::*;
pub use error::*;
pub use http::*;
pub use leaderboards::*;
pub use live_ops::*;
pub use matchmaking::*;
pub use server::*;
pub use tournaments::*;

/// JSON whose type only the game knows.
pub type Json = Box<serde_json::value::RawValue>;
