//! What an admin sets for a tournament. It is stored as this JSON, and SQL reads parts of it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::tournament::ChaseRule;

use crate::Time;

/// Amounts by the name of an item or a currency.
pub type Items = BTreeMap<String, i64>;

/// Free JSON for the client's art and texts.
pub type Metadata = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Plan<When = Time> {
    pub name: String,
    /// A free label.
    #[serde(default)]
    pub r#type: String,
    pub starts_at: When,
    pub ends_at: When,
    /// A group is known by its index in this list.
    pub groups: Vec<Group>,
    #[serde(default)]
    pub rewards: Vec<Prize>,
    #[serde(default)]
    pub milestones: Vec<Milestone>,
    /// Whether a reward's place leaves the bots out.
    #[serde(default)]
    pub real_players_only: bool,
    #[serde(default)]
    pub points: PointRules,
    #[serde(default)]
    pub bots: BotSettings,
    #[serde(default)]
    pub push: PushTexts,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
    pub metadata: Metadata,
}

impl<When> Plan<When> {
    pub fn prize_for(&self, place: u16) -> Option<&Items> {
        let prize = self.rewards.iter().find(|prize| (prize.from..=prize.to).contains(&place));
        prize.map(|prize| &prize.items)
    }

    pub fn between(self, starts_at: Time, ends_at: Time) -> Plan {
        let Self { name, r#type, groups, rewards, milestones, real_players_only, .. } = self;
        let Self { points, bots, push, metadata, .. } = self;
        Plan {
            name,
            r#type,
            starts_at,
            ends_at,
            groups,
            rewards,
            milestones,
            real_players_only,
            points,
            bots,
            push,
            metadata,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Group {
    pub table_size: u16,
    pub real_players: u16,
    pub score_threshold: i64,
    #[serde(default)]
    pub min_level: u16,
}

/// For each of the places `from` to `to` of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Prize {
    pub from: u16,
    pub to: u16,
    #[serde(default)]
    pub items: Items,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    pub score: i64,
    #[serde(default)]
    pub items: Items,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct PointRules {
    /// In a match from the queue, or one that a server started.
    pub live_win: u32,
    pub private_win: u32,
    pub arena_win: u32,
    /// On top of a win that earns points, if the game calls it perfect.
    pub perfect_bonus: u32,
    /// The most that one player earns in an hour from live and private wins. Null is no cap.
    pub live_per_hour: Option<u32>,
    pub arena_per_hour: Option<u32>,
    /// Those whose wins count. With none, all do.
    pub modes: Vec<String>,
    /// Null refuses a client's `BalanceUpdate`.
    pub client: Option<ClientCaps>,
}

impl Default for PointRules {
    fn default() -> Self {
        Self {
            live_win: 10,
            private_win: 0,
            arena_win: 5,
            perfect_bonus: 5,
            live_per_hour: Some(200),
            arena_per_hour: Some(100),
            modes: Vec::new(),
            client: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ClientCaps {
    pub per_message: u32,
    pub per_hour: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct BotSettings {
    /// Between two rounds of one table.
    pub interval_seconds: u32,
    /// The place that each subgroup watches.
    pub targets: Vec<u16>,
    /// Active bots begin up to this far above the threshold. Null is the threshold again, or 10 if
    /// that is more.
    pub starting_spread: Option<u32>,
    /// Null is the server's.
    pub rules: Option<Vec<ChaseRule>>,
}

impl Default for BotSettings {
    fn default() -> Self {
        Self { interval_seconds: 180, targets: vec![1, 3, 5], starting_spread: None, rules: None }
    }
}

/// What a push says under the tournament's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct PushTexts {
    /// To everybody. Null sends none.
    pub start: Option<String>,
    /// To those who had a table.
    pub end: Option<String>,
}

impl Default for PushTexts {
    fn default() -> Self {
        Self {
            start: Some("The tournament has begun.".into()),
            end: Some("The tournament is over. See how you placed.".into()),
        }
    }
}

/// A tournament that recurs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Recurrence {
    /// Five fields, such as `0 18 * * FRI`.
    pub cron: String,
    /// An IANA name, such as `Europe/Berlin`.
    pub time_zone: String,
    /// Such as `2d`, `90m` or `P1W`. A day is one of the calendar, so it may have 23 or 25 hours.
    pub duration: String,
    /// Its `startsAt` and `endsAt` are optional, and bound the times at which one may begin.
    pub plan: Plan<Option<Time>>,
}
