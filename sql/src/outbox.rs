//! Messages that wait to be delivered.

use std::time::Duration;

use postgres_types::{FromSql, ToSql};
use tokio_postgres::Row;
use uuid::Uuid;

use crate::{Database, Error, SubscriptionId, Time};

/// The deliveries to one webhook, or to one kind of push service. A slow lane holds up no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ToSql, FromSql)]
#[postgres(transparent)]
pub struct Lane(i64);

impl Lane {
    /// To the browsers' own push services, and to those that the operator has named.
    pub const PUSH: Self = Self(0);
    /// To any other address that a player has given, which may be slow on purpose.
    pub const STRANGE_PUSH: Self = Self(-1);

    pub fn is_push(self) -> bool {
        matches!(self, Self::PUSH | Self::STRANGE_PUSH)
    }
}

pub struct Delivery {
    /// The same at every attempt.
    pub id: Uuid,
    pub body: String,
    /// Before this one.
    pub attempts: u32,
    pub expires_at: Time,
    pub url: String,
    /// A webhook's signing key, or a browser's `auth`.
    pub secret: Vec<u8>,
    /// With its public key. `None` for a webhook.
    pub browser: Option<(SubscriptionId, Vec<u8>)>,
}

#[derive(Debug, ToSql)]
#[postgres(name = "attempt")]
pub struct Attempt {
    pub delivery: Uuid,
    pub error: Option<String>,
    /// `None` is done with.
    pub retry_seconds: Option<f64>,
    /// One that its push service no longer knows.
    pub lapsed_subscription: Option<SubscriptionId>,
}

impl Database {
    /// Those with something to send now.
    pub async fn due_lanes(&self) -> Result<Vec<Lane>, Error> {
        // Each step jumps to the next lane in the index, without reading the rows between.
        let select = "
            WITH RECURSIVE lanes AS (
                (SELECT lane, due_at FROM deliveries ORDER BY lane, due_at LIMIT 1)
                UNION ALL SELECT next.* FROM lanes, LATERAL (
                    SELECT lane, due_at FROM deliveries WHERE lane > lanes.lane ORDER BY lane, due_at LIMIT 1
                ) next
            )
            SELECT lane FROM lanes WHERE due_at <= now() UNION SELECT 0 FROM broadcasts";
        self.values(select, &[]).await
    }

    /// Makes deliveries of a push to many, for its next `most` subscriptions. False if it did nothing.
    pub async fn fan_out(&self, most: u16) -> Result<bool, Error> {
        self.value("SELECT fan_out($1)", &[&i32::from(most)]).await
    }

    /// Each comes due again after `lease`, unless its attempt is recorded. `None` stands for one that
    /// was dropped, since it had expired or lost its receiver.
    pub async fn take_deliveries(
        &self,
        lane: Lane,
        most: usize,
        lease: Duration,
    ) -> Result<Vec<Option<Delivery>>, Error> {
        let read = |row: &Row| {
            let Some(url) = row.try_get("url")? else { return Ok(None) };
            let (subscription, key): (Option<_>, _) =
                (row.try_get("subscription")?, row.try_get("public_key")?);
            Ok(Some(Delivery {
                id: row.try_get("id")?,
                body: row.try_get("body")?,
                attempts: row.try_get::<_, i32>("attempts")?.cast_unsigned(),
                expires_at: row.try_get("expires_at")?,
                url,
                secret: row.try_get("secret")?,
                browser: subscription.zip(key),
            }))
        };
        let call = "SELECT * FROM take_deliveries($1, $2, $3)";
        self.rows(call, &[&lane, &(most as i32), &lease.as_secs_f64()])
            .await?
            .iter()
            .map(read)
            .collect()
    }

    pub async fn record_attempts(&self, lane: Lane, made: &[Attempt]) -> Result<(), Error> {
        self.rows("SELECT record_attempts($1, $2)", &[&lane, &made]).await.map(drop)
    }
}
