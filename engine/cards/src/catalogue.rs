//! Content that has been checked, with its names resolved to numbers.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use tiltyard_core::Flaw;

use crate::action::{Action, Playable};
use crate::{CardId, ClassId, Content, Deck, Hero, SpecId, Who, check};

pub(crate) struct Catalogue {
    pub(crate) content: Content,
    pub(crate) second_side_card: CardId,
    /// Each in the order of the content's list.
    cards: Vec<Playable>,
    class_kits: Vec<Vec<Kit>>,
    npc_kits: Vec<Kit>,
    racials: Vec<Playable>,
    actives: Vec<Option<Playable>>,
    consumables: Vec<Playable>,
}

struct Kit {
    power: Playable,
    /// Unshuffled: the class's cards and then the specialisation's, each in the order of their ids.
    deck: Vec<CardId>,
}

impl Catalogue {
    pub(crate) fn new(content: Content) -> Result<Self, Vec<Flaw>> {
        let flaws = check::flaws(&content);
        if !flaws.is_empty() {
            return Err(flaws);
        }
        let Content { rules, classes, races, cards, equipment, consumables, npcs, .. } = &content;
        let ids: BTreeMap<&String, _> =
            cards.iter().zip(0..).map(|(card, at)| (&card.id, CardId(at))).collect();
        let kit = |power, decks: &[&Deck]| {
            let copies = |(id, &copies): (_, &u8)| core::iter::repeat_n(ids[id], copies.into());
            let deck = decks.iter().copied().flatten().flat_map(copies).collect();
            Kit { power: Playable::new(power), deck }
        };
        let class_kits = classes.iter().map(|class| {
            class.specs.iter().map(|spec| kit(&class.power, &[&class.deck, &spec.deck])).collect()
        });
        Ok(Self {
            second_side_card: ids[&rules.second_side_card],
            cards: cards.iter().map(Playable::new).collect(),
            class_kits: class_kits.collect(),
            npc_kits: npcs.iter().map(|npc| kit(&npc.power, &[&npc.deck])).collect(),
            racials: races.iter().map(|race| Playable::new(&race.ability)).collect(),
            actives: equipment.iter().map(|e| e.active.as_ref().map(Playable::new)).collect(),
            consumables: consumables.iter().map(Playable::new).collect(),
            content,
        })
    }

    pub(crate) fn find_spec(&self, id: &str) -> Option<(ClassId, SpecId)> {
        self.content.classes.iter().zip(0..).find_map(|(class, at)| {
            let spec = class.specs.iter().position(|spec| spec.id == id)?;
            Some((ClassId(at), SpecId(spec as u16)))
        })
    }

    fn kit(&self, who: Who) -> &Kit {
        match who {
            Who::Player { class, spec, .. } => &self.class_kits[class.index()][spec.index()],
            Who::Npc { npc } => &self.npc_kits[npc.index()],
        }
    }

    pub(crate) fn deck(&self, who: Who) -> &[CardId] {
        &self.kit(who).deck
    }

    pub(crate) fn card(&self, card: CardId) -> &Playable {
        &self.cards[card.index()]
    }

    /// What `action` would do for `hero`, or why the hero cannot take it at any price. A card must
    /// be known to be in the hand.
    #[inline]
    pub(crate) fn offer(&self, hero: &Hero, action: Action) -> Result<&Playable, &'static str> {
        match (action, hero.who) {
            (Action::Card(card), _) => Ok(self.card(card)),
            (Action::Power, _) if hero.power_used => Err("the class power can be used once a turn"),
            (Action::Power, who) => Ok(&self.kit(who).power),
            (Action::Racial, Who::Npc { .. }) => Err("an NPC has no racial ability"),
            (Action::Racial, _) if hero.racial_used => {
                Err("the racial ability can be used once a fight")
            }
            (Action::Racial, Who::Player { race, .. }) => Ok(&self.racials[race.index()]),
            (Action::ActiveItem(item), _) if hero.active_item != Some(item) => {
                Err("that is not your active item")
            }
            (Action::ActiveItem(_), _) if hero.cooldown > 0 => Err("the item is cooling down"),
            (Action::ActiveItem(item), _) => {
                self.actives[item.index()].as_ref().ok_or("that item has no ability")
            }
            (Action::Consumable(item), _) if hero.consumables.contains(&item) => {
                Ok(&self.consumables[item.index()])
            }
            (Action::Consumable(_), _) => Err("you do not carry that consumable"),
        }
    }
}
