//! Leases: which process may write a shard.

use std::time::Duration;

use tokio_postgres::Row;

use crate::{Database, Error, NodeId, RunId, ShardId};

/// The right to write a shard, until someone else raises its epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lease {
    pub shard: ShardId,
    pub epoch: i64,
    pub last_batch: i64,
}

/// A process that wants shards.
#[derive(Clone, Debug)]
pub struct Claimant {
    pub node: NodeId,
    pub run: RunId,
    /// How long others must leave a lease alone after each renewal.
    pub term: Duration,
    /// Each mode and rule version that it can play.
    pub rules: Vec<(String, String)>,
    /// Whether it takes shards with matches under other rules too, to void those.
    pub voids_unplayable: bool,
}

impl Database {
    pub async fn create_shard(&self, claimant: &Claimant) -> Result<Lease, Error> {
        let insert = "
            INSERT INTO shards (node, run, expires_at)
            VALUES ($1, $2, now() + make_interval(secs => $3))
            RETURNING id, epoch, last_batch";
        let Claimant { node, run, term, .. } = claimant;
        lease(&self.row(insert, &[node, run, &term.as_secs_f64()]).await?)
    }

    /// Takes over one shard whose lease has expired and whose matches the claimant can all play.
    /// When `restarting`, the leases of this node's earlier process count as expired. Shards
    /// that the claimant has `held` stay with their threads, however late those are in renewing.
    pub async fn claim_shard(
        &self,
        claimant: &Claimant,
        restarting: bool,
        held: &[ShardId],
    ) -> Result<Option<Lease>, Error> {
        let update = "
            UPDATE shards
            SET node = $1, run = $2, epoch = epoch + 1,
                expires_at = now() + make_interval(secs => $3)
            WHERE id = (
                SELECT s.id FROM shards s
                -- CASE keeps the costly test of the matches to shards that are free.
                WHERE s.id <> ALL ($7) AND CASE
                    WHEN s.expires_at < now() OR ($4 AND s.node = $1 AND s.run <> $2)
                    THEN $8 OR NOT EXISTS (
                        SELECT FROM live_matches l JOIN matches m ON m.id = l.match
                        WHERE l.shard = s.id AND (m.mode, m.version) NOT IN (
                            SELECT * FROM unnest($5::text[], $6::text[])))
                    END
                ORDER BY s.id LIMIT 1 FOR UPDATE)
            RETURNING id, epoch, last_batch";
        let Claimant { node, run, term, rules, voids_unplayable } = claimant;
        let (modes, versions): (Vec<_>, Vec<_>) = rules.iter().cloned().unzip();
        let term = term.as_secs_f64();
        let rows = self
            .rows(
                update,
                &[node, run, &term, &restarting, &modes, &versions, &held, voids_unplayable],
            )
            .await?;
        rows.first().map(lease).transpose()
    }

    /// Makes a lease last for `term` from now; a zero term gives it up. False if it was lost.
    pub async fn renew(&self, lease: Lease, term: Duration) -> Result<bool, Error> {
        let update = "
            UPDATE shards SET expires_at = now() + make_interval(secs => $3)
            WHERE id = $1 AND epoch = $2 RETURNING id";
        let rows = self.rows(update, &[&lease.shard, &lease.epoch, &term.as_secs_f64()]).await?;
        Ok(!rows.is_empty())
    }

    /// Deletes a shard that gets no new matches, if its last has ended.
    pub async fn retire_if_empty(&self, lease: Lease) -> Result<(), Error> {
        let delete = "
            WITH retired AS (
                DELETE FROM shards WHERE id = $1 AND epoch = $2
                AND NOT EXISTS (SELECT FROM live_matches WHERE shard = $1)
                RETURNING id)
            DELETE FROM journal WHERE shard = (SELECT id FROM retired)";
        self.rows(delete, &[&lease.shard, &lease.epoch]).await.map(drop)
    }

    /// Each mode and rule version that a live match is played under.
    pub async fn live_rules(&self) -> Result<Vec<(String, String)>, Error> {
        let select = "
            SELECT DISTINCT m.mode, m.version FROM live_matches l JOIN matches m ON m.id = l.match";
        let rows = self.rows(select, &[]).await?;
        rows.iter().map(|row| Ok((row.try_get("mode")?, row.try_get("version")?))).collect()
    }
}

fn lease(row: &Row) -> Result<Lease, Error> {
    Ok(Lease {
        shard: row.try_get("id")?,
        epoch: row.try_get("epoch")?,
        last_batch: row.try_get("last_batch")?,
    })
}
