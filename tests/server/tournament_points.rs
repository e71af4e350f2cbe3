//! Where points come from, and what players are told of them.

use futures_util::future::join_all;

use crate::support::*;

/// Once every win so far has been counted.
async fn score(cup: &Cup<'_>, guest: &Guest) -> Value {
    cup.server.until_sql("SELECT count(*) FROM wins", "0").await;
    cup.sync(guest).await["score"].take()
}

#[tokio::test]
async fn a_key_counts_once_and_a_batch_names_whom_it_refuses() {
    let server = Server::new().started().await;
    let (cup, [ada, bo, cheat]) = (server.cup(json!({})).await, server.guests().await);
    let answers = join_all([(); 20].map(|()| cup.credit(&ada.id, 7, Some("k")))).await;
    assert_eq!(
        answers.into_iter().map(|answer| ok(answer)["points"].as_i64().unwrap()).sum::<i64>(),
        7
    );

    server.ban(&cheat).await;
    let credit = |player: &str, points: i64, key: &str| json!({ "player": player, "points": points, "key": key });
    let credits = [
        credit(&ada.id, 7, "k"),
        credit(&bo.id, 3, "k"),
        credit("99", 1, "a"),
        credit(&bo.id, 3, "k"),
        credit(&cheat.id, 1, "a"),
    ];
    let outcome = ok(cup.admin(Method::POST, "/points", json!({ "credits": credits })).await);
    assert_eq!(outcome["counted"], 1);
    assert_eq!(each(&outcome["refused"], "/index"), json!([2, 4]));
    assert_eq!(each(&outcome["refused"], "/error/code"), json!(["not_found", "not_eligible"]));
    let bad = json!({ "credits": [credit(&bo.id, 5, "fine"), credit(&bo.id, 5, "a\0")] });
    assert_eq!(refused_field(cup.admin(Method::POST, "/points", bad).await), "credits[1].key");
    for points in [0, -1, i64::MAX] {
        assert_eq!(refused_field(cup.credit(&bo.id, points, None).await), "points");
    }
    assert_eq!((score(&cup, &ada).await, score(&cup, &bo).await), (json!("7"), json!("3")));

    let later = server.cup(json!({ "startsAt": from_now(3600) })).await;
    refused(later.credit(&ada.id, 1, None).await, 409, "tournament_closed");
    refused(Cup { server: &server, id: 99 }.credit(&ada.id, 1, None).await, 404, "not_found");
    ok(cup.edit(json!({ "endsAt": from_now(0) })).await);
    refused(cup.credit(&ada.id, 1, None).await, 409, "tournament_closed");
}

#[tokio::test]
async fn live_wins_earn_points_up_to_an_hourly_cap_and_private_ones_none() {
    let server = Server::of_small_content().started().await;
    let capped = server.cup(json!({ "points": { "livePerHour": 25 } })).await;
    let friendly = server.cup(json!({ "points": { "liveWin": 0, "privateWin": 3 } })).await;
    let [mut winner, mut loser] = server.players().await;
    let (ada, bo) = (winner.guest.clone(), loser.guest.clone());

    let code = ok(server.post("/v1/invites", &ada.token, json!({})).await)["code"].take();
    winner.send("InviteJoin", json!({ "code": code })).await;
    loser.send("InviteJoin", json!({ "code": code })).await;
    loser.expect("MatchStart").await;
    loser.concede().await;
    tokio::join!(winner.until_the_end(), loser.until_the_end());
    assert_eq!(
        (score(&capped, &ada).await, score(&friendly, &ada).await),
        (json!("0"), json!("3"))
    );

    let first = server.beat(&mut winner, &mut loser).await;
    assert_eq!(score(&capped, &ada).await, "10");
    for _ in 0..3 {
        server.beat(&mut winner, &mut loser).await;
    }
    assert_eq!((score(&capped, &ada).await, score(&capped, &bo).await), (json!("25"), json!("0")));
    server.sql("UPDATE allowances SET since = since - interval '1 hour'").await;
    server.beat(&mut winner, &mut loser).await;
    assert_eq!(score(&capped, &ada).await, "35");

    ok(server.void(&first["match"]).await);
    ok(server.void(&first["match"]).await);
    assert_eq!(
        (score(&capped, &ada).await, score(&friendly, &ada).await),
        (json!("25"), json!("3"))
    );
}

#[tokio::test]
async fn an_arena_win_earns_points_by_its_replay_whatever_the_client_claims() {
    let mut server = Server::new().with("modes.cards.arena_verification", "shadow");
    // A lighter ogre, who lands a blow or two before he falls.
    server.set_content(
        &CONTENT.replace("health = 1000", "health = 12").replace("amount = 8", "amount = 1"),
    );
    let server = server.started().await;
    let (cup, guest) = (server.cup(json!({})).await, server.guest_carrying(&[]).await);
    assert_eq!(
        server.claim_win(&guest, &server.ticket(&guest, "dummy").await, &[]).await["won"],
        true
    );
    assert_eq!(score(&cup, &guest).await, "0");
    for (encounter, total) in [("ogre", "5"), ("dummy", "15")] {
        let ticket = server.ticket(&guest, encounter).await;
        for _ in 0..2 {
            assert_eq!(ok(server.submit(&guest, &ticket, server.play(&ticket)).await)["won"], true);
        }
        assert_eq!(score(&cup, &guest).await, total);
    }
}

#[tokio::test]
async fn a_clients_points_are_refused_unless_the_tournament_allows_them_within_caps() {
    let server = Server::new().started().await;
    let (cup, mut player) =
        (server.cup(json!({ "groups": [group(5, 2, 1000)] })).await, server.player().await);
    let points =
        |points: i64, key: &str| json!({ "tournament": cup.id, "points": points, "key": key });
    player.send("BalanceUpdate", points(1, "a")).await;
    player.expect_error("forbidden").await;

    ok(cup.edit(json!({ "points": { "client": { "perMessage": 10, "perHour": 25 } } })).await);
    for (asked, code) in [(11, "too_large"), (-5, "malformed")] {
        player.send("BalanceUpdate", points(asked, "a")).await;
        player.expect_error(code).await;
    }
    for (key, added, total) in
        [("a", 10, "10"), ("a", 0, "10"), ("b", 10, "20"), ("c", 5, "25"), ("d", 0, "25")]
    {
        player.send("BalanceUpdate", points(10, key)).await;
        let expected = json!({ "tournament": cup.id, "points": added, "score": total, "key": key });
        assert_eq!(player.expect("BalanceUpdate").await, expected);
    }
    // A client cannot use up a key that the studio's server is yet to send.
    assert_eq!(ok(cup.credit(&player.guest.id, 100, Some("a")).await)["score"], "125");
}

#[tokio::test]
async fn players_on_any_node_hear_of_the_start_their_table_and_the_end() {
    let redis = Redis::started().await;
    let one = Server::new().with("redis_url", redis.url()).started().await;
    let other =
        Server::new().with("redis_url", redis.url()).with("database_url", one.database_url());
    let other = other.started().await;
    let (mut ada, bo) = (other.player().await, one.guest().await);
    ada.send("TournamentSync", json!({})).await;
    let sync = ada.expect("TournamentSync").await;
    assert_eq!(json!([sync["tournament"], sync["scores"]]), json!([null, null]));

    let metadata = json!({ "banner": "snow.png", "texts": { "de": "Winterpokal" } });
    let cup = one.cup(json!({ "metadata": metadata, "endsAt": "2099-01-10T19:00:00+01:00" })).await;
    let poster = ada.skip_to("TournamentStart").await["tournament"].take();
    assert_eq!(
        json!([poster["id"], poster["type"], poster["endDate"], poster["metadata"]]),
        json!([cup.id, "Grand", "2099-01-10T18:00:00Z", metadata])
    );
    cup.give(&ada.guest, 30).await;
    assert_eq!(
        ada.expect("BalanceUpdate").await,
        json!({ "tournament": cup.id, "points": 30, "score": "30", "key": null })
    );
    ada.expect_where("TournamentSync", |sync| sync["place"] == 1).await;
    cup.give(&bo, 20).await;
    ada.expect_where("TournamentSync", |sync| sync["scores"][1]["player"]["id"] == bo.id).await;

    let second = one.cup(json!({ "name": "Sprint", "startsAt": from_now(-1) })).await;
    ada.send("TournamentSync", json!({})).await;
    let latest =
        ada.expect_where("TournamentSync", |sync| sync["tournament"]["name"] == "Sprint").await;
    assert_eq!(latest["running"], json!([second.id, cup.id]));
    ada.send("TournamentSync", json!({ "tournament": cup.id })).await;
    ada.expect_where("TournamentSync", |sync| sync["score"] == "30").await;

    cup.end().await;
    let end = ada.expect("TournamentEnd").await;
    assert_eq!(json!([end["tournament"]["id"], end["cancelled"]]), json!([cup.id, false]));
    let rewards = ada.expect("RewardsSync").await["rewards"].take();
    ok(one.claim(&ada.guest, &rewards[0]).await);
    assert_eq!(ada.expect("BalanceUpdate").await, json!({ "balances": { "gold": 100 } }));
    ada.send("RewardsSync", json!({})).await;
    assert_eq!(ada.expect("RewardsSync").await["rewards"], json!([]));
    assert_eq!(redis.command("DBSIZE").await, ":0");

    assert_eq!(
        one.admin(Method::POST, "/notices", json!({ "text": "Back at <b>six</b>" })).await.0,
        204
    );
    assert_eq!(ada.expect("Bulletin").await["text"], "Back at <b>six</b>");
}
