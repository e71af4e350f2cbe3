mod arena;
mod ladder;
mod player;
mod proxy;
mod receiver;
mod redis;
mod server;
mod tournaments;

use std::time::{Duration, Instant};

pub use arena::{CONTENT, end_turns, loadout_with};
pub use ladder::{each, ids, patiently};
pub use player::{Guest, Player, Table};
pub use proxy::DatabaseProxy;
pub use receiver::{Call, Receiver};
pub use redis::Redis;
pub use reqwest::Method;
pub use serde_json::{Value, json};
pub use server::{Server, run_to_end, signal};
pub use tournaments::{Cup, from_now, group, people, plan};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Asks again and again, for what gives no sign when it happens.
pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let (start, mut tick) = (Instant::now(), tokio::time::interval(Duration::from_millis(10)));
    while !holds().await {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        tick.tick().await;
    }
}

#[track_caller]
pub fn assert_contains(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "no {part:?} in: {}", text.as_ref());
}

/// The body of an answer that must be a success.
#[track_caller]
pub fn ok((status, body): (u16, Value)) -> Value {
    assert_eq!(status, 200, "{body}");
    body
}

/// Returns the error's message.
#[track_caller]
pub fn refused((status, body): (u16, Value), expected: u16, code: &str) -> String {
    assert_eq!((status, &body["error"]["code"]), (expected, &json!(code)), "{body}");
    body["error"]["message"].as_str().unwrap().to_owned()
}

/// Returns the field that the error names.
#[track_caller]
pub fn refused_field((status, body): (u16, Value)) -> String {
    assert!(status == 400 && body["error"]["field"].is_string(), "{status} {body}");
    body["error"]["field"].as_str().unwrap().to_owned()
}
