//! Writing a replay file, and playing one.

use serde_json::value::RawValue;
use tiltyard_core::{EndReason, Ending, Match, Rng, TurnGame};
use tiltyard_sql::EndedMatch;

use super::{Fault, InputLog, build};
use crate::protocol::{MatchResult, MatchSummary, Replay};

/// What playing a replay's inputs came to, beside what the file says.
pub struct Replayed {
    pub recorded: MatchSummary,
    pub inputs: u32,
    /// `None` if the inputs stop before the end.
    pub result: Option<MatchResult>,
}

/// Needs none of the game's types, so it serves matches whose rules this build no longer has.
pub fn replay_body(ended: EndedMatch, inputs: Vec<u8>, content: &str) -> Result<String, Fault> {
    let (log, loadouts) = (InputLog(inputs), ended.header.loadouts.clone());
    let replay: Replay<&RawValue, &RawValue, &RawValue> = Replay {
        seed: ended.header.seed,
        loadouts: serde_json::from_str(&loadouts).map_err(Fault::from)?,
        inputs: log.decode(0)?,
        content: serde_json::from_str(content).map_err(Fault::from)?,
        summary: ended.into(),
    };
    serde_json::to_string(&replay).map_err(Fault::from)
}

pub(super) fn play<G: TurnGame>(body: &str) -> Result<Replayed, Fault> {
    let replay: Replay<G::Content, G::Loadout, G::Move> =
        serde_json::from_str(body).map_err(Fault::from)?;
    let game = build::<G>(&replay.summary.version, replay.content)?;
    let mut played =
        Match::start(&game, &replay.loadouts, Rng::chacha8(replay.seed)).map_err(Fault::from)?;
    played.replay(&game, &replay.inputs).map_err(Fault::from)?;

    // Voiding is the server's act, not the rules': what can be checked is that they had not ended.
    let voided = replay.summary.result.reason == EndReason::Voided;
    let ending = played.ending(&game).or(voided.then(|| Ending::voided(replay.loadouts.len())));
    Ok(Replayed { recorded: replay.summary, inputs: played.seq(), result: ending.map(Into::into) })
}
