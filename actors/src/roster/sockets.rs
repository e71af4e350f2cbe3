//! What sockets tell the roster.

use std::sync::Arc;
use std::time::Instant;

use actix::{Context, Handler, Message};
use tiltyard_sql::{MatchId, PlayerId};

use super::{Door, Roster};
use crate::protocol::{Failure, Notice, PartyRequest};
use crate::rules::{Entrant, Mode};
use crate::{Client, Farewell};

/// Welcomes a socket. The duels of the player's matches send it the rest.
#[derive(Message)]
#[rtype("()")]
pub struct Connect {
    pub client: Client,
    /// Before its token was checked against the database.
    pub asked_at: Instant,
}

impl Handler<Connect> for Roster {
    type Result = ();

    fn handle(&mut self, Connect { client, asked_at }: Connect, _: &mut Context<Self>) {
        let player = client.player().clone();
        let id = player.id;
        if self.evicted.get(&id).is_some_and(|&evicted_at| evicted_at >= asked_at) {
            return client.close(Farewell::Reconnect);
        }
        // Two threads' checks can finish in either order, and the later `Hello` must win.
        if self.client(id).is_some() && self.at(id).hello_at > Some(asked_at) {
            return client.close(Farewell::Replaced);
        }
        self.at(id).hello_at = Some(asked_at);
        self.client(id).inspect(|old| old.close(Farewell::Replaced));
        client.tell(&Notice::Welcome { player, matches: self.at(id).matches.clone() });
        self.set_client(id, Some(client));
    }
}

#[derive(Message)]
#[rtype("()")]
pub struct Disconnect(pub Client);

impl Handler<Disconnect> for Roster {
    type Result = ();

    fn handle(&mut self, Disconnect(client): Disconnect, _: &mut Context<Self>) {
        if self.client(client.player().id) == Some(&client) {
            self.set_client(client.player().id, None);
        }
    }
}

#[derive(Message)]
#[rtype("()")]
pub struct Ask(pub Client, pub Wish);

pub enum Wish {
    Queue { mode: Arc<Mode>, entrant: Entrant, regions: Option<Vec<String>> },
    Room { mode: Arc<Mode>, entrant: Entrant, door: Door },
    StopWaiting,
    StartWithBots,
    DeclineRematch(MatchId),
    CreateParty,
    JoinParty(PartyRequest),
    LeaveParty,
    Watch(MatchId),
    Unwatch,
}

impl Handler<Ask> for Roster {
    type Result = ();

    fn handle(&mut self, Ask(client, wish): Ask, _: &mut Context<Self>) {
        // A socket that has been replaced no longer speaks for its player.
        if self.client(client.player().id) == Some(&client)
            && let Err(failure) = self.grant(&client, wish)
        {
            client.refuse(failure);
        }
    }
}

impl Roster {
    fn grant(&mut self, client: &Client, wish: Wish) -> Result<(), Failure> {
        let player = client.player().id;
        match wish {
            Wish::Queue { mode, entrant, regions } => self.join_queue(mode, entrant, regions)?,
            Wish::Room { mode, entrant, door } => self.enter_room(mode, entrant, door)?,
            Wish::StopWaiting => self.stop_waiting(player),
            Wish::StartWithBots => self.start_with_bots(player)?,
            Wish::DeclineRematch(id) => self.decline_rematch(player, id),
            Wish::CreateParty => self.create_party(player)?,
            Wish::JoinParty(request) => self.join_party(player, &request)?,
            Wish::LeaveParty => {
                self.leave_party(player);
                client.tell(&Notice::PartyLeft {});
            }
            Wish::Watch(id) => self.watch(client, id)?,
            Wish::Unwatch => self.unwatch(player),
        }
        Ok(())
    }

    fn stop_waiting(&mut self, player: PlayerId) {
        self.at(player).wants_a_match = false;
        // Too late for a player who has been matched: their answer is the `MatchStart`.
        if self.at(player).matches.is_empty() {
            self.tell(player, &Notice::QueueLeft { by: Some(player) });
            self.withdraw(player);
        }
    }

    /// A wait and a spectator's place go with their socket. A party is kept for a new one.
    pub(super) fn set_client(&mut self, player: PlayerId, client: Option<Client>) {
        self.unwatch(player);
        self.at(player).client = None;
        self.withdraw(player);
        if client.is_none() {
            self.drop_from_party(player);
        }
        let at = self.at(player);
        (at.named, at.wants_a_match) = (client.as_ref().map(|new| new.player().clone()), false);
        at.client = client;
        self.announce_party_of(player);
        self.repeat_offer(player);
        self.players[&player].matches.iter().for_each(|&id| self.attach(id, Some(player)));
        self.forget_if_gone(player);
    }
}
