//! The matches of this process, and which sockets their duels have.

use std::sync::Arc;

use actix::{Context, Handler, Message};
use tiltyard_core::Seat;
use tiltyard_sql::{Lease, MatchId, PlayerId};

use super::Roster;
use crate::duel::{DuelAddr, ToDuel};
use crate::{Client, Farewell};

pub(super) struct Running {
    /// By seat. `None` is a bot.
    players: Vec<Option<PlayerId>>,
    /// `None` until a supervisor has started it.
    duel: Option<(DuelAddr, Lease)>,
    pub(super) spectators: Vec<PlayerId>,
}

impl Running {
    pub(super) fn new(players: Vec<Option<PlayerId>>, duel: Option<(DuelAddr, Lease)>) -> Self {
        Self { players, duel, spectators: Vec::new() }
    }

    pub(super) fn duel(&self) -> Option<&DuelAddr> {
        self.duel.as_ref().map(|(duel, _)| duel)
    }

    fn seats(&self) -> impl Iterator<Item = (Seat, PlayerId)> {
        let by_seat = Seat::all(self.players.len()).zip(&self.players);
        by_seat.filter_map(|(seat, player)| Some((seat, (*player)?)))
    }
}

impl Roster {
    /// Tells a duel which sockets it has now, for one player or for all, and them where it is.
    pub(super) fn attach(&self, id: MatchId, only: Option<PlayerId>) {
        let running = &self.matches[&id];
        let Some(duel) = running.duel() else { return };
        let seats = running.seats().filter(|&(_, player)| only.is_none_or(|only| only == player));
        let clients: Vec<_> =
            seats.map(|(seat, player)| (seat, self.client(player).cloned())).collect();
        for (seat, client) in &clients {
            client.iter().for_each(|client| client.take_seat(id, *seat, Arc::clone(duel)));
        }
        duel.do_send(ToDuel::Attach(clients));
    }

    pub(super) fn enter(&mut self, id: MatchId, running: Running) {
        for (_, player) in running.seats() {
            self.withdraw(player);
            let matches = &mut self.at(player).matches;
            if !matches.contains(&id) {
                matches.push(id);
            }
        }
        self.send_spectators_away(id);
        if let Some(Running { duel: Some((outdated, _)), .. }) = self.matches.insert(id, running) {
            outdated.do_send(ToDuel::Stop);
        }
    }

    /// Stops a duel and frees its players. Returns those who are connected.
    pub(super) fn remove(&mut self, id: MatchId) -> Vec<Client> {
        let Some(running) = self.matches.remove(&id) else { return Vec::new() };
        // The duel gets this after every socket that was attached, so each has had its answer.
        running.duel().inspect(|duel| duel.do_send(ToDuel::Stop));
        running.spectators.iter().for_each(|&spectator| self.at(spectator).watching = None);
        let mut clients = Vec::new();
        for (_, player) in running.seats() {
            let at = self.at(player);
            at.matches.retain(|&other| other != id);
            clients.extend(at.client.clone());
            self.forget_if_gone(player);
        }
        clients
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
        self.enter(id, Running::new(players, Some((duel, lease))));
        self.attach(id, None);
    }
}

/// A match's result is durable.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct Ended(pub(crate) MatchId);

impl Handler<Ended> for Roster {
    type Result = ();

    fn handle(&mut self, Ended(id): Ended, _: &mut Context<Self>) {
        self.remove(id);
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
        for id in stopping {
            self.send_spectators_away(id);
            self.remove(id).iter().for_each(|client| client.close(Farewell::Reconnect));
        }
    }
}
