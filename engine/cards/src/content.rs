//! The shape of the content file.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Ability;

/// Card ids, each with its number of copies.
pub type Deck = BTreeMap<String, u8>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub rules: Numbers,
    pub classes: Vec<Class>,
    pub races: Vec<Race>,
    pub cards: Vec<Ability>,
    #[serde(default)]
    pub equipment: Vec<Equipment>,
    /// Each is used up by one move.
    #[serde(default)]
    pub consumables: Vec<Ability>,
    #[serde(default)]
    pub npcs: Vec<Npc>,
    #[serde(default)]
    pub encounters: Vec<Encounter>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    /// Of a class's and a specialisation's cards together.
    pub deck_size: u8,
    /// Opening hands, before the mulligan: of the side that goes first, and of the other.
    pub opening_hands: [u8; 2],
    /// A card drawn into a full hand is lost.
    pub hand_limit: u8,
    pub max_crystals: u8,
    /// The card that makes up for going second.
    pub second_side_card: String,
    /// A player of a higher level fights at this one.
    pub max_level: u8,
    /// For each level after the first.
    pub health_per_level: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub art: String,
    /// Can be used once a turn.
    pub power: Ability,
    /// The cards that all of its specialisations have.
    pub deck: Deck,
    pub specs: Vec<Spec>,
}

/// A specialisation. Its id is unique among those of all classes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Spec {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub art: String,
    /// At level 1.
    pub health: u16,
    pub deck: Deck,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Race {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub art: String,
    #[serde(default)]
    pub stats: Stats,
    /// Can be used once a fight.
    pub ability: Ability,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Equipment {
    pub id: String,
    pub name: String,
    pub art: String,
    /// Any word. A fighter wears one piece in each slot.
    pub slot: String,
    /// The lowest level that may wear it.
    #[serde(default)]
    pub level: u8,
    /// Every player has it, with no grant.
    #[serde(default)]
    pub common: bool,
    #[serde(default)]
    pub stats: Stats,
    /// A fighter wears at most one piece that has this.
    pub active: Option<Ability>,
    /// After how many of its wearer's turns `active` can be used again.
    #[serde(default)]
    pub cooldown: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Stats {
    pub health: u16,
    /// At the start of a fight.
    pub armour: u16,
    /// Percent added to each hit dealt.
    pub strength: u8,
    /// Percent taken off each hit suffered, in fights between players only.
    pub resilience: u8,
}

/// An ally, an enemy or a boss.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Npc {
    pub id: String,
    pub name: String,
    pub art: String,
    pub stats: Stats,
    pub power: Ability,
    pub deck: Deck,
}

/// An arena fight against NPCs, which `allies` and `enemies` name by id.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub art: String,
    /// The arena rating of a player who would win it half the time.
    pub rating: u16,
    #[serde(default)]
    pub allies: Vec<String>,
    pub enemies: Vec<String>,
}
