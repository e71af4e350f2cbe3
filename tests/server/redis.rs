//! What happens when Redis fails, and what processes tell each other through it.

use nix::sys::signal::Signal;

use crate::support::*;

async fn ranked(server: &Server) -> Value {
    server.board("cards").await["total"].take()
}

async fn rated_duel(server: &Server) {
    assert_eq!(Table::duel(server).await.play_out().await["reason"], "finished");
}

#[tokio::test]
async fn duels_go_on_and_no_rank_is_lost_whatever_happens_to_redis() {
    let mut redis = Redis::started().await;
    let mut server = Server::new().with("redis_url", redis.url()).started().await;
    let expect_unavailable = async |server: &Server| {
        refused(
            server.admin(Method::GET, "/leaderboards/cards", Value::Null).await,
            503,
            "unavailable",
        )
    };
    rated_duel(&server).await;
    assert_eq!(ranked(&server).await, 2);

    assert_eq!(redis.command("FLUSHALL").await, "+OK");
    assert_eq!(ranked(&server).await, 2);

    // It comes back with an index that is two results old.
    assert_eq!(redis.command("SAVE").await, "+OK");
    rated_duel(&server).await;
    assert_eq!(ranked(&server).await, 4);
    redis.kill();
    rated_duel(&server).await;
    expect_unavailable(&server).await;
    redis.start().await;
    assert_eq!(ranked(&server).await, 6);

    signal(redis.pid(), Signal::SIGSTOP);
    tokio::join!(rated_duel(&server), expect_unavailable(&server));
    signal(redis.pid(), Signal::SIGCONT);
    assert_eq!(ranked(&server).await, 8);

    // The server dies with a result that Redis has not heard of, and starts while Redis is away.
    rated_duel(&server).await;
    assert_eq!(redis.command("SAVE").await, "+OK");
    redis.kill();
    server.crash_and_restart().await;
    server.until_logged("Redis is out of reach").await;
    let mut player = server.player().await;
    server.ban(&player.guest).await;
    player.expect_error("banned").await;
    redis.start().await;
    assert_eq!(ranked(&server).await, 10);
}

#[tokio::test]
async fn an_index_that_is_flushed_while_it_is_being_built_is_never_served() {
    const PLAYERS: usize = 40_000;
    let redis = Redis::started().await;
    let server = Server::new().with("redis_url", redis.url()).started().await;
    server.fill_ladder(PLAYERS).await;
    let flush = async {
        until("a build is cut short", async || {
            redis.command("FLUSHALL").await;
            server.log().contains("lost a part of an index")
        })
        .await;
    };
    let read = async {
        while !server.log().contains("lost a part of an index") {
            let (status, page) =
                server.admin(Method::GET, "/leaderboards/cards", Value::Null).await;
            assert!(status == 503 || page["total"] == PLAYERS, "{page}");
        }
    };
    tokio::join!(flush, read);
    assert_eq!(ranked(&server).await, PLAYERS);
}

#[tokio::test]
async fn processes_share_an_index_and_hear_of_each_others_bans_and_voidings() {
    let mut redis = Redis::started().await;
    let one = Server::new().with("redis_url", redis.url()).started().await;
    let other =
        Server::new().with("redis_url", redis.url()).with("database_url", one.database_url());
    let other = other.started().await;
    rated_duel(&one).await;
    assert_eq!((ranked(&one).await, ranked(&other).await), (json!(2), json!(2)));
    assert!(!other.log().contains("board indexed"));

    redis.kill();
    redis.start().await;
    let channel = format!("tiltyard:{}", one.sql("SELECT id FROM installation").await);
    until("both listen again", async || {
        redis.command(&format!("PUBLISH {channel} noise")).await == ":2"
    })
    .await;
    ranked(&other).await;
    let mut table = Table::duel(&one).await;
    ok(other.void(&json!(table.id())).await);
    assert_eq!(table.seats[0].expect("MatchEnd").await["reason"], "voided");
    other.ban(&table.seats[0].guest).await;
    table.seats[0].expect_error("banned").await;

    // With no word of it, a process finds out when the player next queues.
    table.seats[1].expect("MatchEnd").await;
    one.sql("UPDATE players SET generation = 1").await;
    table.seats[1].send("QueueJoin", json!({ "mode": "cards" })).await;
    table.seats[1].expect_error("invalid_token").await;
    assert_eq!(table.seats[1].expect_close().await, Some(4003));
}
