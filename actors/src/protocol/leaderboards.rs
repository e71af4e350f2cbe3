//! The bodies of the calls about leaderboards and profiles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_sql::{BoardKind, BoardRating, MatchId, Player, RankKey, RatingPoint, Score, Season};

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Boards {
    /// Today's.
    pub season: Season,
    pub boards: Vec<BoardSummary>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoardSummary {
    pub board: String,
    pub kind: BoardKind,
    pub lowest_first: bool,
    /// Those in which anybody played, newest first.
    pub seasons: Vec<Season>,
}

/// A run of a board's ranks.
#[derive(Default, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Leaderboard {
    /// How many players have a rank.
    pub total: u32,
    pub entries: Vec<Entry>,
    /// The `before` of the previous page, if there is one.
    #[cfg_attr(feature = "typescript", ts(type = "string | null"))]
    pub previous: Option<RankKey>,
    /// The `after` of the next page, if there is one.
    #[cfg_attr(feature = "typescript", ts(type = "string | null"))]
    pub next: Option<RankKey>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Entry {
    pub rank: u32,
    pub player: Player,
    #[serde(flatten)]
    pub merit: Merit,
}

/// A score board has `score`, and any other has `rating`.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Merit {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
}

/// One player's rank, and the entries around it.
#[derive(Default, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Placing {
    /// Null if they have none.
    pub rank: Option<u32>,
    #[serde(flatten)]
    pub merit: Merit,
    #[serde(flatten)]
    pub around: Leaderboard,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct BoardDefinition {
    pub kind: BoardKind,
    #[serde(default)]
    pub lowest_first: bool,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub scores: Vec<Score>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Counted {
    /// Leaving out those whose `key` had been counted before.
    pub counted: i32,
}

/// What anybody may know of a player.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlayerProfile {
    pub player: Player,
    pub level: u32,
    /// All-time.
    pub ratings: Vec<BoardRating>,
    /// Their live match, if it came from the queue.
    pub playing: Option<MatchId>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RatingHistory {
    /// Oldest first.
    pub points: Vec<RatingPoint>,
}
