//! Invites, rematches, and matches that a studio's server starts.

use crate::support::*;

async fn invite(server: &Server, host: &Player, mode: &str) -> Value {
    ok(server.post("/v1/invites", &host.guest.token, json!({ "mode": mode })).await)["code"].take()
}

#[tokio::test]
async fn an_invite_outlives_a_restart_and_gives_one_unrated_match() {
    let mut server = Server::new().started().await;
    let host = server.player().await;
    let (replaced, code) =
        (invite(&server, &host, "cards").await, invite(&server, &host, "cards").await);
    server.crash_and_restart().await;
    let (mut host, [mut friend, mut stranger]) =
        (host.guest.connect(&server).await, server.players().await);
    let path = format!("/v1/invites/{}", code.as_str().unwrap());
    assert_eq!(ok(server.get(&path, &friend.guest.token).await)["host"]["id"], host.guest.id);
    friend.send("InviteJoin", json!({ "code": replaced })).await;
    friend.expect_error("unknown_code").await;

    stranger.queue("cards").await;
    friend.send("InviteJoin", json!({ "code": code })).await;
    let room = friend.expect("Room").await;
    assert_eq!(
        (each(&room["seats"], "/id"), &room["missing"]),
        (json!([friend.guest.id, null]), &json!(1))
    );
    friend.send("QueueJoin", json!({ "mode": "cards" })).await;
    friend.expect_error("already_queued").await;
    host.send("InviteJoin", json!({ "code": code })).await;

    let mut table = Table::of([host, friend]).await;
    assert_eq!(
        (&table.seats[0].start["origin"], &table.seats[0].start["rated"]),
        (&json!("private"), &json!(false))
    );
    assert_eq!(ok(server.get("/v1/live", &stranger.guest.token).await)["matches"], json!([]));
    assert_eq!(table.play_out().await["ratings"], json!([null, null]));
    assert_eq!(server.board("cards").await["total"], 0);
    until("the invite is used up", async || {
        server.get(&path, &stranger.guest.token).await.0 == 404
    })
    .await;

    let own = &table.seats[0].guest;
    assert_eq!(
        each(&ok(server.get("/v1/matches", &own.token).await)["matches"], "/origin"),
        json!(["private"])
    );
    let public =
        server.get(&format!("/v1/players/{}/matches", own.id), &stranger.guest.token).await;
    assert_eq!(ok(public)["matches"], json!([]));
}

#[tokio::test]
async fn of_many_who_take_one_invite_at_once_two_play_and_the_rest_are_told() {
    let server = Server::new().started().await;
    let mut players: [_; 5] = server.players().await;
    let code = invite(&server, &players[0], "cards").await;
    for player in &mut players {
        player.send("InviteJoin", json!({ "code": code })).await;
    }
    let mut answers = Vec::new();
    for player in &mut players {
        let (mut event, data) = player.receive().await.unwrap();
        if event == "Room" {
            event = player.receive().await.unwrap().0;
        }
        answers.push(data["code"].as_str().unwrap_or(&event).to_owned());
    }
    answers.sort();
    assert_eq!(
        answers,
        ["MatchStart", "MatchStart", "unknown_code", "unknown_code", "unknown_code"]
    );
}

#[tokio::test]
async fn a_rooms_players_choose_their_teams_and_can_call_in_bots() {
    let server = Server::of_test_games().started().await;
    let [mut first, mut second, mut third] = server.players().await;
    let code = invite(&server, &first, "pairs").await;
    for player in [&mut first, &mut second] {
        player.send("InviteJoin", json!({ "code": code, "team": 1 })).await;
        player.expect("Room").await;
    }
    for (team, error) in [(1, "full"), (2, "malformed")] {
        third.send("InviteJoin", json!({ "code": code, "team": team })).await;
        third.expect_error(error).await;
    }
    third.send("InviteJoin", json!({ "code": code })).await;
    first.expect_where("Room", |room| room["missing"] == 1).await;
    drop(third);
    first.expect_where("Room", |room| room["missing"] == 2).await;

    second.send("InviteStart", json!({})).await;
    second.expect_error("forbidden").await;
    first.send("InviteStart", json!({})).await;
    let table = Table::of([first, second]).await;
    assert_eq!(table.seats[0].seat() / 2, table.seats[1].seat() / 2);
    assert_eq!(table.seats[0].start["bots"], true);
}

#[tokio::test]
async fn a_rematch_starts_once_both_ask_and_can_be_declined() {
    let server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    let of = json!({ "match": table.id() });
    table.seats[0].send("Rematch", of.clone()).await;
    table.seats[0].expect_error("not_your_match").await;
    table.play_out().await;
    let ([mut asker, mut asked], mut stranger) =
        (table.seats.try_into().ok().unwrap(), server.player().await);
    stranger.send("Rematch", of.clone()).await;
    stranger.expect_error("not_your_match").await;

    asker.send("Rematch", of.clone()).await;
    assert_eq!(each(&asked.expect("RematchOffer").await["waiting"], "/id"), ids(&[&asker.guest]));
    stranger.send("RematchDecline", of.clone()).await;
    asked.send("RematchDecline", of.clone()).await;
    assert_eq!(asker.expect("QueueLeft").await["by"], asked.guest.id);
    assert_eq!(asked.expect("RematchOffer").await["waiting"], json!([]));

    asker.send("Rematch", of.clone()).await;
    asker.expect("Room").await;
    let mut asked = asked.guest.connect(&server).await;
    assert_eq!(asked.expect("RematchOffer").await["match"], of["match"]);
    asked.send("Rematch", of.clone()).await;
    let mut again = Table::of([asker, asked]).await;
    assert_ne!(of["match"], again.id());
    assert_eq!(again.play_out().await["ratings"], json!([null, null]));

    // An offer that is open when the time runs out is called off.
    server.sql("UPDATE results SET ended_at = now() - interval '598 seconds'").await;
    again.seats[0].send("Rematch", of.clone()).await;
    if again.seats[0].receive().await.unwrap().0 == "Room" {
        assert_eq!(again.seats[0].expect("QueueLeft").await["by"], Value::Null);
    }
    again.seats[0].send("Rematch", of).await;
    assert_contains(again.seats[0].expect_error("match_over").await, "too late");
}

#[tokio::test]
async fn a_server_starts_a_durable_match_for_named_players() {
    let mut server = Server::new().started().await;
    let (mut waiting, offline, banned) =
        (server.player().await, server.guest().await, server.guest().await);
    server.ban(&banned).await;
    waiting.queue("cards").await;
    let start = async |server: &Server, players: Value| {
        server.admin(Method::POST, "/matches", json!({ "mode": "cards", "players": players })).await
    };
    for players in [json!([offline.id]), json!([offline.id, offline.id]), json!([null, null])] {
        refused(start(&server, players).await, 400, "malformed");
    }
    refused(start(&server, json!([offline.id, "99"])).await, 404, "not_found");
    refused(start(&server, json!([offline.id, banned.id])).await, 403, "banned");

    let id = ok(start(&server, ids(&[&offline, &waiting.guest])).await)["match"].take();
    assert_eq!(waiting.expect("MatchStart").await["seat"], 1);
    assert_eq!(server.status().await["queued"], 0);
    let repeated = start(&server, json!([null, offline.id])).await;
    assert_eq!(repeated.1["error"]["match"], id);
    refused(repeated, 409, "already_in_match");

    server.crash_and_restart().await;
    let found = offline.connect(&server).await.expect("MatchStart").await;
    assert_eq!(
        json!([found["match"], found["seat"], found["origin"], found["rated"]]),
        json!([id, 0, "server", false])
    );
}
