//! The HTTP routes.

mod admin;
mod arena;
mod assets;
mod error;
mod extract;
mod invites;
mod leaderboards;
mod loadouts;
mod matches;
mod me;
mod modes;
mod page;
mod players;
mod sessions;

use actix_web::middleware::Compress;
use actix_web::{HttpRequest, HttpResponse, Resource, Route, web};
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_sql::PlayerId;

use crate::services::Services;
pub use error::ApiError;
use extract::SignedIn;

type Answer<T = HttpResponse> = Result<T, ApiError>;

pub fn routes(app: &mut web::ServiceConfig) {
    app.app_data(web::QueryConfig::default().error_handler(malformed_url))
        .app_data(web::PathConfig::default().error_handler(malformed_url))
        .service(only("/healthz", web::get().to(health)))
        .service(only("/v1/auth/guest", web::post().to(sessions::guest)))
        .service(only("/v1/auth/login", web::post().to(sessions::login)))
        .service(only("/v1/auth/studio", web::post().to(sessions::studio)))
        .service(only("/v1/auth/reset", web::post().to(sessions::reset)))
        .service(only("/v1/auth/refresh", web::post().to(sessions::refresh)))
        .service(only("/v1/auth/sign-out", web::post().to(sessions::sign_out)))
        .service(only("/v1/me", web::get().to(me::show)).route(web::patch().to(me::change)))
        .service(only("/v1/me/password", web::put().to(sessions::set_password)))
        .service(only("/v1/me/studio", web::put().to(me::link_studio)))
        .service(only("/v1/leaderboards", web::get().to(leaderboards::list::<SignedIn>)))
        .service(only("/v1/leaderboards/{board}", web::get().to(leaderboards::page::<SignedIn>)))
        .service(only("/v1/leaderboards/{board}/me", web::get().to(leaderboards::own)))
        .service(only(
            "/v1/leaderboards/{board}/players/{id}",
            web::get().to(leaderboards::of_player::<SignedIn>),
        ))
        .service(only("/v1/players/{id}", web::get().to(players::profile)))
        .service(only("/v1/players/{id}/ratings/{board}", web::get().to(players::ratings)))
        .service(only("/v1/players/{id}/matches", web::get().to(players::history)))
        .service(only("/v1/invites", web::post().to(invites::create)))
        .service(only("/v1/invites/{code}", web::get().to(invites::show)))
        .service(only("/v1/live", web::get().to(matches::live)))
        .service(only("/v1/modes", web::get().to(modes::list)))
        .service(only("/v1/content/{hash}", compressed(web::get().to(modes::content))))
        .service(only("/v1/matches", web::get().to(matches::history)))
        .service(only("/v1/matches/{id}/replay", compressed(web::get().to(matches::replay))))
        .service(only("/replays/{id}", compressed(web::get().to(matches::shared_replay))))
        .service(only("/v1/belongings", web::get().to(loadouts::belongings)))
        .service(
            only("/v1/loadouts/{mode}", web::get().to(loadouts::saved))
                .route(web::put().to(loadouts::save)),
        )
        .service(only("/v1/arena", web::get().to(arena::describe)))
        .service(only("/v1/arena/matches", compressed(web::post().to(arena::ticket))))
        .service(only("/v1/arena/matches/{id}/result", web::post().to(arena::result)))
        .service(only("/v1/ws", web::get().to(not_upgraded)))
        .service(admin::routes())
        .default_service(compressed(web::to(assets::serve)));
}

fn only(path: &str, route: Route) -> Resource {
    web::resource(path).route(route).default_service(web::to(async |request: HttpRequest| {
        let why = format!("{} does not take {}", request.path(), request.method());
        Answer::<HttpResponse>::Err(ErrorCode::MethodNotAllowed.because(why).into())
    }))
}

/// For answers that hold a game's content or the page. actix-web compresses those off this thread.
fn compressed(route: Route) -> Route {
    route.wrap(Compress::default())
}

fn malformed_url(cause: impl std::fmt::Display, request: &HttpRequest) -> actix_web::Error {
    ApiError(ErrorCode::Malformed.because(format!("{}: {cause}", request.uri()))).into()
}

pub fn not_found(path: &str) -> ApiError {
    ErrorCode::NotFound.because(format!("there is nothing at {path}")).into()
}

fn unknown_match() -> Failure {
    ErrorCode::NotFound.because("there is no such match")
}

fn unknown_player(id: PlayerId) -> ApiError {
    ErrorCode::NotFound.because(format!("there is no such player: {id}")).into()
}

async fn health(services: web::Data<Services>) -> Answer<&'static str> {
    services.database.ping().await?;
    Ok("ok\n")
}

/// A request that asks for an upgrade never reaches these routes.
async fn not_upgraded() -> Answer {
    Err(ErrorCode::Malformed.because("/v1/ws is a WebSocket: ask for an upgrade").into())
}
