//! Changing content and closing modes, with no restart.

use crate::support::*;

async fn upload(server: &Server, toml: &str) -> (u16, Value) {
    server
        .admin(Method::POST, "/modes/cards/contents", json!({ "toml": toml, "note": "new.toml" }))
        .await
}

async fn edit(server: &Server, edit: Value) -> (u16, Value) {
    server.admin(Method::PATCH, "/modes/cards", edit).await
}

async fn content(server: &Server) -> Value {
    server.admin_get("/modes").await["modes"][0]["content"].take()
}

/// Concedes, and returns the health that the replay gives each fighter.
async fn healths(server: &Server, mut table: Table) -> Value {
    table.seats[0].concede().await;
    table.seats[0].until_the_end().await;
    let replay = server.replay(&table.id(), &table.seats[0].guest).await;
    assert!(server.replay_file(replay.to_string()).0);
    each(&replay["fighters"], "/stats/health")
}

#[tokio::test]
async fn published_content_reaches_new_matches_on_every_node_and_can_be_rolled_back() {
    let mut server = Server::of_small_content().started().await;
    let (old, tougher) = (content(&server).await, CONTENT.replace("health = 20", "health = 33"));
    let message = refused(
        upload(&server, &tougher.replace("strike = 18", "strife = 18")).await,
        400,
        "invalid_content",
    );
    assert_contains(message, "new.toml:34:");
    let new = ok(upload(&server, &tougher).await)["hash"].take();
    let as_saved_on_windows = format!("\u{FEFF}{}", tougher.replace('\n', "\r\n"));
    assert_eq!(ok(upload(&server, &as_saved_on_windows).await)["hash"], new);
    assert_eq!(content(&server).await, old);
    refused(edit(&server, json!({ "content": "0".repeat(64) })).await, 404, "not_found");

    let other =
        Server::of_small_content().with("database_url", server.database_url()).started().await;
    let (before, [mut waiting, mut late]) = (Table::duel(&server).await, server.players().await);
    waiting.queue("cards").await;
    assert_eq!(ok(edit(&server, json!({ "content": new })).await)["content"], new);
    late.queue("cards").await;
    let mut after = Table { seats: vec![waiting, late] };
    after.expect_all("MatchStart").await;
    assert_eq!(
        (healths(&server, before).await, healths(&server, after).await),
        (json!([20, 20]), json!([33, 33]))
    );
    until("the other node has it", async || content(&other).await == new).await;
    drop(other);

    server.crash_and_restart().await;
    assert_eq!(content(&server).await, new);
    let mode = ok(edit(&server, json!({ "content": old })).await);
    assert_eq!(each(&mode["contents"], "/hash"), json!([new, old]));
    let file = format!("/modes/cards/contents/{}", old.as_str().unwrap());
    assert_eq!(ok(server.admin(Method::GET, &file, Value::Null).await)["toml"], CONTENT);
    assert_eq!(healths(&server, Table::duel(&server).await).await, json!([20, 20]));

    // A deploy with other content outranks what was published over the last one's.
    ok(edit(&server, json!({ "content": new })).await);
    server.set_content(&CONTENT.replace("health = 20", "health = 44"));
    server.crash_and_restart().await;
    assert!(![old, new].contains(&content(&server).await));
}

#[tokio::test]
async fn a_closed_mode_starts_no_match_and_lets_the_live_ones_end() {
    let mut server = Server::of_small_content().started().await;
    let (mut live, mut waiting, fighter) =
        (Table::duel(&server).await, server.player().await, server.guest().await);
    let ticket = server.ticket(&fighter, "dummy").await;
    waiting.queue("cards").await;
    ok(edit(&server, json!({ "closed": true })).await);
    waiting.expect("QueueLeft").await;
    waiting.expect_error("mode_closed").await;
    live.play_out().await;
    ok(server.submit(&fighter, &ticket, server.play(&ticket)).await);

    server.crash_and_restart().await;
    let mut player = fighter.connect(&server).await;
    let code = ok(server.post("/v1/invites", &fighter.token, json!({})).await)["code"].take();
    for (event, data) in
        [("QueueJoin", json!({ "mode": "cards" })), ("InviteJoin", json!({ "code": code }))]
    {
        player.send(event, data).await;
        player.expect_error("mode_closed").await;
    }
    refused(server.ask_ticket(&fighter, json!({})).await, 409, "mode_closed");
    let order = json!({ "mode": "cards", "players": [fighter.id, null] });
    refused(server.admin(Method::POST, "/matches", order).await, 409, "mode_closed");
    assert_eq!(ok(server.get("/v1/modes", &fighter.token).await)["modes"][0]["closed"], true);

    ok(edit(&server, json!({ "closed": false })).await);
    Table::duel(&server).await;
    assert_eq!(server.admin_get("/live").await["matches"].as_array().unwrap().len(), 1);
    assert_eq!(server.admin_get("/matches").await["matches"].as_array().unwrap().len(), 2);
}
