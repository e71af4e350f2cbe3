//! Game content, and what admins have chosen for each mode.

use schemars::JsonSchema;
use serde::Serialize;
use tokio_postgres::Row;

use crate::{ContentHash, Database, Error, Time};

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StoredContent {
    pub hash: ContentHash,
    pub note: Option<String>,
    pub stored_at: Time,
}

pub struct ModeChoice {
    /// `None` is the one that the server was started with.
    pub content: Option<ContentHash>,
    pub is_closed: bool,
}

impl Database {
    /// Content that the mode has had keeps its time, and its note unless there is a new one.
    pub async fn store_content(
        &self,
        mode: &str,
        hash: ContentHash,
        json: &str,
        toml: &str,
        note: Option<&str>,
    ) -> Result<StoredContent, Error> {
        let insert = "
            WITH stored AS (INSERT INTO contents VALUES ($2, $3) ON CONFLICT DO NOTHING)
            INSERT INTO mode_contents AS c (mode, hash, note, toml) VALUES ($1, $2, $4, $5)
            ON CONFLICT (mode, hash) DO UPDATE SET note = coalesce($4, c.note), toml = $5
            RETURNING hash, note, stored_at";
        stored_content(&self.row(insert, &[&mode, &&hash.0[..], &json, &note, &toml]).await?)
    }

    /// The JSON that was stored under `hash`.
    pub async fn content(&self, hash: ContentHash) -> Result<Option<String>, Error> {
        Ok(self.values("SELECT body FROM contents WHERE hash = $1", &[&&hash.0[..]]).await?.pop())
    }

    pub async fn content_file(
        &self,
        mode: &str,
        hash: ContentHash,
    ) -> Result<Option<String>, Error> {
        let select = "SELECT toml FROM mode_contents WHERE mode = $1 AND hash = $2";
        Ok(self.values(select, &[&mode, &&hash.0[..]]).await?.pop())
    }

    /// Newest first.
    pub async fn contents_of(&self, mode: &str, limit: u16) -> Result<Vec<StoredContent>, Error> {
        let select = "
            SELECT hash, note, stored_at FROM mode_contents WHERE mode = $1 ORDER BY stored_at DESC LIMIT $2";
        self.rows(select, &[&mode, &i64::from(limit)]).await?.iter().map(stored_content).collect()
    }

    /// For servers that were started with the content `deployed`.
    pub async fn mode_choice(
        &self,
        mode: &str,
        deployed: ContentHash,
    ) -> Result<ModeChoice, Error> {
        let select = "
            SELECT (SELECT content FROM publications WHERE mode = $1 AND deployed = $2),
                EXISTS (SELECT FROM closed_modes WHERE mode = $1)";
        let row = self.row(select, &[&mode, &&deployed.0[..]]).await?;
        Ok(ModeChoice {
            content: row.try_get::<_, Option<_>>(0)?.map(hash).transpose()?,
            is_closed: row.try_get(1)?,
        })
    }

    pub async fn publish(
        &self,
        mode: &str,
        deployed: ContentHash,
        content: ContentHash,
    ) -> Result<(), Error> {
        let upsert = "
            INSERT INTO publications VALUES ($1, $2, $3) ON CONFLICT (mode, deployed) DO UPDATE SET content = $3";
        self.rows(upsert, &[&mode, &&deployed.0[..], &&content.0[..]]).await.map(drop)
    }

    pub async fn set_closed(&self, mode: &str, is_closed: bool) -> Result<(), Error> {
        let change = match is_closed {
            true => "INSERT INTO closed_modes VALUES ($1) ON CONFLICT DO NOTHING",
            false => "DELETE FROM closed_modes WHERE mode = $1",
        };
        self.rows(change, &[&mode]).await.map(drop)
    }
}

fn hash(bytes: &[u8]) -> Result<ContentHash, Error> {
    bytes.try_into().map(ContentHash).map_err(|_| Error::Damaged("a hash"))
}

fn stored_content(row: &Row) -> Result<StoredContent, Error> {
    Ok(StoredContent {
        hash: hash(row.try_get("hash")?)?,
        note: row.try_get("note")?,
        stored_at: row.try_get("stored_at")?,
    })
}
