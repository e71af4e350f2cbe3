//! Finds every flaw in content, so that the rest of the rules can rely on it.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use tiltyard_core::Flaw;

use crate::{Ability, Content, Deck, Effect, LastingKind, MAX_FIGHTERS, Stats};

/// Every subset of an opening hand is a listed mulligan, so this keeps the list at 64 moves.
const MAX_OPENING_HAND: u8 = 6;
/// The AI's search grows quickly with the hand.
const MAX_HAND: u8 = 12;
/// Views give a deck's size in one byte.
const MAX_DECK: usize = u8::MAX as usize;
/// The server grants no item with a longer one.
const MAX_ID: usize = 128;
/// A position has two bytes.
const MAX_LIST: usize = u16::MAX as usize;

pub(crate) fn flaws(content: &Content) -> Vec<Flaw> {
    let cards = content.cards.iter().map(|card| &*card.id).collect();
    let mut check = Check { content, cards, flaws: Vec::new() };
    check.numbers();
    check.ids();
    check.classes();
    check.abilities();
    check.equipment();
    check.npcs();
    check.encounters();
    check.flaws
}

struct Check<'a> {
    content: &'a Content,
    cards: BTreeSet<&'a str>,
    flaws: Vec<Flaw>,
}

/// Each entry of the list at `path`, with its own path.
fn entries<'a, T>(path: &str, list: &'a [T]) -> impl Iterator<Item = (String, &'a T)> + use<'a, T> {
    let path = path.to_string();
    list.iter().enumerate().map(move |(at, entry)| (format!("{path}/{at}"), entry))
}

impl<'a> Check<'a> {
    fn require(&mut self, holds: bool, path: impl ToString, cause: impl ToString) {
        if !holds {
            self.flaws.push(Flaw::at(path, cause));
        }
    }

    /// The mulligan may swap a whole opening hand.
    fn least_deck(&self) -> usize {
        let [first, second] = self.content.rules.opening_hands;
        2 * usize::from(first.max(second))
    }

    fn numbers(&mut self) {
        let rules = &self.content.rules;
        let opening = rules.opening_hands[0].max(rules.opening_hands[1]);
        self.require(
            opening <= MAX_OPENING_HAND,
            "rules/opening_hands",
            format_args!("opening_hands may hold at most {MAX_OPENING_HAND} cards"),
        );
        self.require(
            opening < rules.hand_limit && rules.hand_limit <= MAX_HAND,
            "rules/hand_limit",
            format_args!("hand_limit must be above opening_hands, and {MAX_HAND} at most"),
        );
        self.require(
            usize::from(rules.deck_size) >= self.least_deck(),
            "rules/deck_size",
            "deck_size must be at least twice opening_hands, for the mulligan",
        );
        self.require(rules.max_level > 0, "rules/max_level", "max_level must be at least 1");
        self.card("rules/second_side_card", &rules.second_side_card);
    }

    fn ids(&mut self) {
        let Content { classes, races, cards, equipment, consumables, npcs, encounters, .. } =
            self.content;
        self.require(!classes.is_empty(), "classes", "there must be at least one class");
        self.require(!races.is_empty(), "races", "there must be at least one race");
        self.unique("class", entries("classes", classes).map(|(at, class)| (at, &class.id)));
        let specs = entries("classes", classes)
            .flat_map(|(at, class)| entries(&format!("{at}/specs"), &class.specs));
        self.unique("specialisation", specs.map(|(at, spec)| (at, &spec.id)));
        self.unique("race", entries("races", races).map(|(at, race)| (at, &race.id)));
        self.unique("card", entries("cards", cards).map(|(at, card)| (at, &card.id)));
        // A player's items are one list, whatever their kind.
        let worn = entries("equipment", equipment).map(|(at, piece)| (at, &piece.id));
        let carried = entries("consumables", consumables).map(|(at, item)| (at, &item.id));
        self.unique("item", worn.chain(carried));
        self.unique("NPC", entries("npcs", npcs).map(|(at, npc)| (at, &npc.id)));
        let encounters = entries("encounters", encounters);
        self.unique("encounter", encounters.map(|(at, encounter)| (at, &encounter.id)));
    }

    fn unique(&mut self, what: &str, ids: impl Iterator<Item = (String, &'a String)>) {
        let mut seen = BTreeSet::new();
        for (at, id) in ids {
            let at = format_args!("{at}/id");
            let is_plain = (1..=MAX_ID).contains(&id.len()) && !id.contains(char::is_control);
            let rule = format_args!("an id has 1 to {MAX_ID} bytes, and no control character");
            self.require(is_plain, at, rule);
            self.require(seen.insert(id), at, format_args!("the {what} id `{id}` is used twice"));
            let too_many = format_args!("`{id}` is one {what} more than the {MAX_LIST} allowed");
            self.require(seen.len() != MAX_LIST + 1, at, too_many);
        }
    }

    fn card(&mut self, path: impl ToString, id: &str) {
        self.require(self.cards.contains(id), path, format_args!("there is no card `{id}`"));
    }

    /// Returns its size.
    fn deck(&mut self, owner: &str, deck: &Deck) -> usize {
        deck.keys().for_each(|id| self.card(format_args!("{owner}/deck/{id}"), id));
        deck.values().map(|&copies| usize::from(copies)).sum()
    }

    fn classes(&mut self) {
        let wanted = usize::from(self.content.rules.deck_size);
        for (at, class) in entries("classes", &self.content.classes) {
            let none = format_args!("`{}` must have at least one specialisation", class.id);
            self.require(!class.specs.is_empty(), &at, none);
            let shared = self.deck(&at, &class.deck);
            for (at, spec) in entries(&format!("{at}/specs"), &class.specs) {
                let (id, size) = (&spec.id, shared + self.deck(&at, &spec.deck));
                self.require(
                    size == wanted,
                    format_args!("{at}/deck"),
                    format_args!("`{id}` has {size} cards with its class's, instead of {wanted}"),
                );
                let lifeless = format_args!("`{id}` must have some health");
                self.require(spec.health > 0, format_args!("{at}/health"), lifeless);
            }
        }
    }

    fn abilities(&mut self) {
        let Content { classes, races, cards, consumables, .. } = self.content;
        let powers = entries("classes", classes).map(|(at, class)| (at + "/power", &class.power));
        let racials = entries("races", races).map(|(at, race)| (at + "/ability", &race.ability));
        let listed = entries("cards", cards).chain(entries("consumables", consumables));
        powers.chain(racials).chain(listed).for_each(|(at, ability)| self.ability(&at, ability));
    }

    fn ability(&mut self, at: &str, ability: &Ability) {
        let bonus = ability.bonus.as_ref().map_or(&[][..], |bonus| &bonus.effects);
        let own = entries(&format!("{at}/effects"), &ability.effects);
        for (at, effect) in own.chain(entries(&format!("{at}/bonus/effects"), bonus)) {
            let fault = match effect {
                Effect::Lasting { amount: 0, .. } | Effect::Lasting { turns: 0, .. } => {
                    "a lasting effect needs an amount and turns of at least 1"
                }
                Effect::Damage { hits: 0, .. } => "damage needs at least 1 hit",
                Effect::Consume { kind: LastingKind::Burn | LastingKind::Poison } => continue,
                Effect::Consume { .. } => "only burn and poison can be consumed",
                _ => continue,
            };
            self.flaws.push(Flaw::at(at, format_args!("`{}`: {fault}", ability.id)));
        }
    }

    fn equipment(&mut self) {
        for (at, piece) in entries("equipment", &self.content.equipment) {
            let id = &piece.id;
            self.require(
                piece.active.is_some() == (piece.cooldown > 0),
                format_args!("{at}/cooldown"),
                format_args!("`{id}`: `active` and a `cooldown` of at least 1 go together"),
            );
            self.require(
                piece.level <= self.content.rules.max_level,
                format_args!("{at}/level"),
                format_args!("`{id}` needs a level above max_level"),
            );
            piece.active.iter().for_each(|active| self.ability(&format!("{at}/active"), active));
        }
    }

    fn npcs(&mut self) {
        for (at, npc) in entries("npcs", &self.content.npcs) {
            let (id, Stats { health, .. }, least) = (&npc.id, npc.stats, self.least_deck());
            let lifeless = format_args!("`{id}` must have some health");
            self.require(health > 0, format_args!("{at}/stats"), lifeless);
            let size = self.deck(&at, &npc.deck);
            self.require(
                (least..=MAX_DECK).contains(&size),
                format_args!("{at}/deck"),
                format_args!("`{id}` has {size} cards, and needs {least} to {MAX_DECK}"),
            );
            self.ability(&format!("{at}/power"), &npc.power);
        }
    }

    fn encounters(&mut self) {
        let npcs: BTreeSet<_> = self.content.npcs.iter().map(|npc| &npc.id).collect();
        for (at, encounter) in entries("encounters", &self.content.encounters) {
            let (id, allies, enemies) = (&encounter.id, &encounter.allies, &encounter.enemies);
            let at_enemies = format!("{at}/enemies");
            self.require(!enemies.is_empty(), &at_enemies, format_args!("`{id}` has no enemy"));
            self.require(
                allies.len() + enemies.len() < MAX_FIGHTERS,
                &at_enemies,
                format_args!("`{id}` has more than {MAX_FIGHTERS} fighters, the player included"),
            );
            let named = entries(&format!("{at}/allies"), allies);
            for (at, npc) in named.chain(entries(&at_enemies, enemies)) {
                self.require(npcs.contains(npc), at, format_args!("there is no NPC `{npc}`"));
            }
        }
    }
}
