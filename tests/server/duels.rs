//! Queueing and playing, when nothing goes wrong.

use crate::support::*;

#[tokio::test]
async fn two_guests_play_a_duel_and_then_another() {
    let server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    for (seat, player) in table.seats.iter().enumerate() {
        let start = &player.start;
        assert_eq!((&start["mode"], &start["seq"]), (&json!("cards"), &json!(0)));
        assert_eq!(start["players"][seat]["id"], player.guest.id);
        assert_eq!(start["presence"], json!(["connected", "connected"]));
        assert_eq!(player.legal.is_empty(), seat == 1);
    }
    let updates = table.step().await;
    assert!(updates.iter().all(|update| update["by"] == 0 && update["cause"] == "player"));
    assert_eq!(updates[0]["clocks"], json!([{ "seat": 1, "ms": 45_000 }]));

    let (first, end) = (table.id(), table.play_out().await);
    let winner = end["winner"].as_u64().unwrap() as usize;
    assert_eq!((&end["places"][winner], &end["places"][1 - winner]), (&json!(1), &json!(2)));
    assert_eq!(end["reason"], "finished");
    server.until_logged(&format!("match ended match={first}")).await;
    let ids = [0, 1].map(|seat| &*table.seats[seat].guest.id).join(",");
    assert_contains(server.log(), &format!("match={first} mode=cards players={ids}"));

    table.queue("cards").await;
    assert_ne!(table.id(), first);
}

#[tokio::test]
async fn a_player_gets_the_class_and_the_views_that_they_ask_for() {
    let server = Server::new().started().await;
    let mut witch = server.guest().await.hello(&server, json!({ "views": true })).await;
    let loadout = json!({ "spec": "poisoner", "race": "human" });
    witch.send("QueueJoin", json!({ "mode": "cards", "loadout": loadout })).await;
    witch.expect("Queued").await;
    let mut other = server.player().await;
    other.queue("cards").await;

    let mut table = Table { seats: vec![witch, other] };
    let start = table.expect_all("MatchStart").await.swap_remove(0);
    let token = &table.seats[0].guest.token;
    assert_eq!(server.get("/v1/modes", token).await.1["modes"][0]["content"], start["content"]);
    let path = format!("/v1/content/{}", start["content"].as_str().unwrap());
    let class = &start["view"]["heroes"][start["seat"].as_u64().unwrap() as usize]["who"]["class"];
    let content = server.get(&path, token).await.1;
    assert_eq!(content["classes"][class.as_u64().unwrap() as usize]["id"], "witch");

    let updates = table.step().await;
    assert_eq!((&updates[0]["view"]["active"], updates[1].get("view")), (&json!(1), None));
}

#[tokio::test]
async fn conceding_is_an_input_that_ends_the_duel() {
    let server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    table.seats[1].concede().await;
    for update in table.expect_all("MatchUpdate").await {
        assert_eq!((&update["by"], &update["cause"]), (&json!(1), &json!("concede")));
        assert_eq!(update["legal"], json!([]));
    }
    for (seat, end) in table.expect_all("MatchEnd").await.into_iter().enumerate() {
        let id = table.id();
        let ratings = json!([{ "rating": 1662.31, "change": 162.31 }, { "rating": 1337.69, "change": -162.31 }]);
        let expected = json!({ "match": id, "seat": seat, "winner": 0, "places": [1, 2], "reason": "conceded", "ratings": ratings });
        assert_eq!(end, expected);
    }
    table.seats[0].concede().await;
    table.seats[0].expect_error("match_over").await;
}

#[tokio::test]
async fn the_clock_plays_out_a_duel_in_which_nobody_moves() {
    let server = Server::new().with("modes.cards.turn_ms", 1).started().await;
    let mut table = Table::duel(&server).await;
    let player = &mut table.seats[0];
    while let Some((_, update)) = player.receive().await.filter(|(event, _)| event != "MatchEnd") {
        assert_eq!(update["cause"], "timeout");
    }
    let replay = server.replay(&player.id(), &player.guest).await;
    let timed_out = json!({ "seat": 0, "cause": "timeout", "move": { "type": "EndTurn" } });
    assert_eq!((&replay["inputs"][2], &replay["reason"]), (&timed_out, &json!("finished")));
    assert!(server.replay_file(replay.to_string()).0);
}

#[tokio::test]
async fn a_lone_player_gets_a_bot_that_is_shown_as_one() {
    let server = Server::new().with("modes.cards.bot_after_ms", 20);
    let server = server.with("modes.cards.bot_move_ms", 0).started().await;
    let mut player = server.player().await;
    player.queue("cards").await;
    let start = player.expect("MatchStart").await;
    let bot = 1 - start["seat"].as_u64().unwrap() as usize;
    assert_eq!(
        start["players"][bot],
        json!({ "id": null, "nickname": "Bot", "avatar": null, "bot": true })
    );
    assert_eq!(start["presence"][bot], "bot");

    assert_eq!(player.play_out().await["reason"], "finished");
    for input in server.replay(&player.id(), &player.guest).await["inputs"].as_array().unwrap() {
        assert_eq!(input["cause"], if input["seat"] == bot { "bot" } else { "player" });
    }
}

#[tokio::test]
async fn a_player_has_one_ticket_or_one_match() {
    let server = Server::new().started().await;
    let mut first_socket = server.player().await;
    first_socket.queue("cards").await;
    first_socket.send("QueueJoin", json!({ "mode": "cards" })).await;
    first_socket.expect_error("already_queued").await;

    // A second socket must not be paired with the first one's ticket.
    let mut player = first_socket.guest.connect(&server).await;
    player.queue("cards").await;
    assert_eq!(server.status().await, json!({ "online": 1, "queued": 1, "matches": 0 }));

    let mut opponent = server.player().await;
    opponent.queue("cards").await;
    player.expect("MatchStart").await;
    player.send("QueueJoin", json!({ "mode": "cards" })).await;
    player.expect_error("already_in_match").await;
    assert_eq!(server.status().await, json!({ "online": 2, "queued": 0, "matches": 1 }));
}

#[tokio::test]
async fn leaving_or_dropping_withdraws_a_ticket() {
    let server = Server::new().started().await;
    let (mut leaver, mut dropper) = (server.player().await, server.player().await);
    leaver.queue("cards").await;
    leaver.send("QueueLeave", json!({})).await;
    leaver.expect("QueueLeft").await;
    dropper.queue("cards").await;
    drop(dropper);
    until("the ticket is gone", async || server.status().await["queued"] == 0).await;

    Table::duel(&server).await.step().await;
    leaver.expect_nothing().await;
}
