use uuid::Uuid;

use crate::{Database, Error};

/// What every node on one database shares.
pub struct Installation {
    pub id: Uuid,
    pub token_key: Vec<u8>,
}

impl Database {
    /// `fresh_key` becomes the token key only if the database has none yet.
    pub async fn installation(&self, fresh_key: &[u8]) -> Result<Installation, Error> {
        let insert = "INSERT INTO installation (token_key) VALUES ($1) ON CONFLICT DO NOTHING";
        self.rows(insert, &[&fresh_key]).await?;
        let row = self.row("SELECT id, token_key FROM installation", &[]).await?;
        Ok(Installation { id: row.try_get("id")?, token_key: row.try_get("token_key")? })
    }
}
