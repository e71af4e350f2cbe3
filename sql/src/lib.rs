//! Everything that Tiltyard keeps in PostgreSQL. There is no SQL text outside this crate.

mod anti_cheat;
mod arena;
mod batch;
mod belongings;
mod contents;
mod database;
mod ids;
mod installation;
mod matches;
mod migrate;
mod players;
mod restore;
mod shards;

pub use anti_cheat::{MismatchRate, Suspicion};
pub use arena::{ArenaResult, Issued, Judged, OpenTicket, Opponent, Rating, Verification};
pub use batch::{Batch, Objection, Verdict};
pub use belongings::{Inventory, Profile, Supply};
pub use database::{Database, DatabaseAddress, Error};
pub use ids::{ContentHash, MatchId, NodeId, PlayerId, RunId, ShardId};
pub use installation::Installation;
pub use matches::{ArenaSummary, EndedMatch, MatchHeader, StoredMatch};
pub use players::Player;
pub use restore::{LiveMatch, Snapshot};
pub use shards::{Claimant, Lease};
