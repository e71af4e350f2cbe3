//! The server with games other than `cards`: four seats at once, and rules that panic.

use crate::support::*;

#[tokio::test]
async fn four_seats_bid_at_once_across_a_crash() {
    let mut server = Server::of_test_games().started().await;
    let mut table = Table::new(&server, "auction", 4).await;
    // All four answer seq 0, with moves that are not listed.
    for (player, bid) in table.seats.iter_mut().zip([11, 22, 4444, 33]) {
        player.send_move(json!(bid)).await;
    }
    for _ in 0..3 {
        let updates = table.expect_all("MatchUpdate").await;
        for (seat, update) in updates.iter().enumerate() {
            assert_eq!(update["events"][0]["Bid"][1].is_null(), update["by"] != seat);
        }
    }
    let opened = table.expect_all("MatchUpdate").await;
    assert_eq!(opened[0]["events"][1]["Opened"], json!([11, 22, 4444, 33]));

    table.seats[1].send_move(json!(0)).await;
    table.expect_all("MatchUpdate").await;
    server.crash_and_restart().await;
    let starts = table.reconnect(&server).await;
    let deciding: Vec<_> =
        starts[0]["clocks"].as_array().unwrap().iter().map(|c| &c["seat"]).collect();
    assert_eq!(deciding, [0, 2, 3]);
    for seat in [1, 3] {
        table.seats[seat]
            .send("Move", json!({ "match": starts[0]["match"], "seq": 4, "move": 0 }))
            .await;
        if seat == 1 {
            table.seats[1].expect_error("stale_move").await;
        }
    }
    assert_eq!(table.expect_all("MatchUpdate").await[0]["by"], 3);

    assert_eq!(table.play_out().await["places"].as_array().unwrap().len(), 4);
    let replay = server.replay(&table.id(), &table.seats[0].guest).await;
    assert!(server.replay_file(replay.to_string()).0);
}

#[tokio::test]
async fn the_others_play_on_after_one_of_four_concedes() {
    let server = Server::of_test_games().with("modes.auction.bot_move_ms", 0).started().await;
    let mut table = Table::new(&server, "auction", 4).await;
    table.seats[2].concede().await;
    table.expect_all("MatchUpdate").await;
    let seat = table.seats[0].expect("SeatUpdate").await;
    assert_eq!((&seat["seat"], &seat["presence"]), (&json!(2), &json!("bot")));
    let ends = futures_util::future::join_all(table.seats.iter_mut().map(Player::play_out)).await;
    assert!(ends.iter().all(|end| end["places"][2] == 4 && end["reason"] == "finished"));
}

#[tokio::test]
async fn a_panic_in_the_rules_refuses_the_move_and_the_match_goes_on() {
    let server = Server::of_test_games().with("workers", 1).started().await;
    let mut table = Table::new(&server, "fragile", 2).await;
    for count in 1..=4 {
        for fault in ["Explode", "Jam"] {
            table.mover().send_move(json!(fault)).await;
            table.mover().expect_error("rules_failed").await;
        }
        assert_eq!(table.step().await[0]["events"], json!([count]));
    }
    assert_eq!(table.play_out().await["reason"], "finished");
    let replay = server.replay(&table.id(), &table.seats[0].guest).await;
    assert!(replay["inputs"].as_array().unwrap().iter().all(|input| input["move"] == "Count"));
    server.until_logged(&format!("restoring the match match={}", table.id())).await;
}

#[tokio::test]
async fn a_panic_gives_no_fresh_clock() {
    let server = Server::of_test_games().started().await;
    let mut table = Table::new(&server, "fragile", 2).await;
    let left =
        async |table: &mut Table| table.reconnect(&server).await[0]["clocks"][0]["ms"].as_u64();
    until("some time is used", async || left(&mut table).await < Some(44_700)).await;
    table.mover().send_move(json!("Jam")).await;
    table.mover().expect_error("rules_failed").await;
    assert!(left(&mut table).await < Some(44_700));
}

#[tokio::test]
async fn a_thread_that_is_slow_to_renew_does_not_lose_its_shard_to_a_sibling() {
    let server = Server::of_test_games().started().await;
    let mut table = Table::new(&server, "fragile", 2).await;
    table.mover().send_move(json!("Dawdle")).await;
    table.expect_all("MatchUpdate").await;
    assert_eq!(server.sql("SELECT max(epoch) FROM shards").await, "1");
}

#[tokio::test]
async fn a_match_that_keeps_panicking_is_voided_and_kept_and_its_neighbour_is_unharmed() {
    let server = Server::of_test_games().with("workers", 1).started().await;
    let mut doomed = Table::new(&server, "fragile", 2).await;
    let mut neighbour = Table::new(&server, "fragile", 2).await;
    doomed.steps(2).await;
    for _ in 0..3 {
        doomed.seats[0].send_move(json!("Explode")).await;
        neighbour.step().await;
        doomed.seats[0].expect_error("rules_failed").await;
    }
    for end in doomed.expect_all("MatchEnd").await {
        assert_eq!((&end["reason"], &end["winner"]), (&json!("voided"), &Value::Null));
    }
    let replay = server.replay(&doomed.id(), &doomed.seats[0].guest).await;
    assert_eq!(replay["inputs"].as_array().unwrap().len(), 2);
    assert_contains(server.replay_file(replay.to_string()).1, "As recorded: no result");

    assert_eq!(neighbour.play_out().await["reason"], "finished");
    doomed.queue("fragile").await;
}

#[tokio::test]
async fn a_panic_at_setup_or_at_a_timeout_frees_the_players() {
    let server = Server::of_test_games().with("modes.fragile.turn_ms", 500).started().await;
    let mut table = Table { seats: vec![server.player().await, server.player().await] };
    let queue_with = async |table: &mut Table, loadout: &str| {
        for player in &mut table.seats {
            player.send("QueueJoin", json!({ "mode": "fragile", "loadout": loadout })).await;
            player.expect("Queued").await;
        }
    };
    queue_with(&mut table, "PanicsAtSetup").await;
    assert!(
        table.expect_all("Error").await.iter().all(|error| error["code"] == "match_not_started")
    );

    queue_with(&mut table, "PanicsAtTimeout").await;
    table.expect_all("MatchStart").await;
    assert_eq!(table.expect_all("MatchEnd").await[0]["reason"], "voided");
    assert_eq!(server.status().await["matches"], 0);
}

#[tokio::test]
async fn a_build_without_a_matchs_rules_leaves_it_for_one_that_has_them() {
    let mut server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    table.steps(3).await;
    server.kill();

    let mut stranger = Server::of_test_games();
    stranger.data_dir.clone_from(&server.data_dir);
    stranger.start().await;
    stranger.until_logged("wait for a build that has them").await;
    Table::new(&stranger, "fragile", 2).await.play_out().await;
    stranger.kill();

    server.start().await;
    assert_eq!(table.reconnect(&server).await[0]["seq"], 3);
}
