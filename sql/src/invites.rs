//! Invites to private matches. They are stored, so that a link outlives a deploy.

use std::time::Duration;

use crate::players::player;
use crate::{Code, Database, Error, Player, PlayerId, Time};

pub struct StoredInvite {
    pub mode: String,
    pub host: Player,
    pub expires_at: Time,
}

impl Database {
    /// It replaces the host's last.
    pub async fn create_invite(
        &self,
        host: PlayerId,
        code: Code,
        mode: &str,
        lifetime: Duration,
    ) -> Result<(), Error> {
        let upsert = "
            INSERT INTO invites VALUES ($1, $2, $3, now() + make_interval(secs => $4))
            ON CONFLICT (host) DO UPDATE
            SET code = excluded.code, mode = excluded.mode, expires_at = excluded.expires_at";
        let lifetime = lifetime.as_secs_f64();
        self.rows(upsert, &[&host, &code.to_string(), &mode, &lifetime]).await.map(drop)
    }

    pub async fn invite(&self, code: Code) -> Result<Option<StoredInvite>, Error> {
        let select = "
            SELECT id, nickname, avatar, mode, expires_at FROM invites JOIN players ON id = host
            WHERE code = $1 AND expires_at > now() AND banned_at IS NULL";
        let Some(row) = self.rows(select, &[&code.to_string()]).await?.pop() else {
            return Ok(None);
        };
        let (mode, host) = (row.try_get("mode")?, player(&row, "id")?);
        Ok(Some(StoredInvite { mode, host, expires_at: row.try_get("expires_at")? }))
    }

    pub async fn delete_invite(&self, code: Code) -> Result<(), Error> {
        self.rows("DELETE FROM invites WHERE code = $1", &[&code.to_string()]).await.map(drop)
    }
}
