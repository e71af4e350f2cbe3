//! `tiltyard arena-play`

use std::io::Write;

use anyhow::{Context, Result};
use tiltyard_actors::protocol::{FightResult, Ticket};
use tiltyard_actors::rules::build;
use tiltyard_core::TurnGame;
use tiltyard_core::arena::{Fight, MAX_MOVES, PLAYER};

pub fn run<G: TurnGame>(body: &str, out: &mut dyn Write) -> Result<()> {
    let Ticket::<G::Content, G::Fighter> { version, seed, fighters, content, .. } =
        serde_json::from_str(body)?;
    let content = content.context("it has no content: ask for it without `knownContent`")?;
    let game = build::<G>(&version, content)?;

    let mut fight = Fight::start(&game, &fighters, seed, &mut |_, _, _| {})?;
    let (mut moves, mut hashes) = (Vec::new(), Vec::new());
    while let Some(r#move) = fight.hint(&game).filter(|_| moves.len() < MAX_MOVES) {
        fight.play(&game, r#move.clone(), &mut |_, _, _| {})??;
        moves.push(r#move);
        hashes.push(fight.state_hash());
    }
    let won = fight.ending(&game).is_won_by(PLAYER);
    let result = FightResult { version: Some(version), moves, won, hashes: Some(hashes) };
    Ok(writeln!(out, "{}", serde_json::to_string(&result)?)?)
}
