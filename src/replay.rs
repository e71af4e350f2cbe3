//! `tiltyard replay`

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use tiltyard_actors::protocol::{MatchResult, Participant};
use tiltyard_actors::rules::Replayed;
use tiltyard_core::EndReason;

use crate::{Tiltyard, text_file};

#[derive(Deserialize)]
#[serde(expecting = "the object that the replay endpoint returns")]
struct Heading {
    mode: String,
}

pub fn run(program: &Tiltyard, file: &Path) -> Result<()> {
    let (name, body) = (file.display(), text_file::read(file)?);
    let Heading { mode } =
        serde_json::from_str(&body).with_context(|| format!("{name} is not a replay"))?;
    let Some(registered) = program.games.get(&*mode) else {
        bail!("{name} is a match of {mode:?}, a mode that this program does not have");
    };
    let Replayed { recorded, inputs, result } =
        registered.game.replay(&body).with_context(|| format!("cannot replay {name}"))?;

    let tell = |result| describe(result, &recorded.players);
    match &result {
        Some(result) if *result == recorded.result => {
            let (id, version, told) = (recorded.r#match, &recorded.version, tell(result));
            let heading = format!("Match {id}: {mode}, rule version {version}, {inputs} inputs");
            Ok(writeln!(std::io::stdout(), "{heading}\nAs recorded: {told}")?)
        }
        Some(result) => bail!(
            "the outcome differs\n  recorded: {}\n  replayed: {}",
            tell(&recorded.result),
            tell(result)
        ),
        None => bail!("the match has not ended after its {inputs} inputs"),
    }
}

fn describe(result: &MatchResult, players: &[Participant]) -> String {
    let verdict = match (result.winner, result.reason) {
        (None, EndReason::Voided) => "no result".to_owned(),
        (None, _) => "a draw".to_owned(),
        // Quoted with escapes, since a nickname from a file could drive the terminal.
        (Some(seat), _) => match players.get(seat.index()) {
            Some(player) => format!("seat {} ({:?}) wins", seat.0, player.nickname),
            None => format!("seat {} wins", seat.0),
        },
    };
    format!("{verdict}, places {:?}, {}", result.places.places(), result.reason.name())
}
