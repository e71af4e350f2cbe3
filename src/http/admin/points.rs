//! Giving points, and correcting them.

use actix_web::web::{Data, Json, Path, Query, ReqData};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{
    BatchOutcome, Correction, Credited, DisqualifiedPlayers, ErrorCode, Failure, PlayerPoints,
    Points, PointsBatch, RefusedCredit, Total, TournamentEntry,
};
use tiltyard_actors::tournaments::{Witness, check_running, new_credit, refusal};
use tiltyard_sql::{Entry, Fate, PlayerId, Source, TournamentId};

use super::checks;
use super::tournaments::find;
use super::upsets::upsetting;
use crate::http::Answer;
use crate::http::body::Body;
use crate::http::page::Page;
use crate::services::Services;

pub async fn give(
    services: Data<Services>,
    player: Path<PlayerId>,
    witness: ReqData<Witness>,
    body: Body<Points>,
) -> Answer<Json<Credited>> {
    let (points, witness) = (body.read().await?, Some(witness.into_inner()));
    Ok(Json(
        services.shared.tournaments.credit_one(*player, Source::Server, points, witness).await?,
    ))
}

pub async fn give_many(
    services: Data<Services>,
    id: Path<TournamentId>,
    witness: ReqData<Witness>,
    body: Body<PointsBatch>,
) -> Answer<Json<BatchOutcome>> {
    let PointsBatch { credits } = body.read().await?;
    checks::count("credits", credits.len(), 0..=limits::BATCH.into())?;
    let credit = |(index, PlayerPoints { player, points, key })| {
        new_credit(player, Source::Server, points, key).map_err(
            |Failure { code, message, field, .. }| {
                code.because(format!("credit {index}: {message}"))
                    .at(format!("credits[{index}].{}", field.unwrap_or_default()))
            },
        )
    };
    let credits = credits.into_iter().enumerate().map(credit).collect::<Result<_, _>>()?;
    let outcomes =
        services.shared.tournaments.credit(*id, credits, Some(witness.into_inner())).await?;
    let refused = outcomes
        .iter()
        .enumerate()
        .filter_map(|(index, one)| Some(RefusedCredit { index, error: refusal(one)? }));
    let counted = outcomes.iter().filter(|one| one.fate == Fate::Counted).count();
    Ok(Json(BatchOutcome { counted, refused: refused.collect() }))
}

pub async fn entry(
    services: Data<Services>,
    path: Path<(TournamentId, PlayerId)>,
) -> Answer<Json<TournamentEntry>> {
    let none =
        ErrorCode::NotFound.because("the player has no points in this tournament, or it is over");
    let Entry { score, group, table, disqualified } =
        services.database.entry(path.0, path.1).await?.ok_or(none)?;
    Ok(Json(TournamentEntry { score: Total(score), group, table, disqualified }))
}

pub async fn disqualified(
    services: Data<Services>,
    id: Path<TournamentId>,
    page: Query<Page<PlayerId>>,
) -> Answer<Json<DisqualifiedPlayers>> {
    find(&services, *id).await?;
    let fetch = async |after, limit| services.database.disqualified(*id, after, limit).await;
    let (players, next) = page.read(fetch, |player| player.id).await?;
    Ok(Json(DisqualifiedPlayers { players, next }))
}

pub async fn correct(
    services: Data<Services>,
    path: Path<(TournamentId, PlayerId)>,
    body: Body<Correction>,
) -> Answer<Json<TournamentEntry>> {
    let ((id, player), Correction { score, disqualified }) = (*path, body.read().await?);
    checks::within("score", score.unwrap_or(0), 0..=limits::AMOUNT)?;
    let correcting = services.database.correct_entry(id, player, score, disqualified);
    check_running(id, upsetting(&services, vec![player], correcting).await?)?;
    services.shared.tournaments.nudge();
    entry(services, path).await
}
