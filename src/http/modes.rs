use actix_web::http::header::{CACHE_CONTROL, ContentType};
use actix_web::{HttpResponse, web};
use serde::Deserialize;
use tiltyard_actors::protocol::{ErrorCode, Modes};
use tiltyard_sql::ContentHash;

use super::Answer;
use super::extract::SignedIn;
use crate::services::Services;

#[derive(Deserialize)]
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
) -> Answer {
    let json = match services.shared.modes.iter().find(|mode| mode.content_hash == *hash) {
        Some(mode) => mode.content_json.get().into(),
        None => (services.database.content(*hash).await?)
            .ok_or(ErrorCode::NotFound.because("no content has this hash"))?,
    };
    Ok(HttpResponse::Ok()
        .content_type(ContentType::json())
        .insert_header((CACHE_CONTROL, "private, max-age=31536000, immutable"))
        .body(json))
}
