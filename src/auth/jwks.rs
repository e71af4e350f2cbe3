//! The public keys that a studio's login publishes.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jsonwebtoken::jwk::{Jwk, JwkSet, PublicKeyUse};
use jsonwebtoken::{AlgorithmFamily, DecodingKey};
use reqwest::{Client, Url};
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tokio::sync::Mutex;
use tracing::warn;

const FRESH_FOR: Duration = Duration::from_secs(10 * 60);
/// While they cannot be fetched. Any longer, and a key that was withdrawn would stay good for ever.
const USABLE_FOR: Duration = Duration::from_secs(24 * 60 * 60);
/// Anyone can send an unknown `kid`, and must not be able to make us flood the login.
const FETCH_PAUSE: Duration = Duration::from_secs(5);
const FETCH_TIME: Duration = Duration::from_secs(5);
const FETCH_BYTES: usize = 256 * 1024;

pub(super) struct Jwks {
    url: Url,
    http: Client,
    /// Held during a fetch, so that there is one at a time.
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    /// Each with its `kid`.
    keys: Vec<(Option<String>, DecodingKey)>,
    fetched_at: Option<Instant>,
    tried_at: Option<Instant>,
}

impl Cache {
    fn find(&self, wanted: Option<&str>) -> Vec<DecodingKey> {
        let named =
            self.keys.iter().filter(|(kid, _)| wanted.is_none() || kid.as_deref() == wanted);
        named.map(|(_, key)| key.clone()).collect()
    }
}

impl Jwks {
    pub(super) fn new(url: &str) -> Result<Self> {
        let url = Url::parse(url)?;
        ensure!(matches!(url.scheme(), "http" | "https"), "it must begin with https:// or http://");
        let http = Client::builder().timeout(FETCH_TIME).pool_max_idle_per_host(0).build()?;
        Ok(Self { url, http, cache: Mutex::default() })
    }

    /// Those with this `kid`, or all for a token that names none.
    pub(super) async fn keys(&self, kid: Option<&str>) -> Result<Vec<DecodingKey>, Failure> {
        let is_within =
            |time: Option<Instant>, span| time.is_some_and(|time| time.elapsed() < span);
        let mut cache = self.cache.lock().await;
        let is_enough = is_within(cache.fetched_at, FRESH_FOR) && !cache.find(kid).is_empty();
        if !is_enough && !is_within(cache.tried_at, FETCH_PAUSE) {
            // Set twice, since the caller may go away during the fetch.
            cache.tried_at = Some(Instant::now());
            match self.fetch().await {
                Ok(keys) => (cache.keys, cache.fetched_at) = (keys, cache.tried_at),
                Err(error) => warn!(error = format!("{error:#}"), "cannot fetch the login's keys"),
            }
            cache.tried_at = Some(Instant::now());
        }
        match is_within(cache.fetched_at, USABLE_FOR) {
            true => Ok(cache.find(kid)),
            false => Err(ErrorCode::Unavailable.because("the login's keys cannot be fetched")),
        }
    }

    async fn fetch(&self) -> Result<Vec<(Option<String>, DecodingKey)>> {
        let mut response = self.http.get(self.url.clone()).send().await?.error_for_status()?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            body.extend_from_slice(&chunk);
            ensure!(body.len() <= FETCH_BYTES, "they are larger than {FETCH_BYTES} bytes");
        }
        let for_signing = |jwk: Jwk| {
            let key = DecodingKey::from_jwk(&jwk).ok()?;
            // A secret that has been published is none.
            let is_fit = key.family() != AlgorithmFamily::Hmac
                && jwk.common.public_key_use != Some(PublicKeyUse::Encryption);
            is_fit.then_some((jwk.common.key_id, key))
        };
        Ok(serde_json::from_slice::<JwkSet>(&body)?
            .keys
            .into_iter()
            .filter_map(for_signing)
            .collect())
    }
}
