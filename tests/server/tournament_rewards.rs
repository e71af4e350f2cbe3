//! Milestones, the end, and what an admin can take back.

use futures_util::future::join_all;

use crate::support::*;

fn prizes() -> Value {
    json!([{ "from": 1, "to": 1, "items": { "gold": 100, "gem": 1 } }, { "from": 2, "to": 3, "items": { "gold": 10 } }])
}

#[tokio::test]
async fn each_participant_gets_their_place_and_table_and_is_paid_once() {
    let mut server = Server::new().started().await;
    let [first, last, unseated] = server.guests().await;
    for real_players_only in [false, true] {
        let cup =
            server.cup(json!({ "rewards": prizes(), "realPlayersOnly": real_players_only })).await;
        for (guest, points) in [(&first, 50), (&last, 10), (&unseated, 9)] {
            cup.give(guest, points).await;
        }
        let table = cup.tables().await.remove(0);
        cup.end().await;
        assert_eq!(server.rewards(&last).await[0]["table"], table);
        assert_eq!(cup.tables().await, [table]);
        assert_eq!(cup.sync(&first).await["tournament"], Value::Null);
        refused(cup.edit(json!({ "endsAt": from_now(3600) })).await, 409, "tournament_closed");
        refused(cup.admin(Method::POST, "/cancel", json!({})).await, 409, "tournament_closed");
    }
    let working = "SELECT (SELECT count(*) FROM entries) + (SELECT count(*) FROM credits)";
    assert_eq!(server.sql(working).await, "0");

    server.crash_and_restart().await;
    let of_last = server.rewards(&last).await;
    assert_eq!(
        (each(&of_last, "/place"), each(&of_last, "/items")),
        (json!([2, 5]), json!([{ "gold": 10 }, {}]))
    );
    assert_eq!(server.rewards(&unseated).await, json!([]));
    let reward = server.rewards(&first).await[0].take();
    refused(server.claim(&last, &reward).await, 404, "not_found");
    let claims = join_all([(); 20].map(|()| server.claim(&first, &reward))).await;
    assert_eq!(claims.into_iter().map(ok).filter(|claim| claim["paid"] == true).count(), 1);
    assert_eq!(server.balances(&first).await, json!({ "gold": 100, "gem": 1 }));
    assert_eq!(each(&server.rewards(&first).await, "/claimed"), json!([true, false]));
    assert_eq!(
        ok(server.claim(&last, &of_last[1]).await),
        json!({ "paid": true, "items": {}, "balances": {} })
    );
}

#[tokio::test]
async fn a_win_just_before_the_end_is_counted_and_one_after_it_is_not() {
    let server = Server::of_small_content().started().await;
    let (cup, [mut winner, mut loser]) = (server.cup(json!({})).await, server.players().await);
    // Its win then waits to be counted until the tournament is past its end.
    let held = server.connect().await;
    held.batch_execute(&format!("BEGIN; SELECT lock_tournament({})", cup.id)).await.unwrap();
    server.beat(&mut winner, &mut loser).await;
    server.sql("UPDATE tournaments SET ends_at = now()").await;
    server.beat(&mut loser, &mut winner).await;
    assert_eq!(server.sql("SELECT count(*) FROM wins").await, "1");
    drop(held);

    cup.until_swept().await;
    let table = server.rewards(&winner.guest).await[0]["table"].take();
    assert_eq!(people(&table["entries"]), [&*winner.guest.id]);
    assert_eq!(server.rewards(&loser.guest).await, json!([]));
}

#[tokio::test]
async fn a_milestone_is_granted_once_whatever_corrections_come() {
    let server = Server::new().started().await;
    let milestones = [5, 20, 30].map(|score| json!({ "score": score, "items": { "gold": score } }));
    let (cup, mut player) =
        (server.cup(json!({ "milestones": milestones })).await, server.player().await);
    let ada = player.guest.clone();
    let passed = async || each(&server.rewards(&ada).await, "/milestone");
    cup.give(&ada, 5).await;
    assert_eq!(each(&player.skip_to("RewardsSync").await["rewards"], "/milestone"), json!(["5"]));
    cup.give(&ada, 40).await;
    assert_eq!(passed().await, json!(["30", "20", "5"]));
    let rewards = server.rewards(&ada).await;
    ok(server.claim(&ada, &rewards[1]).await);

    cup.correct(&ada, json!({ "score": 6 })).await;
    assert_eq!(passed().await, json!(["20", "5"]));
    refused(server.claim(&ada, &rewards[0]).await, 404, "not_found");
    cup.give(&ada, 100).await;
    cup.end().await;
    assert_eq!(passed().await, json!([null, "30", "20", "5"]));
    for reward in server.rewards(&ada).await.as_array().unwrap() {
        ok(server.claim(&ada, reward).await);
    }
    assert_eq!(server.balances(&ada).await, json!({ "gold": 155 }));
}

#[tokio::test]
async fn those_who_are_disqualified_banned_or_deleted_lose_their_place() {
    let server = Server::new().started().await;
    let cup =
        server.cup(json!({ "groups": [group(5, 5, 10)], "milestones": [{ "score": 45 }] })).await;
    let [cheat, banned, deleted, pardoned, honest] = server.guests().await;
    for (guest, points) in
        [(&cheat, 90), (&banned, 80), (&deleted, 70), (&pardoned, 20), (&honest, 30)]
    {
        cup.give(guest, points).await;
    }
    for guest in [&cheat, &pardoned] {
        assert_eq!(cup.correct(guest, json!({ "disqualified": true })).await["disqualified"], true);
        refused(cup.credit(&guest.id, 1, None).await, 409, "not_eligible");
    }
    cup.correct(&pardoned, json!({ "disqualified": false })).await;
    let listed = ok(cup.admin(Method::GET, "/disqualified", Value::Null).await);
    assert_eq!(each(&listed["players"], "/id"), json!([cheat.id]));
    let mut neighbour = honest.connect(&server).await;
    neighbour.send("TournamentSync", json!({})).await;
    let mut until_placed =
        async |place: u16| while neighbour.skip_to("TournamentSync").await["place"] != place {};
    until_placed(3).await;
    server.ban(&banned).await;
    until_placed(2).await;
    assert_eq!(
        server.admin(Method::DELETE, &format!("/players/{}", deleted.id), Value::Null).await.0,
        204
    );
    until_placed(1).await;
    assert_eq!(people(&cup.sync(&honest).await["scores"]), [&*honest.id, &pardoned.id]);
    assert_eq!(cup.sync(&cheat).await["disqualified"], true);

    cup.end().await;
    assert_eq!(server.rewards(&honest).await[0]["items"], json!({ "gold": 100 }));
    assert_eq!(server.rewards(&cheat).await, json!([]));
    assert_eq!(server.sql("SELECT count(*) FROM rewards WHERE milestone = 0").await, "2");
}

#[tokio::test]
async fn a_cancelled_tournament_pays_nothing() {
    let server = Server::new().started().await;
    let cup = server.cup(json!({ "milestones": [{ "score": 5, "items": { "gold": 1 } }] })).await;
    let mut player = server.player().await;
    cup.give(&player.guest, 50).await;
    let milestone = server.rewards(&player.guest).await[0].take();
    for _ in 0..2 {
        assert_eq!(ok(cup.admin(Method::POST, "/cancel", json!({})).await)["phase"], "cancelled");
    }
    refused(server.claim(&player.guest, &milestone).await, 404, "not_found");
    refused(cup.credit(&player.guest.id, 1, None).await, 409, "tournament_closed");
    assert_eq!(player.skip_to("TournamentEnd").await["cancelled"], true);
    cup.until_swept().await;
    let left = "SELECT (SELECT count(*) FROM entries) + (SELECT count(*) FROM rewards) + (SELECT count(*) FROM tournament_tables)";
    assert_eq!(server.sql(left).await, "0");
}
