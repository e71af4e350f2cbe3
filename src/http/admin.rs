use actix_web::{HttpRequest, web};
use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{
    AntiCheatLog, ErrorCode, Failure, Grant, Level, MismatchRates, Status,
};
use tiltyard_actors::roster::Count;
use tiltyard_sql::{Inventory, PlayerId};
use tracing::info;

use super::extract::{Admin, json_body};
use super::page::Page;
use super::{Answer, not_found};
use crate::services::Services;

const DEFAULT_RATE_HOURS: u16 = 7 * 24;

pub async fn status(_: Admin, services: web::Data<Services>) -> Answer<web::Json<Status>> {
    let status = services.roster.send(Count).await;
    Ok(web::Json(status.map_err(|_| ErrorCode::Unavailable.because("the server is stopping"))?))
}

pub async fn belongings(
    _: Admin,
    services: web::Data<Services>,
    player: web::Path<PlayerId>,
) -> Answer<web::Json<Inventory>> {
    let found = services.database.inventory(*player).await?;
    Ok(web::Json(found.ok_or(ErrorCode::NotFound.because("there is no such player"))?))
}

pub async fn grant(
    admin: Admin,
    services: web::Data<Services>,
    player: web::Path<PlayerId>,
    body: web::Payload,
) -> Answer<web::Json<Inventory>> {
    let grant = json_body(body).await?;
    check_grant(&services, &grant)?;
    services.database.grant_items(*player, grant.key.as_deref(), &grant.items).await?;
    info!(%player, items = ?grant.items, key = ?grant.key, "an admin grants items");
    belongings(admin, services, player).await
}

fn check_grant(services: &Services, Grant { items, key }: &Grant) -> Result<(), Failure> {
    let (most, longest) = (limits::GRANT_COUNT, limits::GRANT_TEXT_BYTES);
    for (item, count) in items {
        if !services.shared.modes.have_item(item) {
            return Err(ErrorCode::UnknownItem.because(format!("no mode has an item {item:?}")));
        }
        if !(1..=most).contains(count) {
            let why = format!("the count of {item:?} must be 1 to {most}");
            return Err(ErrorCode::Malformed.because(why));
        }
    }
    if items.keys().chain(key).any(|text| text.len() > longest || text.contains('\0')) {
        let why = format!("`key` and an item's id may have {longest} bytes, and no NUL");
        return Err(ErrorCode::Malformed.because(why));
    }
    Ok(())
}

pub async fn set_level(
    admin: Admin,
    services: web::Data<Services>,
    player: web::Path<PlayerId>,
    body: web::Payload,
) -> Answer<web::Json<Inventory>> {
    let Level { level } = json_body(body).await?;
    services.database.set_level(*player, level.get()).await?;
    info!(%player, level, "an admin sets a level");
    belongings(admin, services, player).await
}

pub async fn anti_cheat_log(
    _: Admin,
    services: web::Data<Services>,
    page: web::Query<Page>,
) -> Answer<web::Json<AntiCheatLog>> {
    let fetch = async |after, limit| services.database.suspicions(after, limit).await;
    let (entries, next) = page.read(fetch, |entry| entry.r#match).await?;
    Ok(web::Json(AntiCheatLog { entries, next }))
}

#[derive(Deserialize)]
pub struct Window {
    hours: Option<u16>,
}

pub async fn mismatch_rates(
    _: Admin,
    services: web::Data<Services>,
    window: web::Query<Window>,
) -> Answer<web::Json<MismatchRates>> {
    let hours = window.hours.unwrap_or(DEFAULT_RATE_HOURS);
    let rates = |by_client| services.database.mismatch_rates(by_client, hours, limits::PAGE);
    let (by_version, by_client_version) = (rates(false).await?, rates(true).await?);
    Ok(web::Json(MismatchRates { by_version, by_client_version }))
}

/// Only an admin learns which paths exist.
pub async fn unknown(_: Admin, request: HttpRequest) -> Answer {
    Err(not_found(request.path()))
}
