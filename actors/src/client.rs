//! A signed-in socket, as other actors see it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use actix::dev::SendError;
use actix::{Addr, Message, Recipient};
use tiltyard_core::Seat;
use tiltyard_sql::{Generation, MatchId, Player};

use crate::Supervisor;
use crate::duel::{DuelAddr, Request, ToDuel};
use crate::protocol::{ErrorCode, Failure, Notice};

/// The sending half of a socket. Writing to it directly, from any thread, spares waking the socket's
/// actor for every frame.
pub trait Outbox: Send + Sync {
    /// Never waits: a client that has fallen too far behind is dropped instead.
    fn send_text(&self, frame: &[u8]);
}

/// Asks a socket's actor to close it.
#[derive(Message)]
#[rtype("()")]
pub enum Farewell {
    /// The player has opened another socket.
    Replaced,
    /// The player's match is leaving this process. They should connect again.
    Reconnect,
    /// The socket's token is no longer good, for this reason.
    Evicted(Failure),
}

/// Two of these are equal if they are the same socket.
#[derive(Clone)]
pub struct Client(Arc<Socket>);

struct Socket {
    player: Player,
    generation: Generation,
    wants_views: bool,
    outbox: Arc<dyn Outbox>,
    actor: Recipient<Farewell>,
    supervisor: Addr<Supervisor>,
    seatings: Mutex<Vec<Seating>>,
}

struct Seating {
    id: MatchId,
    seat: Seat,
    /// `None` once the match is over.
    duel: Option<DuelAddr>,
}

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Client {
    /// `supervisor` is the one on the socket's thread.
    pub fn new(
        player: Player,
        generation: Generation,
        wants_views: bool,
        outbox: Arc<dyn Outbox>,
        actor: Recipient<Farewell>,
        supervisor: Addr<Supervisor>,
    ) -> Self {
        let seatings = Mutex::default();
        Self(Arc::new(Socket {
            player,
            generation,
            wants_views,
            outbox,
            actor,
            supervisor,
            seatings,
        }))
    }

    /// Of the token that it signed in with.
    pub fn generation(&self) -> Generation {
        self.0.generation
    }

    /// As they were called when the socket signed in.
    pub fn player(&self) -> &Player {
        &self.0.player
    }

    /// Passes a request straight to the duel in which this client has a seat.
    pub fn ask(&self, id: MatchId, request: Request) -> Result<(), Failure> {
        let seatings = self.seatings();
        let Some(Seating { seat, duel, .. }) = seatings.iter().find(|seating| seating.id == id)
        else {
            let why = "you have no seat in a live match with this id";
            return Err(ErrorCode::NotYourMatch.because(why).about(id));
        };
        let sent =
            duel.as_ref().map(|duel| duel.try_send(ToDuel::Request(self.clone(), *seat, request)));
        let refusal = match sent {
            Some(Ok(())) => return Ok(()),
            Some(Err(SendError::Full(_))) => ErrorCode::Busy.because("too many moves are waiting"),
            Some(Err(SendError::Closed(_))) | None => {
                ErrorCode::MatchOver.because("the match is over")
            }
        };
        Err(refusal.about(id))
    }

    /// If so, that match's duel tells this client the rest of it, its end included.
    pub fn has_seat_in(&self, id: MatchId) -> bool {
        self.seatings().iter().any(|seating| seating.id == id)
    }

    pub(crate) fn take_seat(&self, id: MatchId, seat: Seat, duel: DuelAddr) {
        let mut seatings = self.seatings();
        seatings
            .retain(|old| old.id != id && old.duel.as_ref().is_some_and(|duel| duel.connected()));
        seatings.push(Seating { id, seat, duel: Some(duel) });
    }

    /// Call it before telling of the end: a duel that is stopping drops its mailbox unanswered.
    pub(crate) fn leave_seat(&self, id: MatchId) {
        self.seatings()
            .iter_mut()
            .filter(|seating| seating.id == id)
            .for_each(|seating| seating.duel = None);
    }

    fn seatings(&self) -> MutexGuard<'_, Vec<Seating>> {
        self.0.seatings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.0.actor.connected()
    }

    pub(crate) fn wants_views(&self) -> bool {
        self.0.wants_views
    }

    pub(crate) fn supervisor(&self) -> &Addr<Supervisor> {
        &self.0.supervisor
    }

    pub(crate) fn frame(&self, frame: &[u8]) {
        self.0.outbox.send_text(frame);
    }

    pub fn tell(&self, notice: &Notice) {
        self.frame(&notice.frame());
    }

    pub(crate) fn refuse(&self, failure: Failure) {
        self.tell(&Notice::Error(failure));
    }

    pub(crate) fn close(&self, farewell: Farewell) {
        self.0.actor.do_send(farewell);
    }
}
