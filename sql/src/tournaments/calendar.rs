//! Tournaments as a whole, and the steps from one phase to the next.

use postgres_types::{FromSql, Json, ToSql};
use schemars::JsonSchema;
use serde::Serialize;
use tokio_postgres::Row;

use crate::{Database, Error, Plan, PlayerId, SeriesId, Time, TournamentId};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, ToSql, FromSql,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[postgres(name = "phase", rename_all = "snake_case")]
pub enum Phase {
    Scheduled,
    Running,
    /// Past its end, with rewards yet to be granted.
    Settling,
    Ended,
    Cancelled,
}

#[derive(Clone, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tournament {
    pub id: TournamentId,
    pub phase: Phase,
    pub series: Option<SeriesId>,
    pub tables: i32,
    /// How many players have a table.
    pub seated: i32,
    #[serde(flatten)]
    pub plan: Plan,
    #[serde(skip)]
    revision: i32,
}

/// A tournament that has started, and still has working data.
pub struct Begun {
    pub tournament: Tournament,
    /// As far as the calendar has brought it, which may be behind the clock.
    pub stored_phase: Phase,
    /// The groups in which somebody waits for a seat.
    pub waiting: Vec<i16>,
}

impl Database {
    pub async fn create_tournament(&self, plan: &Plan) -> Result<Tournament, Error> {
        let insert = "
            INSERT INTO tournaments AS t (plan, starts_at, ends_at) VALUES ($1, $2, $3)
            RETURNING *, phase_now(t)";
        tournament(&self.row(insert, &[&Json(plan), &plan.starts_at, &plan.ends_at]).await?)
    }

    pub async fn tournament(&self, id: TournamentId) -> Result<Option<Tournament>, Error> {
        let rows =
            self.rows("SELECT *, phase_now(t) FROM tournaments t WHERE id = $1", &[&id]).await?;
        rows.first().map(tournament).transpose()
    }

    /// Those that overlap the time between `from` and `to`, newest first.
    pub async fn tournaments(
        &self,
        (from, to): (Option<Time>, Option<Time>),
        after: Option<TournamentId>,
        limit: u16,
    ) -> Result<Vec<Tournament>, Error> {
        let select = "
            SELECT *, phase_now(t) FROM tournaments t
            WHERE ends_at > coalesce($1::timestamptz, '-infinity')
                AND starts_at < coalesce($2::timestamptz, 'infinity') AND id < coalesce($3, 2147483647)
            ORDER BY id DESC LIMIT $4";
        self.rows(select, &[&from, &to, &after, &i64::from(limit)])
            .await?
            .iter()
            .map(tournament)
            .collect()
    }

    /// Oldest first.
    pub async fn begun_tournaments(&self) -> Result<Vec<Begun>, Error> {
        let select = "
            SELECT *, ARRAY(
                SELECT (n - 1)::smallint FROM generate_series(1, jsonb_array_length(plan -> 'groups')) n
                WHERE (
                    SELECT min(queued) FROM entries WHERE (tournament, group_index) = (t.id, n - 1)
                ) IS NOT NULL
            ) AS waiting
            FROM begun_tournaments t ORDER BY starts_at, id";
        let read = |row: &Row| {
            let (stored_phase, waiting) = (row.try_get("phase")?, row.try_get("waiting")?);
            Ok(Begun { tournament: tournament(row)?, stored_phase, waiting })
        };
        self.rows(select, &[]).await?.iter().map(read).collect()
    }

    /// False if the tournament is no longer as it `was`.
    pub async fn replan(&self, was: &Tournament, plan: &Plan) -> Result<bool, Error> {
        let call = "SELECT replan($1, $2, $3, $4)";
        let rows = self.long_rows(call, &[&was.id, &was.revision, &was.phase, &Json(plan)]).await?;
        Ok(rows[0].try_get(0)?)
    }

    /// This and the next two return whether this call was the one to do it.
    pub async fn start_tournament(&self, id: TournamentId) -> Result<bool, Error> {
        self.value("SELECT start_tournament($1)", &[&id]).await
    }

    pub async fn cancel_tournament(&self, id: TournamentId) -> Result<bool, Error> {
        self.value("SELECT cancel_tournament($1)", &[&id]).await
    }

    pub async fn end_tournament(&self, id: TournamentId) -> Result<bool, Error> {
        self.value("SELECT end_tournament($1)", &[&id]).await
    }

    /// False while a win is yet to be counted, or a player to be seated.
    pub async fn freeze_tournament(&self, id: TournamentId) -> Result<bool, Error> {
        // Waits for the results that are being committed, and alone, so that it holds up none for long.
        self.rows("SELECT seize_standings()", &[]).await?;
        self.value("SELECT freeze_tournament($1)", &[&id]).await
    }

    /// Removes the working data of a tournament that is over, `chunk` players to a commit.
    pub async fn sweep_tournament(&self, id: TournamentId, chunk: u16) -> Result<(), Error> {
        let mut done_to = Some(PlayerId(0));
        while done_to.is_some() {
            let call = "SELECT sweep_tournament($1, $2, $3)";
            done_to =
                self.long_rows(call, &[&id, &done_to, &i32::from(chunk)]).await?[0].try_get(0)?;
        }
        Ok(())
    }
}

fn tournament(row: &Row) -> Result<Tournament, Error> {
    let Json(plan) = row.try_get("plan")?;
    Ok(Tournament {
        id: row.try_get("id")?,
        phase: row.try_get("phase_now")?,
        series: row.try_get("series")?,
        tables: row.try_get("tables")?,
        seated: row.try_get("seated")?,
        plan,
        revision: row.try_get("revision")?,
    })
}
