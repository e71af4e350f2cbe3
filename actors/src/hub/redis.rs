//! Rank indexes and messages on Redis.

use std::str::FromStr;
use std::time::Duration;

use fred::bytes::Bytes;
use fred::prelude::*;
use fred::types::scripts::Script;
use fred::types::{ConnectHandle, FromValue};
use tiltyard_sql::{Bookmark, RankKey, RankMoves, Ranking};
use tokio::sync::broadcast::{self, error::RecvError};
use tracing::{info, warn};

use super::{HubError, MESSAGE_BACKLOG, Span, Window};

/// For connecting, and for each command.
const CALL_LIMIT: Duration = Duration::from_secs(2);
const RECONNECT_PAUSE_MS: u32 = 250;
const WAITING_COMMANDS: usize = 10_000;
/// Subscribing again is harmless, and shows whether the connection is still alive.
const SUBSCRIBE_INTERVAL: Duration = Duration::from_secs(1);
/// Redis serves nobody else for the few milliseconds that this many take.
const KEYS_PER_FILL: usize = 4000;
const DRAFT_SECONDS: i64 = 60;
const INDEX_SECONDS: i64 = 60 * 60;

/// Where Redis is, and how to sign in. Parsed from a `redis://` URL.
pub struct RedisAddress(Config);

impl FromStr for RedisAddress {
    type Err = HubError;

    fn from_str(url: &str) -> Result<Self, HubError> {
        // Built without TLS, the library would take `rediss://` and speak plain text.
        if !url.starts_with("redis://") {
            return Err(HubError::Scheme);
        }
        Ok(Self(Config { fail_fast: false, ..Config::from_url(url)? }))
    }
}

pub(super) struct Redis {
    client: Client,
    namespace: String,
    ranks: Script,
    tasks: Vec<ConnectHandle>,
}

impl Redis {
    pub(super) async fn connect(
        address: &RedisAddress,
        namespace: &str,
        heard: broadcast::Sender<Vec<u8>>,
    ) -> Result<Self, HubError> {
        let mut builder = Builder::from_config(address.0.clone());
        builder
            .set_policy(ReconnectPolicy::new_constant(0, RECONNECT_PAUSE_MS))
            .with_performance_config(|config| {
                config.default_command_timeout = CALL_LIMIT;
                config.broadcast_channel_capacity = MESSAGE_BACKLOG;
            })
            .with_connection_config(|config| {
                config.connection_timeout = CALL_LIMIT;
                config.internal_command_timeout = CALL_LIMIT;
                config.unresponsive.max_timeout = Some(2 * CALL_LIMIT);
                config.reconnect_on_auth_error = true;
                config.max_command_buffer_len = WAITING_COMMANDS;
                config.tcp.nodelay = Some(true);
            });
        let (client, subscriber) = (builder.build()?, builder.build()?);
        let namespace = format!("tiltyard:{namespace}");
        let tasks = vec![
            tokio::spawn(report_outages(client.error_rx(), client.reconnect_rx())),
            tokio::spawn(pass_on(subscriber.message_rx(), heard)),
            client.connect(),
            subscriber.connect(),
        ];
        let mut redis =
            Self { client, namespace, ranks: Script::from_lua(include_str!("ranks.lua")), tasks };
        // Matches do not need Redis, so a server waits only briefly for it before it starts.
        let _ = tokio::join!(redis.client.ping::<()>(None), subscriber.subscribe(&redis.namespace));
        redis.tasks.push(tokio::spawn(keep_subscribed(subscriber, redis.namespace.clone())));
        Ok(redis)
    }

    pub(super) async fn window(
        &self,
        ranking: &Ranking,
        span: Span,
    ) -> Result<Option<Window>, HubError> {
        let counts = [span.before, span.from].map(|count| Value::Integer(count as i64));
        let arguments = [pack(span.at.as_slice())].into_iter().chain(counts);
        let found: Value = self.run("window", vec![self.key(ranking)], arguments).await?;
        if found.is_null() {
            return Ok(None);
        }
        let (bookmark, total, skipped, keys): (_, _, _, Bytes) = found.convert()?;
        let keys = keys.as_chunks().0.iter().map(RankKey::from_bytes).collect();
        Ok(Some(Window { bookmark: Bookmark(bookmark), total, skipped, keys }))
    }

    pub(super) async fn install(
        &self,
        ranking: &Ranking,
        bookmark: &Bookmark,
        keys: &[RankKey],
    ) -> Result<(), HubError> {
        let index = self.key(ranking);
        let draft = format!("{index}:{:x}", rand::random::<u64>());
        for part in keys.chunks(KEYS_PER_FILL) {
            self.run::<()>("fill", vec![draft.clone()], [pack(part), DRAFT_SECONDS.into()]).await?;
        }
        let arguments = [(&bookmark.0).into(), (keys.len() as i64).into(), INDEX_SECONDS.into()];
        let is_whole: bool = self.run("install", vec![draft, index], arguments).await?;
        is_whole.then_some(()).ok_or(HubError::Incomplete)
    }

    pub(super) async fn advance(
        &self,
        ranking: &Ranking,
        moves: &RankMoves,
    ) -> Result<bool, HubError> {
        let RankMoves { since, latest, came, went } = moves;
        let arguments =
            [(&since.0).into(), (&latest.0).into(), pack(came), pack(went), INDEX_SECONDS.into()];
        self.run("advance", vec![self.key(ranking)], arguments).await
    }

    pub(super) async fn publish(&self, message: Vec<u8>) -> Result<(), HubError> {
        Ok(self.connected()?.publish(&self.namespace, Value::Bytes(message.into())).await?)
    }

    fn key(&self, Ranking { board, season }: &Ranking) -> String {
        format!("{}:ranks:{board}:{season}", self.namespace)
    }

    /// The library may send a call twice. Each of the script's does no more the second time.
    async fn run<T: FromValue>(
        &self,
        call: &str,
        keys: Vec<String>,
        arguments: impl IntoIterator<Item = Value>,
    ) -> Result<T, HubError> {
        let arguments: Vec<_> = [call.into()].into_iter().chain(arguments).collect();
        Ok(self.ranks.evalsha_with_reload(self.connected()?, keys, arguments).await?)
    }

    /// The library would hold a command until it has reconnected.
    fn connected(&self) -> Result<&Client, HubError> {
        Some(&self.client).filter(|client| client.is_connected()).ok_or(HubError::Disconnected)
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.tasks.iter().for_each(ConnectHandle::abort);
    }
}

fn pack(keys: &[RankKey]) -> Value {
    Value::Bytes(keys.iter().flat_map(|key| key.to_bytes()).collect())
}

async fn keep_subscribed(subscriber: Client, channel: String) -> FredResult<()> {
    let mut reconnects = subscriber.reconnect_rx();
    loop {
        tokio::time::timeout(SUBSCRIBE_INTERVAL, reconnects.recv()).await.ok();
        if subscriber.is_connected() {
            subscriber.subscribe(&channel).await.ok();
        }
    }
}

async fn pass_on(
    mut messages: broadcast::Receiver<fred::types::Message>,
    heard: broadcast::Sender<Vec<u8>>,
) -> FredResult<()> {
    loop {
        match messages.recv().await {
            Ok(message) => drop(heard.send(message.value.into_owned_bytes().unwrap_or_default())),
            Err(RecvError::Lagged(lost)) => warn!(lost, "messages from other nodes were lost"),
            Err(RecvError::Closed) => return Ok(()),
        }
    }
}

/// Once for each outage, however many tries it takes.
async fn report_outages(
    mut errors: broadcast::Receiver<(Error, Option<Server>)>,
    mut reconnects: broadcast::Receiver<Server>,
) -> FredResult<()> {
    let mut is_away = false;
    loop {
        tokio::select! {
            error = errors.recv() => match error {
                Ok((error, _)) if !std::mem::replace(&mut is_away, true) => {
                    warn!(%error, "Redis is out of reach; leaderboards wait for it");
                }
                Err(RecvError::Closed) => return Ok(()),
                _ => {}
            },
            Ok(_) = reconnects.recv() => if std::mem::take(&mut is_away) {
                info!("Redis answers again");
            },
        }
    }
}
