//! A player's own account.

use actix_web::web::{Data, Json};
use tiltyard_actors::protocol::{Appearance, ErrorCode, Failure, Me, StudioToken};
use tiltyard_actors::roster::Announcement;
use tiltyard_sql::{Account, Edit, PlayerId};

use super::Answer;
use super::body::Body;
use super::extract::{Owner, SignedIn};
use crate::names;
use crate::services::Services;

pub async fn show(Owner(account): Owner, services: Data<Services>) -> Answer<Json<Me>> {
    let balances = services.database.balances(account.player.id).await?;
    Ok(Json(Me::new(account, balances)))
}

pub async fn change(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    body: Body<Appearance>,
) -> Answer<Json<Me>> {
    services.shared.rates.allow_write(player.id)?;
    let Appearance { nickname, avatar } = body.read().await?;
    let account = edit(&services, player.id, Edit { nickname, avatar, ..Edit::default() }).await?;
    show(Owner(account.ok_or_else(Failure::no_such_player)?), services).await
}

/// `None` for an unknown player.
pub async fn edit(
    services: &Services,
    player: PlayerId,
    mut edit: Edit,
) -> Answer<Option<Account>> {
    edit.nickname = edit.nickname.as_deref().map(names::nickname).transpose()?;
    names::check_avatar(edit.avatar.as_deref())?;
    let account = services.database.edit_account(player, &edit).await?;
    if let Some(account) = account.as_ref().filter(|_| edit.nickname.or(edit.avatar).is_some()) {
        services.shared.announcer.announce(Announcement::Renamed(account.player.clone())).await;
    }
    Ok(account)
}

pub async fn link_studio(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    body: Body<StudioToken>,
) -> Answer<Json<Me>> {
    services.shared.rates.allow_write(player.id)?;
    let StudioToken { token } = body.read().await?;
    let identity = services.shared.studio()?.verify(&token).await?;
    let why = match services.database.link_subject(player.id, &identity.sub).await {
        Ok(Some(account)) => return show(Owner(account), services).await,
        Ok(None) => "this player is linked to another login",
        Err(error) if error.is_duplicate() => "another player is linked to this login",
        Err(error) => return Err(error.into()),
    };
    Err(ErrorCode::Conflict.because(why).into())
}
