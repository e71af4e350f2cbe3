//! Where each player is. As the one owner of that, it keeps a player to one socket, and to one
//! ticket or one match. Moves do not pass through it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use actix::{Actor, Addr, AsyncContext, Context, Handler, Message, MessageResult};
use rand::seq::SliceRandom;
use tiltyard_core::Seat;
use tiltyard_sql::{Lease, MatchId, PlayerId};

use crate::duel::{DuelAddr, ToDuel};
use crate::protocol::{ErrorCode, Notice, Status};
use crate::queue::{Queue, Ticket, ToQueue};
use crate::rules::{Mode, Modes, Outfit};
use crate::supervisor::{Entrant, Start};
use crate::vital::Vital;
use crate::{Client, Farewell};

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
    /// More than one only for a moment, when a match arrives from another node while one starts
    /// here. The database then refuses the new one.
    matches: Vec<MatchId>,
}

struct Waiting {
    ticket: Ticket,
    mode: Arc<Mode>,
    outfit: Outfit,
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
        self.players.entry(player).or_default().client = client;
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

/// Welcomes a socket. The duels of the player's matches send it the rest.
#[derive(Message)]
#[rtype("()")]
pub struct Connect(pub Client);

impl Handler<Connect> for Roster {
    type Result = ();

    fn handle(&mut self, Connect(client): Connect, _: &mut Context<Self>) {
        let player = client.player().clone();
        let (id, at) = (player.id, self.players.entry(player.id).or_default());
        at.client.iter().for_each(|old| old.close(Farewell::Replaced));
        client.tell(&Notice::Welcome { player, matches: at.matches.clone() });
        self.set_client(id, Some(client));
    }
}

#[derive(Message)]
#[rtype("()")]
pub struct Disconnect(pub Client);

impl Handler<Disconnect> for Roster {
    type Result = ();

    fn handle(&mut self, Disconnect(client): Disconnect, _: &mut Context<Self>) {
        if self.whereabouts(&client).is_some() {
            self.set_client(client.player().id, None);
        }
    }
}

#[derive(Message)]
#[rtype("()")]
pub struct Join {
    pub client: Client,
    pub mode: Arc<Mode>,
    pub outfit: Outfit,
}

impl Handler<Join> for Roster {
    type Result = ();

    fn handle(&mut self, Join { client, mode, outfit }: Join, _: &mut Context<Self>) {
        self.tickets_issued += 1;
        let (number, player) = (self.tickets_issued, client.player().id);
        let Some(at) = self.whereabouts(&client) else { return };
        if let Some(&id) = at.matches.first() {
            let why = "you are in a match that has not ended";
            return client.refuse(ErrorCode::AlreadyInMatch.because(why).about(id));
        }
        if let Some(waiting) = &at.waiting {
            let why = format!("you are already waiting for {}", waiting.mode.name);
            return client.refuse(ErrorCode::AlreadyQueued.because(why));
        }
        let ticket = Ticket { number, player, since: Instant::now() };
        at.waiting = Some(Waiting { ticket, mode: Arc::clone(&mode), outfit });
        let bot_after_ms = mode.settings.bot_after_ms;
        client.tell(&Notice::Queued { mode: mode.name.clone(), bot_after_ms });
        self.queues[&mode.name].do_send(ToQueue::Join(ticket));
    }
}

#[derive(Message)]
#[rtype("()")]
pub struct Leave(pub Client);

impl Handler<Leave> for Roster {
    type Result = ();

    fn handle(&mut self, Leave(client): Leave, _: &mut Context<Self>) {
        // Too late for a player who has been matched: their answer is the `MatchStart`.
        if self.whereabouts(&client).is_some_and(|at| at.matches.is_empty()) {
            self.withdraw(client.player().id);
            client.tell(&Notice::QueueLeft {});
        }
    }
}

/// A queue's proposal. Bots get the seats that are left.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct Matched {
    pub(crate) mode: Arc<Mode>,
    pub(crate) tickets: Vec<Ticket>,
}

impl Handler<Matched> for Roster {
    type Result = ();

    fn handle(&mut self, Matched { mode, tickets }: Matched, _: &mut Context<Self>) {
        let still_waits = |ticket: &&Ticket| {
            let waiting = self.players.get(&ticket.player).and_then(|at| at.waiting.as_ref());
            waiting.is_some_and(|waiting| waiting.ticket == **ticket)
        };
        if !tickets.iter().all(|ticket| still_waits(&ticket)) {
            // Someone left meanwhile. The others go back with the places that they had.
            let queue = &self.queues[&mode.name];
            return tickets
                .iter()
                .filter(still_waits)
                .for_each(|&t| queue.do_send(ToQueue::Join(t)));
        }

        let entrant = |ticket: &Ticket| {
            let at = self.players.get_mut(&ticket.player)?;
            Some(Entrant { client: at.client.clone()?, outfit: at.waiting.take()?.outfit })
        };
        let mut seats: Vec<_> = tickets.iter().map(entrant).collect();
        seats.resize_with(mode.rules.seat_count().into(), || None);
        seats.shuffle(&mut rand::rng());
        // On a player's own thread, that player's moves wake no other.
        let Some(first) = seats.iter().flatten().next() else { return };
        let supervisor = first.client.supervisor().clone();

        let id = MatchId::generate();
        let players = seats.iter().map(|seat| Some(seat.as_ref()?.client.player().id)).collect();
        self.enter(id, Running { players, duel: None });
        supervisor.do_send(Start { id, mode, seats });
    }
}

/// A duel is running, new or restored.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct Hosted {
    pub(crate) id: MatchId,
    pub(crate) players: Vec<Option<PlayerId>>,
    pub(crate) duel: DuelAddr,
    pub(crate) lease: Lease,
}

impl Handler<Hosted> for Roster {
    type Result = ();

    fn handle(&mut self, Hosted { id, players, duel, lease }: Hosted, _: &mut Context<Self>) {
        let running = self.matches.get(&id).and_then(|running| running.duel.as_ref());
        if running.is_some_and(|(_, newer)| newer.epoch > lease.epoch) {
            return duel.do_send(ToDuel::Stop);
        }
        self.enter(id, Running { players, duel: Some((duel, lease)) });
        self.attach(id, None);
    }
}

/// A match's result is durable, or it could not be started.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct Ended {
    pub(crate) id: MatchId,
    pub(crate) started: bool,
}

impl Handler<Ended> for Roster {
    type Result = ();

    fn handle(&mut self, Ended { id, started }: Ended, _: &mut Context<Self>) {
        for client in self.remove(id).iter().filter(|_| !started) {
            let why = "the match could not be started; you may queue again";
            client.refuse(ErrorCode::MatchNotStarted.because(why).about(id));
        }
    }
}

/// This process may no longer write the shard, so its duels must stop.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct ShardLost(pub(crate) Lease);

impl Handler<ShardLost> for Roster {
    type Result = ();

    fn handle(&mut self, ShardLost(lost): ShardLost, _: &mut Context<Self>) {
        let is_lost = |lease: &Lease| (lease.shard, lease.epoch) == (lost.shard, lost.epoch);
        let stopping: Vec<_> = (self.matches.iter())
            .filter(|(_, running)| running.duel.as_ref().is_some_and(|(_, lease)| is_lost(lease)))
            .map(|(&id, _)| id)
            .collect();
        for client in stopping.into_iter().flat_map(|id| self.remove(id)) {
            client.close(Farewell::Reconnect);
        }
    }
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
