//! A board of a million players over HTTP, on each back end: its first call, and those after it.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use support::*;

const PLAYERS: usize = 1_000_000;
/// Those who ask. They have ratings from all over the board.
const READERS: usize = 2000;
const CALLS: usize = 10_000;
const WRITE_INTERVAL: Duration = Duration::from_millis(10);

/// One call at a time, on a connection that stays open.
async fn time_calls(server: &Server, readers: &[Guest], path: &str) -> String {
    let (http, mut times) = (reqwest::Client::builder().no_proxy().build().unwrap(), Vec::new());
    let url = format!("http://{}/v1/leaderboards/{path}", server.address);
    for reader in readers.iter().cycle().take(CALLS) {
        let start = Instant::now();
        let answer = http.get(&url).bearer_auth(&reader.token).send().await.unwrap();
        let body = answer.error_for_status().unwrap().text().await.unwrap();
        times.push(start.elapsed());
        assert_contains(&body, &format!(r#""total":{PLAYERS}"#));
        assert!(!body.contains(r#""rank":null"#));
    }
    times.sort();
    format!("p50 {:.2?}, p99 {:.2?}", times[CALLS / 2], times[CALLS * 99 / 100])
}

async fn keep_changing_ratings(server: &Server) {
    let client = server.connect().await;
    let change = "UPDATE standings SET score = 1000 + random() * 1000 WHERE player IN ($1, $2)";
    let (change, mut tick) =
        (client.prepare(change).await.unwrap(), tokio::time::interval(WRITE_INTERVAL));
    loop {
        tick.tick().await;
        let [one, other] = [(); 2].map(|()| rand::random_range(1..=PLAYERS as i64));
        client.execute(&change, &[&one, &other]).await.unwrap();
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (redis, mut server) =
        (Redis::started().await, Server::new().with("workers", 0).started().await);
    let mut readers = Vec::new();
    for _ in 0..READERS {
        readers.push(server.guest().await);
    }
    server.fill_ladder(PLAYERS - READERS).await;
    server.sql("VACUUM ANALYZE").await;

    for (back_end, url) in [("in process", String::new()), ("Redis", redis.url())] {
        server.set("redis_url", url);
        let mut loads = Vec::new();
        for _ in 0..3 {
            server.terminate().await;
            redis.command("FLUSHALL").await;
            server.start().await;
            let start = Instant::now();
            until("the board is indexed", async || {
                server.get("/v1/leaderboards/cards", &readers[0].token).await.0 == 200
            })
            .await;
            loads.push(start.elapsed());
        }
        println!("{back_end}: first answer after a start with no index: {loads:.2?}");
        for path in ["cards/me?around=0", "cards/me?around=5", "cards?limit=100"] {
            let quiet = time_calls(&server, &readers, path).await;
            let busy = tokio::select! {
                times = time_calls(&server, &readers, path) => times,
                () = keep_changing_ratings(&server) => unreachable!(),
            };
            println!("  {path:18} {quiet}; with a result every {WRITE_INTERVAL:?}: {busy}");
        }
    }
}
