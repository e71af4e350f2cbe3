//! What the roster of every node must hear of. The database has it first, so a node that misses one
//! finds out when it next reads the player.

use std::collections::HashMap;
use std::time::Instant;

use actix::{Context, Handler, Message};
use serde::{Deserialize, Serialize};
use tiltyard_sql::{Generation, MatchId, Player, PlayerId};

use super::Roster;
use crate::Farewell;
use crate::duel::ToDuel;
use crate::herald::{News, Tell};
use crate::protocol::Failure;

#[derive(Clone, Message, Serialize, Deserialize)]
#[rtype("()")]
pub enum Announcement {
    Evict(PlayerId, Eviction),
    Renamed(Player),
    /// Of a match that is live.
    Void(MatchId),
    News(News),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Eviction {
    Banned {
        reason: String,
    },
    /// Tokens of earlier generations than this one are void.
    SignedOut(Generation),
    Deleted,
}

impl Handler<Announcement> for Roster {
    type Result = ();

    fn handle(&mut self, announcement: Announcement, _: &mut Context<Self>) {
        match announcement {
            Announcement::Evict(player, eviction) => self.evict(player, eviction),
            Announcement::Renamed(player) => {
                let id = player.id;
                self.players.entry(id).and_modify(|at| at.named = Some(player));
                self.announce_party_of(id);
            }
            Announcement::Void(id) => {
                let duel = self.matches.get(&id).and_then(|running| running.duel());
                duel.inspect(|duel| duel.do_send(ToDuel::Void));
            }
            Announcement::News(news) => {
                let if_online = |&player: &PlayerId| Some((player, self.client(player)?.clone()));
                let online: HashMap<_, _> = match news.audience() {
                    Some(players) => players.iter().filter_map(if_online).collect(),
                    None => self.players.keys().filter_map(if_online).collect(),
                };
                self.herald.do_send(Tell(news, online));
            }
        }
    }
}

impl Roster {
    fn evict(&mut self, player: PlayerId, eviction: Eviction) {
        self.evicted.insert(player, Instant::now());
        let Some(client) = self.client(player) else { return };
        let (failure, may_return) = match eviction {
            Eviction::SignedOut(current) if client.generation() >= current => return,
            Eviction::SignedOut(_) => (Failure::signed_out(), true),
            Eviction::Banned { reason } => (Failure::banned(&reason), false),
            Eviction::Deleted => (Failure::no_such_player(), false),
        };
        client.close(Farewell::Evicted(failure));
        if !may_return {
            self.at(player).client = None;
            self.leave_party(player);
        }
        self.set_client(player, None);
    }
}
