//! `tiltyard replay`

use std::io::{self, Write};

use anyhow::{Result, bail};
use serde_json::to_string;
use tiltyard_actors::protocol::{MatchResult, MatchSummary, Participant, Replay};
use tiltyard_actors::rules::build;
use tiltyard_core::arena::{self, IllegalMove, PLAYER};
use tiltyard_core::{Cause, EndReason, Ending, Input, Match, Seat, Seed, TurnGame};

use super::printable;

pub fn run<G: TurnGame>(body: &str, quiet: bool, out: &mut dyn Write) -> Result<()> {
    let Replay::<G::Content, G::Fighter, G::Move> {
        summary,
        seed,
        fighters,
        inputs,
        illegal,
        content,
    } = serde_json::from_str(body)?;
    let MatchSummary { r#match, mode, version, players, result: recorded, .. } = &summary;
    let game = build::<G>(version, content)?;
    let mut play = Match::start(&game, &fighters, seed.rng())?;

    writeln!(out, "Match {match}: {mode}, rule version {version}, {} inputs", inputs.len())?;
    let (mut story, mut printed) = (Story { game: &game, players, out }, Ok(()));
    if !quiet {
        story.tell_fighters(&fighters)?;
    }
    play.replay(&game, &inputs, |play, input, events| {
        if !quiet && printed.is_ok() {
            printed = story.tell(play, input, events);
        }
    })?;
    printed?;
    for IllegalMove { index, reason } in illegal.iter().filter(|_| !quiet) {
        writeln!(out, "Move {index} of the client's log changed nothing: {}", printable(reason))?;
    }

    // These are the server's acts, not the rules': what can be checked is that they had not ended.
    let stopped = match recorded.reason {
        EndReason::Voided => Some(Ending::voided(fighters.len())),
        reason @ (EndReason::Abandoned | EndReason::Expired) => {
            Some(Ending::forfeited(fighters.len(), reason))
        }
        EndReason::Finished | EndReason::Conceded => None,
    };
    let Some(replayed) = play.ending(&game).or(stopped).map(MatchResult::from) else {
        bail!("the match has not ended after its {} inputs", inputs.len());
    };
    let (told, retold) = (describe(recorded, players), describe(&replayed, players));
    if replayed != *recorded {
        bail!("the outcome differs\n  recorded: {told}\n  replayed: {retold}");
    }
    if let (Seed::Open(seed), false) = (seed, recorded.reason == EndReason::Voided) {
        check_bot_moves(&game, &fighters, seed, &inputs)?;
    }
    writeln!(out, "As recorded: {told}")?;
    let is_won = play.ending(&game).is_some_and(|ending| ending.is_won_by(PLAYER));
    if let Some(arena) = summary.arena.as_ref().filter(|arena| arena.won != is_won) {
        let counted = if arena.won { "win" } else { "loss" };
        writeln!(out, "It counted as a {counted} all the same, on the client's word")?;
    }
    Ok(())
}

/// In the arena, the bot's moves follow from the player's.
fn check_bot_moves<G: TurnGame>(
    game: &G,
    fighters: &[G::Fighter],
    seed: u32,
    recorded: &[Input<G::Move>],
) -> Result<()> {
    let own = recorded.iter().filter(|input| input.seat == PLAYER);
    let (moves, mut computed) = (own.filter_map(|input| input.r#move.clone()).map(Ok), Vec::new());
    arena::verify(game, fighters, seed, moves, &[], |_, input, _| computed.push(input.clone()))?;
    for at in 0..recorded.len().max(computed.len()) {
        let (recorded, computed) = (to_string(&recorded.get(at))?, to_string(&computed.get(at))?);
        if recorded != computed {
            bail!("input {} is {recorded}, where the arena has {computed}", at + 1);
        }
    }
    Ok(())
}

struct Story<'a, G> {
    game: &'a G,
    players: &'a [Participant],
    out: &'a mut dyn Write,
}

impl<G: TurnGame> Story<'_, G> {
    fn tell_fighters(&mut self, fighters: &[G::Fighter]) -> io::Result<()> {
        Seat::all(fighters.len()).zip(fighters).try_for_each(|(seat, fighter)| {
            self.line(format!("{}: {}", name(seat, self.players), to_string(fighter)?))
        })
    }

    /// In the game's words or, if it has none, as the JSON that the mover was sent.
    fn tell(
        &mut self,
        play: &Match<G>,
        input: &Input<G::Move>,
        events: &[G::Event],
    ) -> io::Result<()> {
        let (game, who) = (self.game, name(input.seat, self.players));
        match input.cause {
            Cause::Concede => return self.line(format!("{who} concedes")),
            Cause::Timeout => self.line(format!("{who} is out of time"))?,
            Cause::Player | Cause::Bot => {}
        }
        let lines: Vec<_> = events.iter().filter_map(|e| game.narrate(play.state(), e)).collect();
        if !lines.is_empty() {
            return lines.into_iter().try_for_each(|line| self.line(line));
        }
        self.line(format!("{}. {who}: {}", play.seq(), to_string(&input.r#move)?))?;
        let mut seen = events.iter().filter_map(|event| game.see(event, input.seat));
        seen.try_for_each(|event| self.line(format!("  {}", to_string(&event)?)))
    }

    fn line(&mut self, line: String) -> io::Result<()> {
        writeln!(self.out, "{}", printable(&line))
    }
}

fn name(seat: Seat, players: &[Participant]) -> String {
    match players.get(seat.index()) {
        Some(player) => format!("seat {} ({:?})", seat.0, player.nickname),
        None => format!("seat {}", seat.0),
    }
}

fn describe(result: &MatchResult, players: &[Participant]) -> String {
    let verdict = match (result.winner, result.reason) {
        (None, EndReason::Voided) => "no result".to_owned(),
        (None, _) if result.places.is_draw() => "a draw".to_owned(),
        (None, _) => "several seats win".to_owned(),
        (Some(seat), _) => format!("{} wins", name(seat, players)),
    };
    format!("{verdict}, places {:?}, {}", result.places.places(), result.reason.name())
}
