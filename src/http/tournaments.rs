//! A player's table and rewards.

use actix_web::web::{Data, Json, Path, Query};
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_actors::herald::News;
use tiltyard_actors::protocol::{Claimed, Rewards, SyncRequest, TournamentSync};
use tiltyard_actors::tournaments::views;
use tiltyard_sql::{PlayerId, RewardId};

use super::extract::SignedIn;
use super::page::Page;
use super::{Answer, no_such, wallets};
use crate::services::Services;

pub async fn sync(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    of: Query<SyncRequest>,
) -> Answer<Json<TournamentSync>> {
    Ok(Json(views::sync(&services.database, player.id, of.tournament).await?.1))
}

#[derive(Deserialize, JsonSchema)]
pub struct RewardFilter {
    /// Leaves out those that have been claimed.
    #[serde(default)]
    unclaimed: bool,
}

pub async fn own_rewards(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    filter: Query<RewardFilter>,
    page: Query<Page<RewardId>>,
) -> Answer<Json<Rewards>> {
    rewards(&services, player.id, &filter, &page).await
}

pub async fn rewards(
    services: &Services,
    player: PlayerId,
    filter: &RewardFilter,
    page: &Page<RewardId>,
) -> Answer<Json<Rewards>> {
    let database = &services.database;
    let fetch =
        async |after, limit| database.rewards_of(&[player], filter.unclaimed, after, limit).await;
    let (found, next) = page.read(fetch, |reward| reward.id).await?;
    let tables =
        database.tables(&Vec::from_iter(found.iter().filter_map(|reward| reward.table))).await?;
    let rewards = found.into_iter().map(|stored| views::reward(stored, &tables)).collect();
    Ok(Json(Rewards { rewards, next }))
}

pub async fn claim(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    id: Path<RewardId>,
) -> Answer<Json<Claimed>> {
    services.shared.rates.allow_write(player.id)?;
    let (items, payment) =
        services.database.claim_reward(player.id, *id).await?.ok_or(no_such("reward"))?;
    let paid = wallets::follow_up(&services, player.id, payment)?;
    if paid {
        services.shared.announcer.spread(News::Rewards(vec![player.id]));
    }
    Ok(Json(Claimed { paid, items, balances: services.database.balances(player.id).await? }))
}
