use actix_web::web;
use tiltyard_actors::protocol::{Failure, Json, Outfitted};
use tiltyard_actors::rating::NEWCOMER;
use tiltyard_actors::rules::{Mode, Outfit};
use tiltyard_sql::{Inventory, Player, Profile};

use super::Answer;
use super::body::Body;
use super::extract::SignedIn;
use crate::services::Services;

pub async fn belongings(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
) -> Answer<web::Json<Inventory>> {
    let found = services.database.inventory(player.id).await?;
    Ok(web::Json(found.ok_or_else(Failure::no_such_player)?))
}

/// Null if the player has saved none.
pub async fn saved(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    mode: web::Path<String>,
) -> Answer<web::Json<Option<Outfitted<Json, Json>>>> {
    let mode = services.shared.modes.get(&mode)?;
    let profile = profile(&services, &player, &mode).await?;
    let outfit = profile.loadout.is_some().then(|| mode.outfit(None, &profile)).transpose()?;
    Ok(web::Json(outfit.map(outfitted)))
}

pub async fn save(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    mode: web::Path<String>,
    body: Body<Json>,
) -> Answer<web::Json<Outfitted<Json, Json>>> {
    services.shared.rates.allow_write(player.id)?;
    let (mode, wish) = (services.shared.modes.get(&mode)?, body.read().await?);
    let outfit = mode.outfit(Some(&wish), &profile(&services, &player, &mode).await?)?;
    services
        .database
        .save_loadout(
            player.id,
            &mode.name,
            outfit.loadout.get(),
            true,
            (NEWCOMER.rating, NEWCOMER.deviation),
        )
        .await?;
    Ok(web::Json(outfitted(outfit)))
}

/// A loadout is for later matches, so it may name what is reserved for one now.
async fn profile(services: &Services, player: &Player, mode: &Mode) -> Answer<Profile> {
    let profile = services.database.profiles(&mode.name, &mode.name, &[player.id]).await?.pop();
    let found = profile.zip(services.database.inventory(player.id).await?);
    let (profile, inventory) = found.ok_or_else(Failure::no_such_player)?;
    Ok(Profile { belongings: inventory.with_reserved(), ..profile })
}

fn outfitted(Outfit { loadout, fighter, .. }: Outfit) -> Outfitted<Json, Json> {
    Outfitted { loadout, fighter }
}
