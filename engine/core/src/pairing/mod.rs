//! Who plays whom: a pure function of the tickets that wait.
//!
//! Tickets enter a pool one at a time, oldest first. A gap only widens, so the one that is entering
//! has the narrowest, and any group around it within that gap suits every member. If there is such a
//! group it leaves the pool. So the pool never holds a whole match, and stays small.

mod balance;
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
    let mut pass = Pass {
        shape,
        widening,
        tickets,
        pool: Pool::new(shape, tickets),
        packer: Packer::new(shape),
        candidates: Vec::new(),
    };
    let mut matches = Vec::new();
    for ticket in 0..tickets.len() {
        match pass.complete(ticket) {
            Some(members) => matches.push(pass.close(members, ticket)),
            None => pass.pool.insert(ticket),
        }
    }
    for ticket in (0..tickets.len()).filter(|&ticket| tickets[ticket].takes_bots) {
        if pass.pool.remove(ticket) {
            let members = pass.gather_for_bots(ticket);
            matches.push(pass.close(members, ticket));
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
    candidates: Vec<Candidate>,
}

impl Pass<'_> {
    fn gap(&self, ticket: usize) -> i32 {
        self.widening.gap_after(self.tickets[ticket].waited_ms)
    }

    /// The oldest group in the pool that makes a whole match with `newest`.
    fn complete(&mut self, newest: usize) -> Option<Vec<Member>> {
        let (rating, gap) = (self.tickets[newest].rating, self.gap(newest));
        let is_crowded = self.pool.nearest(rating, gap, &mut self.candidates);
        let found = self.best_window(newest, gap)?;
        if !is_crowded {
            return Some(found);
        }
        // The nearest show that there is a match, but older ones may be waiting behind them.
        self.pool.add_oldest(rating, gap, &mut self.candidates);
        self.best_window(newest, gap).or(Some(found))
    }

    /// Slides a window as wide as `gap` over the candidates, keeping `newest` inside it.
    fn best_window(&mut self, newest: usize, gap: i32) -> Option<Vec<Member>> {
        let Self { candidates, packer, tickets, shape, .. } = self;
        let newest = Candidate::of(tickets, newest);
        let seats =
            |group: &[Candidate]| group.iter().map(|one| usize::from(one.size)).sum::<usize>();
        if seats(candidates) + usize::from(newest.size) < shape.seats() {
            return None;
        }
        candidates.push(newest);
        candidates.sort_unstable_by_key(|one| one.rating);
        let (mut best, mut end, mut inside) = (None::<Vec<Member>>, 0, 0);
        for (start, lowest) in candidates.iter().enumerate() {
            if lowest.rating > newest.rating {
                break;
            }
            let last_end = end;
            while let Some(next) = candidates.get(end).filter(|c| c.rating <= lowest.rating + gap) {
                (end, inside) = (end + 1, inside + usize::from(next.size));
            }
            // A window that has gained nobody is a part of the one before.
            if end > last_end && inside >= shape.seats() {
                let group = oldest_group(packer, &candidates[start..end], newest);
                let ages = |group: &Vec<Member>| group.clone().into_iter().map(|one| one.ticket);
                best = best.into_iter().chain(group).min_by(|a, b| ages(a).cmp(ages(b)));
            }
            inside -= usize::from(lowest.size);
        }
        candidates.retain(|one| one.ticket != newest.ticket);
        best
    }

    /// `first`, and as many of the pool as accept each other and fit into the teams.
    fn gather_for_bots(&mut self, first: usize) -> Vec<Member> {
        let Ticket { rating, size, .. } = self.tickets[first];
        let (mut lowest, mut highest, mut gap) = (rating, rating, self.gap(first));
        let mut room = alloc::vec![self.shape.team_size; self.shape.teams.into()];
        room[0] -= size;
        let mut members = alloc::vec![Member { ticket: first, team: 0 }];
        if self.pool.nearest(rating, gap, &mut self.candidates) {
            self.pool.add_oldest(rating, gap, &mut self.candidates);
        }
        self.candidates.sort_unstable_by_key(|one| one.ticket);
        for one in &self.candidates {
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

    /// Takes a match out of the pool, which `outside` is not in, and evens out its teams.
    fn close(&mut self, mut members: Vec<Member>, outside: usize) -> Vec<Member> {
        for member in members.iter().filter(|member| member.ticket != outside) {
            self.pool.remove(member.ticket);
        }
        balance::even_out(self.shape, self.tickets, &mut members);
        members
    }
}

/// Fills every seat from `window`, with `newest` and then with the oldest that leave that possible.
/// The members come oldest first.
fn oldest_group(
    packer: &mut Packer,
    window: &[Candidate],
    newest: Candidate,
) -> Option<Vec<Member>> {
    let (available, mut taken) = (Counts::of(window), Counts::of(&[newest]));
    packer.pack(taken, available).then_some(())?;
    let mut by_age = window.to_vec();
    by_age.sort_unstable_by_key(|one| one.ticket);
    by_age.retain(|one| {
        let with_it = taken.plus(one.size);
        let fits = one.ticket != newest.ticket
            && (packer.has_room_for(with_it) || packer.pack(with_it, available));
        taken = if fits { with_it } else { taken };
        fits || one.ticket == newest.ticket
    });
    // A search that ran out of steps may have passed over a ticket that the last packing needs.
    (taken == packer.packed()).then_some(())?;
    let member =
        |one: &Candidate| Member { ticket: one.ticket(), team: packer.take_place(one.size) };
    Some(by_age.iter().map(member).collect())
}
