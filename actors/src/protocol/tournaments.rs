//! What players are told of tournaments, rewards and balances.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_sql::{
    Items, Metadata, Milestone, Plan, PointRules, Prize, RewardId, TableId, Time, TournamentId,
};

/// A whole number, written as a string because JavaScript's numbers cannot hold every one.
#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String")]
pub struct Total(pub i64);

impl From<Total> for String {
    fn from(total: Total) -> Self {
        total.0.to_string()
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Poster {
    pub id: TournamentId,
    pub name: String,
    pub r#type: String,
    pub start_date: Time,
    pub end_date: Time,
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
    pub metadata: Metadata,
}

impl Poster {
    pub fn new(id: TournamentId, plan: &Plan) -> Self {
        Self {
            id,
            name: plan.name.clone(),
            r#type: plan.r#type.clone(),
            start_date: plan.starts_at,
            end_date: plan.ends_at,
            metadata: plan.metadata.clone(),
        }
    }
}

/// One player's part in one tournament.
#[derive(Default, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TournamentSync {
    /// Null while none runs, or if the one that was asked for does not.
    pub tournament: Option<Poster>,
    /// All that run, the latest to start first.
    pub running: Vec<TournamentId>,
    /// Of the player's group, or of the lowest if their level meets none.
    pub score_threshold: Option<i64>,
    /// The level that the player has yet to reach before they can take part.
    pub level_needed: Option<u16>,
    pub disqualified: bool,
    /// The player's own.
    pub score: Total,
    /// The one that their reward would go by now.
    pub place: Option<u16>,
    /// The player's table, best first. Null until they have one.
    pub scores: Option<Vec<TableEntry>>,
    pub rewards: Vec<Prize>,
    pub milestones: Vec<Milestone>,
    pub real_players_only: bool,
    pub points: Option<PointRules>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableStandings {
    pub id: TableId,
    /// An index into the tournament's `groups`.
    pub group: i16,
    /// Best first.
    pub entries: Vec<TableEntry>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableEntry {
    pub player: Contender,
    pub score: Total,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Contender {
    /// A bot's is no player's.
    pub id: String,
    pub nickname: String,
    pub avatar: Option<String>,
    pub bot: bool,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Reward {
    pub id: RewardId,
    pub tournament: TournamentId,
    /// The tournament's.
    pub name: String,
    pub r#type: String,
    /// Null for a milestone.
    pub place: Option<i16>,
    /// The score that was passed. Null for a place.
    pub milestone: Option<Total>,
    pub items: Items,
    pub claimed: bool,
    pub granted_at: Time,
    /// As it stood at the end. Null for a milestone, and on the socket.
    pub table: Option<TableStandings>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rewards {
    /// Newest first.
    pub rewards: Vec<Reward>,
    /// The `after` of the next page, if there is one.
    pub next: Option<RewardId>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Claimed {
    /// False if an earlier call had paid it.
    pub paid: bool,
    pub items: Items,
    pub balances: Items,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum BalanceUpdate {
    Points(Credited),
    /// All that the player has now.
    Wallet {
        balances: Items,
    },
}

/// What came of some points.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Credited {
    pub tournament: TournamentId,
    /// What was added: 0 for a key that had been counted, and less than was asked at a cap.
    pub points: i64,
    pub score: Total,
    /// As it was sent. Null in news of points that others gave.
    pub key: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub tournament: TournamentId,
    pub points: i64,
    /// Later points for the same player and tournament with the same key are not counted.
    pub key: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct SyncRequest {
    /// Left out, it is the latest to start of those that run.
    pub tournament: Option<TournamentId>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PushStatus {
    /// The `applicationServerKey` to subscribe with, in base64url.
    pub public_key: String,
    /// Of the player's subscriptions.
    pub endpoints: Vec<String>,
}

/// A browser's `PushSubscription`, as its `toJSON` gives it.
#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PushRequest {
    pub endpoint: String,
    pub keys: PushKeys,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PushKeys {
    pub p256dh: String,
    pub auth: String,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct PushRemoval {
    /// Left out, all of the player's go.
    pub endpoint: Option<String>,
}
