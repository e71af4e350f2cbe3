//! Who is asking.

use std::future::{Ready, ready};
use std::net::IpAddr;

use actix_web::dev::Payload;
use actix_web::http::header::AUTHORIZATION;
use actix_web::{FromRequest, HttpRequest, web};
use futures_util::TryFutureExt;
use futures_util::future::{LocalBoxFuture, MapOk};
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_sql::{Account, Player};

use super::openapi::{Describe, Draft};
use super::{Answer, ApiError};
use crate::auth::Claims;
use crate::services::Services;

/// A route that takes this needs a player's token.
pub struct SignedIn(pub Player);

/// The same, for a route about the account itself.
pub struct Owner(pub Account);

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
            if account.access.is_first_today {
                services.database.note_visits(&[sub]).await?;
            }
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

impl FromRequest for Peer {
    type Error = ApiError;
    type Future = Ready<Answer<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let gone = || ErrorCode::Malformed.because("the connection is gone").into();
        ready(request.peer_addr().map(|peer| Self(peer.ip())).ok_or_else(gone))
    }
}

impl Describe for Owner {
    fn describe(draft: &mut Draft) {
        draft.needs_token("player");
    }
}

impl Describe for SignedIn {
    fn describe(draft: &mut Draft) {
        Owner::describe(draft);
    }
}

impl Describe for Peer {}

pub fn services(request: &HttpRequest) -> &web::Data<Services> {
    request.app_data().expect("every app has its services")
}

pub fn bearer(request: &HttpRequest) -> Result<&str, Failure> {
    let header = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    match header.and_then(|header| header.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => {
            Err(ErrorCode::InvalidToken.because("send the header `Authorization: Bearer <token>`"))
        }
    }
}
