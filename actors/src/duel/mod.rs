//! One turn-based match, for any number of seats.
//!
//! This file is the actor: its mailbox, its timer, and what it does about a panic. What each
//! message means for the match is in `referee`.

mod audience;
mod clocks;
mod gallery;
mod gate;
mod referee;
mod table;

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::{Actor, ActorContext, AsyncContext, Context, Handler, Message, Recipient, SpawnHandle};
use tiltyard_core::{Seat, TurnGame};
use tiltyard_sql::{LiveMatch, Objection, PlayerId};
use tracing::error;

use crate::protocol::{ErrorCode, MoveRequest};
use crate::roster::Lineup;
use crate::rules::{Fault, Mode, guarded};
use crate::supervisor::Host;
use crate::{Client, limits};
use referee::Referee;

pub type DuelAddr = Arc<Recipient<ToDuel>>;

#[derive(Message)]
#[rtype("()")]
pub enum ToDuel {
    Request(Client, Seat, Request),
    /// The socket that each of these seats has now.
    Attach(Vec<(Seat, Option<Client>)>),
    Watch(Client),
    Unwatch(PlayerId),
    /// By an admin's word.
    Void,
    /// The oldest of this duel's pending writes is durable.
    Committed,
    /// The database would not start the match.
    Refused(Vec<Objection>),
    Stop,
}

pub enum Request {
    Move(MoveRequest),
    Concede,
}

pub(crate) struct Launch {
    pub(crate) stored: LiveMatch,
    /// If the database has yet to hear of the match.
    pub(crate) lineup: Option<Box<Lineup>>,
    pub(crate) mode: Arc<Mode>,
    pub(crate) host: Rc<Host>,
}

pub(crate) struct Duel<G: TurnGame> {
    referee: Referee<G>,
    /// The seq at the latest panic, and how many there have been at that seq.
    panics: (u32, u8),
    alarm: Option<(Instant, SpawnHandle)>,
}

/// While the database is away, match time stands still, and an alarm finds nothing due. This keeps
/// it from ringing without pause.
const EARLY_ALARM_PAUSE: Duration = Duration::from_millis(20);

impl<G: TurnGame> Duel<G> {
    pub(crate) fn launch(game: Arc<G>, launch: Launch) -> Result<DuelAddr, Fault> {
        let mut context = Context::<Self>::new();
        context.set_mailbox_capacity(limits::DUEL_BACKLOG);
        let address = Arc::new(context.address().recipient());
        let referee = guarded(|| Referee::new(game, launch, Arc::clone(&address)))?;
        context.run(Self { referee, panics: (0, 0), alarm: None });
        Ok(address)
    }

    /// Runs a step that may call the game's code, and returns whether it came through. If not, the
    /// match is back at its last accepted input or, after too many tries, voided.
    fn attempt(&mut self, step: impl FnOnce(&mut Referee<G>) -> Result<(), Fault>) -> bool {
        let Err(fault) = guarded(|| step(&mut self.referee)) else { return true };
        let (id, seq) = (self.referee.id(), self.referee.seq());
        let in_a_row = if self.panics.0 == seq { self.panics.1 + 1 } else { 1 };
        self.panics = (seq, in_a_row);
        error!(r#match = %id, seq, in_a_row, %fault, "restoring the match");
        let restored = self
            .referee
            .restore()
            .inspect_err(|fault| error!(r#match = %id, %fault, "cannot restore the match"));
        if restored.is_err() || in_a_row >= limits::PANICS_IN_A_ROW {
            self.referee.void();
        }
        false
    }

    /// Does whatever has fallen due, and sets the alarm for what is next.
    fn settle(&mut self, context: &mut Context<Self>, least_wait: Duration) {
        while !self.attempt(Referee::do_what_is_due) {}
        let Some(wait) = self.referee.time_to_next() else { return };
        let wait = wait.max(least_wait);
        let at = Instant::now() + wait;
        // An alarm that rings too early is left alone, which saves a timer for most moves.
        if self.alarm.is_some_and(|(set_for, _)| set_for <= at) {
            return;
        }
        let handle = context.run_later(wait, |duel, context| {
            duel.alarm = None;
            duel.settle(context, EARLY_ALARM_PAUSE);
        });
        if let Some((_, later)) = self.alarm.replace((at, handle)) {
            context.cancel_future(later);
        }
    }
}

impl<G: TurnGame> Actor for Duel<G> {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        self.settle(context, Duration::ZERO);
    }
}

impl<G: TurnGame> Handler<ToDuel> for Duel<G> {
    type Result = ();

    fn handle(&mut self, message: ToDuel, context: &mut Context<Self>) {
        match message {
            ToDuel::Request(client, seat, request) => {
                if !self.attempt(|referee| referee.request(&client, seat, request)) {
                    let why = "the game's rules failed on this move, so it was not made";
                    self.referee.refuse(client, ErrorCode::RulesFailed.because(why));
                }
            }
            ToDuel::Attach(clients) => self.referee.attach(clients),
            ToDuel::Watch(client) => self.referee.gallery.admit(client),
            ToDuel::Unwatch(player) => self.referee.gallery.remove(player),
            ToDuel::Void => self.referee.void(),
            ToDuel::Committed => self.referee.committed(),
            ToDuel::Refused(objections) => return self.referee.abandon(objections),
            ToDuel::Stop => return context.stop(),
        }
        self.settle(context, Duration::ZERO);
    }
}
