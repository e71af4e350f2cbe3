//! A card game between two heroes, or two groups. It uses only what any studio's game can.
//!
//! The rules here are a small set of effects; the cards and classes built from them are content.

// Writing TypeScript types is the one thing that needs `std`.
#![cfg_attr(not(feature = "typescript"), no_std)]

extern crate alloc;

mod ability;
mod action;
mod ai;
mod catalogue;
mod check;
mod content;
mod event;
mod fighter;
mod game;
mod hero;
mod ids;
mod lasting;
mod narration;
mod resolve;
mod state;
mod step;
mod version;

pub use ability::{Ability, Bonus, Condition, Effect};
pub use action::Move;
pub use content::{Class, Content, Deck, Encounter, Equipment, Npc, Numbers, Race, Spec, Stats};
pub use event::{Event, SeatEvent, Source};
pub use fighter::{Fighter, Loadout, MAX_FIGHTERS};
pub use game::Cards;
pub use hero::{Hero, POUCH_SIZE, Pouch, Who};
pub use ids::{CardId, ClassId, ConsumableId, EquipmentId, NpcId, RaceId, SpecId};
pub use lasting::{Lasting, LastingKind, Lastings};
pub use state::{State, View};
