//! The tickets that have entered a pass and found no match.

use alloc::vec::Vec;

use super::crowd::Crowd;
use super::{Shape, Ticket};

/// While tickets do make matches, no more than two matches' worth are near any one.
const MATCHES_IN_A_CROWD: usize = 4;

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

/// A sorted list, until parties that cannot fill a team pile up in it.
pub(super) struct Pool<'a> {
    shape: Shape,
    tickets: &'a [Ticket],
    few: Vec<Candidate>,
    crowd: Option<Crowd<'a>>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(shape: Shape, tickets: &'a [Ticket]) -> Self {
        Self { shape, tickets, few: Vec::new(), crowd: None }
    }

    /// It must be newer than all that are in the pool.
    pub(super) fn insert(&mut self, ticket: usize) {
        if let Some(crowd) = &mut self.crowd {
            return crowd.insert(ticket);
        }
        let new = Candidate::of(self.tickets, ticket);
        self.few.insert(self.few.partition_point(|one| one.rating <= new.rating), new);
    }

    pub(super) fn remove(&mut self, ticket: usize) {
        if let Some(crowd) = &mut self.crowd {
            crowd.remove(ticket);
        } else if let Some(at) = self.position(ticket) {
            self.few.remove(at);
        }
    }

    pub(super) fn contains(&self, ticket: usize) -> bool {
        match &self.crowd {
            Some(crowd) => crowd.contains(ticket),
            None => self.position(ticket).is_some(),
        }
    }

    fn position(&self, ticket: usize) -> Option<usize> {
        let key = |one: &Candidate| i64::from(one.rating) << 32 | i64::from(one.ticket);
        self.few.binary_search_by_key(&key(&Candidate::of(self.tickets, ticket)), key).ok()
    }

    /// `centre`, which is in the pool, and those within `gap` of it, by rating. Of a crowd, only the
    /// nearest that a match has room for and, `with_oldest`, as many of the oldest.
    pub(super) fn around(
        &mut self,
        centre: Candidate,
        gap: i32,
        with_oldest: bool,
    ) -> &[Candidate] {
        let from = self.few.partition_point(|one| one.rating < centre.rating - gap);
        let to = self.few.partition_point(|one| one.rating <= centre.rating + gap);
        if to - from > MATCHES_IN_A_CROWD * self.shape.seats() {
            let mut crowd = Crowd::new(self.shape, self.tickets);
            self.few.drain(..).for_each(|one| crowd.insert(one.ticket()));
            self.crowd = Some(crowd);
        }
        match &mut self.crowd {
            Some(crowd) => crowd.around(centre, gap, with_oldest),
            None => &self.few[from..to],
        }
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.crowd.is_some()
    }
}
