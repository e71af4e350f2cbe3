use actix_web::web;
use tiltyard_actors::protocol::{ErrorCode, History, Json, LiveMatches, Replay};
use tiltyard_actors::rules::replay_body;
use tiltyard_sql::{MatchId, PlayerId, StoredMatch};

use super::extract::SignedIn;
use super::modes::OfMode;
use super::page::Page;
use super::reply::Written;
use super::{Answer, no_such};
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
    let wanted =
        modes.iter().filter(|mode| named.as_ref().is_none_or(|named| named.name == mode.name));
    let open: Vec<_> =
        wanted.filter(|mode| mode.takes_spectators).map(|mode| mode.name.clone()).collect();
    under_way(&services, Some(&open), &page).await
}

/// Those of these modes that came from the queue, or else all.
pub async fn under_way(
    services: &Services,
    public_in: Option<&[String]>,
    page: &Page<MatchId>,
) -> Answer<web::Json<LiveMatches>> {
    let fetch =
        async |after, limit| services.database.matches_under_way(public_in, after, limit).await;
    let (found, next) = page.read(fetch, |header| header.id).await?;
    Ok(web::Json(LiveMatches { matches: found.iter().map(Into::into).collect(), next }))
}

pub async fn replay(
    _: SignedIn,
    services: web::Data<Services>,
    id: web::Path<MatchId>,
) -> Answer<Written<Replay<Json, Json, Json>>> {
    shared_replay(services, id).await
}

/// Open to anyone who has the match's id, so that a link to a replay needs no account.
pub async fn shared_replay(
    services: web::Data<Services>,
    id: web::Path<MatchId>,
) -> Answer<Written<Replay<Json, Json, Json>>> {
    let body = match services.database.stored_match(*id).await? {
        StoredMatch::Unknown => Err(no_such("match")),
        StoredMatch::Live => Err(ErrorCode::MatchLive.because("the match has not ended yet")),
        StoredMatch::Ended { ended, inputs, illegal, content } => {
            replay_body(*ended, inputs, illegal.as_deref(), &content).map_err(|fault| {
                ErrorCode::RulesFailed.because(format!("the record is damaged: {fault}"))
            })
        }
    };
    Ok(Written::json(body?))
}
