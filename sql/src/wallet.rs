//! Changing balances, and the ledger of those changes.

use std::collections::HashMap;

use postgres_types::{FromSql, Json};
use schemars::JsonSchema;
use serde::Serialize;
use tokio_postgres::Row;

use crate::{Database, Error, Items, LedgerId, PlayerId, Time};

/// What came of a change to a wallet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromSql)]
#[postgres(name = "payment", rename_all = "snake_case")]
pub enum Payment {
    Applied,
    /// Its key had been used.
    Repeated,
    TooLittle,
    TooMuch,
    UnknownPlayer,
}

/// All of it is made, or none.
pub struct Transfer<'a> {
    pub changes: &'a Items,
    pub reason: Option<&'a str>,
    pub key: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LedgerEntry {
    pub id: LedgerId,
    pub item: String,
    pub change: i64,
    /// After the change.
    pub balance: i64,
    pub reason: Option<String>,
    pub key: Option<String>,
    pub at: Time,
}

impl Database {
    pub async fn change_wallet(
        &self,
        player: PlayerId,
        transfer: &Transfer<'_>,
    ) -> Result<Payment, Error> {
        let Transfer { changes, reason, key } = transfer;
        self.value("SELECT change_wallet($1, $2, $3, $4)", &[&player, &Json(changes), reason, key])
            .await
    }

    /// In no order.
    pub async fn change_wallets(
        &self,
        players: &[PlayerId],
        transfer: &Transfer<'_>,
    ) -> Result<Vec<Payment>, Error> {
        // To wait for one player while holding others could deadlock a journal's commit.
        let call = "
            WITH free AS MATERIALIZED (SELECT id FROM players WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED)
            SELECT id, change_wallet(id, $2, $3, $4) FROM free";
        let Transfer { changes, reason, key } = transfer;
        let rows = self.rows(call, &[&players, &Json(changes), reason, key]).await?;
        let read = |row: &Row| Ok((row.try_get(0)?, row.try_get(1)?));
        let made: HashMap<PlayerId, Payment> =
            rows.iter().map(read).collect::<Result<_, Error>>()?;
        let mut payments: Vec<_> = made.values().copied().collect();
        for &player in players.iter().filter(|player| !made.contains_key(player)) {
            payments.push(self.change_wallet(player, transfer).await?);
        }
        Ok(payments)
    }

    /// An item that a player has once had stays listed.
    pub async fn balances_of(
        &self,
        players: &[PlayerId],
    ) -> Result<HashMap<PlayerId, Items>, Error> {
        let mut balances = HashMap::<_, Items>::new();
        for row in self.rows("SELECT * FROM items WHERE player = ANY ($1)", &[&players]).await? {
            balances
                .entry(row.try_get("player")?)
                .or_default()
                .insert(row.try_get("item")?, row.try_get("count")?);
        }
        Ok(balances)
    }

    pub async fn balances(&self, player: PlayerId) -> Result<Items, Error> {
        Ok(self.balances_of(&[player]).await?.remove(&player).unwrap_or_default())
    }

    /// Newest first.
    pub async fn ledger(
        &self,
        player: PlayerId,
        after: Option<LedgerId>,
        limit: u16,
    ) -> Result<Vec<LedgerEntry>, Error> {
        let select = "
            SELECT * FROM ledger WHERE player = $1 AND id < coalesce($2, 9223372036854775807)
            ORDER BY id DESC LIMIT $3";
        let read = |row: &Row| {
            Ok(LedgerEntry {
                id: row.try_get("id")?,
                item: row.try_get("item")?,
                change: row.try_get("change")?,
                balance: row.try_get("balance")?,
                reason: row.try_get("reason")?,
                key: row.try_get("key")?,
                at: row.try_get("at")?,
            })
        };
        self.rows(select, &[&player, &after, &i64::from(limit)]).await?.iter().map(read).collect()
    }
}
