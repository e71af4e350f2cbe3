//! The part of a side that both seats can see.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Hero {
    pub class: ClassId,
    pub health: u16,
    pub max_health: u16,
    pub armour: u16,
    pub mana: u8,
    pub crystals: u8,
    /// In this hero's latest turn.
    pub power_used: bool,
    /// In this hero's latest turn.
    pub played_card: bool,
    /// What the latest draw from an empty deck cost. The next costs one more.
    pub fatigue: u16,
    #[cfg_attr(feature = "typescript", ts(as = "Vec<Lasting>"))]
    pub lasting: Lastings,
}

impl Hero {
    pub(crate) fn new(class: ClassId, health: u8) -> Self {
        Self {
            class,
            health: health.into(),
            max_health: health.into(),
            armour: 0,
            mana: 0,
            crystals: 0,
            power_used: false,
            played_card: false,
            fatigue: 0,
            lasting: Lastings::default(),
        }
    }

    pub(crate) fn is_wounded(&self) -> bool {
        self.health * 2 <= self.max_health
    }
}

/// A harmful effect counts down as its bearer's turn ends, a helpful one as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LastingKind {
    /// Damage as the bearer's turn starts.
    Burn,
    /// Damage as the bearer's turn starts, ignoring armour.
    Poison,
    /// Less mana each turn.
    Chill,
    /// Less damage with each hit.
    Weakness,
    /// More damage with each hit.
    Might,
    /// Damage to whoever hits the bearer.
    Thorns,
    /// Stops `amount` hits.
    Ward,
    /// Healing as the bearer's turn starts.
    Regrowth,
    /// Armour as the bearer's turn starts.
    Bulwark,
    /// More cards each turn.
    Insight,
}

impl LastingKind {
    pub(crate) const ALL: [Self; 10] = [
        Self::Burn,
        Self::Poison,
        Self::Chill,
        Self::Weakness,
        Self::Might,
        Self::Thorns,
        Self::Ward,
        Self::Regrowth,
        Self::Bulwark,
        Self::Insight,
    ];

    pub(crate) fn is_harmful(self) -> bool {
        matches!(self, Self::Burn | Self::Poison | Self::Chill | Self::Weakness)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Lasting {
    pub kind: LastingKind,
    pub amount: u8,
    pub turns: u8,
}

/// A hero's lasting effects, at most one of a kind. Written as a list of those in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Lasting>", into = "Vec<Lasting>")]
pub struct Lastings([(u8, u8); LastingKind::ALL.len()]);

impl Lastings {
    /// With an amount of 0 if it is not in force.
    pub fn get(&self, kind: LastingKind) -> Lasting {
        let (amount, turns) = self.0[kind as usize];
        Lasting { kind, amount, turns }
    }

    pub fn amount(&self, kind: LastingKind) -> u8 {
        self.get(kind).amount
    }

    /// An amount or turns of 0 ends the effect.
    pub fn set(&mut self, Lasting { kind, amount, turns }: Lasting) {
        self.0[kind as usize] = if amount == 0 || turns == 0 { (0, 0) } else { (amount, turns) };
    }

    pub fn iter(self) -> impl Iterator<Item = Lasting> {
        let all = LastingKind::ALL.into_iter().map(move |kind| self.get(kind));
        all.filter(|lasting| lasting.amount > 0)
    }
}

impl From<Vec<Lasting>> for Lastings {
    fn from(list: Vec<Lasting>) -> Self {
        let mut all = Self::default();
        list.into_iter().for_each(|lasting| all.set(lasting));
        all
    }
}

impl From<Lastings> for Vec<Lasting> {
    fn from(all: Lastings) -> Self {
        all.iter().collect()
    }
}
