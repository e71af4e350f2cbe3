//! The HTTP routes.

mod admin;
mod arena;
mod assets;
mod body;
mod endpoint;
mod error;
mod extract;
mod invites;
mod leaderboards;
mod loadouts;
mod matches;
mod me;
mod modes;
mod openapi;
mod page;
mod players;
mod push;
mod reply;
mod sessions;
mod tournaments;
mod wallets;

use actix_web::middleware::Compress;
use actix_web::{HttpRequest, HttpResponse, web};
use tiltyard_actors::protocol::{ErrorCode, Failure};

use crate::services::Services;
use endpoint::{Section, delete, get, patch, post, put};
pub use error::ApiError;
use extract::SignedIn;
use reply::NoContent;

type Answer<T = HttpResponse> = Result<T, ApiError>;

pub fn routes(app: &mut web::ServiceConfig) {
    app.app_data(web::QueryConfig::default().error_handler(malformed_url))
        .app_data(web::PathConfig::default().error_handler(malformed_url))
        .service(admin::scope())
        .service(endpoint::resources(sections()))
        .default_service(web::to(assets::serve).wrap(Compress::default()));
}

fn sections() -> Vec<Section> {
    let server = vec![
        get("/healthz", health, "Whether the server takes players"),
        get("/openapi.json", openapi::document, "This document").compressed(),
        get("/v1/ws", not_upgraded, "The socket, for a request that asks for an upgrade"),
        get("/v1/modes", modes::list, "The modes and the regions"),
        get("/v1/content/{hash}", modes::content, "A game's content").compressed(),
    ];
    let accounts = vec![
        post("/v1/auth/guest", sessions::guest, "Sign up as a guest"),
        post("/v1/auth/login", sessions::login, "Sign in with an email and a password"),
        post("/v1/auth/studio", sessions::studio, "Sign in with a token of the studio's login"),
        post("/v1/auth/reset", sessions::reset, "Set a password with a reset code"),
        post("/v1/auth/refresh", sessions::refresh, "Get a fresh token"),
        post("/v1/auth/sign-out", sessions::sign_out, "End every other token"),
        get("/v1/me", me::show, "The player's account and balances"),
        patch("/v1/me", me::change, "Change the nickname or the avatar"),
        put("/v1/me/password", sessions::set_password, "Set the email and the password"),
        put("/v1/me/studio", me::link_studio, "Link the studio's login"),
        get("/v1/belongings", loadouts::belongings, "The player's level and items"),
        get("/v1/loadouts/{mode}", loadouts::saved, "The saved loadout, or null"),
        put("/v1/loadouts/{mode}", loadouts::save, "Save a loadout"),
    ];
    let matches = vec![
        get("/v1/matches", matches::history, "The player's ended matches"),
        get("/v1/matches/{id}/replay", matches::replay, "A replay").compressed(),
        get("/replays/{id}", matches::shared_replay, "A replay, for anyone").compressed(),
        get("/v1/live", matches::live, "Matches that can be watched"),
        post("/v1/invites", invites::create, "Invite others to a private match"),
        get("/v1/invites/{code}", invites::show, "An invite"),
        get("/v1/arena", arena::describe, "The arena's encounters, and the player's rating"),
        post("/v1/arena/matches", arena::ticket, "Get an arena ticket").compressed(),
        post("/v1/arena/matches/{id}/result", arena::result, "Hand in a fight's moves"),
    ];
    let standings = vec![
        get("/v1/leaderboards", leaderboards::list::<SignedIn>, "The boards"),
        get("/v1/leaderboards/{board}", leaderboards::page::<SignedIn>, "A page of a board"),
        get("/v1/leaderboards/{board}/me", leaderboards::own, "The player's rank"),
        get("/v1/leaderboards/{board}/players/{id}", leaderboards::of_player::<SignedIn>, "A rank"),
        get("/v1/players/{id}", players::profile, "A player's profile"),
        get("/v1/players/{id}/ratings/{board}", players::ratings, "How a rating has moved"),
        get("/v1/players/{id}/matches", players::history, "A player's public matches"),
    ];
    let tournaments = vec![
        get("/v1/tournaments/sync", tournaments::sync, "The player's part in a tournament"),
        get("/v1/rewards", tournaments::own_rewards, "The player's rewards"),
        post("/v1/rewards/{id}/claim", tournaments::claim, "Claim a reward. It is paid once"),
        get("/v1/push", push::status, "The key to subscribe with, and the subscriptions"),
        put("/v1/push", push::subscribe, "Opt in to Web Push"),
        delete("/v1/push", push::unsubscribe, "Opt out of Web Push"),
    ];
    vec![
        ("server", server),
        ("accounts", accounts),
        ("matches", matches),
        ("standings", standings),
        ("tournaments", tournaments),
    ]
}

fn malformed_url(cause: impl std::fmt::Display, request: &HttpRequest) -> actix_web::Error {
    ApiError(ErrorCode::Malformed.because(format!("{}: {cause}", request.uri()))).into()
}

pub fn not_found(path: &str) -> ApiError {
    ErrorCode::NotFound.because(format!("there is nothing at {path}")).into()
}

fn no_such(thing: &str) -> Failure {
    ErrorCode::NotFound.because(format!("there is no such {thing}"))
}

async fn health(services: web::Data<Services>) -> Answer<&'static str> {
    services.database.ping().await?;
    Ok("ok\n")
}

/// A request that asks for an upgrade never reaches these routes.
async fn not_upgraded() -> Answer<NoContent> {
    Err(ErrorCode::Malformed.because("/v1/ws is a WebSocket: ask for an upgrade").into())
}
