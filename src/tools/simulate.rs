//! `tiltyard simulate`: playing the fights. What they show is in `balance`.

use std::cmp::Ordering;
use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use tiltyard_core::arena::{PLAYER, bot_rng};
use tiltyard_core::{Belongings, Ending, Match, Rng, TurnGame};

use super::balance::{Balance, Difficulties, Difficulty, Matchup};
use super::{Rulebook, heat_map};
use crate::cli::SimulateFlags;

struct Simulation<G: TurnGame> {
    game: G,
    /// Of level 1, and with no items.
    archetypes: Vec<(String, G::Fighter)>,
    seeds: u32,
    progress: ProgressBar,
}

pub(super) fn run<G: TurnGame>(
    rulebook: &Rulebook,
    flags: &SimulateFlags,
    out: &mut dyn Write,
) -> Result<()> {
    let (simulation, start) = (Simulation::<G>::new(rulebook, flags)?, Instant::now());
    let (json, table) = if flags.encounters {
        let difficulties = simulation.encounters()?;
        (serde_json::to_string(&difficulties)?, difficulties.to_string())
    } else {
        let balance = simulation.duels(rulebook)?;
        if let Some(path) = &flags.html {
            std::fs::write(path, heat_map::page(&balance))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        (serde_json::to_string(&balance)?, balance.to_string())
    };
    simulation.progress.finish_and_clear();
    let (fights, threads) = (simulation.progress.position(), rayon::current_num_threads());
    eprintln!("Played {fights} fights in {:.2?}, on {threads} threads", start.elapsed());
    Ok(writeln!(out, "{}", if flags.json { json } else { table })?)
}

impl<G: TurnGame> Simulation<G> {
    fn new(rulebook: &Rulebook, flags: &SimulateFlags) -> Result<Self> {
        let game = rulebook.open::<G>()?;
        let build = |(name, loadout)| {
            let fighter = game.fighter(&loadout, &Belongings::default());
            fighter.with_context(|| format!("the archetype {name:?}")).map(|built| (name, built))
        };
        let archetypes = game.archetypes().into_iter().map(build).collect::<Result<_>>()?;
        let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta}")?;
        let progress = ProgressBar::no_length().with_style(style);
        Ok(Self { game, archetypes, seeds: flags.seeds.get().into(), progress })
    }

    fn duels(&self, Rulebook { mode, version, .. }: &Rulebook) -> Result<Balance> {
        ensure!(self.game.seats() > 1, "a game of one seat has no duels");
        let count = self.archetypes.len();
        self.progress.set_length((count * count * 2) as u64 * u64::from(self.seeds));
        let matchups =
            (0..count * count).into_par_iter().map(|at| self.matchup(at / count, at % count));
        Ok(Balance::new(mode, version, self.seeds, matchups.collect::<Result<_>>()?))
    }

    /// Each seed is played twice, with the two changing seats. With more than two, they alternate.
    fn matchup(&self, a: usize, b: usize) -> Result<Matchup> {
        let [(a_name, a_fighter), (b_name, b_fighter)] = [a, b].map(|at| &self.archetypes[at]);
        let mut matchup = Matchup::new(a_name, b_name);
        for (a_seat, order) in
            [[a_fighter, b_fighter], [b_fighter, a_fighter]].into_iter().enumerate()
        {
            let seats = usize::from(self.game.seats());
            let fighters: Vec<_> = order.into_iter().cycle().take(seats).cloned().collect();
            for seed in self.seeds_for(a.min(b), a.max(b)) {
                let ending = self.play(&fighters, seed)?;
                let best = |first| ending.outcome.places().iter().skip(first).step_by(2).min();
                match best(a_seat).cmp(&best(1 - a_seat)) {
                    Ordering::Less => matchup.a_wins += 1,
                    Ordering::Greater => matchup.b_wins += 1,
                    Ordering::Equal => matchup.draws += 1,
                }
                matchup.first_seat_wins += u32::from(best(0) < best(1));
            }
        }
        Ok(matchup)
    }

    fn encounters(&self) -> Result<Difficulties> {
        let encounters = self.game.encounters();
        ensure!(!encounters.is_empty(), "this game has no encounters");
        let fights = self.archetypes.len() as u32 * self.seeds;
        self.progress.set_length(encounters.len() as u64 * u64::from(fights));
        let mut all = Vec::new();
        for (at, encounter) in encounters.iter().enumerate() {
            let wins = self.archetypes.par_iter().enumerate().map(|(own, (_, fighter))| {
                let fighters = [std::slice::from_ref(fighter), &encounter.others].concat();
                let win = |seed| Ok(u32::from(self.play(&fighters, seed)?.is_won_by(PLAYER)));
                self.seeds_for(own, at).map(win).sum::<Result<u32>>()
            });
            let wins = wins.sum::<Result<u32>>()?;
            all.push(Difficulty::new(&encounter.id, encounter.rating, fights, wins));
        }
        Ok(Difficulties { encounters: all })
    }

    /// Each pairing has its own, or one lucky shuffle would count against every opponent.
    fn seeds_for(&self, one: usize, other: usize) -> impl Iterator<Item = u32> {
        let mut rng = Rng::mulberry32((one as u32) << 16 | other as u32);
        (0..self.seeds).map(move |_| rng.next_u32())
    }

    fn play(&self, fighters: &[G::Fighter], seed: u32) -> Result<Ending> {
        let mut play = Match::start(&self.game, fighters, Rng::mulberry32(seed))?;
        let (seats, mut rng, mut events) = (play.seats(), bot_rng(seed), Vec::new());
        play.let_bots_play(&self.game, seats, &mut rng, &mut events, &mut |_, _, _| {})?;
        self.progress.inc(1);
        play.ending(&self.game).context("no seat has a turn, yet the match has not ended")
    }
}
