//! Watching a match. That a spectator sees no secret is tested in `secrets.rs`.

use std::time::Instant;

use crate::support::*;

async fn watch(server: &Server, table: &Table) -> (Player, Value) {
    let mut spectator = server.player().await;
    spectator.send("Watch", json!({ "match": table.id() })).await;
    let start = spectator.expect("WatchStart").await;
    (spectator, start)
}

#[tokio::test]
async fn a_spectator_finds_a_match_and_follows_it_to_its_end() {
    let mut server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    table.steps(3).await;
    let (mut bored, start) = watch(&server, &table).await;
    assert_eq!((&start["seq"], &start["players"]), (&json!(3), &table.seats[0].start["players"]));
    let live = ok(server.get("/v1/live?mode=cards", &bored.guest.token).await);
    assert_eq!(each(&live["matches"], "/match"), json!([table.id()]));
    let profile =
        server.get(&format!("/v1/players/{}", table.seats[0].guest.id), &bored.guest.token).await;
    assert_eq!(ok(profile)["playing"], table.id());

    table.step().await;
    assert_eq!(bored.expect("WatchUpdate").await["seq"], 4);
    bored.send("Concede", json!({ "match": table.id() })).await;
    bored.expect_error("not_your_match").await;
    bored.send("Unwatch", json!({})).await;
    bored.expect_nothing().await;
    table.steps(2).await;
    bored.expect_nothing().await;

    server.crash_and_restart().await;
    table.reconnect(&server).await;
    let (mut keen, start) = watch(&server, &table).await;
    assert_eq!(start["seq"], 6);
    let mut end = table.play_out().await;
    for seq in 7..=table.seats[0].seq {
        assert_eq!(keen.expect("WatchUpdate").await["seq"], seq);
    }
    end.as_object_mut().unwrap().remove("seat");
    assert_eq!(keen.expect("WatchEnd").await, end);
    keen.send("Watch", json!({ "match": table.id() })).await;
    keen.expect_error("not_watchable").await;
}

#[tokio::test]
async fn a_delay_keeps_spectators_behind_until_the_end() {
    let mut server =
        Server::new().with("modes.cards.spectator_delay_ms", 3_600_000).started().await;
    let mut table = Table::duel(&server).await;
    table.steps(3).await;
    assert_eq!(watch(&server, &table).await.1["seq"], 0);
    server.crash_and_restart().await;
    table.reconnect(&server).await;
    let (mut spectator, start) = watch(&server, &table).await;
    assert_eq!(start["seq"], 0);
    table.steps(2).await;
    spectator.expect_nothing().await;
    table.seats[0].concede().await;
    for seq in 1..=6 {
        assert_eq!(spectator.expect("WatchUpdate").await["seq"], seq);
    }
    spectator.expect("WatchEnd").await;

    server.set("modes.cards.spectator_delay_ms", 300);
    server.crash_and_restart().await;
    let mut table = Table::duel(&server).await;
    let ((mut spectator, _), before_the_move) = (watch(&server, &table).await, Instant::now());
    table.step().await;
    assert_eq!(spectator.expect("WatchUpdate").await["seq"], 1);
    assert!(before_the_move.elapsed().as_millis() >= 300);
}

#[tokio::test]
async fn nobody_watches_a_game_without_a_public_view_or_a_closed_mode() {
    let closed = Server::new().with("modes.cards.spectators", false);
    for (server, mode) in [(Server::of_test_games(), "fragile"), (closed, "cards")] {
        let server = server.started().await;
        let (mut table, mut spectator) =
            (Table::new(&server, mode, 2).await, server.player().await);
        spectator.send("Watch", json!({ "match": table.id() })).await;
        spectator.expect_error("not_watchable").await;
        assert_eq!(ok(server.get("/v1/live", &spectator.guest.token).await)["matches"], json!([]));
        assert_eq!(table.play_out().await["reason"], "finished");
        spectator.expect_nothing().await;
    }
}
