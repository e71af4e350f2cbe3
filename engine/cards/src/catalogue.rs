//! Content that has been checked, with its names resolved to numbers.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use tiltyard_core::Refusal;

use crate::{Ability, Card, Class, Content, Effect, LastingKind, Numbers};

/// Every subset of an opening hand is a listed mulligan, so this keeps the list at 64 moves.
const MAX_OPENING_HAND: u8 = 6;
/// The bot's search grows with the cube of the hand.
const MAX_HAND: u8 = 12;

/// A position in the content's `cards`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CardId(pub u16);

/// A position in the content's `classes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClassId(pub u16);

pub(crate) struct Catalogue {
    content: Content,
    decks: Vec<Vec<CardId>>,
    pub(crate) second_seat_card: CardId,
}

impl Catalogue {
    pub(crate) fn new(content: Content) -> Result<Self, Refusal> {
        check_numbers(&content.rules)?;
        if content.classes.is_empty() {
            return Err("there must be at least one class".into());
        }
        positions("class", content.classes.iter().map(|class| &class.id))?;
        let cards = positions("card", content.cards.iter().map(|card| &card.id))?;
        let powers = content.classes.iter().map(|class| &class.power);
        content.cards.iter().chain(powers).try_for_each(check_ability)?;

        let card = |id: &String, place: &str| match cards.get(id) {
            Some(&position) => Ok(CardId(position)),
            None => Err(Refusal::from(format!("{place} names the unknown card `{id}`"))),
        };
        let deck = |class: &Class| {
            let place = format!("the deck of `{}`", class.id);
            let mut deck = Vec::new();
            for (id, &copies) in &class.deck {
                deck.extend(core::iter::repeat_n(card(id, &place)?, copies.into()));
            }
            let size = content.rules.deck_size;
            if deck.len() != usize::from(size) {
                return Err(format!("{place} has {} cards instead of {size}", deck.len()).into());
            }
            if class.health == 0 {
                return Err(format!("`{}` must have some health", class.id).into());
            }
            Ok(deck)
        };
        let decks = content.classes.iter().map(deck).collect::<Result<_, Refusal>>()?;
        let second_seat_card = card(&content.rules.second_seat_card, "second_seat_card")?;
        Ok(Self { content, decks, second_seat_card })
    }

    pub(crate) fn numbers(&self) -> &Numbers {
        &self.content.rules
    }

    pub(crate) fn classes(&self) -> &[Class] {
        &self.content.classes
    }

    pub(crate) fn find_class(&self, id: &str) -> Option<ClassId> {
        self.classes().iter().position(|class| class.id == id).map(|at| ClassId(at as u16))
    }

    pub(crate) fn class(&self, class: ClassId) -> &Class {
        &self.content.classes[usize::from(class.0)]
    }

    /// Unshuffled, in the order of the cards' ids.
    pub(crate) fn deck(&self, class: ClassId) -> &[CardId] {
        &self.decks[usize::from(class.0)]
    }

    pub(crate) fn card(&self, card: CardId) -> &Card {
        &self.content.cards[usize::from(card.0)]
    }
}

fn positions<'a>(
    what: &str,
    ids: impl Iterator<Item = &'a String>,
) -> Result<BTreeMap<&'a String, u16>, Refusal> {
    let mut positions = BTreeMap::new();
    for id in ids {
        let position = u16::try_from(positions.len())
            .map_err(|_| format!("`{id}` is one {what} more than the 65,536 allowed"))?;
        if positions.insert(id, position).is_some() {
            return Err(format!("the {what} id `{id}` is used twice").into());
        }
    }
    Ok(positions)
}

fn check_numbers(numbers: &Numbers) -> Result<(), Refusal> {
    let opening = numbers.opening_hands[0].max(numbers.opening_hands[1]);
    if opening > MAX_OPENING_HAND {
        return Err(format!("opening_hands may hold at most {MAX_OPENING_HAND} cards").into());
    }
    if numbers.hand_limit <= opening || numbers.hand_limit > MAX_HAND {
        return Err(
            format!("hand_limit must be above opening_hands, and {MAX_HAND} at most").into()
        );
    }
    if numbers.deck_size < 2 * opening {
        return Err("deck_size must be at least twice opening_hands, for the mulligan".into());
    }
    Ok(())
}

fn check_ability(ability: &Ability) -> Result<(), Refusal> {
    let bonus = ability.bonus.iter().flat_map(|bonus| &bonus.effects);
    for effect in ability.effects.iter().chain(bonus) {
        let fault = match effect {
            Effect::Lasting { amount: 0, .. } | Effect::Lasting { turns: 0, .. } => {
                "a lasting effect needs an amount and turns of at least 1"
            }
            Effect::Consume { kind: LastingKind::Burn | LastingKind::Poison } => continue,
            Effect::Consume { .. } => "only burn and poison can be consumed",
            _ => continue,
        };
        return Err(format!("`{}`: {fault}", ability.id).into());
    }
    Ok(())
}
