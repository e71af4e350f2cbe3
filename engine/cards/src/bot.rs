//! An opponent that sees only its seat's view, and plans a few moves of its own turn.

use tiltyard_core::Seat;

use crate::catalogue::Catalogue;
use crate::resolve::{Resolver, foe_of, is_decided};
use crate::{Hero, Lasting, LastingKind, Move, View};

const PLANNED_MOVES: u8 = 3;
/// Dearer cards are swapped in the mulligan.
const OPENING_COST: u8 = 3;

// Worth, in tenths of a point of health.
const HEALTH: i32 = 10;
const ARMOUR: i32 = 9;
const CARD: i32 = 15;
const CRYSTAL: i32 = 35;
const VICTORY: i32 = 1_000_000;

pub(crate) fn choose(catalogue: &Catalogue, view: &View) -> Move {
    if view.turn == 0 {
        let dear = |&slot: &u8| catalogue.card(view.hand[usize::from(slot)]).cost > OPENING_COST;
        return Move::Mulligan { replace: (0..view.hand.len() as u8).filter(dear).collect() };
    }
    let now = Plan { heroes: view.heroes, played_slots: 0, draws: 0 };
    Search { catalogue, view }.best(&now, PLANNED_MOVES).1
}

/// Where some moves of this turn would lead.
#[derive(Clone, Copy)]
struct Plan {
    heroes: [Hero; 2],
    played_slots: u16,
    draws: u8,
}

struct Search<'a> {
    catalogue: &'a Catalogue,
    view: &'a View,
}

impl Search<'_> {
    /// The best worth within `depth` more moves, and the first move towards it.
    fn best(&self, plan: &Plan, depth: u8) -> (i32, Move) {
        let mut best = (self.worth(plan), Move::EndTurn {});
        if depth == 0 || is_decided(&plan.heroes) {
            return best;
        }
        let slots = (0..self.view.hand.len()).filter(|slot| plan.played_slots >> slot & 1 == 0);
        for slot in slots.map(Some).chain([None]) {
            let Some(next) = self.after(plan, slot) else { continue };
            let worth = self.best(&next, depth - 1).0;
            if worth > best.0 {
                let play = |slot| Move::Play { card: self.view.hand[slot] };
                best = (worth, slot.map_or(Move::Power {}, play));
            }
        }
        best
    }

    /// The plan after the card in `slot`, or else the class power, if that can be paid for.
    fn after(&self, plan: &Plan, slot: Option<usize>) -> Option<Plan> {
        let seat = self.view.seat;
        let hero = &plan.heroes[seat.index()];
        let ability = match slot {
            Some(slot) => self.catalogue.card(self.view.hand[slot]),
            None if hero.power_used => return None,
            None => &self.catalogue.class(hero.class).power,
        };
        let mana = hero.mana.checked_sub(ability.cost)?;

        let mut next = *plan;
        next.heroes[seat.index()].mana = mana;
        let max_crystals = self.catalogue.numbers().max_crystals;
        let mut resolver = Resolver { heroes: &mut next.heroes, max_crystals, tell: |_| {} };
        next.draws = next.draws.saturating_add(resolver.ability(seat, ability));
        match slot {
            Some(slot) => {
                next.played_slots |= 1 << slot;
                next.heroes[seat.index()].played_card = true;
            }
            None => next.heroes[seat.index()].power_used = true,
        }
        Some(next)
    }

    fn worth(&self, plan: &Plan) -> i32 {
        let side = |seat: Seat| hero_worth(&plan.heroes[seat.index()]);
        let seat = self.view.seat;
        let kept = self.view.hand.len() as i32 - plan.played_slots.count_ones() as i32;
        let drawn = plan.draws.min(self.view.deck_sizes[seat.index()]);
        let hand = (kept + i32::from(drawn)).min(self.catalogue.numbers().hand_limit.into());
        let fatigue =
            i32::from(plan.draws - drawn) * i32::from(plan.heroes[seat.index()].fatigue + 1);
        side(seat) - side(foe_of(seat)) + hand * CARD - fatigue * HEALTH
    }
}

fn hero_worth(hero: &Hero) -> i32 {
    if hero.health == 0 {
        return -VICTORY;
    }
    i32::from(hero.health) * HEALTH
        + i32::from(hero.armour) * ARMOUR
        + i32::from(hero.crystals) * CRYSTAL
        + hero.lasting.iter().map(lasting_worth).sum::<i32>()
}

fn lasting_worth(Lasting { kind, amount, turns }: Lasting) -> i32 {
    let (amount, turns) = (i32::from(amount), i32::from(turns));
    let each_turn = match kind {
        LastingKind::Ward => return amount * 4 * HEALTH,
        LastingKind::Burn | LastingKind::Poison => -9,
        LastingKind::Chill | LastingKind::Weakness => -10,
        LastingKind::Might | LastingKind::Thorns => 9,
        LastingKind::Regrowth | LastingKind::Bulwark => 8,
        LastingKind::Insight => CARD + 5,
    };
    each_turn * amount * turns
}
