//! The commands that need no server.

mod arena_play;
mod balance;
mod heat_map;
mod replay;
mod simulate;

use std::io::{BufWriter, Write, stdout};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use tiltyard_actors::rules::{guarded, read_content};
use tiltyard_core::TurnGame;

use crate::cli::{RulesFlags, SimulateFlags};
use crate::{ContentFile, Registered, Tiltyard, text_file};

/// The part of each command that needs a game's types.
pub struct Tools {
    replay: fn(&str, bool, &mut dyn Write) -> Result<()>,
    arena_play: fn(&str, &mut dyn Write) -> Result<()>,
    check: fn(&Rulebook) -> Result<()>,
    simulate: fn(&Rulebook, &SimulateFlags, &mut dyn Write) -> Result<()>,
}

impl Tools {
    pub fn of<G: TurnGame>() -> Self {
        Self {
            replay: replay::run::<G>,
            arena_play: arena_play::run::<G>,
            check: |rulebook| rulebook.open::<G>().map(drop),
            simulate: simulate::run::<G>,
        }
    }
}

/// A mode's rule version and content, as the command line chose them.
struct Rulebook {
    mode: &'static str,
    version: &'static str,
    content: ContentFile,
}

impl Rulebook {
    fn choose<'a>(
        program: &'a Tiltyard,
        file: Option<&Path>,
        flags: &RulesFlags,
    ) -> Result<(Self, &'a Tools)> {
        let (mode, registered) = program.mode(flags.mode.as_deref())?;
        let version = registered.game.version(flags.rule_version.as_deref())?;
        Ok((Self { mode, version, content: registered.content(mode, file)? }, &registered.tools))
    }

    fn open<G: TurnGame>(&self) -> Result<G> {
        let read = read_content(self.version, &self.content.text);
        Ok(read.map_err(|bad| anyhow!(bad.report(&self.content.name)))?.0)
    }
}

pub fn replay(program: &Tiltyard, file: &Path, quiet: bool) -> Result<()> {
    let (body, registered) = read_of_a_mode(program, file, "a replay")?;
    printing(|out| (registered.tools.replay)(&body, quiet, out))
        .with_context(|| format!("cannot replay {}", file.display()))
}

pub fn arena_play(program: &Tiltyard, file: &Path) -> Result<()> {
    let (body, registered) = read_of_a_mode(program, file, "an arena ticket")?;
    printing(|out| (registered.tools.arena_play)(&body, out))
        .with_context(|| format!("cannot play {}", file.display()))
}

pub fn check(program: &Tiltyard, file: Option<&Path>, flags: &RulesFlags) -> Result<()> {
    let (rulebook, tools) = Rulebook::choose(program, file, flags)?;
    (tools.check)(&rulebook)?;
    let Rulebook { mode, version, content: ContentFile { name, .. } } = rulebook;
    printing(|out| Ok(writeln!(out, "{name}: in order for {mode}, rule version {version}")?))
}

pub fn simulate(program: &Tiltyard, flags: &SimulateFlags) -> Result<()> {
    let (rulebook, tools) = Rulebook::choose(program, flags.content.as_deref(), &flags.rules)?;
    printing(|out| (tools.simulate)(&rulebook, flags, out))
}

/// A JSON file that names its mode, and that mode.
fn read_of_a_mode<'a>(
    program: &'a Tiltyard,
    file: &Path,
    what: &str,
) -> Result<(String, &'a Registered)> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a `mode`")]
    struct Heading {
        mode: String,
    }
    let (name, body) = (file.display(), text_file::read(file)?);
    let Heading { mode } =
        serde_json::from_str(&body).with_context(|| format!("{name} is not {what}"))?;
    Ok((body, program.mode(Some(&mode)).with_context(|| name.to_string())?.1))
}

/// Runs a game's code, whose panic becomes an error like any other.
fn printing(print: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    let printed = guarded(|| Ok(print(&mut out)))?;
    out.flush()?;
    printed
}

/// Names come from files, and must not drive the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
