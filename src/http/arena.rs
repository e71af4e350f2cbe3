use std::sync::Arc;

use actix_web::web;
use serde_json::value::RawValue;
use tiltyard_actors::arena::Arena;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{self, FightAnswer, FightResult, Json, Ticket, TicketRequest};
use tiltyard_sql::MatchId;

use super::Answer;
use super::body::Body;
use super::extract::SignedIn;
use super::modes::OfMode;
use crate::services::Services;

pub async fn describe(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    query: web::Query<OfMode>,
) -> Answer<web::Json<protocol::Arena>> {
    let mode = services.shared.modes.get_or_only(query.mode.as_deref())?;
    Ok(web::Json(Arena::describe(&services.database, player.id, &mode).await?))
}

pub async fn ticket(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    body: Body<TicketRequest>,
) -> Answer<web::Json<Ticket<Arc<RawValue>, Json>>> {
    let Services { shared, database, .. } = &**services;
    shared.rates.allow_write(player.id)?;
    let ticket = shared.arena.ticket(database, &player, &body.read().await?).await?;
    Ok(web::Json(ticket))
}

pub async fn result(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    id: web::Path<MatchId>,
    body: Body<FightResult<Json>>,
) -> Answer<web::Json<FightAnswer>> {
    let Services { shared, database, .. } = &**services;
    shared.rates.allow_write(player.id)?;
    // Even parsing it is left to a verifying thread.
    let body = body.bytes(limits::RESULT_BYTES).await?;
    Ok(web::Json(shared.arena.judge(database, player.id, *id, body).await?))
}
