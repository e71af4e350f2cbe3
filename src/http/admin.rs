use actix_web::{HttpRequest, web};
use tiltyard_actors::protocol::{ErrorCode, Status};
use tiltyard_actors::roster::Count;

use super::extract::Admin;
use super::{Answer, not_found};
use crate::services::Services;

pub async fn status(_: Admin, services: web::Data<Services>) -> Answer<web::Json<Status>> {
    let status = services.roster.send(Count).await;
    Ok(web::Json(status.map_err(|_| ErrorCode::Unavailable.because("the server is stopping"))?))
}

/// Only an admin learns which paths exist.
pub async fn unknown(_: Admin, request: HttpRequest) -> Answer {
    Err(not_found(request.path()))
}
