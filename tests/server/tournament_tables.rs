//! Who sits where, and what the bots do.

use std::collections::BTreeSet;

use futures_util::future::join_all;

use crate::support::*;

#[tokio::test]
async fn a_thousand_players_who_cross_the_threshold_at_once_on_two_nodes_fill_exactly_the_right_tables()
 {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let one = Server::new().started().await;
    let other = Server::new().with("database_url", one.database_url()).started().await;
    one.fill_players(1000).await;
    let cup = one.cup(json!({ "groups": [group(10, 7, 100)] })).await;
    let below: Vec<_> =
        (1..=1000).map(|id| json!({ "player": id.to_string(), "points": 99 })).collect();
    assert_eq!(
        ok(cup.admin(Method::POST, "/points", json!({ "credits": below })).await)["counted"],
        1000
    );
    assert_eq!(cup.tables().await, [] as [Value; 0]);

    let cross = async |id: i64| {
        let cup = Cup { server: [&one, &other][id as usize % 2], id: cup.id };
        ok(cup.credit(&id.to_string(), id, None).await)
    };
    join_all((1..=1000).map(cross)).await;

    let tables = cup.tables().await;
    let seated: Vec<_> = tables.iter().map(|table| people(&table["entries"])).collect();
    assert_eq!(seated.iter().map(Vec::len).collect::<Vec<_>>(), [vec![7; 142], vec![6]].concat());
    assert_eq!(BTreeSet::from_iter(seated.concat()).len(), 1000);
    for table in &tables {
        let entries = table["entries"].as_array().unwrap();
        let names =
            BTreeSet::from_iter(entries.iter().map(|entry| entry["player"]["nickname"].as_str()));
        assert_eq!((entries.len(), names.len()), (10, 10));
        for entry in entries.iter().filter(|entry| entry["player"]["bot"] == false) {
            let id: i64 = entry["player"]["id"].as_str().unwrap().parse().unwrap();
            assert_eq!(entry["score"], (99 + id).to_string());
        }
    }
}

#[tokio::test]
async fn a_joiner_replaces_a_placeholder_and_settings_change_while_it_runs() {
    let server = Server::new().started().await;
    let (cup, [ada, bo, cy, di]) = (server.cup(json!({})).await, server.guests().await);
    cup.give(&ada, 9).await;
    let sync = cup.sync(&ada).await;
    assert_eq!(
        json!([sync["score"], sync["scoreThreshold"], sync["scores"]]),
        json!(["9", 10, null])
    );
    cup.give(&ada, 3).await;
    let scores = cup.sync(&ada).await["scores"].take();
    assert_eq!(each(&scores, "/score"), json!(["12", "11", "11", "11", "10"]));
    assert_eq!(each(&scores, "/player/bot"), json!([false, true, true, true, true]));
    assert!(scores[1]["player"]["avatar"].is_string());

    ok(cup.edit(json!({ "groups": [group(3, 3, 50)] })).await);
    cup.give(&bo, 50).await;
    cup.give(&cy, 60).await;
    cup.give(&di, 20).await;
    assert_eq!(
        each(&cup.sync(&ada).await["scores"], "/score"),
        json!(["50", "12", "11", "11", "11"])
    );
    assert_eq!(each(&cup.sync(&cy).await["scores"], "/score"), json!(["60", "50", "50"]));
    assert_eq!(cup.sync(&di).await["scores"], Value::Null);

    ok(cup.edit(json!({ "groups": [group(3, 3, 20)] })).await);
    until("a lower threshold seats those who meet it", async || {
        !cup.sync(&di).await["scores"].is_null()
    })
    .await;
    assert_eq!(people(&cup.sync(&di).await["scores"]), [&*cy.id, &di.id]);
}

#[tokio::test]
async fn a_player_stays_in_the_group_of_their_level_at_their_first_point() {
    let server = Server::new().started().await;
    let groups = |levels: [u16; 2]| {
        let of = |level, threshold| json!({ "tableSize": 2, "realPlayers": 2, "scoreThreshold": threshold, "minLevel": level });
        json!({ "groups": [of(levels[0], 50), of(levels[1], 10)] })
    };
    let (cup, [novice, riser, veteran]) = (server.cup(groups([8, 2])).await, server.guests().await);
    server.edit_player(&riser, json!({ "level": 7 })).await;
    server.edit_player(&veteran, json!({ "level": 8 })).await;
    refused(cup.credit(&novice.id, 100, None).await, 409, "not_eligible");
    assert_eq!(cup.sync(&novice).await["levelNeeded"], 2);
    assert_eq!(cup.sync(&veteran).await["scoreThreshold"], 50);

    cup.give(&riser, 1).await;
    server.edit_player(&riser, json!({ "level": 9 })).await;
    ok(cup.edit(groups([5, 1])).await);
    for guest in [&veteran, &riser, &novice] {
        cup.give(guest, 50).await;
    }
    let seating = |table: Value| json!([table["group"], people(&table["entries"])]);
    let tables: Value = cup.tables().await.into_iter().map(seating).collect();
    assert_eq!(tables, json!([[0, [veteran.id]], [1, [riser.id, novice.id]]]));
}

#[tokio::test]
async fn bots_chase_a_player_who_holds_their_place_by_the_rule_of_highest_priority() {
    let server = Server::new().started().await;
    let rule = |segments: &[&str], priority, percent| json!({ "segments": segments, "priority": priority, "minPercent": percent, "maxPercent": percent });
    let rules = json!({ "rules": [rule(&["whale"], 5, 10), rule(&["new"], 1, 50), rule(&["whale", "shy"], 9, 0)] });
    ok(server.admin(Method::PUT, "/bot-rules", rules).await);
    let bots = json!({ "intervalSeconds": 86_400, "startingSpread": 0, "targets": [1, 4] });
    let cup = server.cup(json!({ "groups": [group(6, 2, 10)], "bots": bots })).await;
    let [ada, bo] = server.guests().await;
    let scores = async || {
        let scores = each(&cup.sync(&ada).await["scores"], "/score");
        scores
            .as_array()
            .unwrap()
            .iter()
            .map(|score| score.as_str().unwrap().parse().unwrap())
            .collect::<Vec<i64>>()
    };
    cup.give(&ada, 1011).await;

    // A bot holds the fourth place, so its subgroup rests.
    assert_eq!(cup.play_rounds_after(1.0).await, 1);
    assert_eq!(scores().await, [1011, 511, 511, 11, 11, 10]);
    assert_eq!(cup.play_rounds_after(1.0).await, 0);

    cup.give(&bo, 211).await;
    server.edit_player(&ada, json!({ "segments": ["whale"] })).await;
    cup.play_rounds_after(2.0).await;
    assert_eq!(scores().await, [1011, 561, 561, 211, 111, 111]);

    // However long the server was down, there is one round.
    server.edit_player(&ada, json!({ "segments": ["whale", "shy"] })).await;
    cup.play_rounds_after(9.0).await;
    assert_eq!(scores().await, [1011, 561, 561, 211, 161, 161]);

    // Bots lose nothing, and both subgroups now rest.
    cup.correct(&ada, json!({ "score": 20 })).await;
    assert_eq!(cup.play_rounds_after(10.0).await, 0);
    assert_eq!(scores().await, [561, 561, 211, 161, 161, 20]);

    let mut own = rule(&[], 0, 100);
    own["maxPoints"] = json!(7);
    ok(cup.edit(json!({ "bots": { "rules": [own] } })).await);
    cup.give(&ada, 2000).await;
    cup.play_rounds_after(11.0).await;
    assert_eq!(scores().await, [2020, 568, 568, 211, 168, 168]);
}

#[tokio::test]
async fn the_rounds_of_many_tables_are_spread_over_the_interval_and_the_scheduler_plays_them() {
    let server = Server::new().started().await;
    server.fill_players(40).await;
    let credits: Vec<_> =
        (1..=40).map(|id| json!({ "player": id.to_string(), "points": 1000 })).collect();
    let cup = server.cup(json!({ "groups": [group(2, 1, 10)] })).await;
    ok(cup.admin(Method::POST, "/points", json!({ "credits": credits })).await);
    let mut played = Vec::new();
    for quarter in 1..=4 {
        played.push(cup.play_rounds_after(f64::from(quarter) / 4.0).await);
    }
    assert!(played.iter().all(|tables| (9..=11).contains(tables)), "{played:?}");
    assert_eq!(played.iter().sum::<usize>(), 40);

    let quick = server.cup(json!({ "bots": { "intervalSeconds": 1, "startingSpread": 0 } })).await;
    let mut player = server.player().await;
    quick.give(&player.guest, 1000).await;
    while player.skip_to("TournamentSync").await["scores"][1]["score"] == "11" {}
}

#[tokio::test]
async fn segments_follow_from_visits_or_are_set() {
    let server = Server::new().started().await;
    let [new, returning, active, passive] = server.guests().await;
    let visits = [(&returning, 20, "1000000"), (&active, 1, "1001000"), (&passive, 2, "1000011")];
    for (Guest { id, .. }, days_ago, days) in visits {
        let past = format!(
            "created_at = now() - interval '60 days', seen_on = today() - {days_ago}, seen_days = B'{days}'"
        );
        server.sql(&format!("UPDATE players SET {past} WHERE id = {id}")).await;
    }
    returning.connect(&server).await;
    server.balances(&active).await;
    server.balances(&passive).await;
    let members = async |segment: &str| {
        each(&server.admin_get(&format!("/players?segment={segment}")).await["players"], "/id")
    };
    for (segment, guest) in
        [("new", &new), ("returning", &returning), ("active", &active), ("passive", &passive)]
    {
        until(segment, async || members(segment).await == ids(&[guest])).await;
    }

    let change = async |segment: &str, body| {
        server.admin(Method::POST, &format!("/segments/{segment}/players"), body).await
    };
    let changed = ok(change("vip", json!({ "add": [new.id, active.id, "99"] })).await);
    assert_eq!(changed, json!({ "added": 2, "removed": 0, "skipped": ["99"] }));
    ok(change("vip", json!({ "remove": [new.id] })).await);
    assert_eq!(members("vip").await, ids(&[&active]));
    refused(change("active", json!({ "add": [new.id] })).await, 400, "malformed");
    assert_eq!(
        each(&server.admin_get("/segments").await["segments"], "/players"),
        json!([4, 1, 1, 1, 1, 1])
    );
}

#[tokio::test]
async fn a_preview_plays_a_table_through_by_the_same_rules() {
    let server = Server::new().started().await;
    let rules = json!([{ "segments": ["new"], "minPercent": 50, "maxPercent": 50 }]);
    let preview = async |segment: &str, minutes| {
        let bots =
            json!({ "intervalSeconds": 3600, "startingSpread": 0, "targets": [1], "rules": rules });
        let players = json!([{ "pointsPerHour": 101, "segments": [segment] }]);
        let table = json!({ "group": group(2, 1, 10), "bots": bots, "minutes": minutes, "players": players });
        server.admin(Method::POST, "/bot-preview", table).await
    };
    let expected = json!({ "minutes": [0.0, 60.0, 120.0], "players": [[10, 111, 212]], "bots": [[11, 61, 136]], "places": [1] });
    assert_eq!(ok(preview("new", 120).await), expected);
    assert_eq!(ok(preview("active", 120).await)["bots"], json!([[11, 11, 11]]));
    for minutes in [0, u32::MAX] {
        assert_eq!(refused_field(preview("new", minutes).await), "minutes");
    }
}
