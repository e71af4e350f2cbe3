//! The bodies of HTTP calls.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tiltyard_core::{Input, Seed};
use tiltyard_sql::{ContentHash, EndedMatch, MatchId, Player};

use super::{Failure, MatchResult, Participant};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ErrorBody {
    pub error: Failure,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(expecting = "an object, empty or with a `nickname`")]
pub struct GuestRequest {
    pub nickname: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Session {
    pub token: String,
    pub player: Player,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Modes {
    pub modes: Vec<Mode>,
}

/// What a new match of this mode is played with.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Mode {
    pub mode: String,
    pub version: String,
    pub content: ContentHash,
    pub seats: u8,
    pub turn_ms: u32,
    pub grace_ms: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct History {
    /// Newest first.
    pub matches: Vec<MatchSummary>,
    /// The `after` of the next page, if there is one.
    pub next: Option<MatchId>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MatchSummary {
    pub r#match: MatchId,
    pub mode: String,
    pub version: String,
    /// By seat.
    pub players: Vec<Participant>,
    #[serde(flatten)]
    pub result: MatchResult,
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub started_at: Timestamp,
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub ended_at: Timestamp,
}

impl From<EndedMatch> for MatchSummary {
    fn from(EndedMatch { header, ending, started_at, ended_at }: EndedMatch) -> Self {
        Self {
            r#match: header.id,
            players: header.players.iter().map(Participant::from).collect(),
            mode: header.mode,
            version: header.version,
            result: ending.into(),
            started_at: started_at.try_into().unwrap_or_default(),
            ended_at: ended_at.try_into().unwrap_or_default(),
        }
    }
}

/// An ended match, with all that is needed to play it again without a server.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Replay<Content, Loadout, Move> {
    #[serde(flatten)]
    pub summary: MatchSummary,
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub seed: Seed,
    /// By seat.
    pub loadouts: Vec<Loadout>,
    pub inputs: Vec<Input<Move>>,
    pub content: Content,
}

/// What this node is doing.
#[derive(Serialize)]
pub struct Status {
    pub online: usize,
    pub queued: usize,
    pub matches: usize,
}
