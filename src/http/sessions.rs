//! The ways to get a token.

use actix_web::web::{Data, Json};
use sha2::{Digest, Sha256};
use tiltyard_actors::protocol::{
    Appearance, ErrorCode, Failure, Login, NewPassword, PasswordReset, Session, StudioToken,
};
use tiltyard_actors::roster::{Announcement, Eviction};
use tiltyard_sql::{Account, Error};
use tracing::info;

use super::Answer;
use super::body::Body;
use super::extract::{Owner, Peer};
use crate::names;
use crate::services::Services;

pub async fn guest(
    services: Data<Services>,
    Peer(peer): Peer,
    body: Body<Appearance>,
) -> Answer<Json<Session>> {
    let Appearance { nickname, avatar } = body.read().await?;
    let nickname =
        nickname.as_deref().map_or_else(|| Ok(names::guest_nickname()), names::nickname)?;
    names::check_avatar(avatar.as_deref())?;
    services.shared.rates.allow_sign_up(peer)?;
    let account = services.database.create_player(&nickname, avatar.as_deref(), None).await?;
    info!(player = %account.player.id, "guest signed up");
    session(&services, account)
}

pub async fn login(
    services: Data<Services>,
    Peer(peer): Peer,
    body: Body<Login>,
) -> Answer<Json<Session>> {
    let Login { email, password } = body.read().await?;
    let email = names::email(&email)?;
    services.shared.rates.allow_login(peer)?;
    services.shared.rates.allow_guess(&email, peer)?;
    let account = services.database.account_of_email(&email).await?;
    let hash = account.as_ref().and_then(|account| account.password_hash.clone());
    services.shared.passwords.check(&password, hash).await?;
    session(&services, account.ok_or_else(Failure::no_such_player)?)
}

pub async fn studio(services: Data<Services>, body: Body<StudioToken>) -> Answer<Json<Session>> {
    let StudioToken { token } = body.read().await?;
    let identity = services.shared.studio()?.verify(&token).await?;
    if let Some(account) = services.database.account_of_subject(&identity.sub).await? {
        return session(&services, account);
    }
    let mut wishes = identity.names();
    let nickname =
        wishes.find_map(|wish| names::nickname(wish).ok()).unwrap_or_else(names::guest_nickname);
    let account = services.database.create_player(&nickname, None, Some(&identity.sub)).await?;
    info!(player = %account.player.id, "a player of the studio's login signed up");
    session(&services, account)
}

pub async fn refresh(Owner(account): Owner, services: Data<Services>) -> Answer<Json<Session>> {
    session(&services, account)
}

pub async fn sign_out(Owner(account): Owner, services: Data<Services>) -> Answer<Json<Session>> {
    services.shared.rates.allow_write(account.player.id)?;
    let account = services.database.end_tokens(&account).await?.ok_or_else(Failure::signed_out)?;
    only_session(&services, account).await
}

pub async fn set_password(
    Owner(was): Owner,
    services: Data<Services>,
    Peer(peer): Peer,
    body: Body<NewPassword>,
) -> Answer<Json<Session>> {
    let NewPassword { email, password, current_password } = body.read().await?;
    let (email, shared) = (names::email(&email)?, &services.shared);
    shared.rates.allow_login(peer)?;
    if let Some(current_email) = &was.email {
        let missing = ErrorCode::WrongPassword.because("give your `currentPassword` too");
        let current_password = current_password.ok_or(missing)?;
        shared.rates.allow_guess(current_email, peer)?;
        shared.passwords.check(&current_password, was.password_hash.clone()).await?;
    }
    let hash = shared.passwords.hash(&password).await?;
    let stored = services.database.set_password(&was, &email, &hash).await.map_err(email_taken)?;
    let changed = ErrorCode::Conflict.because("another call has just changed the password");
    only_session(&services, stored.ok_or(changed)?).await
}

pub async fn reset(
    services: Data<Services>,
    Peer(peer): Peer,
    body: Body<PasswordReset>,
) -> Answer<Json<Session>> {
    let PasswordReset { code, password, email } = body.read().await?;
    services.shared.rates.allow_login(peer)?;
    let spent = || ErrorCode::InvalidResetCode.because("this link has been used, or has expired");
    let code_hash = reset_hash(&code);
    let was = services.database.account_of_reset(&code_hash).await?.ok_or_else(spent)?;
    Failure::unless_banned(&was.access)?;
    let missing = ErrorCode::InvalidEmail.because("this player has no email yet: give one");
    let email = names::email(&email.or(was.email).ok_or(missing)?)?;
    let hash = services.shared.passwords.hash(&password).await?;
    let stored =
        services.database.reset_password(&code_hash, &email, &hash).await.map_err(email_taken)?;
    only_session(&services, stored.ok_or_else(spent)?).await
}

/// Only this is stored, so that a copy of the database holds no working link.
pub fn reset_hash(code: &str) -> [u8; 32] {
    Sha256::digest(code.trim()).into()
}

fn email_taken(error: Error) -> Failure {
    match error.is_duplicate() {
        true => ErrorCode::EmailTaken.because("another player has this email"),
        false => error.into(),
    }
}

fn session(services: &Services, account: Account) -> Answer<Json<Session>> {
    Failure::unless_banned(&account.access)?;
    Ok(Json(services.shared.tokens.issue(account)))
}

/// Also closes any socket that has a token of an earlier generation.
async fn only_session(services: &Services, account: Account) -> Answer<Json<Session>> {
    let (player, generation) = (account.player.id, account.access.generation);
    info!(%player, "credentials changed");
    services
        .shared
        .announcer
        .announce(Announcement::Evict(player, Eviction::SignedOut(generation)))
        .await;
    session(services, account)
}
