//! Two processes on one database, and a database that is hard to reach.

use nix::sys::signal::Signal;

use crate::support::*;

/// Lends its private database to other servers. Without `cards`, it never takes their duels.
async fn database() -> Server {
    Server::of_test_games().with("workers", 1).started().await
}

async fn node(url: &str) -> Server {
    Server::new().with("workers", 1).with("database_url", url).started().await
}

#[tokio::test]
async fn a_frozen_node_loses_its_duel_and_can_acknowledge_nothing_when_it_wakes() {
    let database = database().await;
    let (old, new) = (node(&database.database_url()).await, node(&database.database_url()).await);
    let mut stranded = Table::duel(&old).await;
    stranded.steps(4).await;
    old.freeze();
    stranded.mover().send_move(json!({ "type": "EndTurn" })).await;

    // The tokens work here too, and the duel arrives once the lease has run out.
    let mut table = Table { seats: Vec::new() };
    for player in &stranded.seats {
        table.seats.push(player.guest.connect(&new).await);
    }
    assert_eq!(table.expect_all("MatchStart").await[0]["seq"], 4);

    signal(old.pid(), Signal::SIGCONT);
    for player in &mut stranded.seats {
        assert_eq!(player.expect_close().await, Some(1012));
    }
    assert_eq!(database.sql("SELECT count(*) FROM journal").await, "4");
    table.play_out().await;
    until("the emptied shard is retired", async || {
        database.sql("SELECT count(*) FROM shards").await == "3"
    })
    .await;
    Table::duel(&old).await.play_out().await;
}

#[tokio::test]
async fn a_write_under_a_stale_epoch_is_refused() {
    let server = Server::new().with("workers", 1).started().await;
    let mut table = Table::duel(&server).await;
    table.steps(2).await;
    // As another owner would, just after a renewal, so that the move is the first to find out.
    let expiry = "SELECT expires_at FROM shards";
    let before = server.sql(expiry).await;
    until("the lease is renewed", async || server.sql(expiry).await != before).await;
    server.sql("UPDATE shards SET epoch = epoch + 1").await;
    table.mover().send_move(json!({ "type": "EndTurn" })).await;
    for player in &mut table.seats {
        assert_eq!(player.expect_close().await, Some(1012));
    }
    assert_eq!(table.reconnect(&server).await[0]["seq"], 2);
    table.play_out().await;
}

#[tokio::test]
async fn a_player_in_a_duel_on_one_node_gets_no_second_on_another() {
    let database = database().await;
    let (one, other) = (node(&database.database_url()).await, node(&database.database_url()).await);
    let mut table = Table::duel(&one).await;
    let (mut double, mut innocent) =
        (table.seats[0].guest.connect(&other).await, other.player().await);
    double.queue("cards").await;
    innocent.queue("cards").await;
    assert_contains(double.expect_error("match_not_started").await, "you are in another match");
    assert_eq!(database.sql("SELECT count(*) FROM matches").await, "1");
    let mut next = other.player().await;
    next.queue("cards").await;
    innocent.expect("MatchStart").await;
    table.play_out().await;
}

#[tokio::test]
async fn a_player_learns_the_result_of_a_duel_that_ends_on_another_node() {
    let database = database().await;
    let (one, other) = (node(&database.database_url()).await, node(&database.database_url()).await);
    let mut table = Table::duel(&one).await;
    let mut away = table.seats[0].guest.hello(&other, json!({ "resume": [table.id()] })).await;
    away.expect_nothing().await;
    table.play_out().await;
    assert_eq!(away.expect("MatchEnd").await["match"], table.id());
}

#[tokio::test]
async fn a_stopped_nodes_duels_go_to_the_next_without_waiting_for_its_lease() {
    let database = database().await;
    let mut old = node(&database.database_url()).await;
    let mut table = Table::duel(&old).await;
    table.steps(5).await;
    assert!(old.terminate().await.success());
    let new = node(&database.database_url()).await;
    assert_eq!(new.status().await["matches"], 1);
    assert_eq!(table.reconnect(&new).await[0]["seq"], 5);
}

#[tokio::test]
async fn a_commit_whose_answer_is_lost_counts_once() {
    let database = database().await;
    let proxy = DatabaseProxy::to(&database).await;
    let server = node(&proxy.url).await;

    proxy.lose_the_next_commits_answer();
    let mut table = Table::duel(&server).await;
    assert!(proxy.has_lost_it());
    proxy.lose_the_next_commits_answer();
    table.step().await;
    assert!(proxy.has_lost_it());
    proxy.lose_the_next_commits_answer();
    table.seats[0].concede().await;
    table.expect_all("MatchUpdate").await;
    table.expect_all("MatchEnd").await;
    assert!(proxy.has_lost_it());

    let replay = server.replay(&table.id(), &table.seats[0].guest).await;
    assert_eq!(replay["inputs"].as_array().unwrap().len(), 2);
    table.seats[0].expect_nothing().await;
}

#[tokio::test]
async fn while_the_database_is_away_nothing_is_acknowledged_and_no_clock_runs_out() {
    let database = database().await;
    let proxy = DatabaseProxy::to(&database).await;
    let server = Server::new().with("workers", 1).with("database_url", &proxy.url);
    let server = server.with("modes.cards.turn_ms", 4000).started().await;
    let (mut moving, mut thinking) = (Table::duel(&server).await, Table::duel(&server).await);

    proxy.go_down();
    // The second is a resend. Its `stale_move` would tell of the first, so it must wait too.
    for _ in 0..2 {
        moving.seats[0].send_move(json!({ "type": "Mulligan", "replace": [] })).await;
    }
    assert_eq!(server.get("/healthz", "").await.0, 503);
    assert_eq!(server.sign_up("{}").await.1["error"]["code"], "unavailable");

    // Another server's turn clock, of the same length, times the outage.
    let stopwatch = Server::new().with("modes.cards.turn_ms", 4000).started().await;
    Table::duel(&stopwatch).await.expect_all("MatchUpdate").await;
    for player in moving.seats.iter_mut().chain(&mut thinking.seats) {
        player.expect_nothing().await;
    }

    proxy.come_back();
    let update = moving.expect_all("MatchUpdate").await.swap_remove(0);
    assert_eq!(update["clocks"], json!([{ "seat": 1, "ms": 4000 }]));
    moving.seats[0].expect_error("stale_move").await;
    for table in [&mut moving, &mut thinking] {
        assert_eq!(table.step().await[0]["cause"], "player");
    }
}
