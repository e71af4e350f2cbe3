//! The routes under `/admin/v1`.

mod anti_cheat;
mod boards;
mod items;
mod matches;
mod players;

use actix_web::web::{Data, Json, delete, get, patch, post, put};
use actix_web::{HttpRequest, Scope, web};
use tiltyard_actors::protocol::{Failure, Status};
use tiltyard_actors::roster::Count;

use super::extract::Admin;
use super::{Answer, leaderboards, not_found, only};
use crate::services::Services;

pub fn routes() -> Scope {
    web::scope("/admin/v1")
        .service(only("/status", get().to(status)))
        .service(only("/players", get().to(players::find)))
        .service(
            only("/players/{id}", get().to(players::show))
                .route(patch().to(players::edit))
                .route(delete().to(players::delete)),
        )
        .service(
            only("/players/{id}/ban", put().to(players::ban)).route(delete().to(players::lift_ban)),
        )
        .service(only("/players/{id}/reset-link", post().to(players::reset_link)))
        .service(only("/players/{id}/export", get().to(players::export)))
        .service(only("/players/{id}/belongings", get().to(items::belongings)))
        .service(only("/players/{id}/items", post().to(items::grant)))
        .service(only("/matches", post().to(matches::start)))
        .service(only("/matches/{id}/void", post().to(matches::void)))
        .service(only("/leaderboards", get().to(leaderboards::list::<Admin>)))
        .service(
            only("/leaderboards/{board}", get().to(leaderboards::page::<Admin>))
                .route(put().to(boards::define))
                .route(delete().to(boards::delete)),
        )
        .service(only(
            "/leaderboards/{board}/players/{id}",
            get().to(leaderboards::of_player::<Admin>),
        ))
        .service(only("/leaderboards/{board}/scores", post().to(boards::submit)))
        .service(only("/anti-cheat", get().to(anti_cheat::log)))
        .service(only("/anti-cheat/rates", get().to(anti_cheat::rates)))
        .default_service(web::to(unknown))
}

async fn status(_: Admin, services: Data<Services>) -> Answer<Json<Status>> {
    Ok(Json(services.roster.send(Count).await.map_err(|_| Failure::stopping())?))
}

/// Only an admin learns which paths exist.
async fn unknown(_: Admin, request: HttpRequest) -> Answer {
    Err(not_found(request.path()))
}
