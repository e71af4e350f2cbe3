//! Listing, starting and voiding matches.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use actix_web::web::{Data, Json, Path, Query};
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{AboutMatch, ErrorCode, Failure, History, LiveMatches, MatchOrder};
use tiltyard_actors::roster::{Announcement, Order};
use tiltyard_actors::rules::{Entrant, Mode};
use tiltyard_sql::{MatchId, PlayerId};
use tokio::sync::oneshot;
use tracing::info;

use super::upsets::upsetting;
use crate::http::body::Body;
use crate::http::page::Page;
use crate::http::{Answer, matches, no_such, players};
use crate::services::Services;

/// How long a live match gets to commit its end, and how often it is looked at meanwhile.
const VOIDING_TIME: Duration = Duration::from_secs(3);
const VOIDING_PAUSE: Duration = Duration::from_millis(25);

#[derive(Deserialize, JsonSchema)]
pub struct OfPlayer {
    /// Left out, they are everybody's.
    player: Option<PlayerId>,
}

pub async fn ended(
    services: Data<Services>,
    of: Query<OfPlayer>,
    page: Query<Page<MatchId>>,
) -> Answer<Json<History>> {
    if let Some(id) = of.player {
        return matches::history_of(
            &services,
            players::find(&services, id).await?.player.id,
            true,
            &page,
        )
        .await;
    }
    let fetch = async |after, limit| services.database.ended_matches(after, limit).await;
    let (found, next) = page.read(fetch, |ended| ended.header.id).await?;
    Ok(Json(History { matches: found.into_iter().map(Into::into).collect(), next }))
}

pub async fn live(
    services: Data<Services>,
    page: Query<Page<MatchId>>,
) -> Answer<Json<LiveMatches>> {
    matches::under_way(&services, None, &page).await
}

pub async fn start(services: Data<Services>, body: Body<MatchOrder>) -> Answer<Json<AboutMatch>> {
    let MatchOrder { mode, players, rated } = body.read().await?;
    let mode = services.shared.modes.get(&mode)?;
    let seats = entrants(&services, &mode, &players).await?;
    let ((started, answer), supervisor) = (oneshot::channel(), services.supervisor.clone());
    services.roster.do_send(Order { mode, seats, rated, supervisor, started });
    let Ok(Ok(outcome)) = tokio::time::timeout(limits::JOINING_TIME, answer).await else {
        let why = "the start is not confirmed; if the match began, another try will name it";
        return Err(ErrorCode::Unavailable.because(why).into());
    };
    Ok(Json(AboutMatch { r#match: outcome? }))
}

async fn entrants(
    services: &Services,
    mode: &Mode,
    seats: &[Option<PlayerId>],
) -> Answer<Vec<Option<Entrant>>> {
    let ids: Vec<_> = seats.iter().flatten().copied().collect();
    let is_repeated = |(at, id): (usize, &PlayerId)| ids[..at].contains(id);
    if seats.len() != mode.shape.seats()
        || ids.is_empty()
        || ids.iter().enumerate().any(is_repeated)
    {
        let why = format!(
            "`players` must fill {} seats, with one player or more and none twice",
            mode.shape.seats()
        );
        return Err(ErrorCode::Malformed.because(why).into());
    }
    let found = services.database.profiles(&mode.name, &mode.name, &ids).await?;
    let mut profiles: HashMap<_, _> = found.into_iter().map(|one| (one.player.id, one)).collect();
    let mut entrant = |id: PlayerId| {
        let profile = profiles.remove(&id).ok_or_else(|| Failure::unknown_player(id))?;
        let admitted = Failure::unless_banned(&profile.access);
        let entrant = admitted.and_then(|()| mode.entrant(None, profile));
        entrant.map_err(|failure| failure.code.because(format!("player {id}: {failure}")).into())
    };
    seats.iter().map(|seat| seat.map(&mut entrant).transpose()).collect()
}

pub async fn void(services: Data<Services>, id: Path<MatchId>) -> Answer<Json<AboutMatch>> {
    let (id, since) = (*id, Instant::now());
    let players = services.database.players_of(id).await?;
    let void = || upsetting(&services, players.clone(), services.database.void_match(id));
    while !void().await?.ok_or(no_such("match"))? {
        if since.elapsed() > VOIDING_TIME {
            let why =
                "the match is an open arena ticket, or runs on a process that is out of reach";
            return Err(ErrorCode::MatchLive.because(why).into());
        }
        services.shared.announcer.announce(Announcement::Void(id)).await;
        tokio::time::sleep(VOIDING_PAUSE).await;
    }
    info!(r#match = %id, "an admin voids a match");
    Ok(Json(AboutMatch { r#match: id }))
}
