//! The public keys that a studio's login publishes.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jsonwebtoken::jwk::{Jwk, JwkSet, PublicKeyUse};
use jsonwebtoken::{AlgorithmFamily, DecodingKey};
use reqwest::{Client, Url};
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tokio::sync::{Mutex, RwLock};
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
    cache: RwLock<Option<Cache>>,
    /// When a fetch last began or ended. It is held meanwhile, so that there is one at a time.
    tried_at: Mutex<Option<Instant>>,
}

struct Cache {
    /// Each with its `kid`.
    keys: Vec<(Option<String>, DecodingKey)>,
    fetched_at: Instant,
}

impl Jwks {
    pub(super) fn new(url: &str) -> Result<Self> {
        let url = Url::parse(url)?;
        ensure!(matches!(url.scheme(), "http" | "https"), "it must begin with https:// or http://");
        let http = Client::builder().timeout(FETCH_TIME).pool_max_idle_per_host(0).build()?;
        Ok(Self { url, http, cache: RwLock::default(), tried_at: Mutex::default() })
    }

    /// Those with this `kid`, or all for a token that names none.
    pub(super) async fn keys(&self, kid: Option<&str>) -> Result<Vec<DecodingKey>, Failure> {
        if let Some(keys) = self.cached(kid, FRESH_FOR).await.filter(|keys| !keys.is_empty()) {
            return Ok(keys);
        }
        let mut tried_at = self.tried_at.lock().await;
        if tried_at.is_none_or(|at| at.elapsed() >= FETCH_PAUSE) {
            // Set twice, since the caller may go away during the fetch.
            *tried_at = Some(Instant::now());
            match self.fetch().await {
                Ok(keys) => {
                    *self.cache.write().await = Some(Cache { keys, fetched_at: Instant::now() })
                }
                Err(error) => warn!(error = format!("{error:#}"), "cannot fetch the login's keys"),
            }
            *tried_at = Some(Instant::now());
        }
        let unknown = ErrorCode::Unavailable.because("the login's keys cannot be fetched");
        self.cached(kid, USABLE_FOR).await.ok_or(unknown)
    }

    /// `None` if the keys are older than `age`.
    async fn cached(&self, wanted: Option<&str>, age: Duration) -> Option<Vec<DecodingKey>> {
        let cache = self.cache.read().await;
        let keys = cache.as_ref().filter(|cache| cache.fetched_at.elapsed() < age)?.keys.iter();
        let named = keys.filter(|(kid, _)| wanted.is_none() || kid.as_deref() == wanted);
        Some(named.map(|(_, key)| key.clone()).collect())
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
