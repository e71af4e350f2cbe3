//! The card game for the browser. The SDK's `Engine` gives these calls their types.

mod json;

use std::rc::Rc;

use json::Fallible;
use tiltyard_cards::Cards as Game;
use tiltyard_core::{Seat, TurnGame};
use wasm_bindgen::prelude::wasm_bindgen;

/// The rule versions that this engine can play, oldest first.
#[wasm_bindgen]
pub fn versions() -> Vec<String> {
    Game::VERSIONS.iter().map(|&version| version.into()).collect()
}

/// One rule version with one set of content. Every string but `version` is JSON.
#[wasm_bindgen]
pub struct Rules(Rc<Game>);

#[wasm_bindgen]
impl Rules {
    #[wasm_bindgen(constructor)]
    pub fn new(version: &str, content: &str) -> Fallible<Self> {
        json::open(version, content).map(Self)
    }

    /// The fighter that the server would build. Throws the reason if it would refuse.
    pub fn fighter(&self, loadout: &str, belongings: &str) -> Fallible<String> {
        json::fighter(&*self.0, loadout, belongings)
    }

    /// Starts an arena fight.
    pub fn fight(&self, seed: u32, fighters: &str) -> Fallible<Fight> {
        json::Fight::start(Rc::clone(&self.0), seed, fighters).map(Fight)
    }

    /// A recorded match as `seat` saw it: `{first, steps}`.
    pub fn playback(&self, seed: &str, fighters: &str, inputs: &str, seat: u8) -> Fallible<String> {
        json::playback(&*self.0, seed, fighters, inputs, Seat(seat))
    }
}

/// An arena fight, from the player's seat.
#[wasm_bindgen]
pub struct Fight(json::Fight<Game>);

#[wasm_bindgen]
impl Fight {
    /// Makes a move, and the AI's answers. An illegal one throws its reason, and changes nothing.
    pub fn play(&mut self, chosen: &str) -> Fallible<()> {
        self.0.play(chosen)
    }

    /// `{steps, view, legal, hash, won}`, where `steps` are the inputs since the last call.
    pub fn progress(&mut self) -> Fallible<String> {
        self.0.progress()
    }

    /// What the AI would do in the player's seat, or `null` once the fight is over.
    pub fn hint(&self) -> Fallible<String> {
        self.0.hint()
    }
}
