//! Where the outbox's messages go: studios' webhooks, and players' browsers.

use postgres_types::{FromSql, ToSql};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_postgres::Row;

use crate::{Database, Error, Lane, PlayerId, Time, WebhookId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSql, FromSql)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[postgres(name = "topic")]
pub enum Topic {
    #[serde(rename = "tournament.started")]
    #[postgres(name = "tournament.started")]
    TournamentStarted,
    #[serde(rename = "tournament.ended")]
    #[postgres(name = "tournament.ended")]
    TournamentEnded,
    #[serde(rename = "tournament.cancelled")]
    #[postgres(name = "tournament.cancelled")]
    TournamentCancelled,
    #[serde(rename = "rewards.granted")]
    #[postgres(name = "rewards.granted")]
    RewardsGranted,
    #[serde(rename = "reward.claimed")]
    #[postgres(name = "reward.claimed")]
    RewardClaimed,
    #[serde(rename = "match.ended")]
    #[postgres(name = "match.ended")]
    MatchEnded,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Webhook {
    pub id: WebhookId,
    pub url: String,
    pub events: Vec<Topic>,
    /// Messages that it has yet to take, counted up to 100,000.
    pub pending: i64,
    /// Null if the latest attempt went well.
    pub last_error: Option<String>,
    pub delivered_at: Option<Time>,
}

pub struct Subscription {
    pub endpoint: String,
    pub public_key: Vec<u8>,
    pub auth: Vec<u8>,
    pub lane: Lane,
}

impl Database {
    /// With no `events`, it gets all.
    pub async fn create_webhook(
        &self,
        url: &str,
        secret: &[u8],
        events: Option<&[Topic]>,
    ) -> Result<Webhook, Error> {
        let insert = "
            INSERT INTO webhooks (url, secret, events) VALUES ($1, $2, coalesce($3, enum_range(NULL::topic)))
            RETURNING *, 0::bigint AS pending";
        webhook(&self.row(insert, &[&url, &secret, &events]).await?)
    }

    pub async fn webhooks(&self) -> Result<Vec<Webhook>, Error> {
        let select = "
            SELECT *, (SELECT count(*) FROM (SELECT FROM deliveries WHERE lane = w.id LIMIT 100000) d) AS pending
            FROM webhooks w ORDER BY id";
        self.rows(select, &[]).await?.iter().map(webhook).collect()
    }

    /// False if there is none. The courier drops what it had yet to take.
    pub async fn delete_webhook(&self, id: WebhookId) -> Result<bool, Error> {
        Ok(!self.rows("DELETE FROM webhooks WHERE id = $1 RETURNING id", &[&id]).await?.is_empty())
    }

    /// A browser belongs to the player who subscribed with it last. A player keeps their newest `most`.
    pub async fn subscribe(
        &self,
        player: PlayerId,
        new: &Subscription,
        most: u16,
    ) -> Result<(), Error> {
        let upsert = "
            WITH crowded_out AS (
                DELETE FROM push_subscriptions WHERE id = ANY (ARRAY(
                    SELECT id FROM push_subscriptions WHERE player = $1 AND endpoint <> $2
                    ORDER BY id DESC OFFSET $5::bigint - 1
                ))
            )
            INSERT INTO push_subscriptions (player, endpoint, public_key, auth, lane) VALUES ($1, $2, $3, $4, $6)
            ON CONFLICT (endpoint) DO UPDATE SET player = $1, public_key = $3, auth = $4, lane = $6";
        let Subscription { endpoint, public_key, auth, lane } = new;
        self.rows(upsert, &[&player, endpoint, public_key, auth, &i64::from(most), lane])
            .await
            .map(drop)
    }

    /// With no `endpoint`, all of the player's go.
    pub async fn unsubscribe(&self, player: PlayerId, endpoint: Option<&str>) -> Result<(), Error> {
        let delete = "DELETE FROM push_subscriptions WHERE player = $1 AND endpoint = coalesce($2, endpoint)";
        self.rows(delete, &[&player, &endpoint]).await.map(drop)
    }

    pub async fn push_endpoints(&self, player: PlayerId) -> Result<Vec<String>, Error> {
        self.values(
            "SELECT endpoint FROM push_subscriptions WHERE player = $1 ORDER BY id",
            &[&player],
        )
        .await
    }
}

fn webhook(row: &Row) -> Result<Webhook, Error> {
    Ok(Webhook {
        id: row.try_get("id")?,
        url: row.try_get("url")?,
        events: row.try_get("events")?,
        pending: row.try_get("pending")?,
        last_error: row.try_get("last_error")?,
        delivered_at: row.try_get("delivered_at")?,
    })
}
