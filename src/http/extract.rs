//! Who is asking, and what they sent.

use std::fmt::Display;
use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::http::header::AUTHORIZATION;
use actix_web::{FromRequest, HttpRequest, web};
use constant_time_eq::constant_time_eq;
use serde::de::DeserializeOwned;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_sql::Player;

use super::{Answer, ApiError};
use crate::services::{Services, Shared};

/// A route that takes this needs a player's token.
pub struct SignedIn(pub Player);

/// A route that takes this needs the admin token.
pub struct Admin;

impl FromRequest for SignedIn {
    type Error = ApiError;
    type Future = Ready<Answer<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        check_bearer(request, |shared, token| shared.tokens.verify(token).map(Self))
    }
}

impl FromRequest for Admin {
    type Error = ApiError;
    type Future = Ready<Answer<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        check_bearer(request, |shared, token| {
            let matches = constant_time_eq(token.as_bytes(), shared.admin_token.as_bytes());
            matches.then_some(Self).ok_or(ErrorCode::InvalidToken.because("not the admin token"))
        })
    }
}

fn check_bearer<T>(
    request: &HttpRequest,
    check: impl FnOnce(&Shared, &str) -> Result<T, Failure>,
) -> Ready<Answer<T>> {
    let services = request.app_data::<web::Data<Services>>().expect("every app has its services");
    let header = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    let checked = match header.and_then(|header| header.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
            check(&services.shared, token.trim())
        }
        _ => {
            Err(ErrorCode::InvalidToken.because("send the header `Authorization: Bearer <token>`"))
        }
    };
    ready(checked.map_err(ApiError))
}

/// Unlike actix-web's extractors, this gives up on a body that never ends.
pub async fn raw_body(body: web::Payload, most: usize) -> Result<web::Bytes, Failure> {
    let time = limits::REQUEST_TIME;
    tokio::time::timeout(time, body.to_bytes_limited(most))
        .await
        .map_err(|_| ErrorCode::Malformed.because(format!("the body took longer than {time:?}")))?
        .map_err(|_| ErrorCode::TooLarge.because(format!("a body may have {most} bytes at most")))?
        .map_err(|error| ErrorCode::Malformed.because(error))
}

/// No body counts as `{}`.
pub async fn json_body<T: DeserializeOwned>(body: web::Payload) -> Result<T, Failure> {
    let bytes = raw_body(body, limits::MESSAGE_BYTES).await?;
    let mut json =
        serde_json::Deserializer::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
    let malformed =
        |cause: &dyn Display| ErrorCode::Malformed.because(format!("the body: {cause}"));
    let read = serde_path_to_error::deserialize(&mut json).map_err(|error| malformed(&error))?;
    json.end().map_err(|error| malformed(&error))?;
    Ok(read)
}
