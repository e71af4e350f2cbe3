//! Where each player is. As the one owner of that, it keeps a player to one socket, and to one
//! ticket or one match. Moves do not pass through it.

mod matches;
mod sockets;

use std::collections::HashMap;
use std::sync::Arc;

use actix::{Actor, Addr, AsyncContext, Context, Handler, Message, MessageResult};
use tiltyard_core::Seat;
use tiltyard_sql::{Lease, MatchId, PlayerId};

use crate::duel::{DuelAddr, ToDuel};
use crate::protocol::Status;
use crate::queue::{Queue, Ticket, ToQueue};
use crate::rules::{Mode, Modes, Outfit};
use crate::vital::Vital;
use crate::{Client, Farewell};

pub(crate) use matches::{Ended, Hosted, Matched, NotStarted, ShardLost};
pub use sockets::{Connect, Disconnect, Join, Leave};

pub struct Roster {
    /// Only those who are connected or in a match.
    players: HashMap<PlayerId, Whereabouts>,
    matches: HashMap<MatchId, Running>,
    queues: HashMap<String, Addr<Queue>>,
    tickets_issued: u64,
    _vital: Vital,
}

#[derive(Default)]
struct Whereabouts {
    client: Option<Client>,
    waiting: Option<Waiting>,
    /// The player's latest word on this socket was `QueueJoin`.
    wants_a_match: bool,
    /// More than one only for a moment, when a match arrives from another node while one starts
    /// here. The database then refuses the new one.
    matches: Vec<MatchId>,
}

pub(crate) struct Waiting {
    pub(crate) ticket: Ticket,
    mode: Arc<Mode>,
    pub(crate) outfit: Outfit,
}

struct Running {
    /// By seat. `None` is a bot.
    players: Vec<Option<PlayerId>>,
    /// `None` until a supervisor has started it.
    duel: Option<(DuelAddr, Lease)>,
}

impl Running {
    fn seats(&self) -> impl Iterator<Item = (Seat, PlayerId)> {
        let by_seat = Seat::all(self.players.len()).zip(&self.players);
        by_seat.filter_map(|(seat, player)| Some((seat, (*player)?)))
    }
}

impl Roster {
    pub fn launch(modes: &Modes) -> Addr<Self> {
        Self::create(|context| {
            let queue = |mode: &Arc<Mode>| {
                (mode.name.clone(), Queue::new(Arc::clone(mode), context.address()).start())
            };
            Self {
                players: HashMap::new(),
                matches: HashMap::new(),
                queues: modes.iter().map(queue).collect(),
                tickets_issued: 0,
                _vital: Vital,
            }
        })
    }

    /// `None` if the client has been replaced, and so no longer speaks for its player.
    fn whereabouts(&mut self, client: &Client) -> Option<&mut Whereabouts> {
        self.players.get_mut(&client.player().id).filter(|at| at.client.as_ref() == Some(client))
    }

    fn withdraw(&mut self, player: PlayerId) {
        if let Some(waiting) = self.players.get_mut(&player).and_then(|at| at.waiting.take()) {
            self.queues[&waiting.mode.name].do_send(ToQueue::Withdraw(waiting.ticket));
        }
    }

    /// Tells a duel which sockets it has now, for one player or for all, and them where it is.
    fn attach(&self, id: MatchId, only: Option<PlayerId>) {
        let running = &self.matches[&id];
        let Some((duel, _)) = &running.duel else { return };
        let seats = running.seats().filter(|&(_, player)| only.is_none_or(|only| only == player));
        let clients: Vec<_> =
            seats.map(|(seat, player)| (seat, self.players[&player].client.clone())).collect();
        for (seat, client) in &clients {
            client.iter().for_each(|client| client.take_seat(id, *seat, Arc::clone(duel)));
        }
        duel.do_send(ToDuel::Attach(clients));
    }

    fn set_client(&mut self, player: PlayerId, client: Option<Client>) {
        self.withdraw(player);
        let at = self.players.entry(player).or_default();
        (at.client, at.wants_a_match) = (client, false);
        self.players[&player].matches.iter().for_each(|&id| self.attach(id, Some(player)));
        self.forget_if_gone(player);
    }

    fn forget_if_gone(&mut self, player: PlayerId) {
        if self.players.get(&player).is_some_and(|at| at.client.is_none() && at.matches.is_empty())
        {
            self.players.remove(&player);
        }
    }

    fn enter(&mut self, id: MatchId, running: Running) {
        for (_, player) in running.seats() {
            self.withdraw(player);
            let matches = &mut self.players.entry(player).or_default().matches;
            if !matches.contains(&id) {
                matches.push(id);
            }
        }
        if let Some(Running { duel: Some((outdated, _)), .. }) = self.matches.insert(id, running) {
            outdated.do_send(ToDuel::Stop);
        }
    }

    /// Stops a duel and frees its players. Returns those who are connected.
    fn remove(&mut self, id: MatchId) -> Vec<Client> {
        let Some(running) = self.matches.remove(&id) else { return Vec::new() };
        // The duel gets this after every socket that was attached, so each has had its answer.
        running.duel.iter().for_each(|(duel, _)| duel.do_send(ToDuel::Stop));
        let mut clients = Vec::new();
        for (_, player) in running.seats() {
            let at = self.players.entry(player).or_default();
            at.matches.retain(|&other| other != id);
            clients.extend(at.client.clone());
            self.forget_if_gone(player);
        }
        clients
    }
}

impl Actor for Roster {
    type Context = Context<Self>;
}

/// Sends every player off to connect again, since the server is stopping.
#[derive(Message)]
#[rtype("()")]
pub struct Dismiss;

impl Handler<Dismiss> for Roster {
    type Result = ();

    fn handle(&mut self, _: Dismiss, _: &mut Context<Self>) {
        for client in self.players.values().flat_map(|at| &at.client) {
            client.close(Farewell::Reconnect);
        }
    }
}

#[derive(Message)]
#[rtype("Status")]
pub struct Count;

impl Handler<Count> for Roster {
    type Result = MessageResult<Count>;

    fn handle(&mut self, _: Count, _: &mut Context<Self>) -> Self::Result {
        MessageResult(Status {
            online: self.players.values().filter(|at| at.client.is_some()).count(),
            queued: self.players.values().filter(|at| at.waiting.is_some()).count(),
            matches: self.matches.len(),
        })
    }
}
