use actix_web::{HttpResponse, web};
use tiltyard_actors::arena::Arena;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{self, FightAnswer};
use tiltyard_sql::MatchId;

use super::Answer;
use super::extract::{SignedIn, json_body, raw_body};
use super::modes::OfMode;
use crate::services::Services;

pub async fn describe(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    query: web::Query<OfMode>,
) -> Answer<web::Json<protocol::Arena>> {
    let mode = services.shared.modes.get_or_only(query.mode.as_deref())?;
    Ok(web::Json(Arena::describe(&services.database, player.id, mode).await?))
}

pub async fn ticket(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    body: web::Payload,
) -> Answer {
    let Services { shared, database, .. } = &**services;
    shared.rates.allow_write(player.id)?;
    let ticket = shared.arena.ticket(database, &player, &json_body(body).await?).await?;
    Ok(HttpResponse::Ok().json(ticket))
}

pub async fn result(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    id: web::Path<MatchId>,
    body: web::Payload,
) -> Answer<web::Json<FightAnswer>> {
    let Services { shared, database, .. } = &**services;
    shared.rates.allow_write(player.id)?;
    // Even parsing it is left to a verifying thread.
    let body = raw_body(body, limits::RESULT_BYTES).await?;
    Ok(web::Json(shared.arena.judge(database, player.id, *id, body).await?))
}
