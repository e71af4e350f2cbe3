use actix_web::web::{Data, Json, Query};
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{AntiCheatLog, MismatchRates};
use tiltyard_sql::MatchId;

use crate::http::Answer;
use crate::http::page::Page;
use crate::services::Services;

const DEFAULT_RATE_HOURS: u16 = 7 * 24;

pub async fn log(
    services: Data<Services>,
    page: Query<Page<MatchId>>,
) -> Answer<Json<AntiCheatLog>> {
    let fetch = async |after, limit| services.database.suspicions(after, limit).await;
    let (entries, next) = page.read(fetch, |entry| entry.r#match).await?;
    Ok(Json(AntiCheatLog { entries, next }))
}

#[derive(Deserialize, JsonSchema)]
pub struct Window {
    hours: Option<u16>,
}

pub async fn rates(services: Data<Services>, window: Query<Window>) -> Answer<Json<MismatchRates>> {
    let hours = window.hours.unwrap_or(DEFAULT_RATE_HOURS);
    let rates = |by_client| services.database.mismatch_rates(by_client, hours, limits::PAGE);
    let (by_version, by_client_version) = (rates(false).await?, rates(true).await?);
    Ok(Json(MismatchRates { by_version, by_client_version }))
}
