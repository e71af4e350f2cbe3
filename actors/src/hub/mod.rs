//! What nodes share besides the database: rank indexes, and messages to each other. All of it may be
//! lost at any moment, and whoever uses it must be able to do without.

mod in_process;
mod redis;

use tiltyard_sql::{Bookmark, RankKey, RankMoves, Ranking};
use tokio::sync::broadcast;

use in_process::InProcess;
use redis::Redis;

pub use redis::RedisAddress;

/// Messages that a slow listener may be behind by, before it loses the oldest.
const MESSAGE_BACKLOG: usize = 1024;

pub struct Hub {
    store: Store,
    heard: broadcast::Sender<Vec<u8>>,
}

enum Store {
    InProcess(InProcess),
    Redis(Box<Redis>),
}

#[derive(Debug, thiserror::Error)]
pub enum HubError {
    #[error("Redis: {0}")]
    Redis(#[from] fred::error::Error),
    #[error("there is no connection to Redis")]
    Disconnected,
    #[error("Redis lost a part of an index while it was being built")]
    Incomplete,
    #[error("the URL must begin with redis://")]
    Scheme,
}

/// Which keys of an index to read.
#[derive(Clone, Copy, Default)]
pub struct Span {
    /// It need not be in the index. `None` is the top.
    pub at: Option<RankKey>,
    /// How many that are better than `at`.
    pub before: usize,
    /// How many from `at` on.
    pub from: usize,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub bookmark: Bookmark,
    /// In the whole index.
    pub total: usize,
    /// How many are better than the first of `keys`.
    pub skipped: usize,
    pub keys: Vec<RankKey>,
}

impl Hub {
    pub fn in_process() -> Self {
        let heard = broadcast::Sender::new(MESSAGE_BACKLOG);
        Self { store: Store::InProcess(InProcess::default()), heard }
    }

    /// Hubs with the same `namespace` share. One that is out of reach is tried again and again.
    pub async fn on_redis(address: &RedisAddress, namespace: &str) -> Result<Self, HubError> {
        let heard = broadcast::Sender::new(MESSAGE_BACKLOG);
        let redis = Redis::connect(address, namespace, heard.clone()).await?;
        Ok(Self { store: Store::Redis(redis.into()), heard })
    }

    /// Whether other processes can be listening.
    pub fn is_shared(&self) -> bool {
        matches!(self.store, Store::Redis(_))
    }

    /// `None` if there is no whole index.
    pub async fn window(&self, ranking: &Ranking, span: Span) -> Result<Option<Window>, HubError> {
        match &self.store {
            Store::InProcess(store) => Ok(store.window(ranking, span).await),
            Store::Redis(store) => store.window(ranking, span).await,
        }
    }

    /// Replaces an index in one step. Sorted `keys` are the quickest.
    pub async fn install(
        &self,
        ranking: &Ranking,
        bookmark: Bookmark,
        keys: Vec<RankKey>,
    ) -> Result<(), HubError> {
        match &self.store {
            Store::InProcess(store) => store.install(ranking, bookmark, keys).await,
            Store::Redis(store) => store.install(ranking, &bookmark, &keys).await?,
        }
        Ok(())
    }

    /// Changes an index in one step. False, with nothing changed, unless it is at `moves.since`.
    pub async fn advance(&self, ranking: &Ranking, moves: RankMoves) -> Result<bool, HubError> {
        match &self.store {
            Store::InProcess(store) => Ok(store.advance(ranking, moves).await),
            Store::Redis(store) => store.advance(ranking, &moves).await,
        }
    }

    /// This node has no more use for an index. In Redis it expires once no node advances it.
    pub async fn release(&self, ranking: &Ranking) {
        if let Store::InProcess(store) = &self.store {
            store.remove(ranking).await;
        }
    }

    /// To every listener that is connected now, this node's included.
    pub async fn publish(&self, message: Vec<u8>) -> Result<(), HubError> {
        match &self.store {
            Store::InProcess(_) => drop(self.heard.send(message)),
            Store::Redis(store) => store.publish(message).await?,
        }
        Ok(())
    }

    pub fn listen(&self) -> broadcast::Receiver<Vec<u8>> {
        self.heard.subscribe()
    }
}
