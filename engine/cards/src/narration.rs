//! Events in words, for the command line.

use alloc::format;
use alloc::string::String;

use tiltyard_core::Seat;

use crate::{CardId, Content, Event, SeatEvent, State, Who};

pub(crate) fn narrate(content: &Content, state: &State, event: &Event) -> String {
    use SeatEvent::*;
    let card = |card: CardId| &content.cards[card.index()].name;
    let who = |seat: Seat| state.heroes[seat.index()].who;
    let (seat, deed) = match *event {
        Event::Drew { seat, card: id } => (seat, format!("draws {}", card(id))),
        Event::Returned { seat, card: id } => (seat, format!("puts back {}", card(id))),
        Event::Public(ref event) => match *event {
            Returned { seat, .. } => (seat, "puts back a card".into()),
            Drew { seat, .. } => (seat, "draws a card".into()),
            Kept { seat } => (seat, "keeps the hand".into()),
            Gifted { seat, card: id } => (seat, format!("is given {}", card(id))),
            Overdrew { seat, card: id } => (seat, format!("has no room for {}", card(id))),
            Discarded { seat, card: id } => (seat, format!("discards {}", card(id))),
            TurnStarted { seat, turn, mana, .. } => {
                let name = name(content, who(seat));
                return format!("Turn {turn}: {name} ({}), with {mana} mana", seat.0);
            }
            Played { seat, card: id, .. } => (seat, format!("plays {}", card(id))),
            PowerUsed { seat, .. } => (seat, format!("uses {}", power(content, who(seat)))),
            RacialUsed { seat, .. } => (seat, format!("uses {}", racial(content, who(seat)))),
            ActiveItemUsed { seat, item, .. } => {
                (seat, format!("uses {}", content.equipment[item.index()].name))
            }
            ConsumableUsed { seat, item, .. } => {
                (seat, format!("uses up {}", content.consumables[item.index()].name))
            }
            ManaChanged { seat, mana, crystals } => {
                (seat, format!("has {mana} of {crystals} mana"))
            }
            Damaged { seat, source, amount, health, armour, .. } => {
                let source = lower_case(source);
                (seat, format!("takes {amount} ({source}): {health} health, {armour} armour"))
            }
            Warded { seat } => (seat, "wards off a hit".into()),
            Shattered { seat, amount } => (seat, format!("loses {amount} armour")),
            Healed { seat, amount, health } => (seat, format!("heals {amount}: {health} health")),
            Armoured { seat, amount, armour } => {
                (seat, format!("gains {amount} armour: {armour} in all"))
            }
            LastingFaded { seat, kind, turns: 0, .. } => {
                (seat, format!("has no more {}", lower_case(kind)))
            }
            LastingGained { seat, kind, amount, turns }
            | LastingFaded { seat, kind, amount, turns } => {
                let plural = if turns == 1 { "" } else { "s" };
                (seat, format!("has {} {amount} for {turns} turn{plural}", lower_case(kind)))
            }
            Defeated { seat } => (seat, "falls".into()),
        },
    };
    format!("  {} ({}) {deed}", name(content, who(seat)), seat.0)
}

fn name(content: &Content, who: Who) -> &str {
    match who {
        Who::Player { class, spec, .. } => &content.classes[class.index()].specs[spec.index()].name,
        Who::Npc { npc } => &content.npcs[npc.index()].name,
    }
}

fn power(content: &Content, who: Who) -> &str {
    match who {
        Who::Player { class, .. } => &content.classes[class.index()].power.name,
        Who::Npc { npc } => &content.npcs[npc.index()].power.name,
    }
}

fn racial(content: &Content, who: Who) -> &str {
    match who {
        Who::Player { race, .. } => &content.races[race.index()].ability.name,
        Who::Npc { .. } => "",
    }
}

fn lower_case(variant: impl core::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}
