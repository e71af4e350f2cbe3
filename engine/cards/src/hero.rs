//! The part of a seat that every seat can see.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::{ClassId, ConsumableId, EquipmentId, Lastings, NpcId, RaceId, SpecId, Stats};

/// How many consumables a fighter may carry.
pub const POUCH_SIZE: usize = 3;

pub type Pouch = ArrayVec<[ConsumableId; POUCH_SIZE]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Hero {
    pub who: Who,
    /// 0 for the first seat and its allies, and 1 for their enemies.
    pub side: u8,
    pub health: u16,
    pub max_health: u16,
    pub armour: u16,
    pub strength: u8,
    /// 0 in a fight with NPCs.
    pub resilience: u8,
    pub mana: u8,
    pub crystals: u8,
    /// In this hero's latest turn.
    pub power_used: bool,
    /// In this hero's latest turn.
    pub played_card: bool,
    pub racial_used: bool,
    pub active_item: Option<EquipmentId>,
    /// How many of this hero's turns must start before the active item is ready.
    pub cooldown: u8,
    #[cfg_attr(feature = "typescript", ts(as = "Vec<ConsumableId>"))]
    pub consumables: Pouch,
    /// What the latest draw from an empty deck cost. The next costs one more.
    pub fatigue: u16,
    #[cfg_attr(feature = "typescript", ts(as = "Vec<crate::Lasting>"))]
    pub lasting: Lastings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type")]
pub enum Who {
    Player { class: ClassId, spec: SpecId, race: RaceId, level: u8 },
    Npc { npc: NpcId },
}

impl Hero {
    pub(crate) fn new(who: Who, side: u8, stats: Stats) -> Self {
        Self {
            who,
            side,
            health: stats.health,
            max_health: stats.health,
            armour: stats.armour,
            strength: stats.strength,
            resilience: stats.resilience,
            mana: 0,
            crystals: 0,
            power_used: false,
            played_card: false,
            racial_used: false,
            active_item: None,
            cooldown: 0,
            consumables: Pouch::new(),
            fatigue: 0,
            lasting: Lastings::default(),
        }
    }

    pub fn is_standing(&self) -> bool {
        self.health > 0
    }

    pub(crate) fn is_wounded(&self) -> bool {
        self.health <= self.max_health / 2
    }
}

/// A side loses when its last hero falls, and nothing happens after that: there are no draws.
pub(crate) fn beaten_side(heroes: &[Hero]) -> Option<u8> {
    let standing = |sides, hero: &Hero| sides | u8::from(hero.is_standing()) << (hero.side & 1);
    match heroes.iter().fold(0, standing) {
        0b11 => None,
        sides => Some(sides & 1),
    }
}
