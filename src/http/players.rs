//! What any player may know of another.

use actix_web::web::{Data, Json, Path, Query};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{Failure, History, PlayerProfile, RatingHistory};
use tiltyard_sql::{Account, MatchId, PlayerId};

use super::extract::SignedIn;
use super::page::Page;
use super::{Answer, leaderboards, matches};
use crate::services::Services;

pub async fn profile(
    _: SignedIn,
    services: Data<Services>,
    id: Path<PlayerId>,
) -> Answer<Json<PlayerProfile>> {
    let Account { player, level, .. } = find(&services, *id).await?;
    let ratings = services.database.ratings_of(*id).await?;
    Ok(Json(PlayerProfile {
        player,
        level,
        ratings,
        playing: services.database.public_match_of(*id).await?,
    }))
}

pub async fn ratings(
    _: SignedIn,
    services: Data<Services>,
    path: Path<(PlayerId, String)>,
) -> Answer<Json<RatingHistory>> {
    let (player, board) =
        (find(&services, path.0).await?.player, leaderboards::find(&services, &path.1).await?);
    let points = services.database.rating_history(player.id, &board.name, limits::PAGE).await?;
    Ok(Json(RatingHistory { points }))
}

pub async fn history(
    _: SignedIn,
    services: Data<Services>,
    id: Path<PlayerId>,
    page: Query<Page<MatchId>>,
) -> Answer<Json<History>> {
    matches::history_of(&services, find(&services, *id).await?.player.id, false, &page).await
}

pub async fn find(services: &Services, id: PlayerId) -> Answer<Account> {
    Ok(services.database.account(id).await?.ok_or_else(|| Failure::unknown_player(id))?)
}
