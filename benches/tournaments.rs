//! One tournament of a million players in 20,000 tables, from its first point to its rewards.

mod live;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use live::{beside_a_duel, median_and_p99};
use rand::seq::SliceRandom;
use support::*;
use tokio::time::{MissedTickBehavior, interval};

const PLAYERS: usize = 1_000_000;
const QUOTA: u16 = 50;
const TABLE_SIZE: u16 = 60;
/// Those with a token. They sit at tables from all over the tournament.
const READERS: usize = 2000;
const PHASE_TIME: Duration = Duration::from_secs(10);
const TOKEN: &str = "the benchmark's admin token";

struct Bench<'a> {
    cup: Cup<'a>,
    http: reqwest::Client,
}

fn credit(player: usize) -> String {
    let (points, key) = (rand::random_range(10..100), rand::random::<u64>());
    format!(r#"{{"player":"{player}","points":{points},"key":"{key:x}"}}"#)
}

fn anybody() -> usize {
    rand::random_range(1..=PLAYERS)
}

impl Bench<'_> {
    async fn post(&self, path: String, body: String) -> String {
        let request = self.http.post(format!("http://{}/admin/v1{path}", self.cup.server.address));
        request
            .bearer_auth(TOKEN)
            .body(body)
            .send()
            .await
            .unwrap()
            .error_for_status()
            .unwrap()
            .text()
            .await
            .unwrap()
    }

    async fn credit_all(&self, players: Vec<usize>) -> usize {
        let body = format!(
            r#"{{"credits":[{}]}}"#,
            Vec::from_iter(players.iter().copied().map(credit)).join(",")
        );
        let answer = self.post(format!("/tournaments/{}/points", self.cup.id), body).await;
        assert_eq!(answer, format!(r#"{{"counted":{},"refused":[]}}"#, players.len()));
        players.len()
    }

    async fn credit_one(&self) -> usize {
        let body = format!(
            r#"{{"tournament":{},"points":7,"key":"{:x}"}}"#,
            self.cup.id,
            rand::random::<u64>()
        );
        assert_contains(
            self.post(format!("/players/{}/points", anybody()), body).await,
            r#""points":7"#,
        );
        1
    }

    async fn credit_batch(&self, size: usize) -> usize {
        self.credit_all(std::iter::repeat_with(anybody).take(size).collect()).await
    }

    /// 20,000 a second, unless the server falls behind.
    async fn credit_steadily(&self) -> String {
        let mut tick = interval(Duration::from_millis(50));
        tick.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let ticks = stream::poll_fn(|context| tick.poll_tick(context).map(Some));
        rate(for_a_while(ticks).map(|_| self.credit_batch(1000)), 8).await
    }
}

fn for_a_while<T>(items: impl stream::Stream<Item = T>) -> impl stream::Stream<Item = T> {
    items.take_until(tokio::time::sleep(PHASE_TIME))
}

async fn rate(
    calls: impl stream::Stream<Item = impl Future<Output = usize>>,
    at_once: usize,
) -> String {
    let start = Instant::now();
    let credits = calls.buffer_unordered(at_once).fold(0, async |sum, more| sum + more).await;
    format!("{:.0} credits/s", credits as f64 / start.elapsed().as_secs_f64())
}

/// One at a time, each on a new socket, so that every frame is an answer.
#[tokio::main(flavor = "current_thread")]
async fn time_syncs(server: &Server, readers: &[Guest]) -> String {
    let (start, mut times) = (Instant::now(), Vec::new());
    for some in readers.chunks(50).cycle().take_while(|_| start.elapsed() < PHASE_TIME) {
        for mut player in join_all(some.iter().map(|reader| reader.connect(server))).await {
            let sent = Instant::now();
            player.send("TournamentSync", json!({})).await;
            let sync = player.skip_to("TournamentSync").await;
            times.push(sent.elapsed());
            assert_eq!(sync["scores"].as_array().unwrap().len(), usize::from(TABLE_SIZE));
        }
    }
    format!("p50 and p99 of {} {:.2?}", times.len(), median_and_p99(times))
}

fn resident_bytes(server: &Server) -> f64 {
    let (_, kibibytes) = run_to_end(std::process::Command::new("ps").args([
        "-o",
        "rss=",
        "-p",
        &server.pid().to_string(),
    ]));
    kibibytes.trim().parse::<f64>().unwrap() * 1024.0
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let server = Server::new().with("workers", 0).with("log", "warn").with("admin_token", TOKEN);
    let server = Arc::new(server.started().await);
    let mut readers = Vec::new();
    for _ in 0..READERS {
        readers.push(server.guest().await);
    }
    server.fill_players(PLAYERS - READERS).await;
    server.sql("VACUUM ANALYZE").await;
    server.sql("CHECKPOINT").await;
    let prizes = json!([{ "from": 1, "to": 3, "items": { "gold": 100, "gem": 1 } }, { "from": 4, "to": 30, "items": { "gold": 10 } }]);
    let changes = json!({
        "groups": [group(TABLE_SIZE, QUOTA, 10)], "rewards": prizes,
        "milestones": [{ "score": 300, "items": { "gold": 5 } }], "bots": {}, "points": { "liveWin": 0 },
    });
    let bench = Bench {
        cup: server.cup(changes).await,
        http: reqwest::Client::builder().no_proxy().build().unwrap(),
    };
    let report = |name: &str, (figure, moves): (String, [Duration; 2])| {
        println!("{name:36} {figure:48} a live move {moves:.1?}")
    };
    report(
        "nothing",
        beside_a_duel(&server, async {
            tokio::time::sleep(PHASE_TIME / 2).await;
            String::new()
        })
        .await,
    );

    let (empty, mut players) = (resident_bytes(&server), Vec::from_iter(1..=PLAYERS));
    players.shuffle(&mut rand::rng());
    let joins = stream::iter(players.chunks(1000)).map(|some| bench.credit_all(some.into()));
    report("first points, with seating", beside_a_duel(&server, rate(joins, 4)).await);
    assert_eq!(
        ok(bench.cup.admin(Method::GET, "", Value::Null).await)["tables"],
        PLAYERS / usize::from(QUOTA)
    );
    let stored =
        "SELECT pg_total_relation_size('entries') + pg_total_relation_size('tournament_tables')";
    let [resident, stored] =
        [resident_bytes(&server) - empty, server.sql(stored).await.parse().unwrap()]
            .map(|bytes| bytes / PLAYERS as f64);
    println!(
        "bytes for each entry: {resident:.0} in the server, {stored:.0} in PostgreSQL's tables and indexes"
    );

    for (size, at_once) in [(1000, 4), (100, 32)] {
        let calls = for_a_while(stream::repeat_with(|| bench.credit_batch(size)));
        report(
            &format!("batches of {size}, {at_once} at once"),
            beside_a_duel(&server, rate(calls, at_once)).await,
        );
    }
    for at_once in [1, 512] {
        let calls = for_a_while(stream::repeat_with(|| bench.credit_one()));
        report(
            &format!("single points, {at_once} at once"),
            beside_a_duel(&server, rate(calls, at_once)).await,
        );
    }

    let syncs = async || {
        let (server, readers) = (Arc::clone(&server), readers.clone());
        tokio::task::spawn_blocking(move || time_syncs(&server, &readers)).await.unwrap()
    };
    println!("{:36} {}", "TournamentSync, with no duel", syncs().await);
    report("TournamentSync", beside_a_duel(&server, syncs()).await);
    let ((times, credits), moves) =
        beside_a_duel(&server, async { tokio::join!(syncs(), bench.credit_steadily()) }).await;
    report(&format!("TournamentSync at {credits}"), (times, moves));

    let rounds = async {
        let mut times = Vec::new();
        for days in 1..=5 {
            let start = Instant::now();
            assert!(bench.cup.play_rounds_after(days.into()).await > 10_000);
            times.push(start.elapsed());
        }
        format!("{times:.0?}")
    };
    report("a bot round at every table", beside_a_duel(&server, rounds).await);

    let settling = async {
        let (start, mut times, mut tick) =
            (Instant::now(), Vec::new(), interval(Duration::from_millis(200)));
        ok(bench.cup.edit(json!({ "endsAt": from_now(0) })).await);
        for step in ["phase = 'ended'", "is_swept"] {
            while server.sql(&format!("SELECT {step} FROM tournaments")).await != "t" {
                tick.tick().await;
            }
            times.push(start.elapsed());
        }
        format!("rewards after {:.1?}, swept after {:.1?}", times[0], times[1])
    };
    report("settling", beside_a_duel(&server, settling).await);
    assert_eq!(
        server.sql("SELECT count(*) FROM rewards WHERE milestone = 0").await,
        PLAYERS.to_string()
    );
}
