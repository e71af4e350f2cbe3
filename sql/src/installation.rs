use uuid::Uuid;

use crate::{Database, Error};

/// What every node on one database shares.
pub struct Installation {
    pub id: Uuid,
    pub token_key: Vec<u8>,
    /// Signs Web Push messages. It is PKCS #8.
    pub push_key: Vec<u8>,
}

impl Database {
    /// The keys are taken only if the database has none yet.
    pub async fn installation(
        &self,
        token_key: &[u8],
        push_key: &[u8],
    ) -> Result<Installation, Error> {
        let insert =
            "INSERT INTO installation (token_key, push_key) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.rows(insert, &[&token_key, &push_key]).await?;
        let row = self.row("SELECT * FROM installation", &[]).await?;
        Ok(Installation {
            id: row.try_get("id")?,
            token_key: row.try_get("token_key")?,
            push_key: row.try_get("push_key")?,
        })
    }
}
