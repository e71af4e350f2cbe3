//! Reads the profiles of players who connect or join a queue, many to a query.
//!
//! Its mailbox is bounded by the thread's sockets: each waits for its answer.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use actix::{Actor, ActorFutureExt, Addr, AsyncContext, Context, Handler, Message, WrapFuture};
use tiltyard_sql::{Database, PlayerId, Profile};
use tokio::sync::oneshot;
use tracing::debug;

use crate::limits;
use crate::protocol::Failure;
use crate::vital::Vital;

/// A query costs as much as several moves, and nobody notices this wait for a match.
const LINGER: Duration = Duration::from_millis(10);
const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// Cheap to clone.
#[derive(Clone)]
pub struct Profiles(Addr<Reader>);

impl Profiles {
    /// On this thread.
    pub fn launch(database: Database) -> Self {
        Self(Reader { database, waiting: Vec::new(), is_busy: false, _vital: Vital }.start())
    }

    /// Waits out a short outage of the database. With an empty `mode`, there is no loadout or form.
    pub async fn read(self, player: PlayerId, mode: String) -> Result<Profile, Failure> {
        let (answer, answered) = oneshot::channel();
        self.0.do_send(Read { player, mode, since: Instant::now(), answer });
        match answered.await {
            Ok(Some(profile)) => Ok(profile),
            Ok(None) => Err(Failure::no_such_player()),
            Err(_) => Err(Failure::database_away()),
        }
    }
}

struct Reader {
    database: Database,
    waiting: Vec<Read>,
    /// A query is due, or under way.
    is_busy: bool,
    _vital: Vital,
}

impl Reader {
    fn read_after(&mut self, pause: Duration, context: &mut Context<Self>) {
        if self.waiting.is_empty() || std::mem::replace(&mut self.is_busy, true) {
            return;
        }
        context.run_later(pause, |reader, context| {
            let reading = read_all(reader.database.clone(), std::mem::take(&mut reader.waiting));
            context.spawn(reading.into_actor(reader).map(|mut failed, reader, context| {
                let pause = if failed.is_empty() { LINGER } else { RETRY_PAUSE };
                failed.retain(|read| read.since.elapsed() < limits::JOINING_TIME);
                reader.waiting.append(&mut failed);
                reader.is_busy = false;
                reader.read_after(pause, context);
            }));
        });
    }
}

impl Actor for Reader {
    type Context = Context<Self>;
}

#[derive(Message)]
#[rtype("()")]
struct Read {
    player: PlayerId,
    mode: String,
    since: Instant,
    answer: oneshot::Sender<Option<Profile>>,
}

impl Handler<Read> for Reader {
    type Result = ();

    fn handle(&mut self, read: Read, context: &mut Context<Self>) {
        self.waiting.push(read);
        self.read_after(LINGER, context);
    }
}

/// One query for each mode. Returns the reads that an error left unanswered.
async fn read_all(database: Database, mut reads: Vec<Read>) -> Vec<Read> {
    while let Some(mode) = reads.first().map(|read| read.mode.clone()) {
        let of_mode = reads.iter().filter(|read| read.mode == mode);
        let players: Vec<_> = of_mode.map(|read| read.player).collect();
        let found: HashMap<_, _> = match database.profiles(&mode, &mode, &players).await {
            Ok(found) => found.into_iter().map(|profile| (profile.player.id, profile)).collect(),
            Err(error) => {
                debug!(%error, "cannot read players' profiles");
                break;
            }
        };
        for Read { player, answer, .. } in reads.extract_if(.., |read| read.mode == mode) {
            answer.send(found.get(&player).cloned()).ok();
        }
        let visitors = found.values().filter(|profile| profile.access.is_first_today);
        let visitors: Vec<_> = visitors.map(|profile| profile.player.id).collect();
        if !visitors.is_empty() {
            // A visit that is missed now is noted at the player's next call.
            database.note_visits(&visitors).await.ok();
        }
    }
    reads
}
