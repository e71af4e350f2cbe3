//! A signed-in socket, as other actors see it.

use std::sync::Arc;

use actix::{Addr, Message, Recipient};
use bytestring::ByteString;
use tiltyard_core::Seat;
use tiltyard_sql::{MatchId, Player};

use crate::Supervisor;
use crate::duel::DuelAddr;
use crate::protocol::{Failure, Notice};

#[derive(Message)]
#[rtype("()")]
pub enum ToClient {
    Frame(ByteString),
    /// From now on the socket sends this match's moves straight to its duel.
    Seated(Seating),
    Close(Farewell),
}

#[derive(Clone)]
pub struct Seating {
    pub id: MatchId,
    pub seat: Seat,
    pub duel: DuelAddr,
}

pub enum Farewell {
    /// The player has opened another socket.
    Replaced,
    /// The player's match is leaving this process. They should connect again.
    Reconnect,
}

/// Two of these are equal if they are the same socket.
#[derive(Clone)]
pub struct Client(Arc<Socket>);

struct Socket {
    player: Player,
    wants_views: bool,
    mailbox: Recipient<ToClient>,
    supervisor: Addr<Supervisor>,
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
        wants_views: bool,
        mailbox: Recipient<ToClient>,
        supervisor: Addr<Supervisor>,
    ) -> Self {
        Self(Arc::new(Socket { player, wants_views, mailbox, supervisor }))
    }

    pub fn player(&self) -> &Player {
        &self.0.player
    }

    pub(crate) fn wants_views(&self) -> bool {
        self.0.wants_views
    }

    pub(crate) fn supervisor(&self) -> &Addr<Supervisor> {
        &self.0.supervisor
    }

    /// Never waits. A socket always empties its mailbox, and drops a client that falls behind.
    pub(crate) fn send(&self, message: ToClient) {
        self.0.mailbox.do_send(message);
    }

    pub(crate) fn frame(&self, frame: ByteString) {
        self.send(ToClient::Frame(frame));
    }

    pub(crate) fn tell(&self, notice: &Notice) {
        self.frame(notice.frame());
    }

    pub(crate) fn refuse(&self, failure: Failure) {
        self.tell(&Notice::Error(failure));
    }
}
