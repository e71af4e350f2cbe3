use actix_web::web::{self, Data, Json};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{BotRules, Failure, Preview, PreviewRequest};
use tiltyard_actors::tournaments::{bots, preview};

use super::{checks, plans};
use crate::http::Answer;
use crate::http::body::Body;
use crate::services::Services;

pub async fn rules(services: Data<Services>) -> Answer<Json<BotRules>> {
    Ok(Json(BotRules { rules: bots::server_rules(&services.database).await? }))
}

pub async fn set_rules(services: Data<Services>, body: Body<BotRules>) -> Answer<Json<BotRules>> {
    let BotRules { rules } = body.read().await?;
    plans::chase_rules("rules", &rules)?;
    services.database.set_bot_rules(&rules).await?;
    Ok(Json(BotRules { rules }))
}

pub async fn preview(
    services: Data<Services>,
    body: Body<PreviewRequest>,
) -> Answer<Json<Preview>> {
    let request = body.read().await?;
    plans::group("group", &request.group, &[])?;
    plans::bots("bots", &request.bots)?;
    checks::each(
        "players",
        &request.players,
        0..=request.group.real_players.into(),
        |at, player, _| plans::segments(&format!("{at}.segments"), &player.segments),
    )?;
    let most = limits::PREVIEW_ROUNDS;
    let fits = (1..=most).contains(&preview::rounds(&request));
    checks::that(fits, "minutes", format_args!("must give the bots 1 to {most} rounds"))?;
    let rules = bots::rules_for(&services.database, &request.bots).await?;
    let played = web::block(move || preview::preview(&request, &rules)).await;
    Ok(Json(played.map_err(|_| Failure::stopping())?))
}
