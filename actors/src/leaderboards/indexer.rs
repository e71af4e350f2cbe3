//! Builds rank indexes, and brings them up to date from the database's log.
//!
//! Its mailbox is bounded by the HTTP connections: each waits for its answer.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::{Actor, ActorFutureExt, Addr, AsyncContext, Context, Handler, Message, WrapFuture};
use tiltyard_sql::{Bookmark, Database, DatabaseAddress, Ranking, Season};
use tokio::sync::{Semaphore, oneshot};
use tracing::{debug, info};

use crate::hub::{Hub, Span};
use crate::protocol::Failure;
use crate::vital::Vital;

/// An index that is in use catches up this often unasked, so that no call finds it far behind.
const UPKEEP_INTERVAL: Duration = Duration::from_secs(5);
const KEEP_LOG: Duration = Duration::from_secs(60);
const KEEP_UNUSED_INDEX: Duration = Duration::from_secs(24 * 60 * 60);
const KEEP_UNUSED_PAST_SEASON: Duration = Duration::from_secs(10 * 60);
/// More would keep readers waiting for longer than they notice a rebuild.
const MOVES_PER_ADVANCE: usize = 200_000;
/// Each holds a connection, and a whole board in memory.
const LOADS_AT_ONCE: usize = 2;

type Answer = oneshot::Sender<Result<(), Failure>>;

/// Answered once the index holds every commit from before it was sent.
#[derive(Message)]
#[rtype("()")]
pub(super) struct Refresh {
    pub(super) ranking: Ranking,
    /// The index's bookmark a moment ago, which saves asking the hub for it.
    pub(super) seen: Option<Bookmark>,
    pub(super) answer: Answer,
}

pub(super) struct Indexer {
    sources: Rc<Sources>,
    rankings: HashMap<Ranking, Upkeep>,
    is_trimming: bool,
    _vital: Vital,
}

struct Sources {
    hub: Arc<Hub>,
    database: Database,
    address: DatabaseAddress,
    loads: Semaphore,
}

struct Upkeep {
    is_under_way: bool,
    /// For the refresh after the one that is under way, which may have missed their commits.
    waiting: Vec<Answer>,
    wanted_at: Instant,
}

impl Indexer {
    pub(super) fn launch(
        hub: Arc<Hub>,
        database: Database,
        address: DatabaseAddress,
    ) -> Addr<Self> {
        let sources =
            Rc::new(Sources { hub, database, address, loads: Semaphore::new(LOADS_AT_ONCE) });
        Self { sources, rankings: HashMap::new(), is_trimming: false, _vital: Vital }.start()
    }

    fn refresh(&mut self, ranking: Ranking, seen: Option<Bookmark>, context: &mut Context<Self>) {
        let Some(upkeep) = self.rankings.get_mut(&ranking) else { return };
        if std::mem::replace(&mut upkeep.is_under_way, true) {
            return upkeep.waiting.retain(|answer| !answer.is_closed());
        }
        let (waiting, sources) = (std::mem::take(&mut upkeep.waiting), Rc::clone(&self.sources));
        let refreshed = async move {
            let outcome = sources.refresh(&ranking, seen).await;
            waiting.into_iter().for_each(|answer| drop(answer.send(outcome.clone())));
            ranking
        };
        context.spawn(refreshed.into_actor(self).map(|ranking, indexer, context| {
            let Some(upkeep) = indexer.rankings.get_mut(&ranking) else { return };
            upkeep.is_under_way = false;
            if !upkeep.waiting.is_empty() {
                indexer.refresh(ranking, None, context);
            }
        }));
    }

    fn keep_up(&mut self, context: &mut Context<Self>) {
        if std::mem::replace(&mut self.is_trimming, true) {
            return;
        }
        let is_unused = |ranking: &Ranking, upkeep: &mut Upkeep| {
            let is_past = ranking.season < Season::current();
            let keep = if is_past { KEEP_UNUSED_PAST_SEASON } else { KEEP_UNUSED_INDEX };
            !upkeep.is_under_way && upkeep.wanted_at.elapsed() > keep
        };
        let unused: Vec<_> = self.rankings.extract_if(is_unused).collect();
        let sources = Rc::clone(&self.sources);
        let trimmed = async move {
            for (ranking, _) in unused {
                sources.hub.release(&ranking).await;
            }
            sources.database.trim_rank_log(KEEP_LOG).await
        };
        context.spawn(trimmed.into_actor(self).map(|trimmed, indexer, context| {
            indexer.is_trimming = false;
            if let Err(error) = trimmed {
                return debug!(%error, "cannot trim the rank log");
            }
            for ranking in indexer.rankings.keys().cloned().collect::<Vec<_>>() {
                indexer.refresh(ranking, None, context);
            }
        }));
    }
}

impl Actor for Indexer {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        context.run_interval(UPKEEP_INTERVAL, Self::keep_up);
    }
}

impl Handler<Refresh> for Indexer {
    type Result = ();

    fn handle(&mut self, Refresh { ranking, seen, answer }: Refresh, context: &mut Context<Self>) {
        let wanted_at = Instant::now();
        let idle = || Upkeep { is_under_way: false, waiting: Vec::new(), wanted_at };
        let upkeep = self.rankings.entry(ranking.clone()).or_insert_with(idle);
        upkeep.wanted_at = wanted_at;
        upkeep.waiting.push(answer);
        self.refresh(ranking, seen, context);
    }
}

impl Sources {
    async fn refresh(&self, ranking: &Ranking, seen: Option<Bookmark>) -> Result<(), Failure> {
        if let Some(seen) = seen
            && self.advance(ranking, seen).await? == Some(true)
        {
            return Ok(());
        }
        // Another node may get in between. The second to do so has read the log after we began.
        for _ in 0..2 {
            let advanced = match self.hub.window(ranking, Span::default()).await? {
                Some(window) => self.advance(ranking, window.bookmark).await?,
                None => None,
            };
            match advanced {
                Some(true) => break,
                Some(false) => {}
                None => return self.rebuild(ranking).await,
            }
        }
        Ok(())
    }

    /// Whether the index was still at `since`. `None` if that is too far behind.
    async fn advance(&self, ranking: &Ranking, since: Bookmark) -> Result<Option<bool>, Failure> {
        let moves = self.database.rank_moves(ranking, since).await?;
        match moves.filter(|moves| moves.came.len() + moves.went.len() <= MOVES_PER_ADVANCE) {
            Some(moves) => Ok(Some(self.hub.advance(ranking, moves).await?)),
            None => Ok(None),
        }
    }

    async fn rebuild(&self, ranking: &Ranking) -> Result<(), Failure> {
        let (_turn, start) = (self.loads.acquire().await, Instant::now());
        // A connection keeps a buffer as large as its largest answer, so this one is not kept.
        let (bookmark, mut keys) = Database::new(&self.address, 1).rank_keys(ranking).await?;
        let sorted = tokio::task::spawn_blocking(|| {
            keys.sort_unstable();
            keys
        });
        let keys = sorted.await.map_err(|_| Failure::stopping())?;
        let (Ranking { board, season }, players) = (ranking, keys.len());
        self.hub.install(ranking, bookmark, keys).await?;
        info!(board, %season, players, ms = start.elapsed().as_millis(), "board indexed");
        Ok(())
    }
}
