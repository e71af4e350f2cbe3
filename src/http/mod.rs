//! The HTTP routes.

mod admin;
mod arena;
mod assets;
mod error;
mod extract;
mod loadouts;
mod matches;
mod modes;
mod page;
mod players;

use actix_web::middleware::Compress;
use actix_web::{HttpRequest, HttpResponse, Resource, Route, web};
use tiltyard_actors::protocol::ErrorCode;

use crate::services::Services;
pub use error::ApiError;

type Answer<T = HttpResponse> = Result<T, ApiError>;

pub fn routes(app: &mut web::ServiceConfig) {
    app.app_data(web::QueryConfig::default().error_handler(malformed_url))
        .app_data(web::PathConfig::default().error_handler(malformed_url))
        .service(only("/healthz", web::get().to(health)))
        .service(only("/v1/auth/guest", web::post().to(players::guest)))
        .service(only("/v1/me", web::get().to(players::me)))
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
        .service(only("/admin/v1/status", web::get().to(admin::status)))
        .service(only("/admin/v1/players/{id}/belongings", web::get().to(admin::belongings)))
        .service(only("/admin/v1/players/{id}/items", web::post().to(admin::grant)))
        .service(only("/admin/v1/players/{id}/level", web::put().to(admin::set_level)))
        .service(only("/admin/v1/anti-cheat", web::get().to(admin::anti_cheat_log)))
        .service(only("/admin/v1/anti-cheat/rates", web::get().to(admin::mismatch_rates)))
        .service(web::scope("/admin/v1").default_service(web::to(admin::unknown)))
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

async fn health(services: web::Data<Services>) -> Answer<&'static str> {
    services.database.ping().await?;
    Ok("ok\n")
}

/// A request that asks for an upgrade never reaches these routes.
async fn not_upgraded() -> Answer {
    Err(ErrorCode::Malformed.because("/v1/ws is a WebSocket: ask for an upgrade").into())
}
