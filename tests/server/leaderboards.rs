//! Boards over HTTP. Each of these runs on both back ends.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use tiltyard_core::Rng;

use crate::support::*;

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod in_process {$(
            #[tokio::test]
            async fn $test() {
                super::$test(super::Server::new().started().await).await;
            }
        )*}
        mod on_redis {$(
            #[tokio::test]
            async fn $test() {
                let redis = super::Redis::started().await;
                super::$test(super::Server::new().with("redis_url", redis.url()).started().await).await;
                assert_ne!(redis.command("DBSIZE").await, ":0");
            }
        )*}
    };
}

on_both!(
    every_query_gives_one_order_in_which_the_first_to_a_score_is_ahead,
    a_score_board_keeps_the_best_the_latest_or_the_sum,
    an_index_stays_true_under_racing_writes_and_a_database_crash,
);

async fn every_query_gives_one_order_in_which_the_first_to_a_score_is_ahead(server: Server) {
    let onlooker = server.guest().await;
    let get = async |guest: &Guest, path: &str| {
        patiently(503, async || server.get(&format!("/v1/leaderboards/{path}"), &guest.token).await)
            .await
    };
    assert_eq!(
        ok(get(&onlooker, "cards").await),
        json!({ "total": 0, "entries": [], "previous": null, "next": null })
    );

    // All winners tie, and so do all losers. The later a player signed up, the earlier they play.
    let mut players: [_; 8] = server.players().await;
    players.reverse();
    for [winner, loser] in players.as_chunks_mut().0 {
        server.beat(winner, loser).await;
        assert_eq!(ok(get(&winner.guest, "cards/me").await)["rating"], 1662.31);
    }
    let order = [0, 2, 4, 6, 1, 3, 5, 7].map(|at| &players[at].guest);
    let whole = ok(get(&onlooker, "cards").await)["entries"].take();
    assert_eq!(
        (each(&whole, "/player/id"), each(&whole, "/rank")),
        (ids(&order), json!([1, 2, 3, 4, 5, 6, 7, 8]))
    );
    assert_eq!(ok(get(&onlooker, "cards?season=current").await)["entries"], whole);
    let whole = whole.as_array().unwrap();

    for (at, guest) in order.iter().enumerate() {
        let own = ok(get(guest, "cards/me?around=2").await);
        assert_eq!((&own["rank"], &own["total"]), (&json!(at + 1), &json!(8)));
        assert_eq!(own["entries"], json!(whole[at.saturating_sub(2)..(at + 3).min(8)]));
        assert_eq!(ok(get(&onlooker, &format!("cards/players/{}?around=2", guest.id)).await), own);
    }
    let unranked = ok(get(&onlooker, "cards/me").await);
    assert_eq!((&unranked["rank"], &unranked["entries"]), (&Value::Null, &json!([])));

    let turn = async |page: &Value, parameter: &str, cursor: &str| {
        ok(get(&onlooker, &format!("cards?limit=3&{parameter}={}", page[cursor].as_str().unwrap()))
            .await)
    };
    let first = ok(get(&onlooker, "cards?limit=3").await);
    let second = turn(&first, "after", "next").await;
    let last = turn(&second, "after", "next").await;
    assert_eq!(
        [&first, &second, &last].map(|page| page["entries"].clone()),
        [0..3, 3..6, 6..8].map(|at| json!(whole[at]))
    );
    assert!(first["previous"].is_null() && last["next"].is_null());
    assert_eq!(turn(&last, "before", "previous").await, second);
    assert_eq!(turn(&second, "before", "previous").await, first);

    // A cursor holds though its own entry has gone.
    server.ban(order[2]).await;
    let shifted = turn(&first, "after", "next").await["entries"].take();
    assert_eq!(
        (each(&shifted, "/player/id"), each(&shifted, "/rank")),
        (ids(&order[3..6]), json!([3, 4, 5]))
    );
    for cursor in ["0", "f"].map(|digit| digit.repeat(48)) {
        let [after, before] = ["after", "before"].map(|side| format!("cards?{side}={cursor}"));
        let count =
            async |path: &str| ok(get(&onlooker, path).await)["entries"].as_array().unwrap().len();
        assert_eq!(count(&after).await + count(&before).await, 7);
    }

    assert_eq!(ok(get(&onlooker, "cards?season=2001-S1").await)["total"], 0);
    assert!(!server.log().contains("2001-S1"), "an empty season gets no index");
    for bad in [
        "cards?limit=0",
        "cards?after=1",
        "cards?season=2027",
        "cards?season=2027-S5",
        "cards/me?around=101",
    ] {
        refused(get(&onlooker, bad).await, 400, "malformed");
    }
    for missing in ["chess", "%00", "cards?season=9999-S1", "cards/players/99"] {
        refused(get(&onlooker, missing).await, 404, "not_found");
    }
}

async fn a_score_board_keeps_the_best_the_latest_or_the_sum(server: Server) {
    let (ada, bo) = (server.guest().await, server.guest().await);
    let scores = json!([
        { "player": bo.id, "score": 5 },
        { "player": ada.id, "score": 5, "key": "a" },
        { "player": ada.id, "score": 50, "key": "a" },
        { "player": ada.id, "score": 0 },
        { "player": bo.id, "score": -1.5 },
    ]);
    let cases = [
        ("best", false, [&bo, &ada], [5.0, 5.0]),
        ("best", true, [&bo, &ada], [-1.5, 0.0]),
        ("latest", false, [&ada, &bo], [0.0, -1.5]),
        ("sum", false, [&ada, &bo], [5.0, 3.5]),
    ];
    for (kind, lowest_first, order, kept) in cases {
        let definition = json!({ "kind": kind, "lowestFirst": lowest_first });
        for _ in 0..2 {
            ok(server.define_board("laps", definition.clone()).await);
        }
        assert_eq!(server.board("laps").await["total"], 0);
        assert_eq!(ok(server.score("laps", scores.clone()).await)["counted"], 4);
        assert_eq!(ok(server.score("laps", json!([scores[1]])).await)["counted"], 0);
        let stranger = json!([{ "player": ada.id, "score": 99 }, { "player": "99", "score": 1 }]);
        refused(server.score("laps", stranger).await, 404, "not_found");
        for path in ["laps", "laps?season=current"] {
            let entries = server.board(path).await["entries"].take();
            assert_eq!(each(&entries, "/player/id"), ids(&order));
            assert_eq!(each(&entries, "/score").to_string(), json!(kept).to_string());
        }
        refused(
            server
                .define_board("laps", json!({ "kind": kind, "lowestFirst": !lowest_first }))
                .await,
            409,
            "conflict",
        );
        assert_eq!(server.admin(Method::DELETE, "/leaderboards/laps", Value::Null).await.0, 204);
    }
    refused(server.score("laps", scores.clone()).await, 404, "not_found");
    refused(server.score("cards", scores).await, 409, "conflict");
    refused(server.define_board("cards", json!({ "kind": "sum" })).await, 409, "conflict");
    refused(server.define_board("laps", json!({ "kind": "rating" })).await, 400, "malformed");
    refused(
        server.score("laps", json!([{ "player": ada.id, "score": 1e300 }])).await,
        400,
        "malformed",
    );
}

async fn an_index_stays_true_under_racing_writes_and_a_database_crash(server: Server) {
    server.fill_ladder(60).await;
    let boards = ["gold", "gems"];
    for board in boards {
        ok(server.define_board(board, json!({ "kind": "sum" })).await);
    }
    let write = async |seed: u32| {
        let mut rng = Rng::mulberry32(seed);
        let board = boards[seed as usize % 2];
        for _ in 0..25 {
            let player = (1 + rng.below(60)).to_string();
            ok(server.score(board, json!([{ "player": player, "score": rng.below(4) }])).await);
            let own = server.board(&format!("{board}/players/{player}?around=60")).await;
            let listed = each(&own["entries"], "/player/id").as_array().unwrap().clone();
            let distinct: BTreeMap<_, _> = listed.iter().map(|id| (id.as_str(), ())).collect();
            assert_eq!(
                (distinct.len(), &listed[own["rank"].as_u64().unwrap() as usize - 1]),
                (listed.len(), &json!(player))
            );
        }
    };
    let assert_true = async || {
        for board in boards {
            let truth = format!(
                "SELECT json_agg(player::text ORDER BY score DESC, reached) FROM standings WHERE board = '{board}' AND season = 99999"
            );
            let truth: Value = serde_json::from_str(&server.sql(&truth).await).unwrap();
            assert_eq!(
                each(&server.board(&format!("{board}?limit=100")).await["entries"], "/player/id"),
                truth
            );
        }
    };
    join_all((0..6).map(write)).await;
    assert_true().await;

    // A transaction that began before the index last caught up, and commits after it.
    let (slow, connection) =
        tokio_postgres::connect(&server.database_url(), tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    slow.batch_execute("BEGIN; UPDATE standings SET score = -score WHERE board = 'gems'")
        .await
        .unwrap();
    write(6).await;
    assert_true().await;
    slow.batch_execute("COMMIT").await.unwrap();
    assert_true().await;

    // The log is trimmed past the index, and then emptied by a crash.
    let change = "UPDATE standings SET score = (player * 31 + score::int) % 17";
    server.sql(change).await;
    until("the log is empty", async || {
        server.sql("SELECT trim_rank_log(0)").await;
        server.sql("SELECT count(*) FROM rank_log").await == "0"
    })
    .await;
    assert_true().await;
    server.sql(change).await;
    server.kill_postgres();
    server.until_healthy().await;
    assert_true().await;
}
