//! Judges requests, applies inputs and has them recorded.
//!
//! Each step calls the game's code first and records or sends afterwards, so a panic in the rules
//! leaves nothing behind but a state to rebuild.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tiltyard_core::{BotFault, Cause, Input, MAX_INPUTS, Rejection, Rng, Seat, TurnGame};
use tiltyard_sql::{MatchId, Objection, Settlement};
use tracing::{debug, info};

use super::audience::Audience;
use super::clocks::{Clocks, Due};
use super::gallery::Gallery;
use super::gate::Gate;
use super::table::Table;
use super::{DuelAddr, Launch, Request};
use crate::journal::Write;
use crate::protocol::{ErrorCode, Failure, Finale, MoveRequest, Notice, Presence};
use crate::roster::{Ended, Lineup, NotStarted};
use crate::rules::{Entrant, Fault};
use crate::settings::millis;
use crate::supervisor::Host;
use crate::{Client, limits};

pub(super) struct Referee<G: TurnGame> {
    table: Table<G>,
    /// Of the last accepted input. After a panic, the table's own count cannot be trusted.
    seq: u32,
    clocks: Clocks,
    gate: Gate,
    audience: Audience,
    /// The roster has said who is connected. Until then no seat's grace may run out.
    is_attached: bool,
    pub(super) gallery: Gallery<G>,
    finale: Option<Finale>,
    snapshot_seq: u32,
    /// When the oldest input that no snapshot holds must get one, so the journal can drop it.
    snapshot_due: Option<Duration>,
    /// Until the start is durable.
    lineup: Option<Box<Lineup>>,
    host: Rc<Host>,
    address: DuelAddr,
}

impl<G: TurnGame> Referee<G> {
    pub(super) fn new(game: Arc<G>, launch: Launch, address: DuelAddr) -> Result<Self, Fault> {
        let Launch { stored, lineup, mode, host } = launch;
        let snapshot_seq = stored.snapshot_seq();
        let table = Table::open(game, stored)?;
        let (seq, seats) = (table.play.seq(), table.header.players.len());
        let mut referee = Self {
            table,
            seq,
            clocks: Clocks::new(seats, &mode.settings),
            gate: Gate::new(Rc::clone(&host.uptime)),
            audience: Audience::new(seats),
            is_attached: false,
            gallery: Gallery::new(&mode, seq),
            finale: None,
            snapshot_seq,
            snapshot_due: (seq > snapshot_seq).then(|| millis(host.settings.snapshot_ms)),
            lineup: None,
            host,
            address,
        };
        follow_turns(&mut referee.clocks, &referee.table, Duration::ZERO);
        let result = settlement(&referee.table, &referee.clocks);
        if let Some(lineup) = lineup {
            let Table { header, forms, .. } = &referee.table;
            let brought = |one: &Entrant| one.outfit.supplies_for(header.id, one.player.id);
            let supplies = lineup.entrants().flat_map(brought).collect();
            referee
                .write(Write::Start(Arc::clone(header), forms.clone(), supplies), Duration::ZERO);
            referee.lineup = Some(lineup);
        }
        if let Some(settlement) = result {
            referee.end(settlement, Duration::ZERO);
        }
        Ok(referee)
    }

    pub(super) fn id(&self) -> MatchId {
        self.table.header.id
    }

    pub(super) fn seq(&self) -> u32 {
        self.seq
    }

    pub(super) fn request(
        &mut self,
        client: &Client,
        seat: Seat,
        request: Request,
    ) -> Result<(), Fault> {
        let input = match request {
            Request::Concede if self.finale.is_some() => Err(refusal(Rejection::Over)),
            Request::Concede => Ok(Input::conceding(seat)),
            Request::Move(request) => self.read_move(seat, &request),
        };
        let verdict = match input {
            Ok(input) => self.apply(&input)?.map_err(refusal),
            Err(failure) => Err(failure),
        };
        if let Err(failure) = verdict {
            self.refuse(client.clone(), failure);
        }
        Ok(())
    }

    fn read_move(&self, seat: Seat, request: &MoveRequest) -> Result<Input<G::Move>, Failure> {
        let seen = request.seq;
        if self.table.play.is_stale(seat, seen) {
            let why = format!("the decision that was open at seq {seen} has been made");
            return Err(ErrorCode::StaleMove.because(why));
        }
        if self.finale.is_some() {
            return Err(refusal(Rejection::Over));
        }
        // This also keeps a seat to one input in the journal at a time.
        if self.seq.checked_sub(self.gate.pending_writes()).is_none_or(|sent| seen > sent) {
            return Err(ErrorCode::FutureMove.because(format!("seq {seen} has not been sent yet")));
        }
        let r#move = serde_json::from_str(request.r#move.get()).map_err(|error| {
            ErrorCode::IllegalMove.because(format_args!("this game has no such move: {error}"))
        })?;
        Ok(Input::moving(seat, Cause::Player, r#move))
    }

    /// A refusal waits its turn behind the updates, since `stale_move` tells of an input.
    pub(super) fn refuse(&mut self, client: Client, failure: Failure) {
        let id = self.id();
        debug!(r#match = %id, player = %client.player().id, code = ?failure.code, "refused");
        if self.gate.held_frames() < limits::DUEL_BACKLOG {
            self.gate.send(client, Notice::Error(failure.about(id)).frame());
        } else {
            client.refuse(ErrorCode::Busy.because("the match is waiting for a commit").about(id));
        }
    }

    fn apply(&mut self, input: &Input<G::Move>) -> Result<Result<(), Rejection>, Fault> {
        let mut events = Vec::new();
        if let Err(rejection) = self.table.play.apply(&self.table.game, input, &mut events) {
            return Ok(Err(rejection));
        }
        let now = self.gate.match_time();
        let mut clocks = self.clocks.clone();
        follow_turns(&mut clocks, &self.table, now);
        let updates = self.audience.updates(&self.table, input, &events, || clocks.remaining(now));
        let result = settlement(&self.table, &clocks);
        let encoded = self.table.log.push(input)?.to_vec();

        (self.seq, self.clocks) = (self.seq + 1, clocks);
        self.gallery.note_input(now);
        match result {
            Some(settlement) => self.end(settlement, now),
            None if self.seq >= MAX_INPUTS => self.void(),
            None => {
                self.snapshot_due.get_or_insert(now + millis(self.host.settings.snapshot_ms));
                self.write(Write::Input { id: self.id(), seq: self.seq, encoded }, now);
            }
        }
        updates.into_iter().for_each(|(client, frame)| self.gate.send(client, frame));
        Ok(Ok(()))
    }

    fn write(&mut self, write: Write, now: Duration) {
        self.gate.await_write(now);
        self.host.record(write, Some(Arc::clone(&self.address)));
    }

    fn end(&mut self, settlement: Settlement, now: Duration) {
        let changes: Vec<_> = settlement.ratings.iter().map(|rerated| rerated.change).collect();
        self.finale = Some(Finale::new(&self.table.header, settlement.ending.clone(), &changes));
        let inputs = self.table.log.0.clone();
        self.write(Write::Result(Settlement { inputs, ..settlement }.into()), now);
    }

    pub(super) fn void(&mut self) {
        if self.finale.is_none() {
            let seats = self.table.header.players.len();
            self.end(Settlement::voided(self.id(), seats, Vec::new()), self.gate.match_time());
        }
    }

    pub(super) fn restore(&mut self) -> Result<(), Fault> {
        self.table.rebuild()
    }

    pub(super) fn committed(&mut self) {
        if let (Some(Finale { result, .. }), 1) = (&self.finale, self.gate.pending_writes()) {
            let (places, reason) = (result.places.places(), result.reason.name());
            info!(r#match = %self.id(), inputs = self.seq, ?places, reason, "match ended");
            // Before any player hears, so that one who queues again at once is found free.
            self.host.roster.do_send(Ended(self.id()));
        }
        if let Some(lineup) = self.lineup.take() {
            lineup.confirm();
        }
        self.gate.commit();
    }

    pub(super) fn abandon(&mut self, objections: Vec<Objection>) {
        let (id, lineup) = (self.id(), self.lineup.take());
        self.host.roster.do_send(NotStarted { id, lineup, objections });
    }

    pub(super) fn attach(&mut self, clients: Vec<(Seat, Option<Client>)>) {
        let now = self.gate.match_time();
        self.is_attached = true;
        for (seat, client) in clients {
            self.clocks.set_connected(seat, client.is_some(), now);
            self.audience.attach(seat, client);
        }
    }

    /// Acts only on a durable state, so nothing here has to wait at the gate.
    pub(super) fn do_what_is_due(&mut self) -> Result<(), Fault> {
        if !self.gate.is_open() || !self.is_attached {
            return Ok(());
        }
        if let Some(finale) = &self.finale {
            self.audience.dismiss(finale);
            self.gallery.close(&self.table, self.seq, finale);
            return Ok(());
        }

        let now = self.gate.match_time();
        self.clocks.take_over_overdue(now);
        for seat in self.table.play.seats() {
            self.audience.announce(self.id(), seat, self.clocks.presence(seat));
        }
        self.audience.greet(&self.table, || self.clocks.remaining(now));
        self.gallery.show(&self.table, self.seq, now);
        self.snapshot_if_due(now);

        let Table { game, play, header, .. } = &self.table;
        // A generator of its own, so that the match's draws do not depend on the bot's.
        let rng = || Rng::chacha8(rand::random());
        let input = match self.clocks.next_due().filter(|&(at, _)| at <= now) {
            Some((_, Due::BotMove(seat))) if header.players[seat.index()].is_some() => {
                play.stand_in_input(game, seat, &mut rng())
            }
            Some((_, Due::BotMove(seat))) => {
                play.rated_bot_input(game, seat, header.terms.bot_rating, &mut rng())
            }
            Some((_, Due::Timeout(seat))) => play.timeout_input(game, seat, &mut rng()),
            Some((_, Due::TakeOver)) | None => return Ok(()),
        };
        self.apply(&input)?.map_err(|why| Fault::from(BotFault::Refused(why)))
    }

    fn snapshot_if_due(&mut self, now: Duration) {
        // A snapshot stores the whole log, so a long match takes them further apart.
        let spacing = self.host.settings.snapshot_inputs.get().max(self.snapshot_seq / 8);
        if self.seq - self.snapshot_seq >= spacing || self.snapshot_due.is_some_and(|at| at <= now)
        {
            let (snapshot, inputs) = (self.table.snapshot(), self.table.log.0.clone());
            self.host.record(Write::Snapshot { id: self.id(), snapshot, inputs }, None);
            (self.snapshot_seq, self.snapshot_due) = (self.seq, None);
        }
    }

    /// `None` while only a message can give the match something to do.
    pub(super) fn time_to_next(&self) -> Option<Duration> {
        if !self.gate.is_open() || !self.is_attached || self.finale.is_some() {
            return None;
        }
        let clock = self.clocks.next_due().map(|(at, _)| at);
        let next =
            clock.into_iter().chain(self.snapshot_due).chain(self.gallery.next_due()).min()?;
        Some(next.saturating_sub(self.gate.match_time()))
    }
}

fn follow_turns<G: TurnGame>(clocks: &mut Clocks, table: &Table<G>, now: Duration) {
    let Table { game, play, header, .. } = table;
    clocks.follow(play.seats().map(|seat| play.turn(game, seat)), now);
    for (seat, player) in play.seats().zip(&header.players) {
        if player.is_none() || play.has_conceded(seat) {
            clocks.give_to_bot(seat);
        }
    }
}

/// Once the match is over, all that is stored of that but its inputs.
fn settlement<G: TurnGame>(table: &Table<G>, clocks: &Clocks) -> Option<Settlement> {
    let (ending, used) = table.result()?;
    let is_held_by_bot = |seat| clocks.presence(seat) == Presence::Bot;
    let (ratings, winners) =
        (table.ratings(&ending, is_held_by_bot), table.winners(&ending, is_held_by_bot));
    let (id, board) = (table.header.id, table.header.mode.clone());
    Some(Settlement { id, ending, inputs: Vec::new(), used, board, ratings, winners })
}

fn refusal(rejection: Rejection) -> Failure {
    let code = match rejection {
        Rejection::Over | Rejection::Conceded => ErrorCode::MatchOver,
        Rejection::NoSuchSeat => ErrorCode::NotYourMatch,
        Rejection::OutOfTurn => ErrorCode::NotYourTurn,
        Rejection::Illegal(_) => ErrorCode::IllegalMove,
    };
    code.because(rejection)
}
