//! Tiltyard: a backend for competitive games whose matches survive crashes and replay exactly.
//!
//! A program registers its games with [`Tiltyard`], and gets the server and the command line.

mod cli;
mod data_dir;
mod http;
mod listener;
mod postgres;
mod rates;
mod replay;
mod serve;
mod services;
mod settings;
mod socket;
mod text_file;
mod tokens;

use std::collections::BTreeMap;
use std::process::ExitCode;

use tiltyard_actors::rules::Game;
use tiltyard_core::TurnGame;

pub use tiltyard_core as engine;

/// The games that a program offers, by mode.
#[derive(Default)]
pub struct Tiltyard {
    games: BTreeMap<&'static str, Registered>,
}

struct Registered {
    game: Game,
    content_toml: &'static str,
}

impl Tiltyard {
    /// Offers `G` as `mode`. The setting `modes.<mode>.content` can replace `content_toml`.
    #[must_use]
    pub fn turn_based<G: TurnGame>(
        mut self,
        mode: &'static str,
        content_toml: &'static str,
    ) -> Self {
        self.games.insert(mode, Registered { game: Game::of::<G>(), content_toml });
        self
    }

    /// Does what the command line says.
    pub fn run(self) -> ExitCode {
        match cli::run(&self) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::FAILURE
            }
        }
    }
}
