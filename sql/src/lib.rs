//! Everything that Tiltyard keeps in PostgreSQL. There is no SQL text outside this crate.

mod batch;
mod contents;
mod database;
mod ids;
mod installation;
mod matches;
mod migrate;
mod players;
mod restore;
mod shards;

pub use batch::{Batch, Verdict};
pub use database::{Database, DatabaseAddress, Error};
pub use ids::{ContentHash, MatchId, NodeId, PlayerId, RunId, ShardId};
pub use installation::Installation;
pub use matches::{EndedMatch, MatchHeader, StoredMatch};
pub use players::Player;
pub use restore::{LiveMatch, Snapshot};
pub use shards::{Claimant, Lease};
