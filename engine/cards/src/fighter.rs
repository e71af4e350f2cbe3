//! From what a player chose and owns to a fighter, and from fighters to the heroes of a fight.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use tiltyard_core::{Belongings, Refusal};

use crate::catalogue::Catalogue;
use crate::{
    ClassId, ConsumableId, Equipment, EquipmentId, Hero, NpcId, POUCH_SIZE, RaceId, SpecId, Stats,
    Who,
};

/// In one fight, on both sides together.
pub const MAX_FIGHTERS: usize = 6;
/// So that no equipment makes a player proof against hits.
const MAX_RESILIENCE: u8 = 50;

/// What a player chooses. Each string is an `id` in the content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Loadout {
    pub spec: String,
    pub race: String,
    #[serde(default)]
    pub equipment: Vec<String>,
    /// One entry for each that is carried, three at most.
    #[serde(default)]
    pub consumables: Vec<String>,
}

/// What a seat brings to a fight. Each string is an `id` in the content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", deny_unknown_fields)]
pub enum Fighter {
    Player { loadout: Loadout, level: u8, stats: Stats },
    Npc { npc: String, ally: bool },
}

/// A loadout with its ids looked up.
struct Choices<'a> {
    class: ClassId,
    spec: SpecId,
    race: RaceId,
    equipment: Vec<(EquipmentId, &'a Equipment)>,
    consumables: Vec<ConsumableId>,
}

impl Catalogue {
    /// The one place where level, race, specialisation and equipment become numbers.
    pub(crate) fn fighter(
        &self,
        loadout: &Loadout,
        owned: &Belongings,
    ) -> Result<Fighter, Refusal> {
        let (content, choices, level) = (&self.content, self.look_up(loadout)?, self.level(owned));
        for (at, &(_, piece)) in choices.equipment.iter().enumerate() {
            self.may_wear(piece, owned)?;
            for (_, other) in &choices.equipment[..at] {
                let (one, two) = (&other.id, &piece.id);
                if other.slot == piece.slot {
                    return Err(format!("`{one}` and `{two}` share a slot").into());
                }
                if other.active.is_some() && piece.active.is_some() {
                    return Err(format!("`{one}` and `{two}` are both active items").into());
                }
            }
        }
        for id in &loadout.consumables {
            let (carried, held) = (copies(id, &loadout.consumables), owned.count(id));
            if carried > held {
                return Err(format!("you have {held} of `{id}`, not {carried}").into());
            }
        }

        let spec = &content.classes[choices.class.index()].specs[choices.spec.index()];
        let grown = u16::from(level - 1) * u16::from(content.rules.health_per_level);
        let own = Stats { health: spec.health.saturating_add(grown), ..Stats::default() };
        let worn = choices.equipment.iter().map(|(_, piece)| piece.stats);
        let stats = worn.chain([content.races[choices.race.index()].stats]).fold(own, add);
        Ok(Fighter::Player { loadout: loadout.clone(), level, stats })
    }

    pub(crate) fn trim(&self, loadout: &mut Loadout, owned: &Belongings) {
        let wearable = |id: &String| {
            let piece = self.content.equipment.iter().find(|piece| piece.id == *id);
            piece.is_some_and(|piece| self.may_wear(piece, owned).is_ok())
        };
        loadout.equipment.retain(wearable);
        for id in core::mem::take(&mut loadout.consumables) {
            let exists = self.content.consumables.iter().any(|item| item.id == id);
            if exists && copies(&id, &loadout.consumables) < owned.count(&id) {
                loadout.consumables.push(id);
            }
        }
    }

    /// In seat order: the first seat, its allies, then their enemies.
    pub(crate) fn heroes(&self, fighters: &[Fighter]) -> Result<Vec<Hero>, Refusal> {
        let is_pvp = fighters.iter().all(|fighter| matches!(fighter, Fighter::Player { .. }));
        let mut heroes = Vec::with_capacity(fighters.len());
        for (seat, fighter) in fighters.iter().enumerate() {
            let is_ally = seat == 0 || matches!(fighter, Fighter::Npc { ally: true, .. });
            let mut hero = self.hero(fighter, u8::from(!is_ally))?;
            hero.resilience = if is_pvp { hero.resilience } else { 0 };
            heroes.push(hero);
        }
        let has_enemy = heroes.last().is_some_and(|hero| hero.side == 1);
        if !has_enemy || !heroes.is_sorted_by_key(|hero| hero.side) {
            return Err("the fighters must be a player, any allies, and then enemies".into());
        }
        if !heroes.iter().all(Hero::is_standing) {
            return Err("every fighter must have some health".into());
        }
        Ok(heroes)
    }

    fn hero(&self, fighter: &Fighter, side: u8) -> Result<Hero, Refusal> {
        match *fighter {
            Fighter::Npc { ref npc, .. } => {
                let (at, npc) = find("NPC", &self.content.npcs, |npc| &npc.id, npc)?;
                Ok(Hero::new(Who::Npc { npc: NpcId(at) }, side, npc.stats))
            }
            Fighter::Player { ref loadout, level, stats } => {
                let Choices { class, spec, race, equipment, consumables } =
                    self.look_up(loadout)?;
                let active = equipment.iter().find(|(_, piece)| piece.active.is_some());
                Ok(Hero {
                    active_item: active.map(|&(id, _)| id),
                    consumables: consumables.into_iter().collect(),
                    ..Hero::new(Who::Player { class, spec, race, level }, side, stats)
                })
            }
        }
    }

    fn look_up(&self, loadout: &Loadout) -> Result<Choices<'_>, Refusal> {
        let (content, Loadout { spec, race, equipment, consumables }) = (&self.content, loadout);
        let (class, spec) = self.find_spec(spec).ok_or_else(|| {
            let specs = content.classes.iter().flat_map(|class| &class.specs);
            unknown("specialisation", spec, specs.map(|spec| &spec.id))
        })?;
        let race = RaceId(find("race", &content.races, |race| &race.id, race)?.0);
        if consumables.len() > POUCH_SIZE {
            return Err(format!("a fighter may carry {POUCH_SIZE} consumables").into());
        }
        let equipment = equipment.iter().map(|id| {
            let (at, piece) = find("equipment", &content.equipment, |piece| &piece.id, id)?;
            Ok((EquipmentId(at), piece))
        });
        let consumables = consumables.iter().map(|id| {
            Ok(ConsumableId(find("consumable", &content.consumables, |item| &item.id, id)?.0))
        });
        Ok(Choices {
            class,
            spec,
            race,
            equipment: equipment.collect::<Result<_, Refusal>>()?,
            consumables: consumables.collect::<Result<_, Refusal>>()?,
        })
    }

    fn level(&self, owned: &Belongings) -> u8 {
        owned.level.clamp(1, self.content.rules.max_level.into()) as u8
    }

    fn may_wear(&self, piece: &Equipment, owned: &Belongings) -> Result<(), Refusal> {
        let Equipment { id, level, common, .. } = piece;
        if !common && owned.count(id) == 0 {
            return Err(format!("you do not have `{id}`").into());
        }
        if *level > self.level(owned) {
            return Err(format!("`{id}` needs level {level}").into());
        }
        Ok(())
    }
}

fn find<'a, T>(
    what: &str,
    list: &'a [T],
    id_of: fn(&T) -> &String,
    id: &str,
) -> Result<(u16, &'a T), Refusal> {
    let found = list.iter().zip(0..).find(|(entry, _)| id_of(entry) == id);
    found.map(|(entry, at)| (at, entry)).ok_or_else(|| unknown(what, id, list.iter().map(id_of)))
}

fn unknown<'a>(what: &str, id: &str, known: impl Iterator<Item = &'a String>) -> Refusal {
    let known: Vec<_> = known.map(String::as_str).collect();
    format!("there is no {what} `{id}` among [{}]", known.join(", ")).into()
}

fn copies(id: &str, ids: &[String]) -> u64 {
    ids.iter().filter(|&other| other == id).count() as u64
}

fn add(one: Stats, other: Stats) -> Stats {
    Stats {
        health: one.health.saturating_add(other.health),
        armour: one.armour.saturating_add(other.armour),
        strength: one.strength.saturating_add(other.strength),
        resilience: one.resilience.saturating_add(other.resilience).min(MAX_RESILIENCE),
    }
}
