use alloc::collections::BTreeMap;
use alloc::string::String;

use serde::{Deserialize, Serialize};

/// What the server keeps for a player, across all modes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Belongings {
    pub level: u32,
    /// How many there are of each item, leaving out those that are reserved for a match.
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, number>"))]
    pub items: BTreeMap<String, u64>,
}

impl Belongings {
    pub fn count(&self, item: &str) -> u64 {
        self.items.get(item).copied().unwrap_or(0)
    }
}

/// What a new player has, and a bot.
impl Default for Belongings {
    fn default() -> Self {
        Self { level: 1, items: BTreeMap::new() }
    }
}
