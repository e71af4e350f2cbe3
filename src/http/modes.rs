use actix_web::web;
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_actors::protocol::{ErrorCode, Json, Modes};
use tiltyard_sql::ContentHash;

use super::Answer;
use super::extract::SignedIn;
use super::reply::Written;
use crate::services::Services;

#[derive(Deserialize, JsonSchema)]
pub struct OfMode {
    pub mode: Option<String>,
}

pub async fn list(_: SignedIn, services: web::Data<Services>) -> web::Json<Modes> {
    let modes = services.shared.modes.iter().map(|mode| mode.describe()).collect();
    web::Json(Modes { modes, regions: services.shared.regions.clone() })
}

pub async fn content(
    _: SignedIn,
    services: web::Data<Services>,
    hash: web::Path<ContentHash>,
) -> Answer<Written<Json>> {
    let json = match services.shared.modes.iter().find(|mode| mode.content_hash == *hash) {
        Some(mode) => mode.content_json.get().into(),
        None => (services.database.content(*hash).await?)
            .ok_or(ErrorCode::NotFound.because("no content has this hash"))?,
    };
    Ok(Written::json(json).for_ever())
}
