//! A card duel between two heroes. It uses only what any studio's game can.
//!
//! The rules here are a small set of effects; the cards and classes built from them are content.

// Writing TypeScript types is the one thing that needs `std`.
#![cfg_attr(not(feature = "typescript"), no_std)]

extern crate alloc;

mod bot;
mod catalogue;
mod content;
mod event;
mod game;
mod hero;
mod resolve;
mod state;

pub use catalogue::{CardId, ClassId};
pub use content::{Ability, Bonus, Card, Class, Condition, Content, Effect, Numbers};
pub use event::{Event, SeatEvent, Source};
pub use game::{Cards, Loadout, Move};
pub use hero::{Hero, Lasting, LastingKind, Lastings};
pub use state::{State, View};
