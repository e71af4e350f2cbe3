//! The actors that run matches, and the protocol that they speak.
//!
//! A move goes from a socket to its [`duel`], on to the shard's journal, and back the same way
//! once PostgreSQL has committed it. The [`Roster`] knows where each player is, and each thread's
//! [`Supervisor`] starts and restores the duels on that thread. Fights in the [`arena`] are
//! played by the client, and pass through none of those. Results earn points in [`tournaments`].

mod announcer;
pub mod arena;
mod background;
mod client;
pub mod duel;
pub mod herald;
pub mod hub;
mod journal;
pub mod leaderboards;
pub mod limits;
mod profiles;
pub mod protocol;
mod queue;
pub mod rating;
pub mod roster;
pub mod rules;
mod settings;
pub mod supervisor;
pub mod tournaments;
mod vital;

pub use announcer::Announcer;
pub use background::{Background, yield_to_matches};
pub use client::{Client, Farewell, Outbox};
pub use profiles::Profiles;
pub use roster::Roster;
pub use settings::{JournalSettings, ModeSettings};
pub use supervisor::Supervisor;
