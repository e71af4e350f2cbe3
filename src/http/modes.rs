use actix_web::http::header::{CACHE_CONTROL, ContentType};
use actix_web::{HttpResponse, web};
use tiltyard_actors::protocol::{ErrorCode, Modes};
use tiltyard_sql::ContentHash;

use super::Answer;
use super::extract::SignedIn;
use crate::services::Services;

pub async fn list(_: SignedIn, services: web::Data<Services>) -> web::Json<Modes> {
    web::Json(Modes { modes: services.shared.modes.iter().map(|mode| mode.describe()).collect() })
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
