use actix_web::web::{Data, Json, Path, Payload};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure, Grant};
use tiltyard_sql::{Inventory, PlayerId};
use tracing::info;

use crate::http::extract::{Admin, json_body};
use crate::http::{Answer, unknown_player};
use crate::names;
use crate::services::Services;

pub async fn belongings(
    _: Admin,
    services: Data<Services>,
    player: Path<PlayerId>,
) -> Answer<Json<Inventory>> {
    Ok(Json(services.database.inventory(*player).await?.ok_or_else(|| unknown_player(*player))?))
}

pub async fn grant(
    admin: Admin,
    services: Data<Services>,
    player: Path<PlayerId>,
    body: Payload,
) -> Answer<Json<Inventory>> {
    let grant = json_body(body).await?;
    check_grant(&services, &grant)?;
    services.database.grant_items(*player, grant.key.as_deref(), &grant.items).await?;
    info!(%player, items = ?grant.items, key = ?grant.key, "an admin grants items");
    belongings(admin, services, player).await
}

fn check_grant(services: &Services, Grant { items, key }: &Grant) -> Result<(), Failure> {
    let most = limits::GRANT_COUNT;
    for (item, count) in items {
        if !services.shared.modes.have_item(item) {
            return Err(ErrorCode::UnknownItem.because(format!("no mode has an item {item:?}")));
        }
        if !(1..=most).contains(count) {
            let why = format!("the count of {item:?} must be 1 to {most}");
            return Err(ErrorCode::Malformed.because(why));
        }
    }
    let check =
        |text: &String| names::check_text("`key` and an item's id", text, limits::GRANT_TEXT_BYTES);
    items.keys().chain(key).try_for_each(check)
}
