//! What effects do to heroes. No hidden card is involved, so the AI plans with this code too.

use tiltyard_core::Seat;

use crate::LastingKind::{self, *};
use crate::ability::Reach;
use crate::action::Action;
use crate::hero::beaten_side;
use crate::{Ability, Condition, Content, Effect, Hero, Lasting, SeatEvent, Source};

/// What an ability has yet to do to hands and decks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pending {
    pub(crate) draws: u8,
    /// By each foe that it reaches.
    pub(crate) discards: u8,
}

/// The standing heroes of the other side, in seat order.
pub(crate) fn foes(heroes: &[Hero], seat: Seat) -> impl Iterator<Item = Seat> {
    let side = heroes[seat.index()].side;
    let seats = heroes.iter().zip(0..);
    seats.filter(move |(hero, _)| hero.side != side && hero.is_standing()).map(|(_, at)| Seat(at))
}

/// The foe with the least health and armour, or the first of those.
pub(crate) fn weakest_foe(heroes: &[Hero], seat: Seat) -> Option<Seat> {
    foes(heroes, seat).min_by_key(|foe| {
        let Hero { health, armour, .. } = heroes[foe.index()];
        u32::from(health) + u32::from(armour)
    })
}

/// Acts for the hero in `seat`. Nothing more happens once that hero, or a whole side, has fallen.
pub(crate) struct Resolver<'a, Tell> {
    content: &'a Content,
    heroes: &'a mut [Hero],
    seat: Seat,
    stopped: bool,
    tell: Tell,
}

impl<'a, Tell: FnMut(SeatEvent)> Resolver<'a, Tell> {
    pub(crate) fn new(
        content: &'a Content,
        heroes: &'a mut [Hero],
        seat: Seat,
        tell: Tell,
    ) -> Self {
        Self { content, heroes, seat, stopped: false, tell }
    }

    /// Takes an action that is on offer and can be paid for.
    pub(crate) fn act(&mut self, action: Action, ability: &Ability, target: Seat) -> Pending {
        let bonus = ability.bonus.as_ref().filter(|bonus| self.holds(bonus.when, target));
        self.pay(action, ability.cost);
        let (mut draws, mut discards) = (0u8, 0u8);
        for effects in [&ability.effects[..], bonus.map_or(&[], |bonus| &bonus.effects)] {
            for &effect in effects {
                match effect {
                    Effect::Draw { amount } => draws = draws.saturating_add(amount),
                    Effect::Discard { amount } => discards = discards.saturating_add(amount),
                    _ => self.aim(effect, ability.area, target),
                }
            }
        }
        let bleed = self.own().lasting.amount(Bleed);
        if bleed > 0 && matches!(action, Action::Card(_)) && !self.stopped {
            self.suffer(self.seat, Bleed, bleed.into());
        }
        if self.stopped { Pending::default() } else { Pending { draws, discards } }
    }

    /// Returns how many further cards are to be drawn.
    pub(crate) fn start_turn(&mut self, turn: u32) -> u8 {
        let (seat, most) = (self.seat, self.content.rules.max_crystals);
        let hero = self.own();
        let lasting = hero.lasting;
        hero.crystals = hero.crystals.saturating_add(1).min(most);
        let focused = hero.crystals.saturating_add(lasting.amount(Focus)).min(most);
        hero.mana = focused.saturating_sub(lasting.amount(Chill));
        hero.cooldown = hero.cooldown.saturating_sub(1);
        (hero.power_used, hero.played_card) = (false, false);
        let Hero { mana, crystals, cooldown, .. } = *hero;
        (self.tell)(SeatEvent::TurnStarted { seat, turn, mana, crystals, cooldown });

        for Lasting { kind, amount, .. } in lasting.iter() {
            match (kind, self.stopped) {
                (_, true) => break,
                (Burn | Poison, _) => self.suffer(seat, kind, amount.into()),
                (Regrowth, _) => self.heal(seat, amount),
                (Bulwark, _) => self.add_armour(seat, amount),
                (Companion, _) => {
                    if let Some(foe) = weakest_foe(self.heroes, seat) {
                        self.hit(foe, amount.into(), false);
                    }
                }
                _ => {}
            }
        }
        if !self.stopped {
            self.count_down(false);
        }
        lasting.amount(Insight)
    }

    pub(crate) fn end_turn(&mut self) {
        let doom = self.own().lasting.get(Doom);
        self.count_down(true);
        if doom.turns == 1 {
            self.suffer(self.seat, Doom, doom.amount.into());
        }
    }

    /// It grows without end and ignores armour, so no healing can outlast it.
    pub(crate) fn fatigue(&mut self) {
        let hero = self.own();
        hero.fatigue = hero.fatigue.saturating_add(1);
        let amount = hero.fatigue;
        self.damage(self.seat, Source::Fatigue, amount, true);
    }

    fn own(&mut self) -> &mut Hero {
        &mut self.heroes[self.seat.index()]
    }

    fn pay(&mut self, action: Action, cost: u8) {
        let (seat, hero) = (self.seat, &mut self.heroes[self.seat.index()]);
        hero.mana -= cost;
        let mana = hero.mana;
        (self.tell)(match action {
            Action::Card(card) => {
                hero.played_card = true;
                SeatEvent::Played { seat, card, mana }
            }
            Action::Power => {
                hero.power_used = true;
                SeatEvent::PowerUsed { seat, mana }
            }
            Action::Racial => {
                hero.racial_used = true;
                SeatEvent::RacialUsed { seat, mana }
            }
            Action::ActiveItem(item) => {
                hero.cooldown = self.content.equipment[item.index()].cooldown;
                SeatEvent::ActiveItemUsed { seat, item, mana, cooldown: hero.cooldown }
            }
            Action::Consumable(item) => {
                let carried = hero.consumables.iter().position(|&carried| carried == item);
                hero.consumables.remove(carried.expect("it is on offer"));
                SeatEvent::ConsumableUsed { seat, item, mana }
            }
        });
    }

    fn holds(&self, condition: Condition, target: Seat) -> bool {
        let (own, foe) = (&self.heroes[self.seat.index()], &self.heroes[target.index()]);
        let has = |hero: &Hero, kind| hero.lasting.amount(kind) > 0;
        match condition {
            Condition::Combo => own.played_card,
            Condition::Armoured => own.armour > 0,
            Condition::Wounded => own.is_wounded(),
            Condition::Accompanied => has(own, Companion),
            Condition::Mighty => has(own, Might),
            Condition::FoeWounded => foe.is_wounded(),
            Condition::FoeBurning => has(foe, Burn),
            Condition::FoePoisoned => has(foe, Poison),
            Condition::FoeChilled => has(foe, Chill),
            Condition::FoeBleeding => has(foe, Bleed),
            Condition::FoeDoomed => has(foe, Doom),
        }
    }

    /// Lands an effect on each hero that it reaches, in seat order.
    fn aim(&mut self, effect: Effect, area: bool, target: Seat) {
        let reach = effect.reach();
        if !area || reach == Reach::Oneself {
            return self.land(effect, if reach == Reach::Foes { target } else { self.seat });
        }
        let side = self.own().side;
        for on in Seat::all(self.heroes.len()) {
            if (self.heroes[on.index()].side == side) == (reach == Reach::Friends) {
                self.land(effect, on);
            }
        }
    }

    fn land(&mut self, effect: Effect, on: Seat) {
        if self.stopped || !self.heroes[on.index()].is_standing() {
            return;
        }
        match effect {
            Effect::Damage { amount, hits, pierce } => {
                (0..hits).for_each(|_| self.hit(on, amount.into(), pierce));
            }
            Effect::Bash {} => self.hit(on, self.heroes[self.seat.index()].armour, false),
            Effect::Consume { kind } => {
                let Lasting { amount, turns, .. } = self.heroes[on.index()].lasting.get(kind);
                if amount > 0 {
                    self.fade(on, Lasting { kind, amount: 0, turns: 0 });
                    self.suffer(on, kind, u16::from(amount) * u16::from(turns));
                }
            }
            Effect::Shatter {} => {
                let amount = core::mem::take(&mut self.heroes[on.index()].armour);
                if amount > 0 {
                    (self.tell)(SeatEvent::Shattered { seat: on, amount });
                }
            }
            Effect::Dispel {} => self.end_lasting(on, false),
            Effect::Lasting { kind, amount, turns } => {
                self.add_lasting(on, Lasting { kind, amount, turns });
            }
            Effect::Heal { amount } => self.heal(on, amount),
            Effect::Armour { amount } => self.add_armour(on, amount),
            Effect::Cleanse {} => self.end_lasting(on, true),
            Effect::Sacrifice { amount } => self.damage(on, Source::Sacrifice, amount.into(), true),
            Effect::Mana { amount } => self.add_mana(amount, 0),
            Effect::Crystal { amount } => self.add_mana(0, amount),
            Effect::Draw { .. } | Effect::Discard { .. } => {}
        }
    }

    fn hit(&mut self, foe: Seat, amount: u16, pierce: bool) {
        let (own, theirs) = (&self.heroes[self.seat.index()], &self.heroes[foe.index()]);
        if self.stopped || !theirs.is_standing() {
            return;
        }
        let (ward, thorns) = (theirs.lasting.get(Ward), theirs.lasting.amount(Thorns));
        if ward.amount > 0 {
            (self.tell)(SeatEvent::Warded { seat: foe });
            return self.fade(foe, Lasting { amount: ward.amount - 1, ..ward });
        }
        let added =
            u32::from(own.lasting.amount(Might)) + u32::from(theirs.lasting.amount(Exposure));
        let plain = (u32::from(amount) + added).saturating_sub(own.lasting.amount(Weakness).into());
        let percent = (100 + u32::from(own.strength)).saturating_sub(theirs.resilience.into());
        let amount = ((plain * percent + 50) / 100).try_into().unwrap_or(u16::MAX);
        self.damage(foe, Source::Hit, amount, pierce);
        if thorns > 0 && self.heroes[foe.index()].is_standing() {
            self.damage(self.seat, Source::Thorns, thorns.into(), false);
        }
    }

    fn suffer(&mut self, seat: Seat, kind: LastingKind, amount: u16) {
        match kind {
            Poison => self.damage(seat, Source::Poison, amount, true),
            Bleed => self.damage(seat, Source::Bleed, amount, true),
            Doom => self.damage(seat, Source::Doom, amount, true),
            _ => self.damage(seat, Source::Burn, amount, false),
        }
    }

    fn damage(&mut self, seat: Seat, source: Source, amount: u16, pierce: bool) {
        let hero = &mut self.heroes[seat.index()];
        let absorbed = if pierce { 0 } else { amount.min(hero.armour) };
        hero.armour -= absorbed;
        hero.health = hero.health.saturating_sub(amount - absorbed);
        let Hero { health, armour, .. } = *hero;
        (self.tell)(SeatEvent::Damaged { seat, source, amount, absorbed, health, armour });
        if health == 0 {
            (self.tell)(SeatEvent::Defeated { seat });
            self.stopped = seat == self.seat || beaten_side(self.heroes).is_some();
        }
    }

    fn heal(&mut self, seat: Seat, amount: u8) {
        let hero = &mut self.heroes[seat.index()];
        let amount = u16::from(amount).min(hero.max_health - hero.health);
        hero.health += amount;
        (self.tell)(SeatEvent::Healed { seat, amount, health: hero.health });
    }

    fn add_armour(&mut self, seat: Seat, amount: u8) {
        let hero = &mut self.heroes[seat.index()];
        hero.armour = hero.armour.saturating_add(amount.into());
        (self.tell)(SeatEvent::Armoured { seat, amount: amount.into(), armour: hero.armour });
    }

    fn add_mana(&mut self, mana: u8, crystals: u8) {
        let (seat, most) = (self.seat, self.content.rules.max_crystals);
        let hero = self.own();
        hero.mana = hero.mana.saturating_add(mana).min(most);
        hero.crystals = hero.crystals.saturating_add(crystals).min(most);
        let Hero { mana, crystals, .. } = *hero;
        (self.tell)(SeatEvent::ManaChanged { seat, mana, crystals });
    }

    /// Amounts of one kind add up, and the longer duration stands.
    fn add_lasting(&mut self, seat: Seat, added: Lasting) {
        let lasting = &mut self.heroes[seat.index()].lasting;
        let Lasting { kind, amount, turns } = lasting.get(added.kind);
        let (amount, turns) = (amount.saturating_add(added.amount), turns.max(added.turns));
        lasting.set(Lasting { kind, amount, turns });
        (self.tell)(SeatEvent::LastingGained { seat, kind, amount, turns });
    }

    fn count_down(&mut self, harmful: bool) {
        for kind in self.own().lasting.kinds().filter(|kind| kind.is_harmful() == harmful) {
            let lasting = self.own().lasting.get(kind);
            self.fade(self.seat, Lasting { turns: lasting.turns - 1, ..lasting });
        }
    }

    fn end_lasting(&mut self, seat: Seat, harmful: bool) {
        let kinds = self.heroes[seat.index()].lasting.kinds();
        for kind in kinds.filter(|kind| kind.is_harmful() == harmful) {
            self.fade(seat, Lasting { kind, amount: 0, turns: 0 });
        }
    }

    fn fade(&mut self, seat: Seat, to: Lasting) {
        let lasting = &mut self.heroes[seat.index()].lasting;
        lasting.set(to);
        let Lasting { kind, amount, turns } = lasting.get(to.kind);
        (self.tell)(SeatEvent::LastingFaded { seat, kind, amount, turns });
    }
}
