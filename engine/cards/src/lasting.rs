//! Effects that stay on a hero for some turns.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

/// A harmful effect counts down as its bearer's turn ends, a helpful one as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LastingKind {
    /// Damage as the bearer's turn starts.
    Burn,
    /// Damage as the bearer's turn starts, ignoring armour.
    Poison,
    /// Damage for each card that the bearer plays, ignoring armour.
    Bleed,
    /// Damage when its turns run out, ignoring armour.
    Doom,
    /// Less mana each turn.
    Chill,
    /// Less damage with each hit.
    Weakness,
    /// More damage from each hit.
    Exposure,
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
    /// More mana each turn.
    Focus,
    /// A hit on the weakest foe as the bearer's turn starts.
    Companion,
}

impl LastingKind {
    pub(crate) const ALL: [Self; 15] = {
        use LastingKind::*;
        [
            Burn, Poison, Bleed, Doom, Chill, Weakness, Exposure, Might, Thorns, Ward, Regrowth,
            Bulwark, Insight, Focus, Companion,
        ]
    };

    pub(crate) fn is_harmful(self) -> bool {
        self as u8 <= Self::Exposure as u8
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
pub struct Lastings {
    by_kind: [(u8, u8); LastingKind::ALL.len()],
    /// A bit for each kind. The AI lists them for every plan, and most heroes have few.
    in_force: u16,
}

impl Lastings {
    /// With an amount of 0 if it is not in force.
    pub fn get(&self, kind: LastingKind) -> Lasting {
        let (amount, turns) = self.by_kind[kind as usize];
        Lasting { kind, amount, turns }
    }

    pub fn amount(&self, kind: LastingKind) -> u8 {
        self.get(kind).amount
    }

    /// An amount or turns of 0 ends the effect.
    pub fn set(&mut self, Lasting { kind, amount, turns }: Lasting) {
        let (at, lasts) = (kind as usize, amount > 0 && turns > 0);
        self.by_kind[at] = if lasts { (amount, turns) } else { (0, 0) };
        self.in_force = self.in_force & !(1 << at) | u16::from(lasts) << at;
    }

    /// The kinds that are in force now.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = LastingKind> + use<> {
        let mut left = self.in_force;
        core::iter::from_fn(move || {
            let kind = *LastingKind::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(kind)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Lasting> {
        self.kinds().map(|kind| self.get(kind))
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
