//! Score boards, and the seasons that any board has.

use postgres_types::{FromSql, ToSql};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_postgres::Row;

use crate::{Database, Error, PlayerId, Season};

/// What a board ranks by: a rating, or what it keeps of a player's scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSql, FromSql, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[postgres(name = "board_kind", rename_all = "snake_case")]
pub enum BoardKind {
    Rating,
    Best,
    Latest,
    Sum,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub name: String,
    pub kind: BoardKind,
    pub lowest_first: bool,
}

#[derive(Debug, Deserialize, ToSql, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
#[postgres(name = "new_score")]
pub struct Score {
    pub player: PlayerId,
    pub score: f64,
    /// A later score of the same player on the same board with the same key is not counted.
    pub key: Option<String>,
}

pub enum Submission {
    Counted(i32),
    UnknownBoard,
    UnknownPlayer(PlayerId),
}

impl Database {
    pub async fn score_boards(&self) -> Result<Vec<Board>, Error> {
        self.rows("SELECT * FROM score_boards ORDER BY name", &[])
            .await?
            .iter()
            .map(board)
            .collect()
    }

    pub async fn score_board(&self, name: &str) -> Result<Option<Board>, Error> {
        let rows = self.rows("SELECT * FROM score_boards WHERE name = $1", &[&name]).await?;
        rows.first().map(board).transpose()
    }

    /// Does nothing if the name has a board, or still has the ratings of a mode that is gone.
    pub async fn create_score_board(&self, board: &Board) -> Result<(), Error> {
        let insert = "
            INSERT INTO score_boards SELECT $1, $2, $3
            WHERE NOT EXISTS (SELECT FROM standings WHERE board = $1 AND season > 0)
            ON CONFLICT DO NOTHING";
        self.rows(insert, &[&board.name, &board.kind, &board.lowest_first]).await.map(drop)
    }

    /// False if there is nothing of it. After an error, call it again to erase the rest.
    pub async fn delete_score_board(&self, name: &str) -> Result<bool, Error> {
        let delete = "DELETE FROM score_boards WHERE name = $1 RETURNING name";
        let mut existed = !self.rows(delete, &[&name]).await?.is_empty();
        while self.row("SELECT erase_some_scores($1)", &[&name]).await?.try_get(0)? {
            existed = true;
        }
        Ok(existed)
    }

    /// Each counts all-time and in the current season.
    pub async fn submit_scores(&self, board: &str, scores: &[Score]) -> Result<Submission, Error> {
        let seasons = [Season::ALL_TIME, Season::current()];
        let call = "SELECT * FROM submit_scores($1, $2, $3)";
        let row = self.row(call, &[&board, &&seasons[..], &scores]).await?;
        Ok(match (row.try_get("counted")?, row.try_get("stranger")?) {
            (Some(counted), _) => Submission::Counted(counted),
            (None, Some(stranger)) => Submission::UnknownPlayer(stranger),
            (None, None) => Submission::UnknownBoard,
        })
    }

    /// For each of `boards`, the seasons in which anybody played, newest first.
    pub async fn seasons_of(&self, boards: &[&str]) -> Result<Vec<Vec<Season>>, Error> {
        // Each step jumps to the next season in the index, without reading the rows between.
        let select = "
            SELECT ARRAY(
                WITH RECURSIVE found (season) AS (
                    SELECT $2::integer UNION ALL
                    SELECT (
                        SELECT max(season) FROM standings
                        WHERE board = name AND season > 0 AND season < found.season
                    ) FROM found WHERE found.season IS NOT NULL
                )
                SELECT season FROM found WHERE season < $2
            ) FROM unnest($1::text[]) name";
        let rows = self.rows(select, &[&boards, &Season::ALL_TIME]).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }
}

fn board(row: &Row) -> Result<Board, Error> {
    Ok(Board {
        name: row.try_get("name")?,
        kind: row.try_get("kind")?,
        lowest_first: row.try_get("lowest_first")?,
    })
}
