//! Players' tokens: signed and expiring, so checking one needs no database.

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_sql::{Installation, Player, PlayerId};

use crate::settings;

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: PlayerId,
    nickname: String,
    /// The installation. Another database may share a configured key, but not its players.
    aud: String,
    exp: u64,
}

pub struct Tokens {
    signing: EncodingKey,
    checking: DecodingKey,
    validation: Validation,
    audience: String,
    lifetime_seconds: u64,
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

    pub fn issue(&self, player: &Player) -> String {
        let claims = Claims {
            sub: player.id,
            nickname: player.nickname.clone(),
            aud: self.audience.clone(),
            exp: jsonwebtoken::get_current_timestamp() + self.lifetime_seconds,
        };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.signing)
            .expect("HS256 signs with any key")
    }

    pub fn verify(&self, token: &str) -> Result<Player, Failure> {
        match jsonwebtoken::decode::<Claims>(token, &self.checking, &self.validation) {
            Ok(token) => Ok(Player { id: token.claims.sub, nickname: token.claims.nickname }),
            Err(error) if matches!(error.kind(), ErrorKind::ExpiredSignature) => {
                Err(ErrorCode::ExpiredToken.because("the token has expired"))
            }
            Err(_) => {
                Err(ErrorCode::InvalidToken.because("the token was not issued by this server"))
            }
        }
    }
}
