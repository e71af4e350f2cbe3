//! Moves, and the five ways to use an ability.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::ability::Reach;
use crate::resolve::foes;
use crate::{Ability, CardId, ConsumableId, Effect, EquipmentId, Hero, LastingKind};

/// A move has a `target` exactly when it affects one foe, and several are standing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "type", deny_unknown_fields)]
pub enum Move {
    /// Swaps the cards at these places of the opening hand, listed in rising order.
    Mulligan {
        replace: Vec<u8>,
    },
    Play {
        card: CardId,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Seat>,
    },
    Power {
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Seat>,
    },
    Racial {
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Seat>,
    },
    ActiveItem {
        item: EquipmentId,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Seat>,
    },
    Consumable {
        item: ConsumableId,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Seat>,
    },
    EndTurn {},
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    Card(CardId),
    Power,
    Racial,
    ActiveItem(EquipmentId),
    Consumable(ConsumableId),
}

impl Action {
    /// Each that `hero` may be able to take, once for each copy of a card or a consumable.
    pub(crate) fn all(hero: &Hero, hand: &[CardId], mut each: impl FnMut(Self)) {
        hand.iter().for_each(|&card| each(Self::Card(card)));
        each(Self::Power);
        each(Self::Racial);
        hero.active_item.into_iter().for_each(|item| each(Self::ActiveItem(item)));
        hero.consumables.iter().for_each(|&item| each(Self::Consumable(item)));
    }

    pub(crate) fn at(self, target: Option<Seat>) -> Move {
        match self {
            Self::Card(card) => Move::Play { card, target },
            Self::Power => Move::Power { target },
            Self::Racial => Move::Racial { target },
            Self::ActiveItem(item) => Move::ActiveItem { item, target },
            Self::Consumable(item) => Move::Consumable { item, target },
        }
    }
}

/// An ability, with what would otherwise be worked out from its effects at every use.
pub(crate) struct Playable {
    pub(crate) ability: Ability,
    /// It affects one foe.
    is_aimed: bool,
    pub(crate) gives_mana: bool,
    pub(crate) timing: Timing,
}

/// When in a turn an ability does most. The AI tries abilities in this order only.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Timing {
    /// It pays for others.
    Mana,
    /// It makes hits count for more.
    Opening,
    /// It may bring something better.
    Draw,
    Any,
    /// It depends on what went before.
    Payoff,
    /// It ends what a payoff may depend on.
    Last,
}

impl Playable {
    /// Whether the hero in `seat` has a choice of foes, and so must name one.
    pub(crate) fn needs_target(&self, heroes: &[Hero], seat: Seat) -> bool {
        self.is_aimed && foes(heroes, seat).count() > 1
    }

    pub(crate) fn new(ability: &Ability) -> Self {
        let affects_foe = ability.all_effects().any(|effect| effect.reach() == Reach::Foes);
        let timing = |effect: &Effect| match effect {
            Effect::Mana { .. } => Some(Timing::Mana),
            Effect::Dispel {} | Effect::Shatter {} | Effect::Cleanse {} => Some(Timing::Opening),
            Effect::Lasting { kind: LastingKind::Might | LastingKind::Exposure, .. } => {
                Some(Timing::Opening)
            }
            Effect::Consume { .. } => Some(Timing::Last),
            Effect::Bash {} => Some(Timing::Payoff),
            Effect::Draw { .. } if ability.bonus.is_none() => Some(Timing::Draw),
            _ => None,
        };
        let otherwise = if ability.bonus.is_some() { Timing::Payoff } else { Timing::Any };
        Self {
            ability: ability.clone(),
            is_aimed: affects_foe && !ability.area,
            gives_mana: ability.all_effects().any(|effect| matches!(effect, Effect::Mana { .. })),
            timing: ability.effects.iter().filter_map(timing).min().unwrap_or(otherwise),
        }
    }
}
