//! Managing accounts.

use actix_web::http::header::ContentType;
use actix_web::web::{Data, Json, Path, Payload, Query};
use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{AccountEdit, Accounts, BanRequest, ErrorCode, ResetLink};
use tiltyard_actors::roster::{Announcement, Eviction};
use tiltyard_sql::{Account, Edit, PlayerId};
use tracing::info;

use crate::http::extract::{Admin, json_body};
use crate::http::page::Page;
use crate::http::sessions::reset_hash;
use crate::http::{Answer, me, players, unknown_player};
use crate::names;
use crate::services::Services;

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    q: String,
}

pub async fn find(
    _: Admin,
    services: Data<Services>,
    search: Query<Search>,
    page: Query<Page<PlayerId>>,
) -> Answer<Json<Accounts>> {
    names::check_text("`q`", &search.q, limits::SUBJECT_BYTES)?;
    let fetch =
        async |after, limit| services.database.find_accounts(search.q.trim(), after, limit).await;
    let (players, next) = page.read(fetch, |account| account.player.id).await?;
    Ok(Json(Accounts { players, next }))
}

pub async fn show(_: Admin, services: Data<Services>, id: Path<PlayerId>) -> Answer<Json<Account>> {
    Ok(Json(players::find(&services, *id).await?))
}

pub async fn edit(
    _: Admin,
    services: Data<Services>,
    id: Path<PlayerId>,
    body: Payload,
) -> Answer<Json<Account>> {
    let AccountEdit { nickname, avatar, level, mut segments } = json_body(body).await?;
    if let Some(segments) = &mut segments {
        segments.sort();
        segments.dedup();
        segments.iter().try_for_each(|segment| names::check_name("a segment", segment))?;
        if segments.len() > limits::SEGMENTS {
            return Err(ErrorCode::TooLarge
                .because(format!("a player may be in {} segments", limits::SEGMENTS))
                .into());
        }
    }
    let edit = Edit { nickname, avatar, level: level.map(Into::into), segments };
    let account = me::edit(&services, *id, edit).await?.ok_or_else(|| unknown_player(*id))?;
    let Account { player, level, segments, .. } = &account;
    info!(player = %id, nickname = ?player.nickname, level, ?segments, "an admin edits a player");
    Ok(Json(account))
}

pub async fn ban(
    _: Admin,
    services: Data<Services>,
    id: Path<PlayerId>,
    body: Payload,
) -> Answer<Json<Account>> {
    let BanRequest { reason } = json_body(body).await?;
    names::check_text("`reason`", &reason, limits::BAN_REASON_BYTES)?;
    let account =
        services.database.set_ban(*id, Some(&reason)).await?.ok_or_else(|| unknown_player(*id))?;
    info!(player = %id, ?reason, "an admin bans a player");
    services.announce(Announcement::Evict(*id, Eviction::Banned { reason })).await;
    Ok(Json(account))
}

pub async fn lift_ban(
    _: Admin,
    services: Data<Services>,
    id: Path<PlayerId>,
) -> Answer<Json<Account>> {
    let account = services.database.set_ban(*id, None).await?.ok_or_else(|| unknown_player(*id))?;
    info!(player = %id, "an admin lifts a ban");
    Ok(Json(account))
}

pub async fn reset_link(
    _: Admin,
    services: Data<Services>,
    id: Path<PlayerId>,
    request: HttpRequest,
) -> Answer<Json<ResetLink>> {
    let code = hex::encode(rand::random::<[u8; 20]>());
    let stored =
        services.database.allow_reset(*id, &reset_hash(&code), limits::RESET_LINK_TIME).await?;
    let expires_at = stored.ok_or_else(|| unknown_player(*id))?;
    let called = request.connection_info();
    let own_url = || format!("{}://{}", called.scheme(), called.host());
    let page = services.shared.public_url.clone().unwrap_or_else(own_url);
    info!(player = %id, "an admin issues a reset link");
    let link = format!("{}/#/reset/{code}", page.trim_end_matches('/'));
    Ok(Json(ResetLink { code, link, expires_at }))
}

pub async fn export(_: Admin, services: Data<Services>, id: Path<PlayerId>) -> Answer {
    let json = services.database.export_player(*id).await?.ok_or_else(|| unknown_player(*id))?;
    info!(player = %id, "an admin exports a player");
    Ok(HttpResponse::Ok().content_type(ContentType::json()).body(json))
}

pub async fn delete(_: Admin, services: Data<Services>, id: Path<PlayerId>) -> Answer {
    let existed = services.database.delete_player(*id).await?;
    // Even so: the answer to an earlier call may have been lost.
    services.announce(Announcement::Evict(*id, Eviction::Deleted)).await;
    if !existed {
        return Err(unknown_player(*id));
    }
    info!(player = %id, "an admin deletes a player");
    Ok(HttpResponse::NoContent().finish())
}
