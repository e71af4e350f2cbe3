use actix_web::web::{Data, Json, Path};
use reqwest::Url;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure, NewWebhook, WebhookRequest, Webhooks};
use tiltyard_sql::WebhookId;

use crate::courier::webhook;
use crate::http::body::Body;
use crate::http::reply::NoContent;
use crate::http::{Answer, no_such};
use crate::services::Services;

pub async fn list(services: Data<Services>) -> Answer<Json<Webhooks>> {
    Ok(Json(Webhooks { webhooks: services.database.webhooks().await? }))
}

pub async fn create(
    services: Data<Services>,
    body: Body<WebhookRequest>,
) -> Answer<Json<NewWebhook>> {
    let WebhookRequest { url, events } = body.read().await?;
    Failure::unless_storable("url", &url, limits::URL_BYTES)?;
    if !Url::parse(&url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
        return Err(
            Failure::in_field("url", "must be a URL that begins with https:// or http://").into()
        );
    }
    if events.as_ref().is_some_and(Vec::is_empty) {
        return Err(
            Failure::in_field("events", "must name one or more, or be left out for all").into()
        );
    }
    if services.database.webhooks().await?.len() >= limits::WEBHOOKS {
        return Err(ErrorCode::Conflict
            .because(format!("there may be {} webhooks", limits::WEBHOOKS))
            .into());
    }
    let (secret, key) = webhook::new_secret();
    let webhook = services.database.create_webhook(url.trim(), &key, events.as_deref()).await?;
    Ok(Json(NewWebhook { webhook, secret }))
}

pub async fn delete(services: Data<Services>, id: Path<WebhookId>) -> Answer<NoContent> {
    Ok(services
        .database
        .delete_webhook(*id)
        .await?
        .then_some(NoContent)
        .ok_or(no_such("webhook"))?)
}
