//! The JWTs of a studio's own login.

use anyhow::{Context, Result, bail};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{DecodingKey, Validation};
use serde::Deserialize;
use serde::de::IgnoredAny;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure};

use super::jwks::Jwks;
use crate::settings;

/// The login's clock is not ours.
const LEEWAY_SECONDS: u64 = 5;

pub struct Studio {
    issuer: String,
    audience: String,
    keys: Keys,
}

enum Keys {
    Shared(DecodingKey),
    Published(Jwks),
}

#[derive(Deserialize)]
pub struct Identity {
    pub sub: String,
    nickname: Option<Name>,
    name: Option<Name>,
}

/// Some logins give a name in parts, which is no reason to refuse a player.
#[derive(Deserialize)]
#[serde(untagged)]
enum Name {
    Text(String),
    Other(IgnoredAny),
}

impl Identity {
    /// The best first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.nickname.iter().chain(&self.name).filter_map(|name| match name {
            Name::Text(text) => Some(&**text),
            Name::Other(_) => None,
        })
    }
}

impl Studio {
    pub fn new(settings: &settings::Studio) -> Result<Self> {
        let keys = match (&settings.key, &settings.jwks_url) {
            (Some(key), None) => Keys::Shared(DecodingKey::from_secret(key.as_bytes())?),
            (None, Some(url)) => {
                Keys::Published(Jwks::new(url).context("bad setting: `auth.studio.jwks_url`")?)
            }
            _ => bail!("bad setting: `auth.studio` needs either `key` or `jwks_url`"),
        };
        Ok(Self { issuer: settings.issuer.clone(), audience: settings.audience.clone(), keys })
    }

    pub async fn verify(&self, token: &str) -> Result<Identity, Failure> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| refused("is not a JWT"))?;
        let keys = match &self.keys {
            Keys::Shared(key) => vec![key.clone()],
            Keys::Published(jwks) => jwks.keys(header.kid.as_deref()).await?,
        };
        // The key decides the kind of algorithm. A token that could choose would use a public key
        // as its shared secret.
        for key in keys.iter().filter(|key| key.family() == header.alg.family()) {
            let mut validation = Validation::new(header.alg);
            validation.set_issuer(&[&self.issuer]);
            validation.set_audience(&[&self.audience]);
            validation.set_required_spec_claims(&["iss", "aud", "exp", "sub"]);
            (validation.leeway, validation.validate_nbf) = (LEEWAY_SECONDS, true);
            match jsonwebtoken::decode::<Identity>(token, key, &validation) {
                Ok(token) => return checked(token.claims),
                Err(error) if matches!(error.kind(), ErrorKind::InvalidSignature) => {}
                Err(error) => return Err(explain(error.kind())),
            }
        }
        Err(refused("is not signed with a key of the login"))
    }
}

fn checked(identity: Identity) -> Result<Identity, Failure> {
    let most = limits::SUBJECT_BYTES;
    match (1..=most).contains(&identity.sub.len()) && !identity.sub.contains('\0') {
        true => Ok(identity),
        false => Err(refused(&format!("must have a `sub` of 1 to {most} bytes, with no NUL"))),
    }
}

fn explain(error: &ErrorKind) -> Failure {
    match error {
        ErrorKind::ExpiredSignature => {
            ErrorCode::ExpiredToken.because("the login's token has expired")
        }
        ErrorKind::InvalidIssuer => refused("has another issuer"),
        ErrorKind::InvalidAudience => refused("is for another audience"),
        ErrorKind::ImmatureSignature => refused("is not valid yet"),
        ErrorKind::MissingRequiredClaim(claim) => refused(&format!("has no `{claim}`")),
        ErrorKind::Json(error) => refused(&format!("cannot be read: {error}")),
        _ => refused("cannot be read"),
    }
}

fn refused(why: &str) -> Failure {
    ErrorCode::InvalidToken.because(format!("the login's token {why}"))
}
