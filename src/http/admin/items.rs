use actix_web::web::{Data, Json, Path};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure, Grant};
use tiltyard_sql::{Inventory, PlayerId, Transfer};

use super::checks;
use crate::http::body::Body;
use crate::http::{Answer, wallets};
use crate::services::Services;

pub async fn belongings(
    services: Data<Services>,
    player: Path<PlayerId>,
) -> Answer<Json<Inventory>> {
    Ok(Json(
        services
            .database
            .inventory(*player)
            .await?
            .ok_or_else(|| Failure::unknown_player(*player))?,
    ))
}

pub async fn grant(
    services: Data<Services>,
    player: Path<PlayerId>,
    body: Body<Grant>,
) -> Answer<Json<Inventory>> {
    let grant = body.read().await?;
    check_grant(&services, &grant)?;
    let changes = &grant.items.into_iter().map(|(item, count)| (item, count.into())).collect();
    let transfer = Transfer { changes, reason: Some("granted"), key: grant.key.as_deref() };
    wallets::follow_up(
        &services,
        *player,
        services.database.change_wallet(*player, &transfer).await?,
    )?;
    belongings(services, player).await
}

fn check_grant(services: &Services, Grant { items, key }: &Grant) -> Result<(), Failure> {
    for (item, &count) in items {
        if !services.shared.modes.have_item(item) {
            return Err(ErrorCode::UnknownItem.because(format!("no mode has an item {item:?}")));
        }
        Failure::unless_storable("items", item, limits::GRANT_TEXT_BYTES)?;
        checks::within(format_args!("items.{item}"), count, 1..=limits::GRANT_COUNT)?;
    }
    key.iter().try_for_each(|key| Failure::unless_storable("key", key, limits::GRANT_TEXT_BYTES))
}
