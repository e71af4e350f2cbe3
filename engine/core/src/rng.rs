use alloc::boxed::Box;
use core::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

/// Whoever has it knows every shuffle of a match.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged, expecting = "a seed is 64 hex digits, or a number of 32 bits")]
pub enum Seed {
    /// Of a live match, written as 64 hex digits.
    Secret(
        #[serde(with = "hex::serde")]
        #[cfg_attr(feature = "schema", schemars(with = "alloc::string::String"))]
        #[cfg_attr(feature = "typescript", ts(type = "string"))]
        [u8; 32],
    ),
    /// Of an arena fight, whose player needs it to play.
    Open(u32),
}

impl Seed {
    pub fn rng(self) -> Rng {
        match self {
            Self::Secret(seed) => Rng::chacha8(seed),
            Self::Open(seed) => Rng::mulberry32(seed),
        }
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

/// A match's source of chance. Keep it in the game's state, so that snapshots hold its position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(Generator);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Generator {
    ChaCha8(Box<ChaCha8Rng>),
    Mulberry32(u32),
}

impl Rng {
    /// For matches whose players must not foresee a draw.
    pub fn chacha8(seed: [u8; 32]) -> Self {
        Self(Generator::ChaCha8(Box::new(ChaCha8Rng::from_seed(seed))))
    }

    /// For matches whose seed is known anyway: a few cards give a 32-bit seed away in seconds.
    /// It yields the same numbers as the usual JavaScript mulberry32.
    pub fn mulberry32(seed: u32) -> Self {
        Self(Generator::Mulberry32(seed))
    }

    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        match &mut self.0 {
            Generator::ChaCha8(stream) => stream.next_u32(),
            Generator::Mulberry32(state) => {
                *state = state.wrapping_add(0x6D2B_79F5);
                let mixed = (*state ^ (*state >> 15)).wrapping_mul(*state | 1);
                let mixed =
                    mixed ^ mixed.wrapping_add((mixed ^ (mixed >> 7)).wrapping_mul(mixed | 61));
                mixed ^ (mixed >> 14)
            }
        }
    }

    /// A number in `0..bound` from exactly one draw: `floor(draw / 2^32 * bound)`, in integers.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// One of `items`, from exactly one draw.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Fisher–Yates from the top, with one draw for each item but the first.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for top in (1..items.len()).rev() {
            items.swap(top, self.below(top as u32 + 1) as usize);
        }
    }
}
