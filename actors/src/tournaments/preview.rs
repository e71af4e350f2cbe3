//! Plays one table through by the real rules, with players who earn at a steady rate.

use std::cmp::Reverse;

use tiltyard_core::Rng;
use tiltyard_core::tournament::{ChaseRule, Layout, Table};
use tiltyard_sql::Group;

use crate::protocol::{Preview, PreviewRequest};

/// About as many as a chart can show.
const SAMPLES: u64 = 200;

pub fn rounds(request: &PreviewRequest) -> u64 {
    (u64::from(request.minutes) * 60).div_ceil(request.bots.interval_seconds.into())
}

pub fn preview(request: &PreviewRequest, rules: &[ChaseRule]) -> Preview {
    let PreviewRequest { group, bots, minutes, players, seed } = request;
    let Group { table_size, real_players, score_threshold, .. } = *group;
    let layout =
        Layout::new(table_size, real_players, score_threshold, bots.starting_spread, *seed);
    let mut table = Table { seated: players.len() as u16, ..Table::new(layout) };
    let mut best_first = Vec::from_iter(0..players.len());
    best_first.sort_by_key(|&at| Reverse(players[at].points_per_hour));
    let segments: Vec<_> =
        players.iter().map(|player| [&player.segments[..], &["all".into()]].concat()).collect();

    let (rounds, mut rng) = (rounds(request), Rng::mulberry32(!seed));
    let mut shown = Preview {
        minutes: Vec::new(),
        players: vec![Vec::new(); players.len()],
        bots: vec![Vec::new(); table.bots.len()],
        places: vec![0; players.len()],
    };
    for round in 0..=rounds {
        let seconds = (round * u64::from(bots.interval_seconds)).min(u64::from(*minutes) * 60);
        let earned = |&at: &usize| (u64::from(players[at].points_per_hour) * seconds / 3600) as i64;
        table.players = best_first.iter().map(|at| score_threshold + earned(at)).collect();
        for pursuit in table.pursuits(&bots.targets) {
            table.chase(pursuit, rules, &segments[best_first[pursuit.player]], &mut rng);
        }
        if round.is_multiple_of(rounds.div_ceil(SAMPLES)) || round == rounds {
            shown.minutes.push(seconds as f64 / 60.0);
            best_first
                .iter()
                .zip(&table.players)
                .for_each(|(&at, &score)| shown.players[at].push(score));
            shown.bots.iter_mut().zip(&table.bots).for_each(|(line, &score)| line.push(score));
        }
    }
    best_first.iter().zip(table.places(true)).for_each(|(&at, place)| shown.places[at] = place);
    shown
}
