//! The tickets that have entered a pass and found no match, by size and rating.

use alloc::vec::Vec;
use core::iter::successors;

use super::{MAX_PARTY, Shape, Ticket};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) rating: i32,
    pub(super) ticket: u32,
    pub(super) size: u8,
}

impl Candidate {
    pub(super) fn of(tickets: &[Ticket], ticket: usize) -> Self {
        Self { rating: tickets[ticket].rating, ticket: ticket as u32, size: tickets[ticket].size }
    }

    pub(super) fn ticket(self) -> usize {
        self.ticket as usize
    }
}

/// The tickets of one size and one rating, as a list from the oldest to the newest.
#[derive(Clone, Copy)]
struct Rung {
    rating: i32,
    oldest: u32,
    newest: u32,
}

#[derive(Clone, Copy)]
struct Link {
    older: Option<u32>,
    newer: Option<u32>,
}

/// Parties that cannot fill a team pile up without bound. Keeping them on rungs, of which there are
/// only as many as there are ratings, keeps each step from growing with the pile.
pub(super) struct Pool<'a> {
    tickets: &'a [Ticket],
    /// For each size from 1: how many of it fit into a match, and its rungs by rising rating.
    ladders: Vec<(usize, Vec<Rung>)>,
    /// By ticket. `None` for one that is not in the pool.
    links: Vec<Option<Link>>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(shape: Shape, tickets: &'a [Ticket]) -> Self {
        let most = |size| usize::from(shape.teams) * usize::from(shape.team_size / size);
        let largest = tickets.iter().map(|ticket| ticket.size).max().unwrap_or(0);
        assert!(largest <= shape.team_size.min(MAX_PARTY), "a party must fit into a team");
        let ladders = (1..=largest).map(|size| (most(size), Vec::new())).collect();
        Self { tickets, ladders, links: alloc::vec![None; tickets.len()] }
    }

    /// It must be newer than all that are in the pool.
    pub(super) fn insert(&mut self, ticket: usize) {
        let Candidate { rating, ticket: newest, size } = Candidate::of(self.tickets, ticket);
        let rungs = &mut self.ladders[usize::from(size) - 1].1;
        let older = match rungs.binary_search_by_key(&rating, |rung| rung.rating) {
            Ok(at) => Some(core::mem::replace(&mut rungs[at].newest, newest)),
            Err(at) => {
                rungs.insert(at, Rung { rating, oldest: newest, newest });
                None
            }
        };
        if let Some(link) = self.link(older) {
            link.newer = Some(newest);
        }
        self.links[ticket] = Some(Link { older, newer: None });
    }

    /// Returns whether it was in the pool.
    pub(super) fn remove(&mut self, ticket: usize) -> bool {
        let Some(Link { older, newer }) = self.links[ticket].take() else { return false };
        if let Some(link) = self.link(older) {
            link.newer = newer;
        }
        if let Some(link) = self.link(newer) {
            link.older = older;
        }
        let Ticket { rating, size, .. } = self.tickets[ticket];
        let rungs = &mut self.ladders[usize::from(size) - 1].1;
        let at = rungs.partition_point(|rung| rung.rating < rating);
        match (older, newer) {
            (None, None) => drop(rungs.remove(at)),
            (None, Some(newer)) => rungs[at].oldest = newer,
            (Some(older), None) => rungs[at].newest = older,
            (Some(_), Some(_)) => {}
        }
        true
    }

    fn link(&mut self, ticket: Option<u32>) -> Option<&mut Link> {
        self.links[ticket? as usize].as_mut()
    }

    /// Of each size and on each side of `rating`, the nearest that one match has room for. If any
    /// tickets within `gap` make a match, some of these do. Returns whether it left any out.
    pub(super) fn nearest(&self, rating: i32, gap: i32, found: &mut Vec<Candidate>) -> bool {
        found.clear();
        let mut is_crowded = false;
        for (size, (most, rungs)) in (1..).zip(&self.ladders) {
            let (below, above) = rungs.split_at(rungs.partition_point(|rung| rung.rating < rating));
            let is_near = |rung: &&Rung| (rung.rating - rating).abs() <= gap;
            let start = found.len();
            is_crowded |= self.take(below.iter().rev().take_while(is_near), size, *most, found);
            // In order of rating, they are quicker to sort.
            found[start..].reverse();
            is_crowded |= self.take(above.iter().take_while(is_near), size, *most, found);
        }
        is_crowded
    }

    /// Returns whether the rungs have more than `most`.
    fn take<'r>(
        &self,
        rungs: impl Iterator<Item = &'r Rung>,
        size: u8,
        most: usize,
        found: &mut Vec<Candidate>,
    ) -> bool {
        let full = found.len() + most;
        for &Rung { rating, oldest, newest } in rungs {
            let newer = |&at: &u32| (at != newest).then(|| self.links[at as usize]?.newer)?;
            for ticket in successors(Some(oldest), newer) {
                if found.len() == full {
                    return true;
                }
                found.push(Candidate { rating, ticket, size });
            }
        }
        false
    }

    /// Adds those of each size who have waited longest within `gap`, one to a rating.
    pub(super) fn add_oldest(&self, rating: i32, gap: i32, found: &mut Vec<Candidate>) {
        for (most, rungs) in &self.ladders {
            let from = rungs.partition_point(|rung| rung.rating < rating - gap);
            let to = rungs.partition_point(|rung| rung.rating <= rating + gap);
            let mut oldest: Vec<_> = rungs[from..to].iter().map(|rung| rung.oldest).collect();
            if oldest.len() > *most {
                oldest.select_nth_unstable(*most);
                oldest.truncate(*most);
            }
            found.extend(oldest.iter().map(|&ticket| Candidate::of(self.tickets, ticket as usize)));
        }
        found.sort_unstable_by_key(|one| one.ticket);
        found.dedup_by_key(|one| one.ticket);
    }
}
