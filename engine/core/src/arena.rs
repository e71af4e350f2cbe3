//! Fights that one player plays alone against the game's bot, and that the server plays again.
//!
//! The browser and the verifier both run [`Fight`], so they cannot disagree on an honest log.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{
    BotFault, Cause, EndReason, Ending, Input, Match, Refusal, Rejection, Rng, Seat, TurnGame,
    Watch,
};

/// The bot has all other seats.
pub const PLAYER: Seat = Seat(0);

/// Later moves of a log do not count. Illegal ones use up their place.
pub const MAX_MOVES: usize = 2000;

/// A reason may quote its move, which the client wrote. These bound what one log makes us store.
const EXPLAINED_MOVES: usize = 20;
const REASON_CHARS: usize = 120;

/// An arena fight against the game's own fighters.
#[derive(Clone, Debug)]
pub struct Encounter<Fighter> {
    pub id: String,
    pub name: String,
    /// The arena rating of a player who would win it half the time.
    pub rating: u16,
    /// Those in the seats after the player's.
    pub others: Vec<Fighter>,
}

/// Why a fight cannot be played. No move of the player's is to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error(transparent)]
    Setup(#[from] Refusal),
    #[error(transparent)]
    Bot(#[from] BotFault),
}

/// A match in which the bot has made every move that it can.
pub struct Fight<G: TurnGame> {
    play: Match<G>,
    bot_rng: Rng,
    /// Buffers, kept from one move to the next.
    events: Vec<G::Event>,
    state_bytes: Vec<u8>,
}

impl<G: TurnGame> Fight<G> {
    pub fn start(
        game: &G,
        fighters: &[G::Fighter],
        seed: u32,
        watch: &mut impl Watch<G>,
    ) -> Result<Self, Unplayable> {
        let play = Match::start(game, fighters, Rng::mulberry32(seed))?;
        let (events, state_bytes) = Default::default();
        let mut fight = Self { play, bot_rng: bot_rng(seed), events, state_bytes };
        fight.answer(game, watch)?;
        Ok(fight)
    }

    /// Makes the player's move, and then the bot's answers. A rejected move changes nothing.
    pub fn play(
        &mut self,
        game: &G,
        r#move: G::Move,
        watch: &mut impl Watch<G>,
    ) -> Result<Result<(), Rejection>, Unplayable> {
        let input = Input::moving(PLAYER, Cause::Player, r#move);
        self.events.clear();
        if let Err(rejection) = self.play.apply(game, &input, &mut self.events) {
            return Ok(Err(rejection));
        }
        watch(&self.play, &input, &self.events);
        self.answer(game, watch).map(Ok)
    }

    fn answer(&mut self, game: &G, watch: &mut impl Watch<G>) -> Result<(), Unplayable> {
        let others = self.play.seats().filter(|&seat| seat != PLAYER);
        Ok(self.play.let_bots_play(game, others, &mut self.bot_rng, &mut self.events, watch)?)
    }

    /// What the bot would do in the player's seat, unless the fight is over. Asking changes nothing.
    pub fn hint(&self, game: &G) -> Option<G::Move> {
        self.play.turn(game, PLAYER)?;
        self.play.bot_input(game, PLAYER, &mut bot_rng(self.play.seq())).r#move
    }

    pub fn as_match(&self) -> &Match<G> {
        &self.play
    }

    /// The xxHash32 of the state in postcard. It finds where two engines part; it proves nothing.
    pub fn state_hash(&mut self) -> u32 {
        let mut bytes = core::mem::take(&mut self.state_bytes);
        bytes.clear();
        // Postcard refuses `#[serde(flatten)]`. Such a game gets one hash for all its states.
        self.state_bytes = postcard::to_extend(self.play.state(), bytes).unwrap_or_default();
        xxhash_rust::xxh32::xxh32(&self.state_bytes, 0)
    }

    /// The result if the player makes no further move.
    pub fn ending(&self, game: &G) -> Ending {
        let abandoned = || Ending::forfeited(self.play.seats().count(), EndReason::Abandoned);
        self.play.ending(game).unwrap_or_else(abandoned)
    }
}

/// Apart from the match's own generator, so that no shuffle depends on what the bot draws.
pub fn bot_rng(seed: u32) -> Rng {
    Rng::mulberry32(!seed)
}

/// A move of a log that changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct IllegalMove {
    /// Its place in the log, counted from 0.
    pub index: u32,
    pub reason: String,
}

/// What a client's log comes to.
pub struct Verified<G: TurnGame> {
    pub fight: Fight<G>,
    pub illegal: Vec<IllegalMove>,
    /// The first move after which the client's hash is not that of the state.
    pub diverged_at: Option<u32>,
}

/// Plays a client's log. A move that could not be read is given as the reason why not. `hashes`
/// are the client's, one for each move once the bot has answered it, and may stop early.
pub fn verify<G: TurnGame>(
    game: &G,
    fighters: &[G::Fighter],
    seed: u32,
    moves: impl Iterator<Item = Result<G::Move, String>>,
    hashes: &[u32],
    mut watch: impl Watch<G>,
) -> Result<Verified<G>, Unplayable> {
    let mut fight = Fight::start(game, fighters, seed, &mut watch)?;
    let (mut illegal, mut diverged_at) = (Vec::new(), None);
    for (index, r#move) in (0..).zip(moves.take(MAX_MOVES)) {
        if fight.play.is_over(game) {
            break;
        }
        let made = match r#move {
            Ok(r#move) => fight.play(game, r#move, &mut watch)?.map_err(|why| why.to_string()),
            Err(why) => Err(why),
        };
        if let Err(why) = made {
            let why = if illegal.len() < EXPLAINED_MOVES { &why } else { "illegal" };
            illegal.push(IllegalMove { index, reason: why.chars().take(REASON_CHARS).collect() });
        }
        let claimed = hashes.get(index as usize).filter(|_| diverged_at.is_none());
        if claimed.is_some_and(|&claimed| claimed != fight.state_hash()) {
            diverged_at = Some(index);
        }
    }
    Ok(Verified { fight, illegal, diverged_at })
}
