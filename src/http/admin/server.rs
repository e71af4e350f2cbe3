use actix_web::web::{Data, Json};
use tiltyard_actors::herald::News;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{Bulletin, Failure, Status};
use tiltyard_actors::roster::{Announcement, Count};

use super::checks;
use crate::http::Answer;
use crate::http::body::Body;
use crate::http::reply::NoContent;
use crate::services::Services;

pub async fn status(services: Data<Services>) -> Answer<Json<Status>> {
    Ok(Json(services.roster.send(Count).await.map_err(|_| Failure::stopping())?))
}

pub async fn notify(services: Data<Services>, body: Body<Bulletin>) -> Answer<NoContent> {
    let bulletin = body.read().await?;
    checks::filled("text", &bulletin.text, limits::TEXT_BYTES)?;
    services.shared.announcer.announce(Announcement::News(News::Bulletin(bulletin))).await;
    Ok(NoContent)
}
