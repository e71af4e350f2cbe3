//! From a tournament's last second to the removal of its working data.

use tiltyard_sql::{Error, Phase, Tournament};
use tracing::info;

use super::Floor;
use super::group::SeatAll;
use crate::herald::News;
use crate::protocol::Poster;

/// A ban or a deletion waits for one commit of settling or sweeping, so each is kept to about this many.
const PLAYERS_PER_COMMIT: u16 = 10_000;

/// Goes on from `stored`, as far as it can. Whatever it leaves is found by the calendar again.
pub(super) async fn close(
    floor: &Floor,
    tournament: Tournament,
    stored: Phase,
) -> Result<(), Error> {
    let (id, database) = (tournament.id, &floor.rounds);
    if stored <= Phase::Running {
        floor.count_wins(id).await?;
        for (index, _) in (0..).zip(&tournament.plan.groups) {
            floor.group(id, index).send(SeatAll).await.ok();
        }
        if !database.freeze_tournament(id).await? {
            return Ok(());
        }
    }
    // An edit may have been under way when the calendar read it.
    if stored <= Phase::Settling
        && let Some(frozen) = database.tournament(id).await?
    {
        settle(floor, &frozen).await?;
    }
    database.sweep_tournament(id, PLAYERS_PER_COMMIT).await
}

async fn settle(floor: &Floor, tournament: &Tournament) -> Result<(), Error> {
    let Tournament { id, tables, seated, plan, .. } = tournament;
    let per_table = (seated / tables.max(&1)).clamp(1, PLAYERS_PER_COMMIT.into());
    let (most, mut after) = (PLAYERS_PER_COMMIT / per_table as u16, None);
    while let Some(last) = floor.rounds.settle_tables(tournament, after, most).await? {
        after = Some(last);
    }
    if floor.rounds.end_tournament(*id).await? {
        info!(tournament = %id, tables, seated, "tournament ended");
        floor
            .announcer
            .spread(News::Ended { tournament: Poster::new(*id, plan).into(), cancelled: false });
    }
    Ok(())
}
