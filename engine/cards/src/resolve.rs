//! What effects do to heroes. No hidden card is involved, so the bot plans with this code too.

use tiltyard_core::Seat;

use crate::LastingKind::{self, *};
use crate::{Ability, Condition, Effect, Hero, Lasting, SeatEvent, Source};

pub(crate) fn foe_of(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

/// The first hero to fall loses, and nothing happens after that: a duel has no draws.
pub(crate) fn is_decided(heroes: &[Hero; 2]) -> bool {
    heroes.iter().any(|hero| hero.health == 0)
}

pub(crate) struct Resolver<'a, Tell> {
    pub(crate) heroes: &'a mut [Hero; 2],
    pub(crate) max_crystals: u8,
    pub(crate) tell: Tell,
}

impl<Tell: FnMut(SeatEvent)> Resolver<'_, Tell> {
    /// Carries out an ability that has been paid for. Returns how many cards are to be drawn.
    pub(crate) fn ability(&mut self, seat: Seat, ability: &Ability) -> u8 {
        let bonus = ability.bonus.iter().find(|bonus| self.holds(seat, bonus.when));
        let mut draws = 0u8;
        for &effect in ability.effects.iter().chain(bonus.iter().flat_map(|bonus| &bonus.effects)) {
            if !is_decided(self.heroes) {
                draws = draws.saturating_add(self.effect(seat, effect));
            }
        }
        draws
    }

    /// Returns how many cards are to be drawn.
    pub(crate) fn start_turn(&mut self, seat: Seat, turn: u32) -> u8 {
        let hero = &mut self.heroes[seat.index()];
        let lasting = hero.lasting;
        hero.crystals = hero.crystals.saturating_add(1).min(self.max_crystals);
        hero.mana = hero.crystals.saturating_sub(lasting.amount(Chill));
        (hero.power_used, hero.played_card) = (false, false);
        (self.tell)(SeatEvent::TurnStarted {
            seat,
            turn,
            mana: hero.mana,
            crystals: hero.crystals,
        });

        for Lasting { kind, amount, .. } in lasting.iter() {
            match kind {
                Burn | Poison => self.suffer(seat, kind, amount.into()),
                Regrowth => self.heal(seat, amount),
                Bulwark => self.add_armour(seat, amount),
                _ => {}
            }
            if is_decided(self.heroes) {
                return 0;
            }
        }
        self.count_down(seat, |kind| !kind.is_harmful());
        lasting.amount(Insight).saturating_add(1)
    }

    pub(crate) fn end_turn(&mut self, seat: Seat) {
        self.count_down(seat, LastingKind::is_harmful);
    }

    /// It grows without end and ignores armour, so no healing can outlast it.
    pub(crate) fn fatigue(&mut self, seat: Seat) {
        let hero = &mut self.heroes[seat.index()];
        hero.fatigue += 1;
        let amount = hero.fatigue;
        self.damage(seat, Source::Fatigue, amount, true);
    }

    fn holds(&self, seat: Seat, condition: Condition) -> bool {
        let (own, foe) = (&self.heroes[seat.index()], &self.heroes[foe_of(seat).index()]);
        match condition {
            Condition::Combo => own.played_card,
            Condition::Armoured => own.armour > 0,
            Condition::Wounded => own.is_wounded(),
            Condition::FoeWounded => foe.is_wounded(),
            Condition::FoeBurning => foe.lasting.amount(Burn) > 0,
            Condition::FoePoisoned => foe.lasting.amount(Poison) > 0,
        }
    }

    fn effect(&mut self, seat: Seat, effect: Effect) -> u8 {
        let foe = foe_of(seat);
        match effect {
            Effect::Damage { amount, hits, pierce } => {
                (0..hits).for_each(|_| self.hit(seat, amount.into(), pierce));
            }
            Effect::Bash {} => self.hit(seat, self.heroes[seat.index()].armour, false),
            Effect::Consume { kind } => {
                let Lasting { amount, turns, .. } = self.heroes[foe.index()].lasting.get(kind);
                if amount > 0 {
                    self.fade(foe, Lasting { kind, amount: 0, turns: 0 });
                    self.suffer(foe, kind, u16::from(amount) * u16::from(turns));
                }
            }
            Effect::Sacrifice { amount } => {
                self.damage(seat, Source::Sacrifice, amount.into(), true);
            }
            Effect::Heal { amount } => self.heal(seat, amount),
            Effect::Armour { amount } => self.add_armour(seat, amount),
            Effect::Draw { amount } => return amount,
            Effect::Mana { amount } => self.add_mana(seat, amount, 0),
            Effect::Crystal { amount } => self.add_mana(seat, 0, amount),
            Effect::Lasting { kind, amount, turns } => {
                let bearer = if kind.is_harmful() { foe } else { seat };
                self.add_lasting(bearer, Lasting { kind, amount, turns });
            }
            Effect::Cleanse {} => self.end_lasting(seat, LastingKind::is_harmful),
            Effect::Dispel {} => self.end_lasting(foe, |kind| !kind.is_harmful()),
        }
        0
    }

    fn hit(&mut self, seat: Seat, amount: u16, pierce: bool) {
        if is_decided(self.heroes) {
            return;
        }
        let foe = foe_of(seat);
        let (own, theirs) = (self.heroes[seat.index()].lasting, self.heroes[foe.index()].lasting);
        let ward = theirs.get(Ward);
        if ward.amount > 0 {
            (self.tell)(SeatEvent::Warded { seat: foe });
            return self.fade(foe, Lasting { amount: ward.amount - 1, ..ward });
        }
        let amount = amount
            .saturating_add(own.amount(Might).into())
            .saturating_sub(own.amount(Weakness).into());
        self.damage(foe, Source::Hit, amount, pierce);
        if theirs.amount(Thorns) > 0 && !is_decided(self.heroes) {
            self.damage(seat, Source::Thorns, theirs.amount(Thorns).into(), false);
        }
    }

    fn suffer(&mut self, seat: Seat, kind: LastingKind, amount: u16) {
        match kind {
            Poison => self.damage(seat, Source::Poison, amount, true),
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

    fn add_mana(&mut self, seat: Seat, mana: u8, crystals: u8) {
        let hero = &mut self.heroes[seat.index()];
        hero.mana = hero.mana.saturating_add(mana).min(self.max_crystals);
        hero.crystals = hero.crystals.saturating_add(crystals).min(self.max_crystals);
        (self.tell)(SeatEvent::ManaChanged { seat, mana: hero.mana, crystals: hero.crystals });
    }

    /// Amounts of one kind add up, and the longer duration stands.
    fn add_lasting(&mut self, seat: Seat, added: Lasting) {
        let lasting = &mut self.heroes[seat.index()].lasting;
        let Lasting { kind, amount, turns } = lasting.get(added.kind);
        let (amount, turns) = (amount.saturating_add(added.amount), turns.max(added.turns));
        lasting.set(Lasting { kind, amount, turns });
        (self.tell)(SeatEvent::LastingGained { seat, kind, amount, turns });
    }

    fn count_down(&mut self, seat: Seat, which: fn(LastingKind) -> bool) {
        for lasting in self.heroes[seat.index()].lasting.iter().filter(|l| which(l.kind)) {
            self.fade(seat, Lasting { turns: lasting.turns - 1, ..lasting });
        }
    }

    fn end_lasting(&mut self, seat: Seat, which: fn(LastingKind) -> bool) {
        for lasting in self.heroes[seat.index()].lasting.iter().filter(|l| which(l.kind)) {
            self.fade(seat, Lasting { turns: 0, ..lasting });
        }
    }

    fn fade(&mut self, seat: Seat, to: Lasting) {
        let lasting = &mut self.heroes[seat.index()].lasting;
        lasting.set(to);
        let Lasting { kind, amount, turns } = lasting.get(to.kind);
        (self.tell)(SeatEvent::LastingFaded { seat, kind, amount, turns });
    }
}
