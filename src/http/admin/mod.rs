//! The routes under `/admin/v1`, each with who may call it.

mod anti_cheat;
mod audit;
mod boards;
mod bots;
mod checks;
mod csv;
mod guard;
mod items;
mod keys;
mod matches;
mod modes;
mod plans;
mod players;
mod points;
mod segments;
mod series;
mod server;
mod tables;
mod tournaments;
mod upsets;
mod wallets;
mod webhooks;

use actix_web::{HttpRequest, Scope, web};

use super::endpoint::{Endpoint, Section, delete, get, patch, post, put, resources};
use super::{Answer, leaderboards, not_found};
use guard::{ANY, LIVE_OPS, OWNER, OWNER_READS, OWNER_SECRET, POINTS, Rule, SERVERS, UPLOAD};

pub use guard::names_of;

pub const PREFIX: &str = "/admin/v1";

pub fn scope() -> Scope {
    // Only an admin learns which paths exist.
    let unknown =
        web::to(async |request: HttpRequest| -> Answer { Err(not_found(request.path())) });
    web::scope(PREFIX).service(resources(sections())).default_service(ANY.guard(unknown))
}

pub fn sections() -> Vec<Section> {
    let sections = [
        ("points", points()),
        ("tournaments", tournaments()),
        ("bots and segments", bots_and_segments()),
        ("players", players()),
        ("matches", matches()),
        ("leaderboards", boards()),
        ("server", server()),
    ];
    let guarded = |(rule, endpoint): Guarded| Endpoint {
        roles: rule.roles,
        route: rule.guard(endpoint.route),
        ..endpoint
    };
    sections.map(|(heading, rows)| (heading, rows.into_iter().map(guarded).collect())).into()
}

type Guarded = (Rule, Endpoint);

fn points() -> Vec<Guarded> {
    vec![
        (POINTS, post("/players/{id}/points", points::give, "Give a player points")),
        (POINTS, post("/tournaments/{id}/points", points::give_many, "Give many players points")),
        (ANY, get("/tournaments/{id}/players/{player}", points::entry, "A player's points")),
        (ANY, get("/tournaments/{id}/disqualified", points::disqualified, "Disqualified players")),
        (
            LIVE_OPS,
            patch(
                "/tournaments/{id}/players/{player}",
                points::correct,
                "Correct or disqualify a player",
            ),
        ),
    ]
}

fn tournaments() -> Vec<Guarded> {
    vec![
        (ANY, get("/tournaments", tournaments::list, "Tournaments")),
        (LIVE_OPS, post("/tournaments", tournaments::create, "Schedule a tournament")),
        (ANY, get("/tournaments/{id}", tournaments::show, "A tournament")),
        (LIVE_OPS, patch("/tournaments/{id}", tournaments::edit, "Change a tournament")),
        (LIVE_OPS, post("/tournaments/{id}/cancel", tournaments::cancel, "Cancel a tournament")),
        (ANY, get("/tournaments/{id}/tables", tables::list, "A tournament's tables")),
        (ANY, get("/tournaments/{id}/tables/{table}", tables::show, "A table")),
        (ANY, get("/tournaments/{id}/standings.csv", tables::export, "Every table, as CSV")),
        (ANY, get("/series", series::list, "The tournaments that recur")),
        (LIVE_OPS, post("/series", series::create, "Schedule a tournament that recurs")),
        (ANY, post("/series/preview", series::preview, "When a series would recur")),
        (LIVE_OPS, put("/series/{id}", series::replace, "Change a series from now on")),
        (LIVE_OPS, delete("/series/{id}", series::delete, "End a series")),
    ]
}

fn bots_and_segments() -> Vec<Guarded> {
    vec![
        (ANY, get("/bot-rules", bots::rules, "The rules of tournaments that have none")),
        (LIVE_OPS, put("/bot-rules", bots::set_rules, "Replace the bot rules")),
        (ANY, post("/bot-preview", bots::preview, "How a table would unfold")),
        (ANY, get("/segments", segments::list, "The segments and their sizes")),
        (SERVERS, post("/segments/{segment}/players", segments::change, "Change a segment")),
        (
            SERVERS,
            post("/segments/{segment}/wallet", wallets::pay_segment, "Pay or debit a segment"),
        ),
    ]
}

fn players() -> Vec<Guarded> {
    vec![
        (ANY, get("/players", players::find, "Find players")),
        (ANY, get("/players.csv", players::export_list, "Players, as CSV")),
        (ANY, get("/players/{id}", players::show, "An account")),
        (SERVERS, patch("/players/{id}", players::edit, "Change an account")),
        (OWNER, delete("/players/{id}", players::delete, "Delete a player")),
        (LIVE_OPS, put("/players/{id}/ban", players::ban, "Ban a player")),
        (LIVE_OPS, delete("/players/{id}/ban", players::lift_ban, "Lift a ban")),
        (OWNER, post("/players/{id}/reset-link", players::reset_link, "Issue a reset link")),
        (
            OWNER_READS,
            get("/players/{id}/export", players::export, "All that is stored of a player"),
        ),
        (ANY, get("/players/{id}/belongings", items::belongings, "A player's level and items")),
        (SERVERS, post("/players/{id}/items", items::grant, "Grant items of a game")),
        (ANY, get("/players/{id}/wallet", wallets::balances, "A player's balances")),
        (SERVERS, post("/players/{id}/wallet", wallets::pay, "Pay or debit a player")),
        (ANY, get("/players/{id}/ledger", wallets::ledger, "The changes to a player's balances")),
        (ANY, get("/players/{id}/ledger.csv", wallets::export_ledger, "Those changes, as CSV")),
        (ANY, get("/players/{id}/rewards", players::rewards, "A player's rewards")),
    ]
}

fn matches() -> Vec<Guarded> {
    vec![
        (ANY, get("/matches", matches::ended, "Ended matches")),
        (SERVERS, post("/matches", matches::start, "Start a match for named players")),
        (LIVE_OPS, post("/matches/{id}/void", matches::void, "Take back what a match gave")),
        (ANY, get("/live", matches::live, "Matches under way")),
        (ANY, get("/anti-cheat", anti_cheat::log, "Arena fights whose client disagreed")),
        (ANY, get("/anti-cheat/rates", anti_cheat::rates, "Mismatch rates")),
    ]
}

fn boards() -> Vec<Guarded> {
    vec![
        (ANY, get("/leaderboards", leaderboards::list::<()>, "The boards")),
        (ANY, get("/leaderboards/{board}", leaderboards::page::<()>, "A page of a board")),
        (SERVERS, put("/leaderboards/{board}", boards::define, "Define a score board")),
        (LIVE_OPS, delete("/leaderboards/{board}", boards::delete, "Delete a score board")),
        (ANY, get("/leaderboards/{board}/players/{id}", leaderboards::of_player::<()>, "A rank")),
        (SERVERS, post("/leaderboards/{board}/scores", boards::submit, "Submit scores")),
    ]
}

fn server() -> Vec<Guarded> {
    vec![
        (ANY, get("/status", server::status, "What this node is doing")),
        (LIVE_OPS, post("/notices", server::notify, "Send a notice to everybody online")),
        (ANY, get("/modes", modes::list, "The modes, and the content that each has had")),
        (LIVE_OPS, patch("/modes/{mode}", modes::edit, "Publish content, or close or open a mode")),
        (UPLOAD, post("/modes/{mode}/contents", modes::store, "Check and store content")),
        (ANY, get("/modes/{mode}/contents/{hash}", modes::file, "The file of a content")),
        (ANY, get("/audit", audit::list, "The audit log")),
        (ANY, get("/audit.csv", audit::export, "The audit log, as CSV")),
        (ANY, get("/me", keys::own, "The name and the role of this call's key")),
        (OWNER_READS, get("/keys", keys::list, "The named keys")),
        (OWNER, post("/keys", keys::create, "Make a key")),
        (OWNER, delete("/keys/{id}", keys::revoke, "Revoke a key")),
        (OWNER_READS, get("/webhooks", webhooks::list, "The webhooks")),
        (OWNER_SECRET, post("/webhooks", webhooks::create, "Add a webhook")),
        (OWNER, delete("/webhooks/{id}", webhooks::delete, "Remove a webhook")),
    ]
}
