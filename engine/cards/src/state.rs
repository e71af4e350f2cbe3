//! A fight's state, what a seat sees of it, and what a seat may do.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use tiltyard_core::{Rng, Seat};

use crate::action::Action;
use crate::catalogue::Catalogue;
use crate::resolve::foes;
use crate::{CardId, ConsumableId, Hero, Move};

/// Lists are in seat order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub heroes: Vec<Hero>,
    pub hands: Vec<Vec<CardId>>,
    /// The next card to be drawn is the last.
    pub decks: Vec<Vec<CardId>>,
    /// 0 during the mulligan, then one more each time that play passes to the other side.
    pub turn: u32,
    pub active: Seat,
    pub(crate) used_up: Vec<(Seat, ConsumableId)>,
    pub(crate) rng: Rng,
}

/// What one seat knows. Lists are in seat order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub seat: Seat,
    /// 0 during the mulligan, then one more each time that play passes to the other side.
    pub turn: u32,
    pub active: Seat,
    pub heroes: Vec<Hero>,
    pub hand: Vec<CardId>,
    pub hand_sizes: Vec<u8>,
    pub deck_sizes: Vec<u8>,
}

impl State {
    /// Shuffles in seat order, and draws nothing else: a seat that is absent takes no draws.
    pub(crate) fn deal(catalogue: &Catalogue, heroes: Vec<Hero>, mut rng: Rng) -> Self {
        let rules = &catalogue.content.rules;
        let deal = |hero: &Hero| {
            let mut deck = catalogue.deck(hero.who).to_vec();
            rng.shuffle(&mut deck);
            let mut hand = Vec::with_capacity(rules.hand_limit.into());
            let size = rules.opening_hands[usize::from(hero.side)];
            hand.extend((0..size).filter_map(|_| deck.pop()));
            (hand, deck)
        };
        let (hands, decks) = heroes.iter().map(deal).unzip();
        Self { heroes, hands, decks, turn: 0, active: Seat(0), used_up: Vec::new(), rng }
    }

    pub(crate) fn view(&self, seat: Seat) -> View {
        let sizes = |piles: &[Vec<CardId>]| piles.iter().map(|pile| pile.len() as u8).collect();
        View {
            seat,
            turn: self.turn,
            active: self.active,
            heroes: self.heroes.clone(),
            hand: self.hands[seat.index()].clone(),
            hand_sizes: sizes(&self.hands),
            deck_sizes: sizes(&self.decks),
        }
    }

    /// The active seat's moves.
    pub(crate) fn legal(&self, catalogue: &Catalogue) -> Vec<Move> {
        let (hero, hand) = (&self.heroes[self.active.index()], &self.hands[self.active.index()]);
        if self.turn == 0 {
            let slots = |set: u8| (0..hand.len() as u8).filter(move |slot| set >> slot & 1 == 1);
            let subsets = 0..1 << hand.len();
            return subsets.map(|set| Move::Mulligan { replace: slots(set).collect() }).collect();
        }
        let mut moves = Vec::with_capacity(hand.len() + 3);
        let mut list = |r#move| {
            if !moves.contains(&r#move) {
                moves.push(r#move);
            }
        };
        Action::all(hero, hand, |action| match catalogue.offer(hero, action) {
            Ok(offer) if offer.ability.cost > hero.mana => {}
            Ok(offer) if offer.needs_target(&self.heroes, self.active) => {
                foes(&self.heroes, self.active).for_each(|foe| list(action.at(Some(foe))));
            }
            Ok(_) => list(action.at(None)),
            Err(_) => {}
        });
        moves.push(Move::EndTurn {});
        moves
    }
}
