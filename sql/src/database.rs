//! Connections, and the time limit on every call.

use std::str::FromStr;
use std::time::Duration;

use deadpool_postgres::{Client, Manager, Object, Pool, PoolError, QueueMode};
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{FromSqlOwned, ToSql};
use tokio_postgres::{NoTls, Row};

/// Covers waiting for a connection, opening it and the query, none of which has a limit otherwise.
const CALL_LIMIT: Duration = Duration::from_secs(10);
/// For calls whose work grows with the data: migrating, or loading a shard or a board.
pub(crate) const LONG_CALL_LIMIT: Duration = Duration::from_secs(600);
const CONNECT_LIMIT: Duration = Duration::from_secs(5);
/// Notices a vanished peer during a long call. The library's default is two hours.
const KEEP_ALIVE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("PostgreSQL: {}", with_cause(.0))]
    Postgres(tokio_postgres::Error),
    #[error("PostgreSQL did not answer within {0:?}")]
    TimedOut(Duration),
    #[error("no connection to PostgreSQL: {0}")]
    Pool(PoolError),
    #[error("cannot migrate the database: {0}")]
    Migration(Box<refinery::Error>),
    #[error(
        "the database is at migration {database}, newer than this program, which knows \
         {program}: run a newer Tiltyard"
    )]
    Newer { database: i32, program: i32 },
    #[error(
        "the database was made by an unreleased build, in a format that has changed since: start \
         with an empty database, or a new data directory"
    )]
    Unreleased,
    #[error("the database holds {0} that cannot be read")]
    Damaged(&'static str),
}

impl Error {
    /// Whether a write was refused because another row has its unique value.
    pub fn is_duplicate(&self) -> bool {
        matches!(self, Self::Postgres(error) if error.code() == Some(&SqlState::UNIQUE_VIOLATION))
    }
}

/// The library's own message is only "db error" or "error connecting to server".
fn with_cause(error: &tokio_postgres::Error) -> String {
    match std::error::Error::source(error) {
        Some(cause) => format!("{error}: {cause}"),
        None => error.to_string(),
    }
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Postgres(error)
    }
}

impl From<PoolError> for Error {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Backend(error) => Self::Postgres(error),
            other => Self::Pool(other),
        }
    }
}

/// Where PostgreSQL is, and how to sign in. Parsed from a `postgres://` URL.
#[derive(Clone)]
pub struct DatabaseAddress(tokio_postgres::Config);

impl DatabaseAddress {
    pub fn unix_socket(directory: &std::path::Path, user: &str, database: &str) -> Self {
        let mut config = tokio_postgres::Config::new();
        config.host_path(directory).user(user).dbname(database);
        Self(config)
    }
}

impl FromStr for DatabaseAddress {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self, Error> {
        Ok(Self(url.parse()?))
    }
}

/// A pool of connections. Each is driven by the thread that opened it, so a thread that wants no
/// wake-ups from others keeps a pool of its own.
#[derive(Clone)]
pub struct Database(Pool);

impl Database {
    /// Connects only once a call needs it.
    pub fn new(address: &DatabaseAddress, connections: usize) -> Self {
        let mut config = address.0.clone();
        // A database whose default is to answer before the disk does must not do so for us.
        // And compiling a plan takes longer than any of our statements runs.
        let options =
            format!("{} -c synchronous_commit=on -c jit=off", config.get_options().unwrap_or(""));
        config.options(options.trim_start()).application_name("tiltyard");
        config.connect_timeout(CONNECT_LIMIT).keepalives_idle(KEEP_ALIVE);
        let pool = Pool::builder(Manager::new(config, NoTls)).max_size(connections);
        // The connection that was used last has the warmest caches.
        let pool = pool.queue_mode(QueueMode::Lifo).build();
        Self(pool.expect("a pool without time-outs needs no runtime"))
    }

    pub async fn ping(&self) -> Result<(), Error> {
        self.rows("SELECT", &[]).await.map(drop)
    }

    /// Whether PostgreSQL waits for the disk. If not, a power cut can lose what was acknowledged.
    pub async fn syncs_to_disk(&self) -> Result<bool, Error> {
        Ok(self.row("SELECT current_setting('fsync')::boolean", &[]).await?.try_get(0)?)
    }

    pub(crate) async fn rows(&self, sql: &str, values: Values<'_>) -> Result<Vec<Row>, Error> {
        self.call(CALL_LIMIT, async |client| {
            Ok(client.query(&client.prepare_cached(sql).await?, values).await?)
        })
        .await
    }

    pub(crate) async fn row(&self, sql: &str, values: Values<'_>) -> Result<Row, Error> {
        self.rows(sql, values).await?.pop().ok_or(Error::Damaged("no row where one must be"))
    }

    /// The first column of each row.
    pub(crate) async fn values<T: FromSqlOwned>(
        &self,
        sql: &str,
        values: Values<'_>,
    ) -> Result<Vec<T>, Error> {
        self.rows(sql, values).await?.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    pub(crate) async fn value<T: FromSqlOwned>(
        &self,
        sql: &str,
        values: Values<'_>,
    ) -> Result<T, Error> {
        Ok(self.row(sql, values).await?.try_get(0)?)
    }

    /// For a statement whose work grows with the data. It is planned for its values.
    pub(crate) async fn long_rows(&self, sql: &str, values: Values<'_>) -> Result<Vec<Row>, Error> {
        self.call(LONG_CALL_LIMIT, async |client| Ok(client.query(sql, values).await?)).await
    }

    pub(crate) async fn call<T>(
        &self,
        limit: Duration,
        work: impl AsyncFnOnce(&mut Client) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut taken = None;
        let attempt = async { work(taken.insert(self.0.get().await?)).await };
        let result = tokio::time::timeout(limit, attempt).await;
        let result = result.unwrap_or(Err(Error::TimedOut(limit)));
        if result.is_err() {
            // It may be stuck, or hold a lock, so it does not go back to the pool.
            drop(taken.map(Object::take));
        }
        result
    }
}

pub(crate) type Values<'a> = &'a [&'a (dyn ToSql + Sync)];
