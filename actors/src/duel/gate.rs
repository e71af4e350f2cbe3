//! Holds frames back until what they tell of is durable, and stops the match's time meanwhile.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use crate::Client;
use crate::protocol::Frame;
use crate::supervisor::Uptime;

pub(super) struct Gate {
    /// How many of this duel's writes the journal has been given, and how many it has committed.
    written: u32,
    committed: u32,
    /// Each with the number of writes that it waits for.
    held: VecDeque<(u32, Client, Frame)>,
    uptime: Rc<Uptime>,
    /// The match's time when the gate last opened or closed, and the uptime when it last opened.
    elapsed: Duration,
    opened_at: Duration,
}

impl Gate {
    pub(super) fn new(uptime: Rc<Uptime>) -> Self {
        let (held, opened_at) = (VecDeque::new(), uptime.now());
        Self { written: 0, committed: 0, held, uptime, elapsed: Duration::ZERO, opened_at }
    }

    /// Whether everything that has happened is durable.
    pub(super) fn is_open(&self) -> bool {
        self.committed == self.written
    }

    pub(super) fn pending_writes(&self) -> u32 {
        self.written - self.committed
    }

    pub(super) fn held_frames(&self) -> usize {
        self.held.len()
    }

    /// The time that counts against players: it leaves out every wait for the database.
    pub(super) fn match_time(&self) -> Duration {
        match self.is_open() {
            true => self.elapsed + self.uptime.now().saturating_sub(self.opened_at),
            false => self.elapsed,
        }
    }

    /// Closes the gate for one more write, at the match time `now`.
    pub(super) fn await_write(&mut self, now: Duration) {
        self.elapsed = now;
        self.written += 1;
    }

    pub(super) fn send(&mut self, client: Client, frame: Frame) {
        match self.is_open() {
            true => client.frame(&frame),
            false => self.held.push_back((self.written, client, frame)),
        }
    }

    /// The oldest pending write is durable.
    pub(super) fn commit(&mut self) {
        self.committed += 1;
        let committed = self.committed;
        while let Some((_, client, frame)) = self.held.pop_front_if(|held| held.0 <= committed) {
            client.frame(&frame);
        }
        self.opened_at = self.uptime.now();
    }
}
