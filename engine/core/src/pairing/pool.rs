//! The tickets that have entered a pass and found no match.

use alloc::vec::Vec;
use core::ops::Range;

use super::crowd::Crowd;
use super::{Member, Shape, Ticket};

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

    /// The part of a list, sorted by rating, that is within `gap` of this ticket.
    pub(super) fn within<T>(
        self,
        gap: i32,
        sorted: &[T],
        rating: impl Fn(&T) -> i32,
    ) -> Range<usize> {
        let from = sorted.partition_point(|one| rating(one) < self.rating - gap);
        from..sorted.partition_point(|one| rating(one) <= self.rating + gap)
    }
}

/// A sorted list, until parties that cannot fill a team pile up in it.
pub(super) struct Pool<'a> {
    shape: Shape,
    tickets: &'a [Ticket],
    few: Vec<Candidate>,
    crowd: Option<Crowd<'a>>,
    /// By ticket.
    is_matched: Vec<bool>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(shape: Shape, tickets: &'a [Ticket]) -> Self {
        Self {
            shape,
            tickets,
            few: Vec::new(),
            crowd: None,
            is_matched: alloc::vec![false; tickets.len()],
        }
    }

    /// It must be newer than all that are in the pool.
    pub(super) fn insert(&mut self, ticket: usize) {
        if let Some(crowd) = &mut self.crowd {
            return crowd.insert(ticket);
        }
        let new = Candidate::of(self.tickets, ticket);
        self.few.insert(self.few.partition_point(|one| one.rating <= new.rating), new);
    }

    pub(super) fn remove(&mut self, members: &[Member]) {
        members.iter().for_each(|member| self.is_matched[member.ticket] = true);
        if let Some(crowd) = &mut self.crowd {
            return members.iter().for_each(|member| crowd.remove(member.ticket));
        }
        // Unlike `retain`, this has no branch that is hard to predict.
        let mut kept = 0;
        for at in 0..self.few.len() {
            let one = self.few[at];
            self.few[kept] = one;
            kept += usize::from(!self.is_matched[one.ticket()]);
        }
        self.few.truncate(kept);
    }

    pub(super) fn is_matched(&self, ticket: usize) -> bool {
        self.is_matched[ticket]
    }

    /// `centre`, which is in the pool, and those within `gap` of it, by rating. Of a crowd, only the
    /// nearest that a match has room for and, `with_oldest`, as many of the oldest.
    pub(super) fn around(
        &mut self,
        centre: Candidate,
        gap: i32,
        with_oldest: bool,
    ) -> &[Candidate] {
        let near = centre.within(gap, &self.few, |one| one.rating);
        if near.len() > MATCHES_IN_A_CROWD * self.shape.seats() {
            let mut crowd = Crowd::new(self.shape, self.tickets);
            self.few.drain(..).for_each(|one| crowd.insert(one.ticket()));
            self.crowd = Some(crowd);
        }
        match &mut self.crowd {
            Some(crowd) => crowd.around(centre, gap, with_oldest),
            None => &self.few[near],
        }
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.crowd.is_some()
    }
}
