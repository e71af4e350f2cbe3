//! A match's state, together with the record that it can be rebuilt from.

use std::sync::Arc;

use tiltyard_core::{Ending, Match, Seat, TurnGame};
use tiltyard_sql::{Form, LiveMatch, MatchHeader, Rerated, Snapshot, Supply, Winner};
use tracing::warn;

use crate::rating::{Finisher, Ratings, estimated};
use crate::rules::{Fault, InputLog, guarded};

pub(super) struct Table<G: TurnGame> {
    pub(super) game: Arc<G>,
    pub(super) header: Arc<MatchHeader>,
    /// Of its players as they entered, if it is rated.
    pub(super) forms: Vec<Form>,
    pub(super) log: InputLog,
    /// One input ahead of `log` while that input is being applied.
    pub(super) play: Match<G>,
}

impl<G: TurnGame> Table<G> {
    /// From the snapshot and the inputs after it or, failing that, from all the inputs.
    pub(super) fn open(game: Arc<G>, stored: LiveMatch) -> Result<Self, Fault> {
        let LiveMatch { header, forms, inputs, seq, snapshot, has_gap } = stored;
        if has_gap {
            return Err(Fault::from(format!("input {} is missing from the journal", seq + 1)));
        }
        let log = InputLog(inputs);
        let resumed = snapshot.and_then(|snapshot| {
            guarded(|| catch_up(&*game, read_snapshot(&snapshot)?, &log))
                .inspect_err(|fault| warn!(r#match = %header.id, %fault, "snapshot passed over"))
                .ok()
        });
        let play = resumed.map_or_else(|| from_inputs(&*game, &header, &log), Ok)?;
        Ok(Self { game, header: header.into(), forms, log, play })
    }

    /// Discards a state that a panic may have left half changed.
    pub(super) fn rebuild(&mut self) -> Result<(), Fault> {
        self.play = from_inputs(&*self.game, &self.header, &self.log)?;
        Ok(())
    }

    pub(super) fn at_start(&self) -> Result<Match<G>, Fault> {
        from_inputs(&*self.game, &self.header, &InputLog(Vec::new()))
    }

    /// What `ending` does to the players' ratings.
    pub(super) fn ratings(
        &self,
        ending: &Ending,
        is_held_by_bot: impl Fn(Seat) -> bool,
    ) -> Vec<Rerated> {
        let MatchHeader { players, terms, .. } = &*self.header;
        if !terms.rated {
            return Vec::new();
        }
        let finisher = |seat: Seat| {
            let player = players[seat.index()].as_ref().map(|player| player.id);
            let left = player.is_some() && is_held_by_bot(seat);
            Finisher { player, place: ending.outcome.places()[seat.index()], left }
        };
        let seats: Vec<_> = self.play.seats().map(finisher).collect();
        let (team_size, bot) = (self.game.team_size().into(), estimated(terms.bot_rating.into()));
        Ratings::now(&self.forms).after_match(&seats, team_size, bot)
    }

    /// A player whose seat a bot has played to the end has won nothing.
    pub(super) fn winners(
        &self,
        ending: &Ending,
        is_held_by_bot: impl Fn(Seat) -> bool,
    ) -> Vec<Winner> {
        let seats =
            self.play.seats().filter(|&seat| ending.is_won_by(seat) && !is_held_by_bot(seat));
        let winner = |seat: Seat| {
            let player = self.header.players[seat.index()].as_ref()?.id;
            Some(Winner { player, is_perfect: self.play.is_perfect_win(&self.game, seat) })
        };
        seats.filter_map(winner).collect()
    }

    /// Once the match is over: how it ended, and the supplies that its players used up.
    pub(super) fn result(&self) -> Option<(Ending, Vec<Supply>)> {
        let (ending, mut used) = (self.play.ending(&self.game)?, Vec::new());
        for (seat, player) in self.play.seats().zip(&self.header.players) {
            let Some(player) = player else { continue };
            let supply =
                |item: &str| Supply { id: self.header.id, player: player.id, item: item.into() };
            used.extend(self.game.used_supplies(self.play.state(), seat).into_iter().map(supply));
        }
        Some((ending, used))
    }

    /// JSON, then its CRC-32. A packed format could not show that the state's type has changed.
    pub(super) fn snapshot(&self) -> Snapshot {
        let mut state = serde_json::to_vec(&self.play).unwrap_or_else(|error| {
            warn!(r#match = %self.header.id, %error, "the state cannot be written as JSON");
            Vec::new()
        });
        state.extend(crc32fast::hash(&state).to_le_bytes());
        Snapshot { seq: self.play.seq(), state }
    }
}

fn read_snapshot<G: TurnGame>(snapshot: &Snapshot) -> Result<Match<G>, Fault> {
    let parts = snapshot.state.split_last_chunk();
    let intact = parts.filter(|&(json, &sum)| crc32fast::hash(json) == u32::from_le_bytes(sum));
    let (json, _) = intact.ok_or_else(|| Fault::from("its checksum is wrong"))?;
    let play = serde_json::from_slice(json).map_err(Fault::from)?;
    // A field added since would load as its default, where the inputs might give it another value.
    match serde_json::to_vec(&play).is_ok_and(|again| again == json) {
        true => Ok(play),
        false => Err(Fault::from("the state's type has changed")),
    }
}

fn from_inputs<G: TurnGame>(
    game: &G,
    header: &MatchHeader,
    log: &InputLog,
) -> Result<Match<G>, Fault> {
    guarded(|| {
        let fighters: Vec<_> = serde_json::from_str(&header.fighters).map_err(Fault::from)?;
        let first = Match::start(game, &fighters, header.seed.rng());
        catch_up(game, first.map_err(Fault::from)?, log)
    })
}

fn catch_up<G: TurnGame>(game: &G, mut play: Match<G>, log: &InputLog) -> Result<Match<G>, Fault> {
    play.replay(game, &log.decode(play.seq())?, |_, _, _| {}).map_err(Fault::from)?;
    Ok(play)
}
