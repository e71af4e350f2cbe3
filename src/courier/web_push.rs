//! Messages to browsers: encrypted as in RFC 8291, and signed as in RFC 8292.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::Timestamp;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use reqwest::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE};
use reqwest::{Client, RequestBuilder, Url};
use serde::Serialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{Failure, PushRequest};
use tiltyard_sql::{Delivery, Lane, Subscription};
use web_push_native::Auth;
use web_push_native::p256::PublicKey;

use super::addresses::{self, PublicOnly};
use crate::settings::Settings;

/// A token may last a day at most. One is used for the first half of its time.
const TOKEN_SECONDS: i64 = 12 * 60 * 60;
/// Browsers use a handful of push services.
const KEPT_TOKENS: usize = 64;
/// Those of Chrome, Firefox, Safari and Edge. Each may have hosts below it.
const KNOWN_SERVICES: [&str; 4] =
    ["fcm.googleapis.com", "push.services.mozilla.com", "push.apple.com", "notify.windows.com"];
const LONGEST_TTL_SECONDS: i64 = 28 * 24 * 60 * 60;

pub struct WebPush {
    /// In base64url.
    pub public_key: String,
    private_key: EncodingKey,
    contact: Option<String>,
    private_origins: Vec<Url>,
    /// For `private_origins`.
    trusting: Client,
    guarded: Client,
    /// By origin, each with its expiry.
    tokens: Mutex<HashMap<String, (String, i64)>>,
}

#[derive(Serialize)]
struct Claims<'a> {
    aud: &'a str,
    exp: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sub: Option<&'a str>,
}

impl WebPush {
    /// As PKCS #8.
    pub fn new_key() -> Result<Vec<u8>> {
        Ok(EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING)?.to_pkcs8v1()?.as_ref().into())
    }

    pub fn new(key: &[u8], settings: &Settings) -> Result<Self> {
        let pair = EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, key)?;
        Ok(Self {
            public_key: BASE64_URL_SAFE_NO_PAD.encode(pair.public_key()),
            private_key: EncodingKey::from_ec_der(key),
            contact: settings
                .push
                .contact
                .clone()
                .or(settings.public_url.clone().filter(|url| url.starts_with("https://"))),
            private_origins: settings
                .push
                .private_origins
                .iter()
                .map(|origin| origin.parse())
                .collect::<Result<_, _>>()?,
            trusting: super::client().no_proxy().build()?,
            // A proxy would look the name up itself.
            guarded: super::client().no_proxy().dns_resolver(PublicOnly).build()?,
            tokens: Mutex::default(),
        })
    }

    pub fn accept(
        &self,
        PushRequest { endpoint, keys }: PushRequest,
    ) -> Result<Subscription, Failure> {
        Failure::unless_storable("endpoint", &endpoint, limits::URL_BYTES)?;
        let (url, _) = self.route(&endpoint)?;
        let is_known = self.is_private(&url) || is_of_a_known_service(&url);
        let decode = |text: &str| BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok();
        let public_key = decode(&keys.p256dh).filter(|key| PublicKey::from_sec1_bytes(key).is_ok());
        let auth = decode(&keys.auth).filter(|auth| auth.len() == size_of::<Auth>());
        Ok(Subscription {
            lane: if is_known { Lane::PUSH } else { Lane::STRANGE_PUSH },
            endpoint,
            public_key: public_key
                .ok_or(Failure::in_field("keys.p256dh", "must be a P-256 key in base64url"))?,
            auth: auth.ok_or(Failure::in_field("keys.auth", "must be 16 bytes in base64url"))?,
        })
    }

    fn is_private(&self, url: &Url) -> bool {
        self.private_origins.iter().any(|own| own.origin() == url.origin())
    }

    /// A host that is a name is checked each time that it is looked up.
    fn route(&self, endpoint: &str) -> Result<(Url, &Client), Failure> {
        match Url::parse(endpoint) {
            Ok(url) if self.is_private(&url) => Ok((url, &self.trusting)),
            Ok(url) if url.scheme() == "https" && addresses::may_be_public(&url) => {
                Ok((url, &self.guarded))
            }
            _ => {
                Err(Failure::in_field("endpoint", "must be an https:// URL on the public internet"))
            }
        }
    }

    pub(super) fn request(&self, delivery: &Delivery, public_key: &[u8]) -> Result<RequestBuilder> {
        let ((url, client), now) = (self.route(&delivery.url)?, Timestamp::now().as_second());
        let auth = Auth::from_exact_iter(delivery.secret.iter().copied())
            .context("the stored `auth` is damaged")?;
        let body = web_push_native::encrypt(
            delivery.body.clone().into(),
            &PublicKey::from_sec1_bytes(public_key)?,
            &auth,
        )?;
        let token = self.token(url.origin().ascii_serialization(), now)?;
        Ok(client
            .post(url)
            .header(AUTHORIZATION, format!("vapid t={token}, k={}", self.public_key))
            .header(CONTENT_ENCODING, "aes128gcm")
            .header(CONTENT_TYPE, "application/octet-stream")
            .header("ttl", (delivery.expires_at.0.as_second() - now).clamp(0, LONGEST_TTL_SECONDS))
            .body(body))
    }

    fn token(&self, origin: String, now: i64) -> Result<String> {
        let mut tokens = self.tokens.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((token, _)) =
            tokens.get(&origin).filter(|(_, expiry)| expiry - now > TOKEN_SECONDS / 2)
        {
            return Ok(token.clone());
        }
        let claims =
            Claims { aud: &origin, exp: now + TOKEN_SECONDS, sub: self.contact.as_deref() };
        let (token, expiry) = (
            jsonwebtoken::encode(&Header::new(Algorithm::ES256), &claims, &self.private_key)?,
            claims.exp,
        );
        if tokens.len() >= KEPT_TOKENS {
            tokens.clear();
        }
        tokens.insert(origin, (token.clone(), expiry));
        Ok(token)
    }
}

/// Another port of such a host would never answer.
fn is_of_a_known_service(url: &Url) -> bool {
    let host = format!(".{}", url.host_str().unwrap_or_default());
    url.port().is_none() && KNOWN_SERVICES.iter().any(|known| host.ends_with(&format!(".{known}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_browsers_own_service_is_known() {
        let is_known = |host| is_of_a_known_service(&format!("https://{host}/a").parse().unwrap());
        let hosts = [
            "fcm.googleapis.com",
            "web.push.apple.com",
            "xpush.apple.com",
            "push.apple.com.example",
            "fcm.googleapis.com:81",
        ];
        assert_eq!(hosts.map(is_known), [true, true, false, false, false]);
    }
}
