//! An opponent that sees only its seat's view, and weighs each set of moves that its mana allows.
//!
//! The arena computes its moves again, so a change to what it chooses needs a new rule version.

use alloc::vec::Vec;

use crate::action::{Action, Playable};
use crate::catalogue::Catalogue;
use crate::hero::beaten_side;
use crate::resolve::{Pending, Resolver, weakest_foe};
use crate::{Hero, Lasting, LastingKind, Move, View};

/// Plans weighed for one move. Only a hand full of very cheap cards has more.
const MAX_PLANS: u32 = 1024;
/// Dearer cards are swapped in the mulligan.
const OPENING_COST: u8 = 3;

// Worth, in tenths of a point of health, tuned by playing the AI against itself.
const HEALTH: i32 = 10;
const ARMOUR: i32 = 12;
/// Added for each of a hero's last `DANGER_ZONE` points of health.
const LAST_HEALTH: i32 = 4;
const DANGER_ZONE: u16 = 16;
const HELD_CARD: i32 = 20;
/// Taken off a held card for each mana that it costs: cheap ones fit more turns.
const DEARNESS: i32 = 3;
const DRAWN_CARD: i32 = 14;
const DISCARDED_CARD: i32 = 30;
const CRYSTAL: i32 = 35;
/// What is given up by using each now, and not at a better moment.
const ACTIVE_ITEM: i32 = 10;
const RACIAL: i32 = 17;
const CONSUMABLE: i32 = 62;
/// A hero who stands still takes turns.
const STANDING: i32 = 200;
const VICTORY: i32 = 100_000_000;

pub(crate) fn choose(catalogue: &Catalogue, view: &View) -> Move {
    if view.turn == 0 {
        let cost = |slot| catalogue.card(view.hand[usize::from(slot)]).ability.cost;
        let dear = (0..view.hand.len() as u8).filter(|&slot| cost(slot) > OPENING_COST);
        return Move::Mulligan { replace: dear.collect() };
    }
    let hero = &view.heroes[view.seat.index()];
    let mut options = Vec::with_capacity(view.hand.len() + 6);
    Action::all(hero, &view.hand, |action| {
        options.extend(catalogue.offer(hero, action).ok().map(|offer| (action, offer)));
    });
    let is_affordable = |offer: &Playable| offer.ability.cost <= hero.mana;
    if !options.iter().any(|(_, offer)| offer.gives_mana && is_affordable(offer)) {
        options.retain(|(_, offer)| is_affordable(offer));
    }
    if options.is_empty() {
        return Move::EndTurn {};
    }
    options.sort_by_key(|&(action, offer)| (offer.timing, offer.ability.cost, action));

    let mut heroes = Vec::with_capacity(view.heroes.len() * (options.len() + 1));
    heroes.extend_from_slice(&view.heroes);
    let mut search = Search { catalogue, view, options: &options, heroes, plans_left: MAX_PLANS };
    let Some(first) = search.best(0, Plan::default()).1 else { return Move::EndTurn {} };
    let (action, offer) = options[first];
    let target = weakest_foe(&view.heroes, view.seat);
    action.at(target.filter(|_| offer.needs_target(&view.heroes, view.seat)))
}

/// What some moves of this turn do besides changing heroes.
#[derive(Clone, Copy, Default)]
struct Plan {
    cards_played: u8,
    draws: u8,
    discards: u8,
    spent: i32,
}

struct Search<'a> {
    catalogue: &'a Catalogue,
    view: &'a View,
    /// In the order in which they are tried, with copies side by side.
    options: &'a [(Action, &'a Playable)],
    /// All heroes as they are now, and again after each move of the plan in hand.
    heroes: Vec<Hero>,
    plans_left: u32,
}

impl Search<'_> {
    /// The best worth of `plan` with any options from `from` on, and the first of those options.
    fn best(&mut self, from: usize, plan: Plan) -> (i32, Option<usize>) {
        let (seat, end) = (self.view.seat, self.heroes.len());
        let start = end - self.view.heroes.len();
        let now = &self.heroes[start..];
        let mut best = (self.worth(now, plan), None);
        let own = &now[seat.index()];
        let mana = own.mana;
        let can_go_on = self.options[from..].iter().any(|(_, offer)| offer.ability.cost <= mana);
        let target = if can_go_on && own.is_standing() { weakest_foe(now, seat) } else { None };
        let Some(target) = target else { return best };
        for (at, &(action, offer)) in self.options.iter().enumerate().skip(from) {
            let is_repeat = at > from && self.options[at - 1].0 == action;
            if offer.ability.cost > mana || is_repeat || self.plans_left == 0 {
                continue;
            }
            self.plans_left -= 1;
            self.heroes.extend_from_within(start..);
            let pending =
                Resolver::new(&self.catalogue.content, &mut self.heroes[end..], seat, drop).act(
                    action,
                    &offer.ability,
                    target,
                );
            let worth = self.best(at + 1, plan.with(action, offer.ability.cost, pending)).0;
            self.heroes.truncate(end);
            if worth > best.0 {
                best = (worth, Some(at));
            }
        }
        best
    }

    fn worth(&self, heroes: &[Hero], plan: Plan) -> i32 {
        let (view, seat) = (self.view, self.view.seat);
        let own = &heroes[seat.index()];
        if let Some(beaten) = beaten_side(heroes) {
            // Even so, a win that spares a consumable is the better one.
            return if beaten == own.side { -VICTORY } else { VICTORY - plan.spent };
        }
        let signed = |hero: &Hero| hero_worth(hero) * if hero.side == own.side { 1 } else { -1 };
        let kept = view.hand.len() as u8 - plan.cards_played;
        let drawn = plan.draws.min(view.deck_sizes[seat.index()]);
        let room = self.catalogue.content.rules.hand_limit.saturating_sub(kept);
        let mut worth = heroes.iter().map(signed).sum::<i32>() - plan.spent;
        worth += i32::from(drawn.min(room)) * DRAWN_CARD;
        if plan.draws > drawn {
            let (draws, before) = (i32::from(plan.draws - drawn), i32::from(own.fatigue));
            let fatigue = draws * before + draws * (draws + 1) / 2;
            worth -= if fatigue < own.health.into() { fatigue * HEALTH } else { VICTORY };
        }
        if plan.discards > 0 {
            let held = weakest_foe(heroes, seat).map_or(0, |foe| view.hand_sizes[foe.index()]);
            worth += i32::from(plan.discards.min(held)) * DISCARDED_CARD;
        }
        worth
    }
}

impl Plan {
    fn with(self, action: Action, cost: u8, Pending { draws, discards }: Pending) -> Self {
        let (cards, price) = match action {
            Action::Card(_) => (1, HELD_CARD - i32::from(cost) * DEARNESS),
            Action::Power => (0, 0),
            Action::Racial => (0, RACIAL),
            Action::ActiveItem(_) => (0, ACTIVE_ITEM),
            Action::Consumable(_) => (0, CONSUMABLE),
        };
        Self {
            cards_played: self.cards_played + cards,
            draws: self.draws.saturating_add(draws),
            discards: self.discards.saturating_add(discards),
            spent: self.spent + price,
        }
    }
}

fn hero_worth(hero: &Hero) -> i32 {
    if !hero.is_standing() {
        return 0;
    }
    STANDING
        + i32::from(hero.health) * HEALTH
        + i32::from(hero.health.min(DANGER_ZONE)) * LAST_HEALTH
        + i32::from(hero.armour) * ARMOUR
        + i32::from(hero.crystals) * CRYSTAL
        + hero.lasting.iter().map(lasting_worth).sum::<i32>()
}

fn lasting_worth(Lasting { kind, amount, turns }: Lasting) -> i32 {
    use LastingKind::*;
    let (amount, turns) = (i32::from(amount), i32::from(turns));
    let each_turn = match kind {
        Ward => return amount * 3 * HEALTH,
        Doom => return -amount * (HEALTH - 1),
        Bleed | Chill => -13,
        Burn | Poison => -12,
        Weakness => -10,
        Exposure => -9,
        Might | Thorns => 9,
        Regrowth | Bulwark => 10,
        Companion | Focus => 12,
        Insight => HELD_CARD,
    };
    each_turn * amount * turns
}
