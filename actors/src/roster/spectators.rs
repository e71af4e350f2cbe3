//! Who watches which match. What they see is up to its duel.

use std::sync::Arc;

use tiltyard_sql::{MatchId, PlayerId};

use super::Roster;
use crate::duel::ToDuel;
use crate::protocol::{ErrorCode, Failure};
use crate::{Client, Farewell, limits};

impl Roster {
    pub(super) fn watch(&mut self, client: &Client, id: MatchId) -> Result<(), Failure> {
        let player = client.player().id;
        let running = self.matches.get(&id).and_then(|running| Some((running, running.duel()?)));
        let not_live =
            || ErrorCode::NotWatchable.because("no live match here has this id").about(id);
        let (running, duel) = running.ok_or_else(not_live)?;
        if running.spectators.len() >= limits::SPECTATORS && !running.spectators.contains(&player) {
            let why = format!("a match has {} spectators at most", limits::SPECTATORS);
            return Err(ErrorCode::Full.because(why).about(id));
        }
        let duel = Arc::clone(duel);
        self.unwatch(player);
        duel.do_send(ToDuel::Watch(client.clone()));
        self.at(player).watching = Some(id);
        self.matches.entry(id).and_modify(|running| running.spectators.push(player));
        Ok(())
    }

    pub(super) fn unwatch(&mut self, player: PlayerId) {
        let watched = self.at(player).watching.take();
        if let Some(running) = watched.and_then(|id| self.matches.get_mut(&id)) {
            running.spectators.retain(|&spectator| spectator != player);
            running.duel().inspect(|duel| duel.do_send(ToDuel::Unwatch(player)));
        }
    }

    /// For a duel that stops though its match goes on.
    pub(super) fn send_spectators_away(&mut self, id: MatchId) {
        let spectators = self.matches.get(&id).map(|running| running.spectators.clone());
        for spectator in spectators.into_iter().flatten() {
            self.unwatch(spectator);
            self.client(spectator).inspect(|client| client.close(Farewell::Reconnect));
        }
    }
}
