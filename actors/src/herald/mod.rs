//! Tells players who are online of tournaments, rewards and balances.
//!
//! What needs the database is gathered, and sent twice a second at most, so a busy table costs no
//! more than a quiet one.

mod digest;
mod news;

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use actix::{Actor, ActorFutureExt, Addr, AsyncContext, Context, Handler, Message, WrapFuture};
use tiltyard_sql::{Database, PlayerId, TableId, TournamentId};

use crate::Client;
use crate::protocol::{BalanceUpdate, Credited, Notice, Total};
use crate::vital::Vital;
use digest::Digest;

pub use news::{Gain, News, Standings};

const INTERVAL: Duration = Duration::from_millis(500);

pub struct Herald {
    database: Database,
    followed: HashMap<TournamentId, Followed>,
    digest: Digest,
    /// When changes were last matched with followers.
    gathered_at: Instant,
    is_sending: bool,
    _vital: Vital,
}

/// One tournament's followers, and what has changed since they were last told.
#[derive(Default)]
struct Followed {
    followers: HashMap<PlayerId, (Client, Option<TableId>)>,
    players: HashSet<PlayerId>,
    tables: HashSet<TableId>,
}

impl Herald {
    /// On this thread.
    pub fn launch(database: Database) -> Addr<Self> {
        let (followed, digest) = Default::default();
        Self {
            database,
            followed,
            digest,
            gathered_at: Instant::now(),
            is_sending: false,
            _vital: Vital,
        }
        .start()
    }

    fn note(&mut self, standings: Standings, online: HashMap<PlayerId, Client>) {
        let Standings { tournament, players, tables, gains } = standings;
        for Gain { player, points, score } in gains {
            let credited = Credited { tournament, points, score: Total(score), key: None };
            online
                .get(&player)
                .inspect(|to| to.tell(&Notice::BalanceUpdate(BalanceUpdate::Points(credited))));
        }
        let followed = self.followed.entry(tournament).or_default();
        followed.players.extend(players);
        followed.tables.extend(tables);
        followed
            .followers
            .extend(online.into_iter().map(|(player, client)| (player, (client, None))));
    }

    fn gather(&mut self) -> Digest {
        self.gathered_at = Instant::now();
        for (&id, Followed { followers, players, tables }) in &mut self.followed {
            followers.retain(|_, (client, _)| client.is_connected());
            let (players, tables) = (std::mem::take(players), std::mem::take(tables));
            for (player, (client, table)) in followers.iter() {
                if players.contains(player) || table.is_some_and(|table| tables.contains(&table)) {
                    self.digest.syncs.entry(id).or_default().push((*table, client.clone()));
                }
            }
        }
        self.followed.retain(|_, followed| !followed.followers.is_empty());
        std::mem::take(&mut self.digest)
    }

    fn send_digest(&mut self, context: &mut Context<Self>) {
        if std::mem::replace(&mut self.is_sending, true) {
            return;
        }
        let sending = self.gather().send(self.database.clone()).into_actor(self);
        context.spawn(sending.map(|seats, herald, _| {
            for (id, player, table) in seats {
                let follower =
                    herald.followed.get_mut(&id).and_then(|of| of.followers.get_mut(&player));
                follower.into_iter().for_each(|follower| follower.1 = Some(table));
            }
            herald.is_sending = false;
        }));
    }
}

impl Actor for Herald {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        context.run_interval(INTERVAL, Self::send_digest);
    }
}

/// News, with the sockets of its audience.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct Tell(pub(crate) News, pub(crate) HashMap<PlayerId, Client>);

impl Handler<Tell> for Herald {
    type Result = ();

    fn handle(&mut self, Tell(news, online): Tell, _: &mut Context<Self>) {
        let tell_all = |notice: Notice| {
            let frame = notice.frame();
            online.values().for_each(|client| client.frame(&frame));
        };
        match news {
            News::Started(tournament) => tell_all(Notice::TournamentStart { tournament }),
            News::Bulletin(bulletin) => tell_all(Notice::Bulletin(bulletin)),
            News::Ended { tournament, cancelled } => {
                let id = tournament.id;
                self.followed.remove(&id);
                tell_all(Notice::TournamentEnd { tournament, cancelled });
                for (player, client) in online {
                    // A cancelled tournament leaves no trace of who had its milestones.
                    let is_alone = !self.digest.rewards.contains_key(&player);
                    let only_if_in = (is_alone && !cancelled).then_some(id);
                    self.digest.rewards.insert(player, (client, only_if_in));
                }
            }
            News::Replanned(id) => {
                let Followed { followers, players, .. } = self.followed.entry(id).or_default();
                players.extend(followers.keys());
            }
            News::Standings(standings) => self.note(standings, online),
            News::Rewards(_) => {
                self.digest
                    .rewards
                    .extend(online.into_iter().map(|(id, client)| (id, (client, None))));
            }
            News::Wallets(_) => self.digest.wallets.extend(online),
        }
    }
}

/// Keeps a socket told of a tournament, for as long as both last.
#[derive(Message)]
#[rtype("()")]
pub struct Follow {
    pub client: Client,
    pub tournament: TournamentId,
    pub table: Option<TableId>,
    /// Before what the socket knows was read.
    pub read_at: Instant,
}

impl Handler<Follow> for Herald {
    type Result = ();

    fn handle(
        &mut self,
        Follow { client, tournament, table, read_at }: Follow,
        _: &mut Context<Self>,
    ) {
        let (player, followed) = (client.player().id, self.followed.entry(tournament).or_default());
        followed.followers.insert(player, (client, table));
        // A change that came after the reading may have been forgotten already.
        if read_at <= self.gathered_at {
            followed.players.insert(player);
        }
    }
}
