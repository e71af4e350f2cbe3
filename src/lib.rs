//! Tiltyard: a backend for competitive games whose matches survive crashes and replay exactly.
//!
//! A program registers its games with [`Tiltyard`], and gets the server and the command line.

mod auth;
mod cli;
mod courier;
mod data_dir;
mod http;
mod listener;
mod names;
mod postgres;
mod rates;
mod serve;
mod services;
mod settings;
mod socket;
mod text_file;
mod tools;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use tiltyard_actors::rules::Game;
use tiltyard_core::TurnGame;

use crate::tools::Tools;

pub use tiltyard_core as engine;

/// The games that a program offers, by mode.
#[derive(Default)]
pub struct Tiltyard {
    games: BTreeMap<&'static str, Registered>,
}

struct Registered {
    game: Game,
    tools: Tools,
    content_toml: &'static str,
}

/// A content file's text, with the name that messages call it by.
struct ContentFile {
    name: String,
    text: String,
}

impl Registered {
    /// The file at `path`, or else the content that the game came with.
    fn content(&self, mode: &str, path: Option<&Path>) -> Result<ContentFile> {
        Ok(match path {
            Some(path) => {
                ContentFile { name: path.display().to_string(), text: text_file::read(path)? }
            }
            None => ContentFile {
                name: format!("the content of {mode}"),
                text: self.content_toml.into(),
            },
        })
    }
}

impl Tiltyard {
    /// Offers `G` as `mode`. The setting `modes.<mode>.content` can replace `content_toml`.
    #[must_use]
    pub fn turn_based<G: TurnGame>(
        mut self,
        mode: &'static str,
        content_toml: &'static str,
    ) -> Self {
        let (game, tools) = (Game::of::<G>(), Tools::of::<G>());
        self.games.insert(mode, Registered { game, tools, content_toml });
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

    /// The mode called `name`. A program with one mode needs no name for it.
    fn mode(&self, name: Option<&str>) -> Result<(&'static str, &Registered)> {
        let known = self.games.keys().copied().collect::<Vec<_>>().join(", ");
        let (&mode, registered) = match (name, self.games.first_key_value()) {
            (None, Some(only)) if self.games.len() == 1 => only,
            (None, _) => bail!("name one of the modes with --mode: {known}"),
            (Some(name), _) => (self.games.get_key_value(name))
                .with_context(|| format!("this program has no mode {name:?}, only {known}"))?,
        };
        Ok((mode, registered))
    }
}
