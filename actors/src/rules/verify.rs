//! From an arena client's moves, as JSON, to the record of the fight.

use serde_json::value::RawValue;
use tiltyard_core::arena::{self, IllegalMove, PLAYER, Verified};
use tiltyard_core::{Ending, TurnGame};
use tracing::error;

use super::{Fault, InputLog, guarded};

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
    pub is_perfect_win: bool,
}

impl Replayed {
    pub(crate) fn voided(seats: usize) -> Self {
        let (inputs, illegal, diverged_at, used) = Default::default();
        Self {
            ending: Ending::voided(seats),
            inputs,
            illegal,
            diverged_at,
            used,
            is_perfect_win: false,
        }
    }
}

/// `fighters` is a JSON array. It fails only if the game cannot start the fight.
///
/// A move that makes the game's code fail ends the log. The client's engine could not have gone on
/// either, and to void the fight would let whoever knows such a move shop for seeds.
pub fn verify<G: TurnGame>(
    game: &G,
    fighters: &str,
    seed: u32,
    log: Log,
) -> Result<Replayed, Fault> {
    let fighters: Vec<_> = serde_json::from_str(fighters).map_err(Fault::from)?;
    let mut read = 0usize;
    let moves = log.moves.iter().inspect(|_| read += 1);
    let fault = match guarded(|| replay(game, &fighters, seed, moves, log.hashes)) {
        Ok(replayed) => return Ok(replayed),
        Err(fault) => fault,
    };
    let Some(index) = read.checked_sub(1) else { return Err(fault) };
    let before = log.moves[..index].iter();
    let mut replayed = guarded(|| replay(game, &fighters, seed, before, log.hashes))?;
    let reason = format!("{:.200} ends the log: {:.200}", log.moves[index].get(), fault.0);
    error!(seed, index, ?reason, "an arena move made the rules fail");
    replayed.illegal.push(IllegalMove { index: index as u32, reason });
    Ok(replayed)
}

fn replay<'a, G: TurnGame>(
    game: &G,
    fighters: &[G::Fighter],
    seed: u32,
    moves: impl Iterator<Item = &'a &'a RawValue>,
    hashes: &[u32],
) -> Result<Replayed, Fault> {
    let moves = moves.map(|json| {
        serde_json::from_str(json.get()).map_err(|error| format!("there is no such move: {error}"))
    });
    let (mut inputs, mut stored) = (InputLog(Vec::new()), Ok(()));
    let verified = arena::verify(game, fighters, seed, moves, hashes, |_, input, _| {
        if let Err(fault) = inputs.push(input) {
            stored = Err(fault);
        }
    });
    let Verified { fight, illegal, diverged_at } = verified.map_err(Fault::from)?;
    stored?;
    let used = game.used_supplies(fight.as_match().state(), PLAYER);
    let used = used.into_iter().map(Into::into).collect();
    let is_perfect_win = fight.as_match().is_perfect_win(game, PLAYER);
    Ok(Replayed {
        ending: fight.ending(game),
        inputs: inputs.0,
        illegal,
        diverged_at,
        used,
        is_perfect_win,
    })
}
