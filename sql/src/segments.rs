//! Groups of players: those that admins set, and those that follow from visits.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;
use tokio_postgres::Row;

use crate::{Database, Error, PlayerId};

/// Those that the SQL function `activity` gives. Nobody can set them.
pub const DERIVED_SEGMENTS: [&str; 5] = ["all", "new", "returning", "active", "passive"];

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SegmentSize {
    pub segment: String,
    pub players: i64,
    /// Whether it follows from visits.
    pub derived: bool,
}

impl Database {
    /// Notes that these players have come today. One whose row is in use is noted at their next call.
    pub async fn note_visits(&self, players: &[PlayerId]) -> Result<(), Error> {
        let update = "
            UPDATE players SET seen_on = today(), seen_days = (seen_days >> (today() - seen_on)) | B'1000000',
                returned_on = CASE WHEN today() - seen_on >= 14 THEN today() ELSE returned_on END
            WHERE id = ANY (ARRAY(
                SELECT id FROM players WHERE id = ANY ($1) AND seen_on < today() FOR NO KEY UPDATE SKIP LOCKED
            ))";
        self.rows(update, &[&players]).await.map(drop)
    }

    /// The derived ones first, and then the others by name.
    pub async fn segment_sizes(&self) -> Result<Vec<SegmentSize>, Error> {
        let select = "
            SELECT segment, sum(players)::bigint AS players, segment = ANY ($1) AS derived FROM (
                SELECT segments_of(p) AS segments, count(*) AS players FROM players p GROUP BY 1
                UNION ALL SELECT $1, 0
            ) alike, unnest(segments) segment
            GROUP BY segment ORDER BY array_position($1, segment), segment";
        let read = |row: &Row| {
            Ok(SegmentSize {
                segment: row.try_get("segment")?,
                players: row.try_get("players")?,
                derived: row.try_get("derived")?,
            })
        };
        self.long_rows(select, &[&&DERIVED_SEGMENTS[..]]).await?.iter().map(read).collect()
    }

    /// Set and derived alike.
    pub async fn segments_of(
        &self,
        players: &[PlayerId],
    ) -> Result<HashMap<PlayerId, Vec<String>>, Error> {
        let select = "
            SELECT p.* FROM unnest($1::bigint[]) one,
                LATERAL (SELECT id, segments_of(p) FROM players p WHERE id = one OFFSET 0) p";
        let rows = self.rows(select, &[&players]).await?;
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
    }

    /// Oldest first.
    pub async fn members(
        &self,
        segment: &str,
        after: Option<PlayerId>,
        limit: u16,
    ) -> Result<Vec<PlayerId>, Error> {
        let select = "
            SELECT id FROM players p WHERE id > coalesce($2::bigint, 0) AND $1 = ANY (segments_of(p))
            ORDER BY id LIMIT $3";
        let rows = self.long_rows(select, &[&segment, &after, &i64::from(limit)]).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    /// Returns how many it added, and those who are still not in it: they do not exist, or are in
    /// `most` segments.
    pub async fn add_to_segment(
        &self,
        segment: &str,
        players: &[PlayerId],
        most: i32,
    ) -> Result<(i64, Vec<PlayerId>), Error> {
        let update = "
            WITH found AS (SELECT id, segments FROM players WHERE id = ANY ($2) ORDER BY id FOR NO KEY UPDATE),
            added AS (
                UPDATE players SET segments = ARRAY(SELECT unnest(segments || $1::text) ORDER BY 1)
                WHERE id = ANY (ARRAY(SELECT id FROM found)) AND $1 <> ALL (segments) AND cardinality(segments) < $3
                RETURNING id
            )
            SELECT (SELECT count(*) FROM added), ARRAY(
                SELECT unnest($2) EXCEPT SELECT id FROM added
                EXCEPT SELECT id FROM found WHERE $1 = ANY (segments) ORDER BY 1
            )";
        let row = self.row(update, &[&segment, &players, &most]).await?;
        Ok((row.try_get(0)?, row.try_get(1)?))
    }

    /// Returns how many were in it.
    pub async fn remove_from_segment(
        &self,
        segment: &str,
        players: &[PlayerId],
    ) -> Result<i64, Error> {
        let update = "
            WITH removed AS (
                UPDATE players SET segments = array_remove(segments, $1) WHERE id = ANY (ARRAY(
                    SELECT id FROM players WHERE id = ANY ($2) AND $1 = ANY (segments) ORDER BY id FOR NO KEY UPDATE
                )) RETURNING id
            )
            SELECT count(*) FROM removed";
        self.value(update, &[&segment, &players]).await
    }
}
