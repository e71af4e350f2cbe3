//! Reading boards. `Reader` is who may: a player, or `()` behind the guard of the admin routes.

use actix_web::web::{Data, Json, Path, Query};
use schemars::JsonSchema;
use serde::Deserialize;
use tiltyard_actors::leaderboards::Cursor;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{BoardSummary, Boards, ErrorCode, Leaderboard, Placing};
use tiltyard_sql::{Board, PlayerId, RankKey, Season};

use super::extract::SignedIn;
use super::{Answer, page, players};
use crate::names;
use crate::services::Services;

const DEFAULT_AROUND: u16 = 5;

#[derive(Deserialize, JsonSchema)]
pub struct Selection {
    season: Option<String>,
    limit: Option<u16>,
    after: Option<RankKey>,
    before: Option<RankKey>,
    around: Option<u16>,
}

impl Selection {
    fn season(&self) -> Answer<Season> {
        let Some(name) = &self.season else { return Ok(Season::ALL_TIME) };
        let season = name.parse().map_err(|error| ErrorCode::Malformed.because(error))?;
        if season > Season::current() {
            return Err(ErrorCode::NotFound.because(format!("{season} has not begun")).into());
        }
        Ok(season)
    }
}

pub async fn list<Reader>(_: Reader, services: Data<Services>) -> Answer<Json<Boards>> {
    let mut boards: Vec<_> = services.shared.modes.boards().collect();
    boards.extend(services.database.score_boards().await?);
    let names: Vec<_> = boards.iter().map(|board| &*board.name).collect();
    let seasons = services.database.seasons_of(&names).await?;
    let summary = |(Board { name, kind, lowest_first }, seasons)| BoardSummary {
        board: name,
        kind,
        lowest_first,
        seasons,
    };
    Ok(Json(Boards {
        season: Season::current(),
        boards: boards.into_iter().zip(seasons).map(summary).collect(),
    }))
}

pub async fn page<Reader>(
    _: Reader,
    services: Data<Services>,
    board: Path<String>,
    selection: Query<Selection>,
) -> Answer<Json<Leaderboard>> {
    let cursor = match (selection.after, selection.before) {
        (None, None) => Cursor::Top,
        (Some(key), None) => Cursor::After(key),
        (None, Some(key)) => Cursor::Before(key),
        _ => return Err(ErrorCode::Malformed.because("give `after` or `before`, not both").into()),
    };
    let (season, limit) =
        (selection.season()?, page::checked_limit(selection.limit, limits::PAGE)?.into());
    let (board, Services { shared, database, .. }) = (find(&services, &board).await?, &**services);
    Ok(Json(shared.leaderboards.page(database, &board, season, cursor, limit).await?))
}

pub async fn own(
    SignedIn(player): SignedIn,
    services: Data<Services>,
    board: Path<String>,
    selection: Query<Selection>,
) -> Answer<Json<Placing>> {
    placing(&services, &board, player.id, &selection).await
}

pub async fn of_player<Reader>(
    _: Reader,
    services: Data<Services>,
    path: Path<(String, PlayerId)>,
    selection: Query<Selection>,
) -> Answer<Json<Placing>> {
    placing(&services, &path.0, players::find(&services, path.1).await?.player.id, &selection).await
}

async fn placing(
    services: &Services,
    board: &str,
    player: PlayerId,
    selection: &Selection,
) -> Answer<Json<Placing>> {
    let (around, most) = (selection.around.unwrap_or(DEFAULT_AROUND), limits::PAGE);
    if around > most {
        return Err(ErrorCode::Malformed.because(format!("`around` must be 0 to {most}")).into());
    }
    let (season, board) = (selection.season()?, find(services, board).await?);
    let Services { shared, database, .. } = services;
    Ok(Json(shared.leaderboards.placing(database, &board, season, player, around.into()).await?))
}

pub async fn find(services: &Services, name: &str) -> Answer<Board> {
    if let Some(board) = services.shared.modes.boards().find(|board| board.name == name) {
        return Ok(board);
    }
    names::check_name("a board", name).map_err(|_| unknown(name))?;
    services.database.score_board(name).await?.ok_or_else(|| unknown(name))
}

pub fn unknown(name: &str) -> super::ApiError {
    ErrorCode::NotFound.because(format!("there is no board {name:?}")).into()
}
