//! A pool of any size. Its tickets hang on rungs, of which there are only as many as there are
//! ratings and party sizes, so no step grows with the number of tickets.

use alloc::vec::Vec;
use core::iter::successors;

use super::pool::Candidate;
use super::{Shape, Ticket};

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

pub(super) struct Crowd<'a> {
    tickets: &'a [Ticket],
    /// For each size from 1: how many of it fit into a match, and its rungs by rising rating.
    ladders: Vec<(usize, Vec<Rung>)>,
    /// By ticket. `None` for one that is not in the pool.
    links: Vec<Option<Link>>,
    found: Vec<Candidate>,
}

impl<'a> Crowd<'a> {
    pub(super) fn new(shape: Shape, tickets: &'a [Ticket]) -> Self {
        let most = |size| usize::from(shape.teams) * usize::from(shape.team_size / size);
        let largest = tickets.iter().map(|ticket| ticket.size).max().unwrap_or(0);
        let ladders = (1..=largest).map(|size| (most(size), Vec::new())).collect();
        Self { tickets, ladders, links: alloc::vec![None; tickets.len()], found: Vec::new() }
    }

    /// It must be newer than all of its rating that are here.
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

    pub(super) fn remove(&mut self, ticket: usize) {
        let Some(Link { older, newer }) = self.links[ticket].take() else { return };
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
    }

    fn link(&mut self, ticket: Option<u32>) -> Option<&mut Link> {
        self.links[ticket? as usize].as_mut()
    }

    /// Of each size and on each side of `centre`, the nearest that one match has room for: if any
    /// tickets within `gap` make a match with it, some of these do.
    pub(super) fn around(
        &mut self,
        centre: Candidate,
        gap: i32,
        with_oldest: bool,
    ) -> &[Candidate] {
        let mut found = core::mem::take(&mut self.found);
        found.clear();
        found.push(centre);
        for (most, rungs) in &self.ladders {
            let near = &rungs[centre.within(gap, rungs, |rung| rung.rating)];
            let (below, above) =
                near.split_at(near.partition_point(|rung| rung.rating < centre.rating));
            found.extend(below.iter().rev().flat_map(|rung| self.on(rung)).take(*most));
            found.extend(above.iter().flat_map(|rung| self.on(rung)).take(*most));
            if with_oldest {
                let mut oldest: Vec<_> = near.iter().map(|rung| rung.oldest).collect();
                if oldest.len() > *most {
                    oldest.select_nth_unstable(*most);
                }
                found.extend(
                    oldest.iter().take(*most).map(|&at| Candidate::of(self.tickets, at as usize)),
                );
            }
        }
        found.sort_unstable_by_key(|one| (one.rating, one.ticket));
        found.dedup_by_key(|one| one.ticket);
        self.found = found;
        &self.found
    }

    /// Oldest first.
    fn on(&self, rung: &Rung) -> impl Iterator<Item = Candidate> {
        let tickets = successors(Some(rung.oldest), |&at| self.links[at as usize]?.newer);
        tickets.map(|at| Candidate::of(self.tickets, at as usize))
    }
}
