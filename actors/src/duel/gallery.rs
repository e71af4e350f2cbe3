//! A match's spectators. They follow a copy of the match, played from its log, which is how they can
//! be kept behind it without holding any frames.

use std::collections::VecDeque;
use std::time::Duration;

use tiltyard_core::{Match, TurnGame};
use tiltyard_sql::PlayerId;
use tracing::error;

use super::audience::Message;
use super::table::Table;
use crate::Client;
use crate::protocol::{ErrorCode, Finale, Notice, WatchStart, WatchUpdate};
use crate::rules::{Fault, Mode, guarded};
use crate::settings::millis;

pub(super) struct Gallery<G: TurnGame> {
    is_open: bool,
    delay_ms: u32,
    /// When each of the latest inputs may be shown, in match time.
    held: VecDeque<Duration>,
    newcomers: Vec<Client>,
    following: Vec<Client>,
    /// Made for the first spectator, with how many bytes of the log it has had.
    copy: Option<Box<(Match<G>, usize)>>,
}

impl<G: TurnGame> Gallery<G> {
    /// Nobody knows when the `seq` inputs of a restored match were made, so they count as new.
    pub(super) fn new(mode: &Mode, seq: u32) -> Self {
        let (held, newcomers, following, copy) = Default::default();
        let (is_open, delay_ms) = (mode.takes_spectators, mode.settings.spectator_delay_ms);
        let mut gallery = Self { is_open, delay_ms, held, newcomers, following, copy };
        (0..seq).for_each(|_| gallery.note_input(Duration::ZERO));
        gallery
    }

    pub(super) fn note_input(&mut self, now: Duration) {
        if self.delay_ms > 0 {
            self.release(now);
            self.held.push_back(now + millis(self.delay_ms));
        }
    }

    fn release(&mut self, now: Duration) {
        while self.held.pop_front_if(|due| *due <= now).is_some() {}
    }

    pub(super) fn admit(&mut self, client: Client) {
        self.newcomers.push(client);
    }

    pub(super) fn remove(&mut self, player: PlayerId) {
        self.newcomers.retain(|client| client.player().id != player);
        self.following.retain(|client| client.player().id != player);
    }

    pub(super) fn next_due(&self) -> Option<Duration> {
        self.held.front().copied().filter(|_| !self.following.is_empty())
    }

    /// Shows what is due of the first `seq` inputs, which must be durable. Whatever goes wrong here
    /// costs the spectators their places, and the match nothing.
    pub(super) fn show(&mut self, table: &Table<G>, seq: u32, now: Duration) {
        if self.newcomers.is_empty() && self.following.is_empty() {
            return;
        }
        self.release(now);
        let shown = guarded(|| self.catch_up(table, seq - self.held.len() as u32));
        if shown.as_ref().is_ok_and(|&is_shown| is_shown) {
            return;
        }
        let id = table.header.id;
        shown.inspect_err(|fault| error!(r#match = %id, %fault, "cannot show the match")).ok();
        self.is_open = false;
        for client in self.newcomers.drain(..).chain(self.following.drain(..)) {
            client.refuse(
                ErrorCode::NotWatchable.because("this match takes no spectators").about(id),
            );
        }
    }

    /// The replay is open to anyone by now, so nothing is held back.
    pub(super) fn close(&mut self, table: &Table<G>, seq: u32, finale: &Finale) {
        self.show(table, seq, Duration::MAX);
        for client in self.following.drain(..) {
            client.tell(&Notice::WatchEnd(finale.clone()));
        }
    }

    /// False if the match may not be watched.
    fn catch_up(&mut self, table: &Table<G>, due: u32) -> Result<bool, Fault> {
        let Table { game, header, log, .. } = table;
        if !self.is_open {
            return Ok(false);
        }
        let (play, read) = &mut **match &mut self.copy {
            Some(copy) => copy,
            none => none.insert(Box::new((table.at_start()?, 0))),
        };
        while play.seq() < due {
            let (input, mut events) = (log.read_at(read)?, Vec::new());
            play.apply(game, &input, &mut events).map_err(Fault::from)?;
            if self.following.is_empty() {
                continue;
            }
            let Some(view) = game.public_view(play.state()) else { return Ok(false) };
            let events = events.iter().filter_map(|event| game.see_publicly(event)).collect();
            let (seq, by, cause) = (play.seq(), input.seat, input.cause);
            let update = WatchUpdate { r#match: header.id, seq, by, cause, events, view };
            let frame = Message::<G>::WatchUpdate(update).frame();
            self.following.iter().for_each(|client| client.frame(&frame));
        }
        if !self.newcomers.is_empty() {
            let Some(view) = game.public_view(play.state()) else { return Ok(false) };
            let (billing, seq, delay_ms) = ((&**header).into(), play.seq(), self.delay_ms);
            let frame =
                Message::<G>::WatchStart(WatchStart { billing, seq, view, delay_ms }).frame();
            self.newcomers.iter().for_each(|client| client.frame(&frame));
            self.following.append(&mut self.newcomers);
        }
        Ok(true)
    }
}
