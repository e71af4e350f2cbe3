use actix_web::http::header::ContentType;
use actix_web::{HttpResponse, web};
use tiltyard_actors::protocol::{ErrorCode, History, LiveMatches};
use tiltyard_actors::rules::replay_body;
use tiltyard_sql::{MatchId, PlayerId, StoredMatch};

use super::extract::SignedIn;
use super::modes::OfMode;
use super::page::Page;
use super::{Answer, unknown_match};
use crate::services::Services;

pub async fn history(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    page: web::Query<Page<MatchId>>,
) -> Answer<web::Json<History>> {
    history_of(&services, player.id, true, &page).await
}

pub async fn history_of(
    services: &Services,
    player: PlayerId,
    with_private: bool,
    page: &Page<MatchId>,
) -> Answer<web::Json<History>> {
    let fetch =
        async |after, limit| services.database.history(player, with_private, after, limit).await;
    let (found, next) = page.read(fetch, |ended| ended.header.id).await?;
    Ok(web::Json(History { matches: found.into_iter().map(Into::into).collect(), next }))
}

pub async fn live(
    _: SignedIn,
    services: web::Data<Services>,
    of: web::Query<OfMode>,
    page: web::Query<Page<MatchId>>,
) -> Answer<web::Json<LiveMatches>> {
    let modes = &services.shared.modes;
    let named = of.mode.as_deref().map(|name| modes.get(name)).transpose()?;
    let wanted = modes.iter().filter(|mode| named.is_none_or(|named| named.name == mode.name));
    let open: Vec<_> =
        wanted.filter(|mode| mode.takes_spectators).map(|mode| &*mode.name).collect();
    let fetch = async |after, limit| services.database.public_matches(&open, after, limit).await;
    let (found, next) = page.read(fetch, |header| header.id).await?;
    Ok(web::Json(LiveMatches { matches: found.iter().map(Into::into).collect(), next }))
}

pub async fn replay(_: SignedIn, services: web::Data<Services>, id: web::Path<MatchId>) -> Answer {
    shared_replay(services, id).await
}

/// Open to anyone who has the match's id, so that a link to a replay needs no account.
pub async fn shared_replay(services: web::Data<Services>, id: web::Path<MatchId>) -> Answer {
    let body = match services.database.stored_match(*id).await? {
        StoredMatch::Unknown => Err(unknown_match()),
        StoredMatch::Live => Err(ErrorCode::MatchLive.because("the match has not ended yet")),
        StoredMatch::Ended { ended, inputs, illegal, content } => {
            replay_body(*ended, inputs, illegal.as_deref(), &content).map_err(|fault| {
                ErrorCode::RulesFailed.because(format!("the record is damaged: {fault}"))
            })
        }
    };
    Ok(HttpResponse::Ok().content_type(ContentType::json()).body(body?))
}
