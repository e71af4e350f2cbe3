//! A tournament's table: who has which place, and how its bots chase the players.

mod chase;
mod names;

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::Rng;

pub use chase::{ChaseRule, Pursuit};
pub use names::Persona;

/// What a table keeps from the moment that it opens.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub size: u16,
    /// Seats for real players. Each has a placeholder until a player takes it.
    pub quota: u16,
    /// The placeholders' score.
    pub threshold: i64,
    /// Active bots begin up to this far above the threshold.
    pub spread: u32,
    pub seed: u32,
}

impl Layout {
    /// With no `spread`, it is the threshold again, or 10 if that is more.
    pub fn new(size: u16, quota: u16, threshold: i64, spread: Option<u32>, seed: u32) -> Self {
        let spread = spread.unwrap_or(threshold.max(10).try_into().unwrap_or(u32::MAX));
        Self { size, quota, threshold, spread, seed }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub layout: Layout,
    /// How many players have joined. One who is disqualified leaves a gap, not a placeholder.
    pub seated: u16,
    /// The scores of the active bots.
    pub bots: Vec<i64>,
    /// The scores of the players, best first.
    pub players: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occupant {
    /// By their index in [`Table::players`].
    Player(usize),
    /// The active bots have the first seats, and the placeholders the rest.
    Bot(u16),
}

impl Table {
    /// All bots.
    pub fn new(layout: Layout) -> Self {
        let mut rng = Rng::mulberry32(layout.seed);
        let start = |_| layout.threshold + 1 + i64::from(rng.below(layout.spread));
        let bots = (layout.quota..layout.size).map(start).collect();
        Self { layout, seated: 0, bots, players: Vec::new() }
    }

    /// Everybody with their score, best first. A player is ahead of a bot with the same score.
    pub fn ranking(&self) -> Vec<(Occupant, i64)> {
        let Layout { size, quota, threshold, .. } = self.layout;
        let players = self.players.iter().enumerate();
        let active = (0u16..).zip(self.bots.iter().copied());
        let placeholders = (size - quota + self.seated..size).map(|seat| (seat, threshold));
        let bots = active.chain(placeholders).map(|(seat, score)| (Occupant::Bot(seat), score));
        let mut all: Vec<_> =
            players.map(|(at, &score)| (Occupant::Player(at), score)).chain(bots).collect();
        all.sort_unstable_by_key(|&(occupant, score)| (Reverse(score), occupant));
        all
    }

    /// For each of [`players`](Self::players), the place that their reward goes by, from 1.
    pub fn places(&self, counts_bots: bool) -> Vec<u16> {
        let is_player = |occupant| matches!(occupant, Occupant::Player(_));
        let ranked = self.ranking().into_iter().map(|(occupant, _)| is_player(occupant));
        let counted = ranked.filter(|&is_player| is_player || counts_bots);
        (1..).zip(counted).filter_map(|(place, is_player)| is_player.then_some(place)).collect()
    }
}
