//! Opting in to Web Push, and out again.

use actix_web::web::{Data, Json};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{Failure, PushRemoval, PushRequest, PushStatus};

use super::Answer;
use super::body::Body;
use super::extract::SignedIn;
use crate::services::Services;

pub async fn status(
    SignedIn(player): SignedIn,
    services: Data<Services>,
) -> Answer<Json<PushStatus>> {
    let endpoints = services.database.push_endpoints(player.id).await?;
    Ok(Json(PushStatus { public_key: services.shared.web_push.public_key.clone(), endpoints }))
}

pub async fn subscribe(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    body: Body<PushRequest>,
) -> Answer<Json<PushStatus>> {
    services.shared.rates.allow_write(player.id)?;
    let subscription = services.shared.web_push.accept(body.read().await?)?;
    services.database.subscribe(player.id, &subscription, limits::PUSH_SUBSCRIPTIONS).await?;
    status(SignedIn(player), services).await
}

pub async fn unsubscribe(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    body: Body<PushRemoval>,
) -> Answer<Json<PushStatus>> {
    services.shared.rates.allow_write(player.id)?;
    let PushRemoval { endpoint } = body.read().await?;
    Failure::unless_storable(
        "endpoint",
        endpoint.as_deref().unwrap_or_default(),
        limits::URL_BYTES,
    )?;
    services.database.unsubscribe(player.id, endpoint.as_deref()).await?;
    status(SignedIn(player), services).await
}
