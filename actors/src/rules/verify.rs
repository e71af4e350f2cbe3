//! From an arena client's moves, as JSON, to the record of the fight.

use serde_json::value::RawValue;
use tiltyard_core::arena::{self, IllegalMove, PLAYER, Verified};
use tiltyard_core::{Ending, TurnGame};

use super::{Fault, InputLog};

/// What a client says that it did.
#[derive(Clone, Copy, Default)]
pub struct Log<'a> {
    pub moves: &'a [&'a RawValue],
    pub hashes: &'a [u32],
}

/// What really follows from a log.
pub struct Replayed {
    pub ending: Ending,
    /// The player's accepted moves and the bot's, as they are stored.
    pub inputs: Vec<u8>,
    pub illegal: Vec<IllegalMove>,
    pub diverged_at: Option<u32>,
    /// The player's supplies that were used up.
    pub used: Vec<String>,
}

impl Replayed {
    pub(crate) fn voided(seats: usize) -> Self {
        let (inputs, illegal, diverged_at, used) = Default::default();
        Self { ending: Ending::voided(seats), inputs, illegal, diverged_at, used }
    }
}

/// `fighters` is a JSON array. It fails only through a fault of the game's, never of the log's.
pub fn verify<G: TurnGame>(
    game: &G,
    fighters: &str,
    seed: u32,
    log: Log,
) -> Result<Replayed, Fault> {
    let fighters: Vec<_> = serde_json::from_str(fighters).map_err(Fault::from)?;
    let moves = log.moves.iter().map(|json| {
        serde_json::from_str(json.get()).map_err(|error| format!("there is no such move: {error}"))
    });
    let (mut inputs, mut stored) = (InputLog(Vec::new()), Ok(()));
    let verified = arena::verify(game, &fighters, seed, moves, log.hashes, |_, input, _| {
        if let Err(fault) = inputs.push(input) {
            stored = Err(fault);
        }
    });
    let Verified { fight, illegal, diverged_at } = verified.map_err(Fault::from)?;
    stored?;
    let used = game.used_supplies(fight.as_match().state(), PLAYER);
    let used = used.into_iter().map(Into::into).collect();
    Ok(Replayed { ending: fight.ending(game), inputs: inputs.0, illegal, diverged_at, used })
}
