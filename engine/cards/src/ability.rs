//! What cards, powers and items are made of.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::LastingKind;

/// What a card, a class power, a racial ability or an item costs and does.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub id: String,
    pub name: String,
    pub art: String,
    pub cost: u8,
    /// What it does to the foe, it does to every foe. Its healing, armour, cleansing and helpful
    /// lasting effects reach every friend.
    #[serde(default)]
    pub area: bool,
    pub effects: Vec<Effect>,
    pub bonus: Option<Bonus>,
}

impl Ability {
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = Effect> + Clone {
        self.effects.iter().chain(self.bonus.iter().flat_map(|bonus| &bonus.effects)).copied()
    }
}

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
    /// With a companion.
    Accompanied,
    Mighty,
    FoeWounded,
    FoeBurning,
    FoePoisoned,
    FoeChilled,
    FoeBleeding,
    FoeDoomed,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    /// Hits the foe. Might, weakness, exposure, wards and thorns count for each hit.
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
    /// Destroys the foe's armour.
    Shatter {},
    /// The foe discards random cards, once the other effects are done.
    Discard {
        amount: u8,
    },
    /// Ends the foe's helpful lasting effects.
    Dispel {},
    /// A harmful kind lands on the foe, any other on oneself.
    Lasting {
        kind: LastingKind,
        amount: u8,
        turns: u8,
    },
    Heal {
        amount: u8,
    },
    Armour {
        amount: u8,
    },
    /// Ends one's own harmful lasting effects.
    Cleanse {},
    /// Costs health, whatever one's armour.
    Sacrifice {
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
}

/// Whom an effect lands on, without and with `area`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// The target, or every foe.
    Foes,
    /// Oneself, or every friend too.
    Friends,
    Oneself,
}

impl Effect {
    pub(crate) fn reach(self) -> Reach {
        use Effect::*;
        match self {
            Lasting { kind, .. } if kind.is_harmful() => Reach::Foes,
            Damage { .. } | Bash {} | Consume { .. } | Shatter {} | Discard { .. } | Dispel {} => {
                Reach::Foes
            }
            Lasting { .. } | Heal { .. } | Armour { .. } | Cleanse {} => Reach::Friends,
            Sacrifice { .. } | Draw { .. } | Mana { .. } | Crystal { .. } => Reach::Oneself,
        }
    }
}

fn once() -> u8 {
    1
}
