use postgres_types::Json;
use schemars::JsonSchema;
use serde::Serialize;
use tokio_postgres::Row;

use crate::{Database, Error, Plan, Recurrence, SeriesId, Time};

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Series {
    pub id: SeriesId,
    #[serde(flatten)]
    pub recurrence: Recurrence,
    /// When `recurrence` was set. It has no earlier occurrence.
    pub since: Time,
}

impl Database {
    pub async fn create_series(&self, recurrence: Recurrence) -> Result<Series, Error> {
        let insert = "INSERT INTO series (recurrence, since) VALUES ($1, $2) RETURNING *";
        series(&self.row(insert, &[&Json(recurrence), &Time::now()]).await?)
    }

    /// Oldest first. `due_by` keeps it to those that need laying out by then.
    pub async fn series(&self, due_by: Option<Time>) -> Result<Vec<Series>, Error> {
        let select = "SELECT * FROM series WHERE due_at <= coalesce($1::timestamptz, 'infinity') ORDER BY id";
        self.rows(select, &[&due_by]).await?.iter().map(series).collect()
    }

    /// It removes the coming occurrences that no admin has touched. False if there is no such series.
    pub async fn change_series(&self, new: &Series) -> Result<bool, Error> {
        self.value(
            "SELECT change_series($1, $2, $3)",
            &[&new.id, &Json(&new.recurrence), &new.since],
        )
        .await
    }

    /// It removes all the coming occurrences. False if there is no such series.
    pub async fn delete_series(&self, id: SeriesId) -> Result<bool, Error> {
        self.value("SELECT change_series($1, NULL, now())", &[&id]).await
    }

    /// Adds those of `plans` that the series lacks.
    pub async fn lay_out(
        &self,
        series: &Series,
        plans: &[Plan],
        next_look: Time,
    ) -> Result<(), Error> {
        let plans: Vec<_> = plans.iter().map(Json).collect();
        let call = "SELECT lay_out($1, $2, $3, $4)";
        self.rows(call, &[&series.id, &series.since, &plans, &next_look]).await.map(drop)
    }
}

fn series(row: &Row) -> Result<Series, Error> {
    let Json(recurrence) = row.try_get("recurrence")?;
    Ok(Series { id: row.try_get("id")?, recurrence, since: row.try_get("since")? })
}
