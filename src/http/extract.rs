//! Who is asking, and what they sent.

use std::fmt::Display;
use std::future::{Ready, ready};
use std::net::IpAddr;

use actix_web::dev::Payload;
use actix_web::http::header::AUTHORIZATION;
use actix_web::{FromRequest, HttpRequest, web};
use constant_time_eq::constant_time_eq;
use futures_util::TryFutureExt;
use futures_util::future::{LocalBoxFuture, MapOk};
use serde::de::DeserializeOwned;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_sql::{Account, Player};

use super::{Answer, ApiError};
use crate::auth::Claims;
use crate::services::Services;

/// A route that takes this needs a player's token.
pub struct SignedIn(pub Player);

/// The same, for a route about the account itself.
pub struct Owner(pub Account);

/// A route that takes this needs the admin token.
pub struct Admin;

/// The caller's address.
pub struct Peer(pub IpAddr);

impl FromRequest for Owner {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, Answer<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let services = services(request).clone();
        let claims = bearer(request).and_then(|token| services.shared.tokens.verify(token));
        Box::pin(async move {
            let Claims { sub, generation, .. } = claims?;
            let account =
                services.database.account(sub).await?.ok_or_else(Failure::no_such_player)?;
            Failure::unless_admitted(&account.access, generation)?;
            Ok(Self(account))
        })
    }
}

impl FromRequest for SignedIn {
    type Error = ApiError;
    type Future = MapOk<<Owner as FromRequest>::Future, fn(Owner) -> Self>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        Owner::from_request(request, payload).map_ok(|Owner(account)| Self(account.player))
    }
}

impl FromRequest for Admin {
    type Error = ApiError;
    type Future = Ready<Answer<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let expected = services(request).shared.admin_token.as_bytes();
        let checked = bearer(request).and_then(|token| {
            let matches = constant_time_eq(token.as_bytes(), expected);
            matches.then_some(Self).ok_or(ErrorCode::InvalidToken.because("not the admin token"))
        });
        ready(checked.map_err(ApiError))
    }
}

impl FromRequest for Peer {
    type Error = ApiError;
    type Future = Ready<Answer<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let gone = || ErrorCode::Malformed.because("the connection is gone").into();
        ready(request.peer_addr().map(|peer| Self(peer.ip())).ok_or_else(gone))
    }
}

fn services(request: &HttpRequest) -> &web::Data<Services> {
    request.app_data().expect("every app has its services")
}

fn bearer(request: &HttpRequest) -> Result<&str, Failure> {
    let header = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    match header.and_then(|header| header.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => {
            Err(ErrorCode::InvalidToken.because("send the header `Authorization: Bearer <token>`"))
        }
    }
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
