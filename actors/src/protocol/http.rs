//! The bodies of HTTP calls.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::arena::IllegalMove;
use tiltyard_core::{Input, Seed};
use tiltyard_sql::{ArenaSummary, ContentHash, EndedMatch, MatchId, MismatchRate, Suspicion, Time};

use super::{Failure, MatchResult, NewRating, Participant, Terms};

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ErrorBody {
    pub error: Failure,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Modes {
    pub modes: Vec<Mode>,
    pub regions: Vec<String>,
}

/// What a new match of this mode is played with.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Mode {
    pub mode: String,
    pub version: String,
    pub content: ContentHash,
    pub seats: u8,
    /// The first team has the first seats, and so on.
    pub team_size: u8,
    pub turn_ms: u32,
    pub grace_ms: u32,
    /// An admin has closed it to new matches.
    pub closed: bool,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct History {
    /// Newest first.
    pub matches: Vec<MatchSummary>,
    /// The `after` of the next page, if there is one.
    pub next: Option<MatchId>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MatchSummary {
    pub r#match: MatchId,
    pub mode: String,
    pub version: String,
    /// By seat.
    pub players: Vec<Participant>,
    #[serde(flatten)]
    pub terms: Terms,
    #[serde(flatten)]
    pub result: MatchResult,
    /// By seat. Null for a seat that was not rated.
    pub ratings: Vec<Option<NewRating>>,
    /// An admin has taken back its `ratings`.
    pub voided: bool,
    pub started_at: Time,
    pub ended_at: Time,
    /// Null for a live match.
    pub arena: Option<ArenaSummary>,
}

impl From<EndedMatch> for MatchSummary {
    fn from(ended: EndedMatch) -> Self {
        let EndedMatch { header, ending, changes, voided, started_at, ended_at, arena } = ended;
        Self {
            terms: (&header).into(),
            ratings: NewRating::by_seat(&header.players, &changes),
            voided,
            r#match: header.id,
            players: header.players.iter().map(Participant::from).collect(),
            mode: header.mode,
            version: header.version,
            result: ending.into(),
            started_at: started_at.into(),
            ended_at: ended_at.into(),
            arena,
        }
    }
}

/// An ended match, with all that is needed to play it again without a server.
#[derive(Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Replay<Content, Fighter, Move> {
    #[serde(flatten)]
    pub summary: MatchSummary,
    pub seed: Seed,
    /// By seat.
    pub fighters: Vec<Fighter>,
    pub inputs: Vec<Input<Move>>,
    /// The moves of an arena client's log that changed nothing.
    #[serde(default)]
    pub illegal: Vec<IllegalMove>,
    pub content: Content,
}

/// A player's saved loadout, without the items that they no longer have, and its fighter.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outfitted<Loadout, Fighter> {
    pub loadout: Loadout,
    pub fighter: Fighter,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Grant {
    /// How many to add of each.
    pub items: BTreeMap<String, u32>,
    /// A later grant to the same player with the same key adds nothing.
    pub key: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AntiCheatLog {
    /// Newest first.
    pub entries: Vec<Suspicion>,
    /// The `after` of the next page, if there is one.
    pub next: Option<MatchId>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MismatchRates {
    /// By the ticket's rule version.
    pub by_version: Vec<MismatchRate>,
    /// By the one that the client named.
    pub by_client_version: Vec<MismatchRate>,
}

/// What this node is doing.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Status {
    pub online: usize,
    pub queued: usize,
    pub matches: usize,
}
