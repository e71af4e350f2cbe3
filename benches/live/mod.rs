//! A live duel beside whatever a benchmark does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::support::{Server, Table};

pub fn median_and_p99(mut times: Vec<Duration>) -> [Duration; 2] {
    times.sort();
    [50, 99].map(|percent| times[times.len() * percent / 100])
}

/// What `work` gives, and how long moves took to be acknowledged meanwhile.
pub async fn beside_a_duel<T>(
    server: &Arc<Server>,
    work: impl Future<Output = T>,
) -> (T, [Duration; 2]) {
    let is_done = Arc::new(AtomicBool::new(false));
    let shared = (Arc::clone(server), Arc::clone(&is_done));
    // With a thread of its own, it waits for nothing but the server.
    let duel = std::thread::spawn(move || play_until(&shared.0, &shared.1));
    let given = work.await;
    is_done.store(true, Ordering::Relaxed);
    (given, median_and_p99(duel.join().unwrap()))
}

#[tokio::main(flavor = "current_thread")]
async fn play_until(server: &Server, is_done: &AtomicBool) -> Vec<Duration> {
    let (mut table, mut times) = (Table::duel(server).await, Vec::new());
    while times.is_empty() || !is_done.load(Ordering::Relaxed) {
        let sent = Instant::now();
        table.step().await;
        times.push(sent.elapsed());
        if table.seats.iter().all(|player| player.legal.is_empty()) {
            table.expect_all("MatchEnd").await;
            table.queue("cards").await;
        }
    }
    table.seats[0].concede().await;
    table.seats[0].until_the_end().await;
    times
}
