//! Hands, decks and the order of turns.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use tiltyard_core::{Refusal, Rng, Seat};

use crate::catalogue::Catalogue;
use crate::resolve::{Resolver, foe_of, is_decided};
use crate::{CardId, ClassId, Event, Hero, Move, SeatEvent};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub heroes: [Hero; 2],
    pub hands: [Vec<CardId>; 2],
    /// The next card to be drawn is the last.
    pub decks: [Vec<CardId>; 2],
    /// 0 during the mulligan, then one more with each seat's turn.
    pub turn: u32,
    pub active: Seat,
    rng: Rng,
}

/// What one seat knows. Lists are in seat order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub seat: Seat,
    /// 0 during the mulligan, then one more with each seat's turn.
    pub turn: u32,
    pub active: Seat,
    pub heroes: [Hero; 2],
    pub hand: Vec<CardId>,
    pub hand_sizes: [u8; 2],
    pub deck_sizes: [u8; 2],
}

impl State {
    pub(crate) fn deal(catalogue: &Catalogue, classes: [ClassId; 2], mut rng: Rng) -> Self {
        let heroes = classes.map(|class| Hero::new(class, catalogue.class(class).health));
        let mut decks = classes.map(|class| catalogue.deck(class).to_vec());
        decks.iter_mut().for_each(|deck| rng.shuffle(deck));
        let hands = [0, 1].map(|seat| {
            let size = catalogue.numbers().opening_hands[seat];
            (0..size).filter_map(|_| decks[seat].pop()).collect()
        });
        Self { heroes, hands, decks, turn: 0, active: Seat(0), rng }
    }

    pub(crate) fn view(&self, seat: Seat) -> View {
        let sizes = |piles: &[Vec<CardId>; 2]| piles.each_ref().map(|pile| pile.len() as u8);
        View {
            seat,
            turn: self.turn,
            active: self.active,
            heroes: self.heroes,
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
        let mut moves = Vec::with_capacity(hand.len() + 2);
        for (slot, &card) in hand.iter().enumerate() {
            if catalogue.card(card).cost <= hero.mana && !hand[..slot].contains(&card) {
                moves.push(Move::Play { card });
            }
        }
        if !hero.power_used && catalogue.class(hero.class).power.cost <= hero.mana {
            moves.push(Move::Power {});
        }
        moves.push(Move::EndTurn {});
        moves
    }

    /// Makes the active seat's move.
    pub(crate) fn apply(
        &mut self,
        catalogue: &Catalogue,
        r#move: &Move,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let mut step = Step { seat: self.active, state: self, catalogue, events };
        match (r#move, step.state.turn) {
            (Move::Mulligan { replace }, 0) => step.mulligan(replace),
            (Move::Mulligan { .. }, _) => Err("the mulligan is over".into()),
            (_, 0) => Err("the mulligan comes first".into()),
            (&Move::Play { card }, _) => step.play(card),
            (Move::Power {}, _) => step.use_power(),
            (Move::EndTurn {}, _) => {
                let seat = step.seat;
                step.resolver().end_turn(seat);
                step.pass_turn();
                Ok(())
            }
        }
    }
}

/// One move in the making.
struct Step<'a> {
    state: &'a mut State,
    catalogue: &'a Catalogue,
    events: &'a mut Vec<Event>,
    seat: Seat,
}

impl Step<'_> {
    fn mulligan(&mut self, replace: &[u8]) -> Result<(), Refusal> {
        let seat = self.seat;
        let hand = &mut self.state.hands[seat.index()];
        let in_hand = replace.last().is_none_or(|&slot| usize::from(slot) < hand.len());
        if !in_hand || !replace.is_sorted_by(|a, b| a < b) {
            return Err("`replace` must list places in the hand, rising, counted from 0".into());
        }
        let returned: Vec<_> = replace.iter().rev().map(|&slot| hand.remove(slot.into())).collect();
        self.events.extend(returned.iter().map(|&card| Event::Returned { seat, card }));
        // Drawn before the old cards go back, so that those cannot come straight back.
        self.draw(seat, returned.len() as u8);
        if !returned.is_empty() {
            let deck = &mut self.state.decks[seat.index()];
            deck.extend(returned);
            self.state.rng.shuffle(deck);
        }
        self.events.push(Event::Public(SeatEvent::Kept { seat }));

        if seat == Seat(0) {
            self.state.active = foe_of(seat);
        } else {
            let card = self.catalogue.second_seat_card;
            self.state.hands[seat.index()].push(card);
            self.events.push(Event::Public(SeatEvent::Gifted { seat, card }));
            self.pass_turn();
        }
        Ok(())
    }

    fn play(&mut self, card: CardId) -> Result<(), Refusal> {
        let seat = self.seat;
        let held = self.state.hands[seat.index()].iter().position(|&held| held == card);
        let slot = held.ok_or("that card is not in your hand")?;
        let ability = self.catalogue.card(card);
        let mana = self.pay(ability.cost)?;
        self.state.hands[seat.index()].remove(slot);
        self.events.push(Event::Public(SeatEvent::Played { seat, card, mana }));
        let draws = self.resolver().ability(seat, ability);
        self.state.heroes[seat.index()].played_card = true;
        self.draw(seat, draws);
        Ok(())
    }

    fn use_power(&mut self) -> Result<(), Refusal> {
        let seat = self.seat;
        let hero = &self.state.heroes[seat.index()];
        if hero.power_used {
            return Err("the class power can be used once a turn".into());
        }
        let power = &self.catalogue.class(hero.class).power;
        let mana = self.pay(power.cost)?;
        self.state.heroes[seat.index()].power_used = true;
        self.events.push(Event::Public(SeatEvent::PowerUsed { seat, mana }));
        let draws = self.resolver().ability(seat, power);
        self.draw(seat, draws);
        Ok(())
    }

    /// Returns the mana that is left.
    fn pay(&mut self, cost: u8) -> Result<u8, Refusal> {
        let hero = &mut self.state.heroes[self.seat.index()];
        hero.mana = hero.mana.checked_sub(cost).ok_or("not enough mana")?;
        Ok(hero.mana)
    }

    fn pass_turn(&mut self) {
        let (next, turn) = (foe_of(self.seat), self.state.turn + 1);
        (self.state.active, self.state.turn) = (next, turn);
        let draws = self.resolver().start_turn(next, turn);
        self.draw(next, draws);
    }

    fn draw(&mut self, seat: Seat, count: u8) {
        for _ in 0..count {
            if is_decided(&self.state.heroes) {
                return;
            }
            let hand = &mut self.state.hands[seat.index()];
            match self.state.decks[seat.index()].pop() {
                None => self.resolver().fatigue(seat),
                Some(card) if hand.len() >= self.catalogue.numbers().hand_limit.into() => {
                    self.events.push(Event::Public(SeatEvent::Overdrew { seat, card }));
                }
                Some(card) => {
                    hand.push(card);
                    self.events.push(Event::Drew { seat, card });
                }
            }
        }
    }

    fn resolver(&mut self) -> Resolver<'_, impl FnMut(SeatEvent)> {
        Resolver {
            heroes: &mut self.state.heroes,
            max_crystals: self.catalogue.numbers().max_crystals,
            tell: |event| self.events.push(Event::Public(event)),
        }
    }
}
