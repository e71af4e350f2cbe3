//! The bodies of the admin calls about tournaments, bots, segments and wallets.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::tournament::ChaseRule;
use tiltyard_sql::{
    BotSettings, Group, Items, LedgerEntry, LedgerId, Player, PlayerId, SegmentSize, Series,
    TableId, Time, Tournament, TournamentId,
};

use super::{Failure, TableStandings, Total};

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tournaments {
    /// Newest first.
    pub tournaments: Vec<Tournament>,
    /// The `after` of the next page, if there is one.
    pub next: Option<TournamentId>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tables {
    /// Oldest first.
    pub tables: Vec<TableStandings>,
    /// The `after` of the next page, if there is one.
    pub next: Option<TableId>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SeriesList {
    pub series: Vec<Series>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Occurrences {
    /// The next ten.
    pub occurrences: Vec<Occurrence>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Occurrence {
    pub starts_at: Time,
    pub ends_at: Time,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct PointsBatch {
    pub credits: Vec<PlayerPoints>,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct PlayerPoints {
    pub player: PlayerId,
    pub points: i64,
    pub key: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BatchOutcome {
    /// Leaving out those whose `key` had been counted.
    pub counted: usize,
    /// The others count even so.
    pub refused: Vec<RefusedCredit>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RefusedCredit {
    /// In `credits`.
    pub index: usize,
    pub error: Failure,
}

/// A player in a tournament that runs.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TournamentEntry {
    pub score: Total,
    pub group: i16,
    pub table: Option<TableId>,
    pub disqualified: bool,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DisqualifiedPlayers {
    pub players: Vec<Player>,
    /// The `after` of the next page, if there is one.
    pub next: Option<PlayerId>,
}

/// What is left out stays as it is.
#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Correction {
    pub score: Option<i64>,
    pub disqualified: Option<bool>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct BotRules {
    pub rules: Vec<ChaseRule>,
}

/// One table to play through, with players who earn at a steady rate.
#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct PreviewRequest {
    pub group: Group,
    #[serde(default)]
    pub bots: BotSettings,
    pub minutes: u32,
    /// No more than the group's `realPlayers`. They all join at the start, at the threshold.
    pub players: Vec<PreviewPlayer>,
    #[serde(default)]
    pub seed: u32,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PreviewPlayer {
    pub points_per_hour: u32,
    #[serde(default)]
    pub segments: Vec<String>,
}

/// Each inner list has a score for each of `minutes`.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Preview {
    pub minutes: Vec<f64>,
    /// In the order of the request.
    pub players: Vec<Vec<i64>>,
    /// The active ones.
    pub bots: Vec<Vec<i64>>,
    /// Each player's at the end, bots included.
    pub places: Vec<u16>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Segments {
    pub segments: Vec<SegmentSize>,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct SegmentChange {
    #[serde(default)]
    pub add: Vec<PlayerId>,
    #[serde(default)]
    pub remove: Vec<PlayerId>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SegmentChanged {
    pub added: i64,
    pub removed: i64,
    /// Those of `add` who do not exist, or are in too many segments.
    pub skipped: Vec<PlayerId>,
}

/// All of it is made, or none.
#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct WalletChange {
    /// A negative amount is a debit.
    pub changes: Items,
    /// A later change for the same player with the same key is not made.
    pub key: String,
    /// For the ledger.
    pub reason: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Wallet {
    /// False if the key had been used.
    pub applied: bool,
    pub balances: Items,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Balances {
    pub balances: Items,
}

/// Counts of players.
#[derive(Default, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SegmentPaid {
    pub applied: u64,
    /// They had had the key.
    pub repeated: u64,
    /// They had too little for a debit, or too much for a credit.
    pub refused: u64,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ledger {
    /// Newest first.
    pub entries: Vec<LedgerEntry>,
    /// The `after` of the next page, if there is one.
    pub next: Option<LedgerId>,
}
