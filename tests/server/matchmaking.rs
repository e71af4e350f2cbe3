//! The queue, through sockets. The pairing itself is tested in `engine/core`.

use futures_util::future::join_all;

use crate::support::*;

const HOUR: u32 = 3_600_000;

/// With the default gaps.
fn ladder(step_ms: u32) -> Server {
    let server = Server::new().with("modes.cards.rating_gap", "").with("modes.cards.max_gap", "");
    server.with("modes.cards.gap_step_ms", step_ms)
}

#[tokio::test]
async fn an_outlier_waits_while_those_who_fit_are_matched_oldest_first() {
    let server = ladder(HOUR).started().await;
    let mut waiting = Vec::new();
    for rating in [2200, 1400, 1590, 1500] {
        let mut player = server.player_rated("cards", rating).await;
        player.send("QueueJoin", json!({ "mode": "cards" })).await;
        let queued = player.expect("Queued").await;
        assert_eq!(
            (&queued["rating"], &queued["range"]),
            (&json!(rating), &json!([rating - 100, rating + 100]))
        );
        waiting.push(player);
    }
    let table = Table::of([waiting.remove(3), waiting.remove(1)]).await;
    let start = &table.seats[0].start;
    assert_eq!(
        json!([start["origin"], start["rated"], start["bots"], start["region"]]),
        json!(["queue", true, false, "default"])
    );
    assert_eq!(server.status().await["queued"], 2);
}

#[tokio::test]
async fn a_range_widens_to_its_limit_and_both_tickets_must_accept() {
    let server = ladder(150).started().await;
    let mut early = server.player_rated("cards", 1500).await;
    early.queue("cards").await;
    let widest = early.expect_where("QueueUpdate", |update| update["range"][1] == 2000).await;
    assert!(widest["waitedMs"].as_u64().unwrap() >= 8 * 150);

    let (mut beyond, mut late) =
        (server.player_rated("cards", 999).await, server.player_rated("cards", 1900).await);
    beyond.queue("cards").await;
    let before_it_queued = std::time::Instant::now();
    late.queue("cards").await;
    Table::of([early, late]).await;
    assert!(before_it_queued.elapsed().as_millis() >= 6 * 150, "it accepts 400 only by then");
    assert_eq!(server.status().await["queued"], 1);
}

#[tokio::test]
async fn tickets_fall_back_to_their_later_regions() {
    let mut server = Server::new()
        .with("regions", "eu, us,asia")
        .with("modes.cards.region_step_ms", HOUR)
        .started()
        .await;
    let join = async |server: &Server, regions: Value| {
        let mut player = server.player().await;
        player.send("QueueJoin", json!({ "mode": "cards", "regions": regions })).await;
        player
    };
    assert_contains(
        join(&server, json!(["mars"])).await.expect_error("unknown_region").await,
        "eu, us, asia",
    );
    let mut players = Vec::new();
    for (regions, first) in [
        (json!(["asia", "us"]), "asia"),
        (json!(["US"]), "us"),
        (Value::Null, "eu"),
        (json!(["us", "eu"]), "us"),
    ] {
        players.push(join(&server, regions).await);
        assert_eq!(players.last_mut().unwrap().expect("Queued").await["regions"], json!([first]));
    }
    assert_eq!(
        Table::of([players.remove(3), players.remove(1)]).await.seats[0].start["region"],
        "us"
    );

    server.set("modes.cards.region_step_ms", 200);
    server.crash_and_restart().await;
    let mut east = join(&server, json!(["asia", "us"])).await;
    east.expect("Queued").await;
    assert_eq!(east.expect("QueueUpdate").await["regions"], json!(["asia", "us"]));
    let mut west = join(&server, json!(["eu", "us"])).await;
    west.expect("Queued").await;
    assert_eq!(Table::of([east, west]).await.seats[0].start["region"], "us");
}

#[tokio::test]
async fn tickets_in_several_queues_at_once_each_get_one_match() {
    let server = Server::new()
        .with("regions", "eu,us,asia")
        .with("modes.cards.region_step_ms", 0)
        .started()
        .await;
    let mut players: [_; 40] = server.players().await;
    join_all(players.iter_mut().map(|player| player.queue("cards"))).await;
    for player in &mut players {
        player.expect("MatchStart").await;
        player.expect_nothing().await;
    }
    assert_eq!(server.status().await, json!({ "online": 40, "queued": 0, "matches": 20 }));
}

#[tokio::test]
async fn a_cancel_that_races_with_a_match_gives_exactly_one_of_the_two() {
    let server = Server::new().started().await;
    let [mut fickle, mut steady] = server.players().await;
    let mut outcomes = std::collections::BTreeSet::new();
    // Trips to the roster hold the cancel back, so that it homes in on the moment of the match.
    let mut lag = 0;
    for _ in 0..60 {
        fickle.queue("cards").await;
        steady.send("QueueJoin", json!({ "mode": "cards" })).await;
        for _ in 0..lag {
            fickle.send("Unwatch", json!({})).await;
        }
        fickle.send("QueueLeave", json!({})).await;
        fickle.send("ClockPing", json!({ "sent": 0 })).await;
        steady.expect("Queued").await;
        let mut events = [fickle.receive().await.unwrap().0, fickle.receive().await.unwrap().0];
        events.sort();
        let [pong, outcome] = events;
        assert_eq!(pong, "ClockPong");
        fickle.expect_nothing().await;
        steady.send("QueueLeave", json!({})).await;
        if outcome == "MatchStart" {
            steady.expect("MatchStart").await;
            steady.concede().await;
            steady.until_the_end().await;
            fickle.until_the_end().await;
            lag = lag * 3 / 4;
        } else {
            assert_eq!(outcome, "QueueLeft");
            steady.expect("QueueLeft").await;
            lag = lag * 3 / 2 + 1;
        }
        outcomes.insert(outcome);
    }
    assert!(outcomes.contains("MatchStart"));
}

#[tokio::test]
async fn a_bot_has_the_players_strength_and_its_match_is_marked_and_unrated() {
    let mut server = ladder(HOUR).with("modes.cards.bot_after_ms", 20).started().await;
    for is_rated in [false, true] {
        let mut player = server.player_rated("cards", 1750).await;
        ok(server
            .admin(Method::PATCH, &format!("/players/{}", player.guest.id), json!({ "level": 9 }))
            .await);
        player.queue("cards").await;
        let start = player.expect("MatchStart").await;
        assert_eq!((&start["bots"], &start["rated"]), (&json!(true), &json!(is_rated)));
        player.concede().await;
        let ratings = player.until_the_end().await["ratings"].take();
        assert_eq!(ratings[1 - player.seat()], Value::Null);
        assert_eq!(
            ratings[player.seat()]["change"],
            if is_rated { json!(-10.18) } else { Value::Null }
        );
        assert_eq!(
            each(&server.replay(&player.id(), &player.guest).await["fighters"], "/level"),
            json!([9, 9])
        );
        server.set("modes.cards.rate_bot_matches", true);
        server.crash_and_restart().await;
    }
    assert_eq!(server.board("cards?season=current").await["total"], 1);
}

#[tokio::test]
async fn teams_are_balanced_by_rating_and_rated_together() {
    let server = Server::of_test_games().started().await;
    let mut players = Vec::new();
    for rating in [1900, 1850, 1500, 1400] {
        players.push(server.player_rated("pairs", rating).await);
        players.last_mut().unwrap().queue("pairs").await;
    }
    let (strongest, weakest) = (players[0].guest.id.clone(), players[3].guest.id.clone());
    let mut table = Table::of(players).await;
    let team_of =
        |id: &str| table.seats.iter().position(|player| player.guest.id == id).unwrap() / 2;
    assert_eq!(team_of(&strongest), team_of(&weakest));

    table.seats[2].concede().await;
    table.seats[3].concede().await;
    let end = table.seats[0].until_the_end().await;
    assert_eq!(end["reason"], "conceded");
    let changes = each(&end["ratings"], "/change");
    let signs: Vec<_> = changes
        .as_array()
        .unwrap()
        .iter()
        .map(|change| change.as_f64().unwrap().signum())
        .collect();
    assert_eq!(signs, [1.0, 1.0, -1.0, -1.0]);
    assert_eq!(server.rating("pairs", &table.seats[0].guest).await, end["ratings"][0]["rating"]);
}
