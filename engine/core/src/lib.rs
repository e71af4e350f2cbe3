//! What a game's rules are written against.
//!
//! A match is (rule version, content, fighters, seed, inputs), and nothing else. This crate is
//! `no_std`, so rules built on it alone can read no clock, file or system generator.

// Writing TypeScript types is the one thing that needs `std`.
#![cfg_attr(not(feature = "typescript"), no_std)]

extern crate alloc;

pub mod arena;
mod belongings;
mod flaw;
mod game;
mod input;
mod outcome;
pub mod pairing;
mod rng;
mod seat;
pub mod tournament;
mod turn_match;

pub use arena::Encounter;
pub use belongings::Belongings;
pub use flaw::Flaw;
pub use game::{Clock, Refusal, Turn, TurnGame};
pub use input::{Cause, Input};
pub use outcome::{EndReason, Ending, Outcome};
pub use rng::{Rng, Seed};
pub use seat::Seat;
pub use turn_match::{BotFault, Divergence, MAX_INPUTS, Match, Rejection, Watch};
