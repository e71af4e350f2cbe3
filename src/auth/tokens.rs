//! Players' tokens: signed and expiring. Whether one has been revoked is the database's to say.

use jiff::Timestamp;
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use tiltyard_actors::protocol::{ErrorCode, Failure, Session};
use tiltyard_sql::{Account, Generation, Installation, PlayerId};

use crate::settings;

#[derive(Serialize, Deserialize)]
pub struct Claims {
    pub sub: PlayerId,
    pub generation: Generation,
    /// The installation. Another database may share a configured key, but not its players.
    aud: String,
    exp: i64,
}

pub struct Tokens {
    signing: EncodingKey,
    checking: DecodingKey,
    validation: Validation,
    audience: String,
    lifetime_seconds: i64,
}

impl Tokens {
    pub fn new(installation: &Installation, settings: &settings::Auth) -> anyhow::Result<Self> {
        let key = settings.token_key.as_ref().map_or(&installation.token_key[..], String::as_bytes);
        let audience = installation.id.to_string();
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_audience(&[&audience]);
        validation.leeway = 0;
        Ok(Self {
            signing: EncodingKey::from_secret(key)?,
            checking: DecodingKey::from_secret(key)?,
            validation,
            audience,
            lifetime_seconds: settings.token_seconds.get().into(),
        })
    }

    pub fn issue(&self, Account { player, access, .. }: Account) -> Session {
        let exp = Timestamp::now().as_second() + self.lifetime_seconds;
        let claims = Claims {
            sub: player.id,
            generation: access.generation,
            aud: self.audience.clone(),
            exp,
        };
        let token = jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.signing);
        let expires_at = Timestamp::from_second(exp).unwrap_or(Timestamp::MAX);
        Session {
            token: token.expect("HS256 signs with any key"),
            expires_at: tiltyard_sql::Time(expires_at),
            player,
        }
    }

    pub fn verify(&self, token: &str) -> Result<Claims, Failure> {
        match jsonwebtoken::decode::<Claims>(token, &self.checking, &self.validation) {
            Ok(token) => Ok(token.claims),
            Err(error) if matches!(error.kind(), ErrorKind::ExpiredSignature) => {
                Err(ErrorCode::ExpiredToken.because("the token has expired"))
            }
            Err(_) => {
                Err(ErrorCode::InvalidToken.because("the token was not issued by this server"))
            }
        }
    }
}
