//! Who plays whom: a pure function of the tickets that wait.
//!
//! Tickets enter a pool one at a time, oldest first. A gap only widens, so the one that is entering
//! has the narrowest, and any group around it within that gap suits every member. If there is such a
//! group it leaves the pool. So the pool never holds a whole match, and stays small.

mod balance;
mod crowd;
mod packing;
mod pool;

use alloc::vec::Vec;

use packing::{Counts, Packer};
use pool::{Candidate, Pool};

/// The most players on one ticket.
pub const MAX_PARTY: u8 = 8;

/// A free-for-all has teams of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub teams: u8,
    pub team_size: u8,
}

impl Shape {
    pub fn seats(self) -> usize {
        usize::from(self.teams) * usize::from(self.team_size)
    }
}

/// How far apart the ratings in a match may be, for a ticket that has waited some time.
#[derive(Clone, Copy, Debug)]
pub struct Widening {
    pub gap: u16,
    pub step: u16,
    pub step_ms: core::num::NonZeroU32,
    pub max_gap: u16,
}

impl Widening {
    pub fn gap_after(self, waited_ms: u32) -> i32 {
        let widened = u64::from(self.step) * u64::from(waited_ms / self.step_ms);
        (u64::from(self.gap) + widened).min(self.max_gap.into()) as i32
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ticket {
    /// A party's is its mean.
    pub rating: i32,
    /// From 1 to the size of a team, and no more than [`MAX_PARTY`].
    pub size: u8,
    pub waited_ms: u32,
    /// It has waited long enough for bots to fill a match around it.
    pub takes_bots: bool,
}

/// A ticket in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its place in the list that was paired.
    pub ticket: usize,
    pub team: u8,
}

/// The matches that `tickets` make. Give them oldest first. Bots get the seats that are left over.
pub fn pair(shape: Shape, widening: Widening, tickets: &[Ticket]) -> Vec<Vec<Member>> {
    let sizes = 1..=shape.team_size.min(MAX_PARTY);
    assert!(tickets.iter().all(|ticket| sizes.contains(&ticket.size)), "a party must fit a team");
    let (pool, packer) = (Pool::new(shape, tickets), Packer::new(shape));
    let mut pass = Pass { shape, widening, tickets, pool, packer, ratings: Vec::new() };
    let mut matches = Vec::new();
    for ticket in 0..tickets.len() {
        pass.pool.insert(ticket);
        if let Some(members) = pass.complete(ticket) {
            matches.push(pass.close(members));
        }
    }
    for ticket in (0..tickets.len()).filter(|&ticket| tickets[ticket].takes_bots) {
        if !pass.pool.is_matched(ticket) {
            let members = pass.gather_for_bots(ticket);
            matches.push(pass.close(members));
        }
    }
    matches
}

struct Pass<'a> {
    shape: Shape,
    widening: Widening,
    tickets: &'a [Ticket],
    pool: Pool<'a>,
    packer: Packer,
    /// Room for `has_enough_players` to work in.
    ratings: Vec<i32>,
}

impl Pass<'_> {
    fn gap(&self, ticket: usize) -> i32 {
        self.widening.gap_after(self.tickets[ticket].waited_ms)
    }

    /// The oldest group in the pool that makes a whole match with `newest`.
    fn complete(&mut self, newest: usize) -> Option<Vec<Member>> {
        let (gap, newest) = (self.gap(newest), Candidate::of(self.tickets, newest));
        let near = self.pool.around(newest, gap, false);
        has_enough_players(near, gap, self.shape.seats(), &mut self.ratings).then_some(())?;
        let found = best_window(&mut self.packer, near, newest, gap)?;
        if !self.pool.is_crowded() {
            return Some(found);
        }
        // The nearest show that there is a match, but older ones may be waiting behind them.
        best_window(&mut self.packer, self.pool.around(newest, gap, true), newest, gap)
            .or(Some(found))
    }

    /// `first`, and as many of the pool as accept each other and fit into the teams.
    fn gather_for_bots(&mut self, first: usize) -> Vec<Member> {
        let (mut gap, first) = (self.gap(first), Candidate::of(self.tickets, first));
        let mut near = self.pool.around(first, gap, true).to_vec();
        near.sort_unstable_by_key(|one| (one.ticket != first.ticket, one.ticket));
        let mut room = alloc::vec![self.shape.team_size; self.shape.teams.into()];
        let (mut members, mut lowest, mut highest) = (Vec::new(), first.rating, first.rating);
        for one in near {
            let (low, high) = (lowest.min(one.rating), highest.max(one.rating));
            let narrowest = gap.min(self.gap(one.ticket()));
            let team = room.iter().position(|&free| free >= one.size);
            if let Some(team) = team.filter(|_| high - low <= narrowest) {
                (lowest, highest, gap) = (low, high, narrowest);
                room[team] -= one.size;
                members.push(Member { ticket: one.ticket(), team: team as u8 });
            }
        }
        members
    }

    /// Takes a match out of the pool, and evens out its teams.
    fn close(&mut self, mut members: Vec<Member>) -> Vec<Member> {
        self.pool.remove(&members);
        balance::even_out(self.shape, self.tickets, &mut members);
        members
    }
}

/// Whether any `seats` players are within `gap` of each other. For most tickets they are not, and
/// this finds that out with no branch that is hard to predict.
fn has_enough_players(
    by_rating: &[Candidate],
    gap: i32,
    seats: usize,
    ratings: &mut Vec<i32>,
) -> bool {
    ratings.clear();
    for one in by_rating {
        let players = ratings.len() + usize::from(one.size);
        ratings.extend([one.rating; MAX_PARTY as usize]);
        ratings.truncate(players);
    }
    let highest = ratings.get(seats - 1..).unwrap_or_default();
    ratings
        .iter()
        .zip(highest)
        .map(|(low, high)| high - low)
        .min()
        .is_some_and(|least| least <= gap)
}

/// Slides a window as wide as `gap` over the candidates, keeping `newest` inside it.
fn best_window(
    packer: &mut Packer,
    by_rating: &[Candidate],
    newest: Candidate,
    gap: i32,
) -> Option<Vec<Member>> {
    let (mut best, mut end, mut inside) = (None::<Vec<Member>>, 0, 0);
    for (start, lowest) in by_rating.iter().enumerate() {
        if (lowest.rating, lowest.ticket) > (newest.rating, newest.ticket) {
            break;
        }
        let last_end = end;
        while let Some(next) = by_rating.get(end).filter(|c| c.rating <= lowest.rating + gap) {
            (end, inside) = (end + 1, inside + usize::from(next.size));
        }
        // A window that has gained nobody is a part of the one before.
        if end > last_end && inside >= packer.seats() {
            let group = oldest_group(packer, &by_rating[start..end], newest);
            best = best.into_iter().chain(group).reduce(older);
        }
        inside -= usize::from(lowest.size);
    }
    best
}

/// The one whose oldest member is older or, if they share that, whose next is.
fn older(mut one: Vec<Member>, mut other: Vec<Member>) -> Vec<Member> {
    let age = |member: &Member| member.ticket;
    one.sort_unstable_by_key(age);
    other.sort_unstable_by_key(age);
    if one.iter().map(age).le(other.iter().map(age)) { one } else { other }
}

/// Fills every seat from `window`, with `newest` and then with the oldest that leave that possible.
fn oldest_group(
    packer: &mut Packer,
    window: &[Candidate],
    newest: Candidate,
) -> Option<Vec<Member>> {
    let available = Counts::of(window);
    if available.seats() == packer.seats() {
        return packer.pack(available, available).then(|| packer.seat(window));
    }
    let mut taken = Counts::of(&[newest]);
    packer.pack(taken, available).then_some(())?;
    let mut by_age = window.to_vec();
    by_age.sort_unstable_by_key(|one| one.ticket);
    by_age.retain(|one| {
        let with_it = taken.plus(one.size);
        let is_newest = one.ticket == newest.ticket;
        let fits = !is_newest && (packer.has_room_for(with_it) || packer.pack(with_it, available));
        taken = if fits { with_it } else { taken };
        fits || is_newest
    });
    // A search that ran out of steps may have passed over a ticket that the last packing needs.
    (taken == packer.packed()).then(|| packer.seat(&by_age))
}
