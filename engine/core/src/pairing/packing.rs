//! Whether parties of given sizes can fill every team exactly.

use alloc::vec::Vec;

use super::pool::Candidate;
use super::{MAX_PARTY, Member, Shape};

/// A few teams need far fewer. With dozens, a packing that is hard to find waits for more tickets.
const SEARCH_STEPS: u32 = 2000;

/// How many tickets there are of each size.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Counts([u16; MAX_PARTY as usize]);

impl Counts {
    pub(super) fn of(tickets: &[Candidate]) -> Self {
        let mut counts = Self::default();
        tickets.iter().for_each(|one| *counts.at(one.size) += 1);
        counts
    }

    pub(super) fn plus(mut self, size: u8) -> Self {
        *self.at(size) += 1;
        self
    }

    fn at(&mut self, size: u8) -> &mut u16 {
        &mut self.0[usize::from(size) - 1]
    }

    pub(super) fn seats(self) -> usize {
        (1..).zip(self.0).map(|(size, count)| size * usize::from(count)).sum()
    }
}

/// A place in a team for a ticket of one size.
#[derive(Clone, Copy)]
struct Place {
    size: u8,
    team: u8,
}

pub(super) struct Packer {
    shape: Shape,
    /// The latest packing that was found, and how many of each size are in it.
    packing: Vec<Place>,
    packed: Counts,
    /// The rest is the search for the next.
    trial: Vec<Place>,
    used: Counts,
    required: Counts,
    available: Counts,
    steps_left: u32,
}

impl Packer {
    pub(super) fn new(shape: Shape) -> Self {
        let (packing, packed, trial, used, required, available, steps_left) = Default::default();
        Self { shape, packing, packed, trial, used, required, available, steps_left }
    }

    /// Looks for a packing with all of `required` and no more than `available`. If there is none,
    /// the last one stays.
    pub(super) fn pack(&mut self, required: Counts, available: Counts) -> bool {
        (self.required, self.available, self.used) = (required, available, Counts::default());
        self.steps_left = SEARCH_STEPS;
        self.trial.clear();
        let Some(spare) = self.shape.seats().checked_sub(required.seats()) else { return false };
        let largest = available.0.iter().rposition(|&count| count > 0).map_or(0, |at| at as u8 + 1);
        let found = self.fill(0, self.shape.team_size, largest, largest, spare);
        if found {
            self.packed = self.used;
            core::mem::swap(&mut self.packing, &mut self.trial);
        }
        found
    }

    pub(super) fn seats(&self) -> usize {
        self.shape.seats()
    }

    pub(super) fn packed(&self) -> Counts {
        self.packed
    }

    pub(super) fn has_room_for(&self, wanted: Counts) -> bool {
        wanted.0.iter().zip(self.packed.0).all(|(&wanted, packed)| wanted <= packed)
    }

    /// Uses the packing up. `tickets` must have exactly its sizes.
    pub(super) fn seat(&mut self, tickets: &[Candidate]) -> Vec<Member> {
        let member = |one: &Candidate| {
            let at = self.packing.iter().rposition(|place| place.size == one.size);
            let place = self.packing.swap_remove(at.expect("each ticket was packed"));
            Member { ticket: one.ticket(), team: place.team }
        };
        tickets.iter().map(member).collect()
    }

    /// Sizes fall within a team, and so do the teams' first ones, so that no order is tried twice.
    /// `spare` is the number of seats that are not owed to a required ticket.
    fn fill(&mut self, team: u8, room: u8, largest: u8, team_first: u8, spare: usize) -> bool {
        if room == 0 {
            let (next, room) = (team + 1, self.shape.team_size);
            return next == self.shape.teams
                || self.fill(next, room, team_first, team_first, spare);
        }
        for size in (1..=room.min(largest)).rev() {
            let used = *self.used.at(size);
            if used == *self.available.at(size) || self.steps_left == 0 {
                continue;
            }
            let unowed = if used < *self.required.at(size) { 0 } else { size.into() };
            let Some(spare) = spare.checked_sub(unowed) else { continue };
            self.steps_left -= 1;
            *self.used.at(size) += 1;
            self.trial.push(Place { size, team });
            let first = if room == self.shape.team_size { size } else { team_first };
            if self.fill(team, room - size, size, first, spare) {
                return true;
            }
            self.trial.pop();
            *self.used.at(size) -= 1;
        }
        false
    }
}
