//! The shape of the content file.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::LastingKind;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub rules: Numbers,
    pub classes: Vec<Class>,
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    pub deck_size: u8,
    /// Opening hands, before the mulligan: of the seat that goes first, and of the other.
    pub opening_hands: [u8; 2],
    /// A card drawn into a full hand is lost.
    pub hand_limit: u8,
    pub max_crystals: u8,
    /// The card that makes up for going second.
    pub second_seat_card: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub art: String,
    pub health: u8,
    /// Can be used once a turn.
    pub power: Ability,
    /// Card ids, each with its number of copies.
    pub deck: BTreeMap<String, u8>,
}

/// What a card or a class power costs and does.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub id: String,
    pub name: String,
    pub art: String,
    pub cost: u8,
    pub effects: Vec<Effect>,
    pub bonus: Option<Bonus>,
}

pub type Card = Ability;

/// Further effects, if a condition holds at the moment of playing.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub when: Condition,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// Another card was played earlier in this turn.
    Combo,
    Armoured,
    /// At half health or less.
    Wounded,
    FoeWounded,
    FoeBurning,
    FoePoisoned,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// Hits the foe. Might, weakness, wards and thorns count for each hit.
    Damage {
        amount: u8,
        #[serde(default = "once")]
        hits: u8,
        /// Ignores armour.
        #[serde(default)]
        pierce: bool,
    },
    /// Hits the foe for as much as one's own armour.
    Bash {},
    /// Deals the rest of the foe's burn or poison at once, and ends it.
    Consume {
        kind: LastingKind,
    },
    /// Costs health, whatever one's armour.
    Sacrifice {
        amount: u8,
    },
    Heal {
        amount: u8,
    },
    Armour {
        amount: u8,
    },
    /// Draws once the other effects are done.
    Draw {
        amount: u8,
    },
    /// Mana for this turn only.
    Mana {
        amount: u8,
    },
    /// Empty crystals, which fill from the next turn on.
    Crystal {
        amount: u8,
    },
    /// A harmful kind lands on the foe, any other on oneself.
    Lasting {
        kind: LastingKind,
        amount: u8,
        turns: u8,
    },
    /// Ends one's own harmful lasting effects.
    Cleanse {},
    /// Ends the foe's helpful lasting effects.
    Dispel {},
}

fn once() -> u8 {
    1
}
