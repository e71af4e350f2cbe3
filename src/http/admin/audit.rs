use actix_web::web::{Data, Json, Query};
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{AuditLog, Failure};
use tiltyard_sql::{AuditEntry, AuditId, Database, Error};

use super::csv::{Csv, text};
use crate::http::Answer;
use crate::http::page::Page;
use crate::services::Services;

#[derive(Deserialize, JsonSchema)]
pub struct Filter {
    /// The name of a key.
    caller: Option<String>,
    /// Lists the calls that gave points too.
    #[serde(default)]
    points: bool,
}

impl Filter {
    fn check(&self) -> Result<(), Failure> {
        Failure::unless_storable(
            "caller",
            self.caller.as_deref().unwrap_or_default(),
            limits::LABEL_BYTES,
        )
    }

    async fn read(
        &self,
        database: &Database,
        after: Option<AuditId>,
        limit: u16,
    ) -> Result<Vec<AuditEntry>, Error> {
        database.audit_log(self.caller.as_deref().map(str::trim), self.points, after, limit).await
    }
}

pub async fn list(
    services: Data<Services>,
    filter: Query<Filter>,
    page: Query<Page<AuditId>>,
) -> Answer<Json<AuditLog>> {
    filter.check()?;
    let fetch = async |after, limit| filter.read(&services.database, after, limit).await;
    let (entries, next) = page.read(fetch, |entry| entry.id).await?;
    Ok(Json(AuditLog { entries, next }))
}

pub async fn export(services: Data<Services>, filter: Query<Filter>) -> Answer<Csv> {
    filter.check()?;
    let fetch = async move |after| filter.read(&services.database, after, limits::PAGE).await;
    let rows = |AuditEntry { at, caller, method, path, body, status, .. }| {
        let status = status.map(|status| status.to_string()).unwrap_or_default();
        [[at.into(), text(caller), method, path, status, text(body.unwrap_or_default())]]
    };
    Ok(Csv::new(
        ["at", "caller", "method", "path", "status", "body"],
        fetch,
        |entry| entry.id,
        rows,
    ))
}
