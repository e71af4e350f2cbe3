//! What sockets tell the roster.

use std::sync::Arc;
use std::time::Instant;

use actix::{Context, Handler, Message};

use super::{Roster, Waiting};
use crate::protocol::{ErrorCode, Notice};
use crate::queue::{Ticket, ToQueue};
use crate::rules::{Mode, Outfit};
use crate::{Client, Farewell};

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
        at.wants_a_match = true;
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
        let Some(at) = self.whereabouts(&client) else { return };
        at.wants_a_match = false;
        // Too late for a player who has been matched: their answer is the `MatchStart`.
        if at.matches.is_empty() {
            self.withdraw(client.player().id);
            client.tell(&Notice::QueueLeft {});
        }
    }
}
