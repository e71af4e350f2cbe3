//! Delivers the outbox, at least once. Every node does, and a lease keeps two from sending the same
//! message at the same time.

mod addresses;
mod web_push;
pub mod webhook;

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use actix::Arbiter;
use reqwest::header::RETRY_AFTER;
use reqwest::{Client, ClientBuilder, RequestBuilder, StatusCode, redirect};
use tiltyard_sql::{Attempt, Database, DatabaseAddress, Delivery, Error, Lane};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::debug;

pub use web_push::WebPush;

const POLL_INTERVAL: Duration = Duration::from_secs(1);
const CALL_TIME: Duration = Duration::from_secs(10);
const LEASE: Duration = Duration::from_secs(15);
/// Lets several attempts be recorded in one commit.
const LINGER: Duration = Duration::from_millis(10);
const LONGEST_PAUSE_SECONDS: f64 = 3600.0;
/// Calls under way at once.
const PUSH_WINDOW: usize = 256;
const WEBHOOK_WINDOW: usize = 32;
const FAN_OUT: u16 = 1000;
/// Over about an hour. A player may have given an address that never answers.
const PUSH_ATTEMPTS: u32 = 12;

struct Courier {
    database: Database,
    webhooks: Client,
    web_push: Arc<WebPush>,
    busy: RefCell<HashSet<Lane>>,
}

/// On a thread of its own, since encrypting a push for everybody is minutes of work.
pub fn launch(address: &DatabaseAddress, web_push: Arc<WebPush>) -> reqwest::Result<()> {
    let (database, webhooks) = (Database::new(address, 1), client().build()?);
    Arbiter::new().spawn_fn(|| {
        tiltyard_actors::yield_to_matches();
        actix::spawn(
            Rc::new(Courier { database, webhooks, web_push, busy: RefCell::default() }).run(),
        );
    });
    Ok(())
}

fn client() -> ClientBuilder {
    let agent = concat!("Tiltyard/", env!("CARGO_PKG_VERSION"));
    Client::builder().timeout(CALL_TIME).redirect(redirect::Policy::none()).user_agent(agent)
}

impl Courier {
    async fn run(self: Rc<Self>) {
        loop {
            let due = self.database.due_lanes().await.unwrap_or_default();
            for lane in due.into_iter().filter(|&lane| self.busy.borrow_mut().insert(lane)) {
                let courier = Rc::clone(&self);
                actix::spawn(async move {
                    courier
                        .empty(lane)
                        .await
                        .unwrap_or_else(|error| debug!(%error, "the outbox waits"));
                    courier.busy.borrow_mut().remove(&lane);
                });
            }
            sleep(POLL_INTERVAL).await;
        }
    }

    async fn empty(self: &Rc<Self>, lane: Lane) -> Result<(), Error> {
        let (is_push, mut under_way) = (lane.is_push(), JoinSet::new());
        let window = if is_push { PUSH_WINDOW } else { WEBHOOK_WINDOW };
        loop {
            let has_fanned_out = lane == Lane::PUSH && self.database.fan_out(FAN_OUT).await?;
            let taken =
                self.database.take_deliveries(lane, window - under_way.len(), LEASE).await?;
            if under_way.is_empty() && taken.is_empty() && !has_fanned_out {
                return Ok(());
            }
            for delivery in taken.into_iter().flatten() {
                under_way.spawn_local(Rc::clone(self).attempt(delivery));
            }
            let Ok(Some(first)) = timeout(POLL_INTERVAL, under_way.join_next()).await else {
                continue;
            };
            sleep(LINGER).await;
            let others = std::iter::from_fn(|| under_way.try_join_next());
            let made: Vec<_> = [first].into_iter().chain(others).flatten().collect();
            self.database.record_attempts(lane, &made).await?;
            // A receiver that is down is not worth a call for each message that it has missed.
            if !is_push && made.iter().all(|attempt| attempt.error.is_some()) {
                sleep(POLL_INTERVAL).await;
            }
        }
    }

    async fn attempt(self: Rc<Self>, delivery: Delivery) -> Attempt {
        let request = match &delivery.browser {
            Some((_, public_key)) => self.web_push.request(&delivery, public_key),
            None => Ok(webhook::request(&self.webhooks, &delivery)),
        };
        let done = Attempt {
            delivery: delivery.id,
            error: None,
            retry_seconds: None,
            lapsed_subscription: None,
        };
        let Err(Miss { cause, status, asked_pause }) = send(request).await else { return done };
        debug!(delivery = %delivery.id, cause, "a message was not taken");
        let backoff = 2f64.powf(delivery.attempts.into()) * rand::random_range(1.0..1.5);
        let mut retry_seconds = Some(backoff.max(asked_pause.into()).min(LONGEST_PAUSE_SECONDS));
        let mut lapsed_subscription = None;
        if let Some((subscription, _)) = delivery.browser {
            let is_final = status.is_some_and(|status| {
                !status.is_server_error() && status != StatusCode::TOO_MANY_REQUESTS
            });
            retry_seconds =
                retry_seconds.filter(|_| !is_final && delivery.attempts + 1 < PUSH_ATTEMPTS);
            lapsed_subscription = matches!(status, Some(StatusCode::NOT_FOUND | StatusCode::GONE))
                .then_some(subscription);
        }
        Attempt { error: Some(cause), retry_seconds, lapsed_subscription, ..done }
    }
}

struct Miss {
    cause: String,
    status: Option<StatusCode>,
    /// In seconds.
    asked_pause: u32,
}

async fn send(request: anyhow::Result<RequestBuilder>) -> Result<(), Miss> {
    // A receiver's URL may hold a secret.
    let sending = async { anyhow::Ok(request?.send().await.map_err(reqwest::Error::without_url)?) };
    let response = sending.await.map_err(|error| Miss {
        cause: format!("{error:#}"),
        status: None,
        asked_pause: 0,
    })?;
    let (status, pause) = (response.status(), response.headers().get(RETRY_AFTER));
    let asked_pause = pause.and_then(|seconds| seconds.to_str().ok()?.parse().ok()).unwrap_or(0);
    match status.is_success() {
        true => Ok(()),
        false => {
            Err(Miss { cause: format!("it answered {status}"), status: Some(status), asked_pause })
        }
    }
}
