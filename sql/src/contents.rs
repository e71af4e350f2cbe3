use crate::{ContentHash, Database, Error};

impl Database {
    pub async fn store_content(&self, hash: ContentHash, json: &str) -> Result<(), Error> {
        let insert = "INSERT INTO contents VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.rows(insert, &[&&hash.0[..], &json]).await.map(drop)
    }

    /// The JSON that was stored under `hash`.
    pub async fn content(&self, hash: ContentHash) -> Result<Option<String>, Error> {
        let rows = self.rows("SELECT body FROM contents WHERE hash = $1", &[&&hash.0[..]]).await?;
        Ok(rows.first().map(|row| row.try_get("body")).transpose()?)
    }
}
