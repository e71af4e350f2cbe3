//! Any turn-based game behind JSON strings, which is all that crosses into JavaScript.

use std::rc::Rc;

use serde::Serialize;
use serde_json::{from_str, to_string};
use tiltyard_core::arena::{self, PLAYER};
use tiltyard_core::{Cause, Input, Match, Seat, Seed, TurnGame, Watch};
use wasm_bindgen::JsError;

pub type Fallible<T> = Result<T, JsError>;

/// One input as a seat saw it, with the view that it left.
#[derive(Serialize)]
#[serde(bound = "")]
struct Step<G: TurnGame> {
    seq: u32,
    by: Seat,
    cause: Cause,
    events: Vec<G::SeatEvent>,
    view: G::View,
}

/// Where some inputs led, and how.
#[derive(Serialize)]
#[serde(bound = "")]
struct Progress<G: TurnGame> {
    steps: Vec<Step<G>>,
    view: G::View,
    legal: Vec<G::Move>,
    hash: u32,
    /// Null until the rules end the fight.
    won: Option<bool>,
}

#[derive(Serialize)]
#[serde(bound = "")]
struct Playback<G: TurnGame> {
    first: G::View,
    steps: Vec<Step<G>>,
}

fn recorder<'a, G: TurnGame>(
    game: &'a G,
    seat: Seat,
    steps: &'a mut Vec<Step<G>>,
) -> impl Watch<G> + 'a {
    move |play: &Match<G>, input: &Input<G::Move>, events: &[G::Event]| {
        let events = events.iter().filter_map(|event| game.see(event, seat)).collect();
        let (by, cause, view) = (input.seat, input.cause, play.view(game, seat));
        steps.push(Step { seq: play.seq(), by, cause, events, view });
    }
}

pub fn open<G: TurnGame>(version: &str, content: &str) -> Fallible<Rc<G>> {
    if !G::VERSIONS.contains(&version) {
        return Err(JsError::new(&format!("this engine has no rule version {version}")));
    }
    G::new(version, from_str(content)?).map(Rc::new).map_err(|flaws| {
        let causes: Vec<_> = flaws.into_iter().map(|flaw| flaw.cause).collect();
        JsError::new(&causes.join("; "))
    })
}

pub fn fighter<G: TurnGame>(game: &G, loadout: &str, belongings: &str) -> Fallible<String> {
    Ok(to_string(&game.fighter(&from_str(loadout)?, &from_str(belongings)?)?)?)
}

pub fn playback<G: TurnGame>(
    game: &G,
    seed: &str,
    fighters: &str,
    inputs: &str,
    seat: Seat,
) -> Fallible<String> {
    let (seed, fighters): (Seed, Vec<_>) = (from_str(seed)?, from_str(fighters)?);
    let mut play = Match::start(game, &fighters, seed.rng())?;
    if seat.index() >= fighters.len() {
        return Err(JsError::new("the match has no such seat"));
    }
    let (first, mut steps) = (play.view(game, seat), Vec::new());
    play.replay(game, &from_str::<Vec<_>>(inputs)?, recorder(game, seat, &mut steps))?;
    Ok(to_string(&Playback { first, steps })?)
}

pub struct Fight<G: TurnGame> {
    game: Rc<G>,
    fight: arena::Fight<G>,
    untold: Vec<Step<G>>,
}

impl<G: TurnGame> Fight<G> {
    pub fn start(game: Rc<G>, seed: u32, fighters: &str) -> Fallible<Self> {
        let (fighters, mut untold): (Vec<_>, _) = (from_str(fighters)?, Vec::new());
        let fight = arena::Fight::start(
            &*game,
            &fighters,
            seed,
            &mut recorder(&*game, PLAYER, &mut untold),
        );
        Ok(Self { fight: fight?, game, untold })
    }

    pub fn play(&mut self, r#move: &str) -> Fallible<()> {
        let mut watch = recorder(&*self.game, PLAYER, &mut self.untold);
        Ok(self.fight.play(&self.game, from_str(r#move)?, &mut watch)??)
    }

    pub fn progress(&mut self) -> Fallible<String> {
        let (game, hash, play) = (&*self.game, self.fight.state_hash(), self.fight.as_match());
        Ok(to_string(&Progress {
            steps: std::mem::take(&mut self.untold),
            view: play.view(game, PLAYER),
            legal: play.legal(game, PLAYER),
            hash,
            won: play.ending(game).map(|ending| ending.is_won_by(PLAYER)),
        })?)
    }

    pub fn hint(&self) -> Fallible<String> {
        Ok(to_string(&self.fight.hint(&self.game))?)
    }
}
