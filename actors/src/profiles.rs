//! Reads the profiles of players who join a queue, many to a query.
//!
//! Its mailbox is bounded by the thread's sockets: each waits for its answer.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use actix::fut::wrap_future;
use actix::{Actor, Addr, AsyncContext, Context, Handler, Message};
use tiltyard_sql::{Database, PlayerId, Profile};
use tokio::sync::oneshot;
use tracing::warn;

use crate::protocol::Failure;
use crate::vital::Vital;

/// A query costs as much as several moves, and nobody notices this wait for a match.
const LINGER: Duration = Duration::from_millis(10);

/// Cheap to clone.
#[derive(Clone)]
pub struct Profiles(Addr<Reader>);

impl Profiles {
    /// On this thread.
    pub fn launch(database: Database) -> Self {
        Self(Reader { database, waiting: BTreeMap::new(), _vital: Vital }.start())
    }

    pub async fn read(self, player: PlayerId, mode: String) -> Result<Profile, Failure> {
        let (answer, answered) = oneshot::channel();
        self.0.do_send(Read { player, mode, answer });
        match answered.await {
            Ok(Some(profile)) => Ok(profile),
            Ok(None) => Err(Failure::no_such_player()),
            Err(_) => Err(Failure::database_away()),
        }
    }
}

type Answer = oneshot::Sender<Option<Profile>>;

struct Reader {
    database: Database,
    /// By mode.
    waiting: BTreeMap<String, Vec<(PlayerId, Answer)>>,
    _vital: Vital,
}

impl Actor for Reader {
    type Context = Context<Self>;
}

#[derive(Message)]
#[rtype("()")]
struct Read {
    player: PlayerId,
    mode: String,
    answer: Answer,
}

impl Handler<Read> for Reader {
    type Result = ();

    fn handle(&mut self, Read { player, mode, answer }: Read, context: &mut Context<Self>) {
        if self.waiting.is_empty() {
            context.run_later(LINGER, |reader, context| {
                for (mode, waiting) in std::mem::take(&mut reader.waiting) {
                    context.spawn(wrap_future(read_all(reader.database.clone(), mode, waiting)));
                }
            });
        }
        self.waiting.entry(mode).or_default().push((player, answer));
    }
}

async fn read_all(database: Database, mode: String, waiting: Vec<(PlayerId, Answer)>) {
    let players: Vec<_> = waiting.iter().map(|&(player, _)| player).collect();
    let found: HashMap<_, _> = match database.profiles(&mode, &players).await {
        Ok(found) => found.into_iter().map(|profile| (profile.player.id, profile)).collect(),
        Err(error) => return warn!(%error, "cannot read who is joining a queue"),
    };
    for (player, answer) in waiting {
        answer.send(found.get(&player).cloned()).ok();
    }
}
