use actix_web::web::{Data, Json, Path, Query};
use tiltyard_actors::protocol::{Contender, TableEntry, TableStandings, Tables};
use tiltyard_actors::tournaments::views;
use tiltyard_sql::{TableId, TournamentId};

use super::csv::{Csv, text};
use super::tournaments::find;
use crate::http::page::Page;
use crate::http::{Answer, no_such};
use crate::services::Services;

/// Few enough that matches on this thread do not wait for their writing.
const TABLES_PER_CHUNK: u16 = 20;

pub async fn list(
    services: Data<Services>,
    id: Path<TournamentId>,
    page: Query<Page<TableId>>,
) -> Answer<Json<Tables>> {
    find(&services, *id).await?;
    let fetch = async |after, limit| services.database.tables_of(*id, after, limit).await;
    let (found, next) = page.read(fetch, |table| table.id).await?;
    Ok(Json(Tables { tables: found.iter().map(views::standings).collect(), next }))
}

pub async fn show(
    services: Data<Services>,
    path: Path<(TournamentId, TableId)>,
) -> Answer<Json<TableStandings>> {
    let found =
        services.database.tables(&[path.1]).await?.pop().filter(|table| table.tournament == path.0);
    Ok(Json(views::standings(&found.ok_or(no_such("table"))?)))
}

pub async fn export(services: Data<Services>, id: Path<TournamentId>) -> Answer<Csv> {
    find(&services, *id).await?;
    let fetch = async move |after| services.database.tables_of(*id, after, TABLES_PER_CHUNK).await;
    let rows = |table| {
        let TableStandings { id: table, group, entries } = views::standings(&table);
        (1u16..).zip(entries).map(move |(place, TableEntry { player, score })| {
            let Contender { id, nickname, bot, .. } = player;
            [
                table.into(),
                group.to_string(),
                place.to_string(),
                id,
                text(nickname),
                bot.to_string(),
                score.into(),
            ]
        })
    };
    Ok(Csv::new(
        ["table", "group", "place", "player", "nickname", "bot", "score"],
        fetch,
        |table| table.id,
        rows,
    ))
}
