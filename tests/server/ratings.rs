//! What results do to ratings. The arithmetic is tested beside its code.

use crate::support::*;

#[tokio::test]
async fn a_rating_commits_once_with_its_result_through_a_crash_and_a_lost_answer() {
    let database = Server::of_test_games().started().await;
    let proxy = DatabaseProxy::to(&database).await;
    let mut server = Server::new().with("database_url", &proxy.url).started().await;
    let [mut winner, mut loser] = server.players().await;
    server.beat(&mut winner, &mut loser).await;
    let order =
        json!({ "mode": "cards", "players": ids(&[&winner.guest, &loser.guest]), "rated": true });
    ok(server.admin(Method::POST, "/matches", order).await);

    server.crash_and_restart().await;
    let mut loser = loser.guest.connect(&server).await;
    loser.expect("MatchStart").await;
    proxy.lose_the_next_commits_answer();
    loser.concede().await;
    let end = loser.until_the_end().await;
    assert!(proxy.has_lost_it());
    let expected =
        json!([{ "rating": 1720.32, "change": 58.01 }, { "rating": 1279.68, "change": -58.01 }]);
    assert_eq!(end["ratings"], expected);

    let mut back = winner.guest.hello(&server, json!({ "resume": [end["match"]] })).await;
    assert_eq!(back.expect("MatchEnd").await["ratings"], expected);
    assert_eq!(
        ok(server.get("/v1/matches", &back.guest.token).await)["matches"][0]["ratings"],
        expected
    );
    assert_eq!(each(&server.board("cards").await["entries"], "/rating"), json!([1720.32, 1279.68]));
    let profile =
        ok(server.get(&format!("/v1/players/{}", back.guest.id), &loser.guest.token).await);
    assert_eq!(each(&profile["ratings"], "/played"), json!([2]));
    let chart = ok(server
        .get(&format!("/v1/players/{}/ratings/cards", back.guest.id), &loser.guest.token)
        .await);
    assert_eq!(each(&chart["points"], "/rating"), json!([1662.31, 1720.32]));
    assert_eq!(each(&chart["points"], "/match"), json!([null, null]), "neither is public");
}

#[tokio::test]
async fn no_match_is_rated_from_a_rating_that_has_changed_since_its_player_queued() {
    let one = Server::new().started().await;
    let other = Server::new().with("database_url", one.database_url()).started().await;
    let [mut climber, mut victim] = one.players().await;
    let mut double = climber.guest.connect(&other).await;
    double.queue("cards").await;
    one.beat(&mut climber, &mut victim).await;

    let mut innocent = other.player().await;
    innocent.queue("cards").await;
    assert_contains(double.expect_error("match_not_started").await, "have played one since");
    double.queue("cards").await;
    Table::of([double, innocent]).await;
}

#[tokio::test]
async fn a_player_whose_seat_a_bot_wins_is_rated_as_having_lost() {
    let server = Server::of_small_content()
        .with("modes.cards.grace_ms", 500)
        .with("modes.cards.bot_move_ms", 0);
    let server = server.started().await;
    let mut table = Table::duel(&server).await;
    drop(table.seats.pop());
    let stays = &mut table.seats[0];
    let end = loop {
        let idle = stays.legal.iter().find(|r#move| {
            r#move["type"] != "Play" && r#move["type"] != "Power" && r#move["type"] != "Racial"
        });
        if let Some(r#move) = idle.cloned() {
            stays.legal.clear();
            stays.send_move(r#move).await;
        }
        if let Some((_, end)) = stays.receive().await.filter(|(event, _)| event == "MatchEnd") {
            break end;
        }
    };
    assert_eq!(
        (&end["winner"], each(&end["ratings"], "/change")),
        (&json!(1), json!([162.31, -162.31]))
    );
}

#[tokio::test]
async fn beating_one_opponent_again_and_again_soon_pays_nothing() {
    let server = Server::new().started().await;
    let [mut farmer, mut friend] = server.players().await;
    let gain = async |winner: &mut Player, loser: &mut Player| {
        let ratings = server.beat(winner, loser).await["ratings"].take();
        (ratings[0]["change"].as_f64().unwrap(), ratings[1]["change"].as_f64().unwrap())
    };
    for win in 1..=8 {
        let (gained, lost) = gain(&mut farmer, &mut friend).await;
        assert_eq!((gained > 0.0, lost), (win <= 5, -gained), "win {win}");
    }
    for mut stranger in server.players::<15>().await {
        for _ in 0..3 {
            assert!(gain(&mut farmer, &mut stranger).await.1 < 0.0);
        }
    }
    server.sql("UPDATE standings SET score = 1500").await;
    assert_eq!(gain(&mut farmer, &mut friend).await.0, 0.0);
    assert!(gain(&mut friend, &mut farmer).await.0 > 0.0);

    server.sql("UPDATE standings SET beaten_since = beaten_since - interval '24 hours'").await;
    for _ in 0..2 {
        assert!(gain(&mut farmer, &mut friend).await.0 > 0.0);
    }
}

#[tokio::test]
async fn voiding_takes_back_what_a_match_gave_once() {
    let server = Server::of_small_content().started().await;
    let [mut cheat, mut victim, mut third] = server.players().await;
    for _ in 0..4 {
        ok(server.void(&server.beat(&mut cheat, &mut victim).await["match"]).await);
    }
    assert_eq!(server.board("cards").await["total"], 0);

    // The voided matches have left no trace, or this would not be a first win's gain.
    let stolen = server.beat(&mut cheat, &mut victim).await;
    assert_eq!(stolen["ratings"][0], json!({ "rating": 1662.31, "change": 162.31 }));
    cheat.queue("cards").await;
    third.queue("cards").await;
    cheat.expect("MatchStart").await;
    for _ in 0..2 {
        ok(server.void(&stolen["match"]).await);
    }
    third.expect("MatchStart").await;
    third.concede().await;
    let earned = cheat.until_the_end().await["ratings"][cheat.seat()]["change"].as_f64().unwrap();
    let expected = json!(((1500.0 + earned) * 100.0).round() / 100.0);
    assert_eq!(server.rating("cards", &cheat.guest).await, expected);
    assert_eq!(server.board("cards?season=current").await["entries"][0]["rating"], expected);
    assert_eq!(server.rating("cards", &victim.guest).await, Value::Null);
    let chart = server
        .get(&format!("/v1/players/{}/ratings/cards", cheat.guest.id), &victim.guest.token)
        .await;
    assert_eq!(each(&ok(chart)["points"], "/rating"), json!([expected]));
    let replay = server.replay(stolen["match"].as_str().unwrap(), &victim.guest).await;
    assert!(replay["voided"] == true && server.replay_file(replay.to_string()).0);

    let fight =
        server.claim_win(&victim.guest, &server.ticket(&victim.guest, "dummy").await, &[]).await;
    assert_eq!(server.rating("cards.arena", &victim.guest).await, fight["rating"]);
    ok(server.void(&fight["match"]).await);
    assert_eq!(server.arena(&victim.guest).await["rating"], 1500.0);
    assert_eq!(server.board("cards.arena").await["total"], 0);

    let mut live = Table::duel(&server).await;
    ok(server.void(&json!(live.id())).await);
    let end = live.seats[0].expect("MatchEnd").await;
    assert_eq!((&end["reason"], &end["ratings"]), (&json!("voided"), &json!([null, null])));
    refused(server.void(&json!("00000000-0000-7000-8000-000000000000")).await, 404, "not_found");
}

#[tokio::test]
async fn a_season_that_ended_while_the_server_was_down_stays_readable_and_the_next_starts_softly() {
    let database = Server::of_test_games().started().await;
    let mut server = Server::new().with("database_url", database.database_url()).started().await;
    let [mut winner, mut loser] = server.players().await;
    server.beat(&mut winner, &mut loser).await;
    server.kill();
    database.sql("UPDATE standings SET season = 20244 WHERE season <> 99999").await;

    for _ in 0..2 {
        server.start().await;
        assert_eq!(server.board("cards?season=current").await["total"], 0);
        server.kill();
    }
    server.start().await;
    let (mut winner, mut newcomer) = (winner.guest.connect(&server).await, server.player().await);
    server.beat(&mut newcomer, &mut winner).await;
    let from =
        "SELECT round((rating - change)::numeric) FROM results, unnest(changes) WHERE player = 1";
    assert_eq!(
        database.sql(&format!("{from} AND season <> 99999 ORDER BY match DESC")).await,
        "1581"
    );
    server.beat(&mut newcomer, &mut winner).await;

    let listed = server.admin_get("/leaderboards").await;
    assert_eq!(listed["boards"][0]["seasons"], json!([listed["season"], "2024-S4"]));
    let now = server.board(&format!("cards?season={}", listed["season"].as_str().unwrap())).await;
    assert_eq!(each(&now["entries"], "/player/id"), ids(&[&newcomer.guest, &winner.guest]));
    let sum = "SELECT round(1581.155 + sum(change)::numeric) FROM results, unnest(changes) WHERE player = 1 AND season <> 99999 AND change < 0";
    assert_eq!(
        database.sql(sum).await,
        now["entries"][1]["rating"].as_f64().unwrap().round().to_string()
    );
    assert_eq!(
        each(&server.board("cards?season=2024-s4").await["entries"], "/rating"),
        json!([1662.31, 1337.69])
    );
    assert_eq!(server.board("cards").await["total"], 3);
}
