//! Managing accounts.

use actix_web::HttpRequest;
use actix_web::web::{Data, Json, Path, Query};
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{
    self, AccountEdit, Accounts, BanRequest, ErrorCode, Failure, ResetLink, Rewards,
};
use tiltyard_actors::roster::{Announcement, Eviction};
use tiltyard_sql::{Account, Database, Edit, Error, PlayerId, RewardId};
use tracing::info;

use super::csv::{Csv, text};
use super::segments::check_settable;
use super::upsets::upsetting;
use crate::http::body::Body;
use crate::http::page::Page;
use crate::http::reply::{NoContent, Written};
use crate::http::sessions::reset_hash;
use crate::http::tournaments::{self, RewardFilter};
use crate::http::{Answer, me, players};
use crate::names;
use crate::services::Services;

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// An id, an email, a subject of the studio's login, or the start of a nickname.
    #[serde(default)]
    q: String,
    segment: Option<String>,
}

impl Search {
    fn check(&self) -> Result<(), Failure> {
        Failure::unless_storable("q", &self.q, limits::SUBJECT_BYTES)?;
        self.segment.iter().try_for_each(|segment| names::check_name("a segment", segment))
    }

    async fn read(
        &self,
        database: &Database,
        after: Option<PlayerId>,
        limit: u16,
    ) -> Result<Vec<Account>, Error> {
        database.find_accounts(self.q.trim(), self.segment.as_deref(), after, limit).await
    }
}

pub async fn find(
    services: Data<Services>,
    search: Query<Search>,
    page: Query<Page<PlayerId>>,
) -> Answer<Json<Accounts>> {
    search.check()?;
    let fetch = async |after, limit| search.read(&services.database, after, limit).await;
    let (players, next) = page.read(fetch, |account| account.player.id).await?;
    Ok(Json(Accounts { players, next }))
}

pub async fn export_list(services: Data<Services>, search: Query<Search>) -> Answer<Csv> {
    search.check()?;
    let fetch = async move |after| search.read(&services.database, after, limits::BATCH).await;
    let rows = |Account { player, level, segments, activity, ban, created_at, .. }| {
        let (segments, banned) =
            ([activity, segments].concat().join(" "), ban.is_some().to_string());
        [[
            player.id.into(),
            text(player.nickname),
            level.to_string(),
            text(segments),
            banned,
            created_at.into(),
        ]]
    };
    let columns = ["player", "nickname", "level", "segments", "banned", "createdAt"];
    Ok(Csv::new(columns, fetch, |account| account.player.id, rows))
}

pub async fn rewards(
    services: Data<Services>,
    id: Path<PlayerId>,
    filter: Query<RewardFilter>,
    page: Query<Page<RewardId>>,
) -> Answer<Json<Rewards>> {
    players::find(&services, *id).await?;
    tournaments::rewards(&services, *id, &filter, &page).await
}

pub async fn show(services: Data<Services>, id: Path<PlayerId>) -> Answer<Json<Account>> {
    Ok(Json(players::find(&services, *id).await?))
}

pub async fn edit(
    services: Data<Services>,
    id: Path<PlayerId>,
    body: Body<AccountEdit>,
) -> Answer<Json<Account>> {
    let AccountEdit { nickname, avatar, level, mut segments } = body.read().await?;
    if let Some(segments) = &mut segments {
        segments.sort();
        segments.dedup();
        segments.iter().try_for_each(|segment| check_settable(segment))?;
        if segments.len() > limits::SEGMENTS {
            return Err(ErrorCode::TooLarge
                .because(format!("a player may be in {} segments", limits::SEGMENTS))
                .into());
        }
    }
    let edit = Edit { nickname, avatar, level: level.map(Into::into), segments };
    let account =
        me::edit(&services, *id, edit).await?.ok_or_else(|| Failure::unknown_player(*id))?;
    let Account { player, level, segments, .. } = &account;
    info!(player = %id, nickname = ?player.nickname, level, ?segments, "an admin edits a player");
    Ok(Json(account))
}

pub async fn ban(
    services: Data<Services>,
    id: Path<PlayerId>,
    body: Body<BanRequest>,
) -> Answer<Json<Account>> {
    let BanRequest { reason } = body.read().await?;
    Failure::unless_storable("reason", &reason, limits::BAN_REASON_BYTES)?;
    let account = upsetting(&services, vec![*id], services.database.set_ban(*id, Some(&reason)))
        .await?
        .ok_or_else(|| Failure::unknown_player(*id))?;
    info!(player = %id, ?reason, "an admin bans a player");
    services.shared.announcer.announce(Announcement::Evict(*id, Eviction::Banned { reason })).await;
    Ok(Json(account))
}

pub async fn lift_ban(services: Data<Services>, id: Path<PlayerId>) -> Answer<Json<Account>> {
    let account = upsetting(&services, vec![*id], services.database.set_ban(*id, None))
        .await?
        .ok_or_else(|| Failure::unknown_player(*id))?;
    info!(player = %id, "an admin lifts a ban");
    Ok(Json(account))
}

pub async fn reset_link(
    services: Data<Services>,
    id: Path<PlayerId>,
    request: HttpRequest,
) -> Answer<Json<ResetLink>> {
    let code = hex::encode(rand::random::<[u8; 20]>());
    let stored =
        services.database.allow_reset(*id, &reset_hash(&code), limits::RESET_LINK_TIME).await?;
    let expires_at = stored.ok_or_else(|| Failure::unknown_player(*id))?;
    let called = request.connection_info();
    let own_url = || format!("{}://{}", called.scheme(), called.host());
    let page = services.shared.public_url.clone().unwrap_or_else(own_url);
    info!(player = %id, "an admin issues a reset link");
    let link = format!("{}/#/reset/{code}", page.trim_end_matches('/'));
    Ok(Json(ResetLink { code, link, expires_at }))
}

pub async fn export(
    services: Data<Services>,
    id: Path<PlayerId>,
) -> Answer<Written<protocol::Json>> {
    let json =
        services.database.export_player(*id).await?.ok_or_else(|| Failure::unknown_player(*id))?;
    info!(player = %id, "an admin exports a player");
    Ok(Written::json(json))
}

pub async fn delete(services: Data<Services>, id: Path<PlayerId>) -> Answer<NoContent> {
    let existed = upsetting(&services, vec![*id], services.database.delete_player(*id)).await?;
    // Even so: the answer to an earlier call may have been lost.
    services.shared.announcer.announce(Announcement::Evict(*id, Eviction::Deleted)).await;
    if !existed {
        return Err(Failure::unknown_player(*id).into());
    }
    info!(player = %id, "an admin deletes a player");
    Ok(NoContent)
}
