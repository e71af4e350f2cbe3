//! Results that a player missed: of matches in their `resume` that this process is not running.

use std::time::Duration;

use tiltyard_actors::Client;
use tiltyard_actors::protocol::{Finale, MatchEnd, Notice};
use tiltyard_core::Seat;
use tiltyard_sql::{Database, EndedMatch, Error, MatchId};

const LOOK_UP_PAUSE: Duration = Duration::from_secs(1);

/// A match that is live elsewhere is watched until it ends there, or comes here.
pub async fn tell_results(database: Database, client: Client, mut ids: Vec<MatchId>) {
    // Once a duel here has the player, it is the one to tell them.
    let is_elsewhere = |id: &MatchId| !client.has_seat_in(*id);
    ids.retain(is_elsewhere);
    while !ids.is_empty() {
        if let Ok((live, ended)) = look_up(&database, &client, &ids).await {
            ids.retain(is_elsewhere);
            for ended in ended.into_iter().filter(|ended| ids.contains(&ended.header.id)) {
                tell(&client, ended);
            }
            ids.retain(|id| live.contains(id));
        }
        if !ids.is_empty() {
            tokio::time::sleep(LOOK_UP_PAUSE).await;
        }
    }
}

/// In this order, a match that ends between the two queries is still found.
async fn look_up(
    database: &Database,
    client: &Client,
    ids: &[MatchId],
) -> Result<(Vec<MatchId>, Vec<EndedMatch>), Error> {
    let mut live = database.live_matches_of(client.player().id).await?;
    let ended = database.ended_among(client.player().id, ids).await?;
    live.retain(|&id| ended.iter().all(|ended| ended.header.id != id));
    Ok((live, ended))
}

fn tell(client: &Client, EndedMatch { header, ending, changes, .. }: EndedMatch) {
    let mut seats = Seat::all(header.players.len()).zip(&header.players);
    let own = seats.find(|(_, seated)| seated.as_ref().is_some_and(|p| p.id == client.player().id));
    if let Some((seat, _)) = own {
        let finale = Finale::new(&header, ending, &changes);
        client.tell(&Notice::MatchEnd(MatchEnd { finale, seat }));
    }
}
