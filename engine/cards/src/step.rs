//! What a move does to hands, decks and the order of turns.

use alloc::vec::Vec;

use tiltyard_core::{Refusal, Seat};

use crate::action::{Action, Playable};
use crate::catalogue::Catalogue;
use crate::hero::beaten_side;
use crate::resolve::{Pending, Resolver, foes, weakest_foe};
use crate::version::Flags;
use crate::{Event, Move, SeatEvent, State};

/// One move of the active seat, in the making.
pub(crate) struct Step<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) flags: Flags,
    pub(crate) events: &'a mut Vec<Event>,
}

impl Step<'_> {
    pub(crate) fn make(&mut self, r#move: &Move) -> Result<(), Refusal> {
        match (r#move, self.state.turn) {
            (Move::Mulligan { replace }, 0) => self.mulligan(replace),
            (Move::Mulligan { .. }, _) => Err("the mulligan is over".into()),
            (_, 0) => Err("the mulligan comes first".into()),
            (&Move::Play { card, target }, _) => self.act(Action::Card(card), target),
            (&Move::Power { target }, _) => self.act(Action::Power, target),
            (&Move::Racial { target }, _) => self.act(Action::Racial, target),
            (&Move::ActiveItem { item, target }, _) => self.act(Action::ActiveItem(item), target),
            (&Move::Consumable { item, target }, _) => self.act(Action::Consumable(item), target),
            (Move::EndTurn {}, _) => {
                self.resolver().end_turn();
                self.pass_turn();
                Ok(())
            }
        }
    }

    fn mulligan(&mut self, replace: &[u8]) -> Result<(), Refusal> {
        let seat = self.state.active;
        let hand = &mut self.state.hands[seat.index()];
        let in_hand = replace.last().is_none_or(|&slot| usize::from(slot) < hand.len());
        if !in_hand || !replace.is_sorted_by(|a, b| a < b) {
            return Err("`replace` must list places in the hand, rising, counted from 0".into());
        }
        let returned: Vec<_> = replace.iter().rev().map(|&slot| hand.remove(slot.into())).collect();
        self.events.extend(returned.iter().map(|&card| Event::Returned { seat, card }));
        // Drawn before the old cards go back, so that those cannot come straight back.
        self.draw(returned.len() as u8);
        if !returned.is_empty() {
            let deck = &mut self.state.decks[seat.index()];
            deck.extend(returned);
            self.state.rng.shuffle(deck);
        }
        self.events.push(Event::Public(SeatEvent::Kept { seat }));

        if self.state.heroes[seat.index()].side == 1 {
            let card = self.catalogue.second_side_card;
            self.state.hands[seat.index()].push(card);
            self.events.push(Event::Public(SeatEvent::Gifted { seat, card }));
        }
        match seat.index() + 1 < self.state.heroes.len() {
            true => self.state.active = Seat(seat.0 + 1),
            false => self.pass_turn(),
        }
        Ok(())
    }

    fn act(&mut self, action: Action, target: Option<Seat>) -> Result<(), Refusal> {
        let seat = self.state.active;
        let (hero, hand) = (&self.state.heroes[seat.index()], &self.state.hands[seat.index()]);
        let slot = match action {
            Action::Card(card) => {
                let held = hand.iter().position(|&held| held == card);
                Some(held.ok_or("that card is not in your hand")?)
            }
            _ => None,
        };
        let offer = self.catalogue.offer(hero, action)?;
        if offer.ability.cost > hero.mana {
            return Err("not enough mana".into());
        }
        let target = self.target(offer, target)?;

        if let Some(slot) = slot {
            self.state.hands[seat.index()].remove(slot);
        }
        if let Action::Consumable(item) = action {
            self.state.used_up.push((seat, item));
        }
        let Pending { draws, discards } = self.resolver().act(action, &offer.ability, target);
        if discards > 0 {
            let reached = |&foe: &Seat| offer.ability.area || foe == target;
            let victims: Vec<_> = foes(&self.state.heroes, seat).filter(reached).collect();
            victims.into_iter().for_each(|foe| self.discard(foe, discards));
        }
        self.draw(draws);
        if !self.state.heroes[seat.index()].is_standing() {
            self.pass_turn();
        }
        Ok(())
    }

    /// An ability that is aimed at nobody judges its condition by the weakest foe.
    fn target(&self, offer: &Playable, named: Option<Seat>) -> Result<Seat, &'static str> {
        let (heroes, seat) = (&self.state.heroes[..], self.state.active);
        match (named, offer.needs_target(heroes, seat)) {
            (None, false) => weakest_foe(heroes, seat).ok_or("no foe is standing"),
            (None, true) => Err("name one of the foes as `target`"),
            (Some(_), false) => Err("this move has no choice of `target`"),
            (Some(named), true) => {
                let found = foes(heroes, seat).find(|&foe| foe == named);
                found.ok_or("`target` must be a foe who is standing")
            }
        }
    }

    /// To the next hero who is standing, and still is once the turn has started.
    fn pass_turn(&mut self) {
        while beaten_side(&self.state.heroes).is_none() {
            let State { heroes, active, turn, .. } = self.state;
            let later = active.index() + 1..heroes.len();
            let next = later.chain(0..heroes.len()).find(|&at| heroes[at].is_standing());
            let next = next.expect("no side is beaten");
            *turn += u32::from(heroes[next].side != heroes[active.index()].side);
            *active = Seat(next as u8);

            let turn = *turn;
            let further = self.resolver().start_turn(turn);
            self.draw(self.flags.cards_drawn_in(turn).saturating_add(further));
            if self.state.heroes[next].is_standing() {
                return;
            }
        }
    }

    fn draw(&mut self, count: u8) {
        let seat = self.state.active;
        for _ in 0..count {
            let State { heroes, hands, decks, .. } = self.state;
            if !heroes[seat.index()].is_standing() || beaten_side(heroes).is_some() {
                return;
            }
            let hand = &mut hands[seat.index()];
            match decks[seat.index()].pop() {
                None => self.resolver().fatigue(),
                Some(card) if hand.len() >= self.catalogue.content.rules.hand_limit.into() => {
                    self.events.push(Event::Public(SeatEvent::Overdrew { seat, card }));
                }
                Some(card) => {
                    hand.push(card);
                    self.events.push(Event::Drew { seat, card });
                }
            }
        }
    }

    /// One draw of the generator for each card.
    fn discard(&mut self, seat: Seat, count: u8) {
        let hand = &mut self.state.hands[seat.index()];
        for _ in 0..hand.len().min(count.into()) {
            let card = hand.remove(self.state.rng.below(hand.len() as u32) as usize);
            self.events.push(Event::Public(SeatEvent::Discarded { seat, card }));
        }
    }

    fn resolver(&mut self) -> Resolver<'_, impl FnMut(SeatEvent)> {
        let tell = |event| self.events.push(Event::Public(event));
        Resolver::new(&self.catalogue.content, &mut self.state.heroes, self.state.active, tell)
    }
}
