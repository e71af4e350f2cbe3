//! How long a server takes to bring 10,000 live duels back after kill -9.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::time::Instant;

use futures_util::{StreamExt, stream};
use support::*;
use tokio::sync::Mutex;

const DUELS: usize = 10_000;
const RUNS: usize = 5;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let hour = 3_600_000;
    let server = Server::new().with("workers", 0).with("modes.cards.grace_ms", hour);
    let mut server = server.with("modes.cards.turn_ms", hour).started().await;

    // One pair queues at a time, so that it is paired with itself.
    let queue = Mutex::new(());
    let begin_duel = async |number: usize| {
        let mut table = Table { seats: vec![server.player().await, server.player().await] };
        let turn = queue.lock().await;
        table.queue("cards").await;
        drop(turn);
        // Anywhere from the deal to late in the duel. One that ends early is played again.
        for _ in 0..number % 50 {
            table.step().await;
            if table.seats.iter().all(|player| player.legal.is_empty()) {
                table.expect_all("MatchEnd").await;
                let _turn = queue.lock().await;
                table.queue("cards").await;
            }
        }
        (table.seats[0].guest.clone(), table.seats[0].seq)
    };
    let duels: Vec<_> =
        stream::iter(0..DUELS).map(begin_duel).buffer_unordered(200).collect().await;
    println!("{DUELS} live duels, {} inputs", duels.iter().map(|(_, seq)| seq).sum::<u64>());

    for (killed, with_postgres) in [("server and PostgreSQL", true), ("server", false)] {
        let mut seconds = Vec::new();
        for _ in 0..RUNS {
            if with_postgres {
                server.kill_postgres();
            }
            server.kill();
            let start = Instant::now();
            server.start().await;
            server.until_healthy().await;
            seconds.push(start.elapsed().as_secs_f32());
            assert_eq!(server.status().await["matches"], DUELS);
        }
        println!("{killed} killed, seconds from launch to /healthz: {seconds:.2?}");
    }

    for (guest, seq) in &duels {
        assert_eq!(guest.connect(&server).await.expect("MatchStart").await["seq"], *seq);
    }
    println!("every duel is at the input that was last acknowledged");
}
