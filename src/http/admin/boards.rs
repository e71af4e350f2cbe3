//! Defining score boards, and feeding them.

use actix_web::web::{Data, Json, Path};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{
    BoardDefinition, BoardSummary, Counted, ErrorCode, Failure, Scores,
};
use tiltyard_sql::{Board, BoardKind, Score, Submission};
use tracing::info;

use crate::http::body::Body;
use crate::http::reply::NoContent;
use crate::http::{Answer, leaderboards};
use crate::names;
use crate::services::Services;

pub async fn define(
    services: Data<Services>,
    name: Path<String>,
    body: Body<BoardDefinition>,
) -> Answer<Json<BoardSummary>> {
    let BoardDefinition { kind, lowest_first } = body.read().await?;
    let wanted =
        Board { name: score_board_name(&services, name.into_inner())?, kind, lowest_first };
    if kind == BoardKind::Rating {
        return Err(ErrorCode::Malformed
            .because("`kind` must be `best`, `latest` or `sum`")
            .into());
    }
    services.database.create_score_board(&wanted).await?;
    if services.database.score_board(&wanted.name).await?.as_ref() != Some(&wanted) {
        return Err(ErrorCode::Conflict.because("another board has this name").into());
    }
    info!(board = wanted.name, ?kind, lowest_first, "an admin defines a board");
    let seasons = services.database.seasons_of(&[&wanted.name]).await?.concat();
    Ok(Json(BoardSummary { board: wanted.name, kind, lowest_first, seasons }))
}

pub async fn delete(services: Data<Services>, name: Path<String>) -> Answer<NoContent> {
    let name = score_board_name(&services, name.into_inner())?;
    if !services.database.delete_score_board(&name).await? {
        return Err(leaderboards::unknown(&name));
    }
    info!(board = name, "an admin deletes a board");
    Ok(NoContent)
}

pub async fn submit(
    services: Data<Services>,
    name: Path<String>,
    body: Body<Scores>,
) -> Answer<Json<Counted>> {
    let Scores { scores } = body.read().await?;
    let name = score_board_name(&services, name.into_inner())?;
    check_scores(&scores)?;
    match services.database.submit_scores(&name, &scores).await? {
        Submission::Counted(counted) => Ok(Json(Counted { counted })),
        Submission::UnknownBoard => Err(leaderboards::unknown(&name)),
        Submission::UnknownPlayer(player) => Err(Failure::unknown_player(player).into()),
    }
}

fn score_board_name(services: &Services, name: String) -> Result<String, Failure> {
    if services.shared.modes.boards().any(|board| board.name == name) {
        return Err(ErrorCode::Conflict.because(format!("{name} ranks a mode's ratings")));
    }
    names::check_name("a board", &name).map(|()| name)
}

fn check_scores(scores: &[Score]) -> Result<(), Failure> {
    if scores.len() > usize::from(limits::PAGE) {
        return Err(ErrorCode::TooLarge.because(format!("a call may have {} scores", limits::PAGE)));
    }
    if scores.iter().any(|one| one.score.abs() > limits::SCORE) {
        return Err(ErrorCode::Malformed.because("a `score` must be within 2^53 of 0"));
    }
    let mut keys = scores.iter().flat_map(|one| &one.key);
    keys.try_for_each(|key| Failure::unless_storable("key", key, limits::GRANT_TEXT_BYTES))
}
