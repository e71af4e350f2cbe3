//! What queues, supervisors and duels tell the roster of a match, from its proposal to its end.

use std::sync::Arc;

use actix::{Context, Handler, Message};
use rand::seq::SliceRandom;
use tiltyard_sql::{Lease, MatchId, Objection, PlayerId};

use super::{Roster, Running, Waiting};
use crate::Farewell;
use crate::duel::{DuelAddr, ToDuel};
use crate::protocol::ErrorCode;
use crate::queue::{Ticket, ToQueue};
use crate::rules::Mode;
use crate::supervisor::{Entrant, Start};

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
            Some(Entrant { client: at.client.clone()?, waiting: at.waiting.take()? })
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

/// Entrants who are not to blame go back into the queue, with the places that they had.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct NotStarted {
    pub(crate) id: MatchId,
    pub(crate) entrants: Vec<Waiting>,
    pub(crate) objections: Vec<Objection>,
}

impl Handler<NotStarted> for Roster {
    type Result = ();

    fn handle(&mut self, message: NotStarted, _: &mut Context<Self>) {
        let NotStarted { id, mut entrants, objections } = message;
        for client in self.remove(id) {
            let player = client.player().id;
            let objection = objections.iter().find(|to| to.player.is_none_or(|to| to == player));
            let waited = entrants.extract_if(.., |one| one.ticket.player == player).next();
            let at =
                self.whereabouts(&client).filter(|at| at.wants_a_match && at.matches.is_empty());
            let why = match (objection, waited.zip(at)) {
                (None, Some((waiting, at))) => {
                    let (ticket, mode) = (waiting.ticket, Arc::clone(&waiting.mode));
                    at.waiting = Some(waiting);
                    self.queues[&mode.name].do_send(ToQueue::Join(ticket));
                    continue;
                }
                (Some(Objection { item: Some(item), .. }), _) => {
                    format!("you no longer have `{item}`")
                }
                (Some(Objection { player: Some(_), .. }), _) => "you are in another match".into(),
                _ => "the match could not be started".into(),
            };
            let why = format!("{why}; you may queue again");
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
