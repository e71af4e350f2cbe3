//! Who may use the admin API, and the log of what they have changed.

use postgres_types::{FromSql, ToSql};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_postgres::Row;

use crate::{AuditId, Database, Error, KeyId, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSql, FromSql)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[postgres(name = "admin_role", rename_all = "snake_case")]
pub enum Role {
    ReadOnly,
    LiveOps,
    GameServer,
    Owner,
}

impl Role {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::ReadOnly => "read_only",
            Self::LiveOps => "live_ops",
            Self::GameServer => "game_server",
            Self::Owner => "owner",
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AdminKey {
    pub id: KeyId,
    pub name: String,
    pub role: Role,
    pub created_at: Time,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AuditEntry {
    pub id: AuditId,
    pub at: Time,
    /// The name of their key.
    pub caller: String,
    pub method: String,
    pub path: String,
    /// As it was sent. Null for a content file, and where it may hold a secret.
    pub body: Option<String>,
    /// Of the answer. Null if the server stopped first: the change may or may not have been made.
    pub status: Option<i16>,
}

impl Database {
    /// For a name that is taken, [`Error::is_duplicate`] holds.
    pub async fn create_admin_key(
        &self,
        name: &str,
        role: Role,
        hash: &[u8],
    ) -> Result<AdminKey, Error> {
        let insert = "INSERT INTO admin_keys (name, role, hash) VALUES ($1, $2, $3) RETURNING *";
        admin_key(&self.row(insert, &[&name, &role, &hash]).await?)
    }

    pub async fn admin_keys(&self) -> Result<Vec<AdminKey>, Error> {
        self.rows("SELECT * FROM admin_keys ORDER BY id", &[])
            .await?
            .iter()
            .map(admin_key)
            .collect()
    }

    pub async fn admin_key(&self, hash: &[u8]) -> Result<Option<AdminKey>, Error> {
        self.rows("SELECT * FROM admin_keys WHERE hash = $1", &[&hash])
            .await?
            .first()
            .map(admin_key)
            .transpose()
    }

    /// False if there is none.
    pub async fn delete_admin_key(&self, id: KeyId) -> Result<bool, Error> {
        Ok(!self
            .rows("DELETE FROM admin_keys WHERE id = $1 RETURNING id", &[&id])
            .await?
            .is_empty())
    }

    /// It does not wait for the disk: the commit of the change that follows takes this one along.
    pub async fn open_audit_entry(
        &self,
        caller: &str,
        method: &str,
        path: &str,
        body: Option<&str>,
    ) -> Result<AuditId, Error> {
        let insert = "
            INSERT INTO audit_log (caller, method, path, body) VALUES ($1, $2, $3, $4)
            RETURNING id, set_config('synchronous_commit', 'off', true)";
        self.value(insert, &[&caller, &method, &path, &body]).await
    }

    pub async fn close_audit_entry(&self, id: AuditId, status: u16) -> Result<(), Error> {
        let update = "
            UPDATE audit_log SET status = $2 WHERE id = $1
            RETURNING set_config('synchronous_commit', 'off', true)";
        self.rows(update, &[&id, &status.cast_signed()]).await.map(drop)
    }

    /// Newest first.
    pub async fn audit_log(
        &self,
        caller: Option<&str>,
        with_points: bool,
        after: Option<AuditId>,
        limit: u16,
    ) -> Result<Vec<AuditEntry>, Error> {
        let select = "
            SELECT * FROM audit_log
            WHERE id < coalesce($3, 9223372036854775807) AND caller = coalesce($1, caller) AND ($2 OR NOT is_points)
            ORDER BY id DESC LIMIT $4";
        let read = |row: &Row| {
            Ok(AuditEntry {
                id: row.try_get("id")?,
                at: row.try_get("at")?,
                caller: row.try_get("caller")?,
                method: row.try_get("method")?,
                path: row.try_get("path")?,
                body: row.try_get("body")?,
                status: row.try_get("status")?,
            })
        };
        self.long_rows(select, &[&caller, &with_points, &after, &i64::from(limit)])
            .await?
            .iter()
            .map(read)
            .collect()
    }
}

fn admin_key(row: &Row) -> Result<AdminKey, Error> {
    Ok(AdminKey {
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        role: row.try_get("role")?,
        created_at: row.try_get("created_at")?,
    })
}
