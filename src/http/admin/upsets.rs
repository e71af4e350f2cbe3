//! Tells players of what an admin's change has done to their tables and rewards.

use tiltyard_actors::herald::News;
use tiltyard_sql::{Error, PlayerId};

use crate::services::Services;

/// Makes `change`, which may move these players or take them off their tables.
pub async fn upsetting<T>(
    services: &Services,
    players: Vec<PlayerId>,
    change: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    let (seats, changed) = (services.database.seats_of(&players).await?, change.await?);
    if !seats.is_empty() {
        for (tournament, tables) in seats {
            services.shared.announcer.spread(News::moved(tournament, players.clone(), tables));
        }
        services.shared.announcer.spread(News::Rewards(players));
    }
    Ok(changed)
}
