//! Glicko-2 and Weng-Lin, on Glicko's scale.

use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use skillratings::{MultiTeamOutcome, Outcomes};

pub type Skill = Glicko2Rating;

/// Glickman's values for a player of whom nothing is known.
pub const NEWCOMER: Skill = Skill { rating: 1500.0, deviation: 350.0, volatility: 0.06 };

/// Players can choose opponents, and lose at will. Alternating upsets would drive Glicko-2's
/// volatility up without end, until the rating ran to billions.
const MAX_VOLATILITY: f64 = 0.09;

/// A win over an opponent this far below gains nothing, or enough of them would reach any rating.
const OUTCLASSED: f64 = 600.0;

/// A season's rating is at least this unsure at its start, so that it moves quickly.
const SEASON_DEVIATION: f64 = 200.0;

/// Glicko divides a lead by this to get the logarithm of its odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// One of Weng-Lin's matches leaves at least this share of a variance, however many teams it has.
const KEPT_VARIANCE: f64 = 0.25;

/// For a bot or an encounter, whose rating is an estimate about as sure as a regular player's.
pub fn estimated(rating: f64) -> Skill {
    Skill { rating, deviation: 60.0, ..NEWCOMER }
}

/// Each of Glicko-2's idle periods adds the volatility's square, so many are one larger step.
pub(super) fn rested(skill: Skill, periods: f64) -> Skill {
    let grown = decay_deviation(&Skill { volatility: skill.volatility * periods.sqrt(), ..skill });
    Skill { deviation: grown.deviation, ..skill }
}

pub(super) fn softly_reset(skill: Skill) -> Skill {
    let rating = skill.rating.midpoint(NEWCOMER.rating);
    Skill { rating, deviation: skill.deviation.max(SEASON_DEVIATION), ..skill }
}

pub(super) fn glicko(own: Skill, results: &[(Skill, Outcomes)]) -> Skill {
    let after = glicko2_rating_period(&own, results, &Glicko2Config::new());
    let ceiling =
        results.iter().map(|(other, _)| other.rating + OUTCLASSED).fold(own.rating, f64::max);
    Skill {
        rating: after.rating.min(ceiling).max(0.0),
        deviation: after.deviation.min(NEWCOMER.deviation),
        volatility: after.volatility.min(MAX_VOLATILITY),
    }
}

/// `skills` are by seat, and `ranks` by team, lowest first. So is the result by seat.
pub(super) fn after_match(skills: &[Skill], ranks: &[usize]) -> Vec<Skill> {
    let (&[first, second], &[first_rank, second_rank]) = (skills, ranks) else {
        return weng_lin(skills, ranks);
    };
    let outcome = |own: usize, other: usize| match own.cmp(&other) {
        std::cmp::Ordering::Less => Outcomes::WIN,
        std::cmp::Ordering::Equal => Outcomes::DRAW,
        std::cmp::Ordering::Greater => Outcomes::LOSS,
    };
    vec![
        glicko(first, &[(second, outcome(first_rank, second_rank))]),
        glicko(second, &[(first, outcome(second_rank, first_rank))]),
    ]
}

fn weng_lin(skills: &[Skill], ranks: &[usize]) -> Vec<Skill> {
    // The library only ever shrinks an uncertainty, so each match first grows it as Glicko-2 does.
    let grown = |&skill: &Skill| WengLinRating {
        rating: skill.rating,
        uncertainty: rested(skill, 1.0).deviation,
    };
    let before: Vec<_> = skills.iter().map(grown).collect();
    let team_size = skills.len() / ranks.len();
    let teams = before.chunks(team_size).zip(ranks.iter().map(|&rank| MultiTeamOutcome::new(rank)));
    let config =
        WengLinConfig { beta: beta(&before, team_size), uncertainty_tolerance: KEPT_VARIANCE };
    let after = weng_lin_multi_team(&teams.collect::<Vec<_>>(), &config).concat();

    // It counts a win over each other team in full, which in a large field would move a newcomer by
    // thousands. All changes shrink alike, until none is larger than its rating's uncertainty.
    let pairs = || before.iter().zip(&after);
    let excess = pairs().map(|(old, new)| (new.rating - old.rating).abs() / old.uncertainty);
    let excess = excess.fold(1.0, f64::max);
    let skill = |((old, new), skill): ((&WengLinRating, &WengLinRating), &Skill)| Skill {
        rating: (old.rating + (new.rating - old.rating) / excess).max(0.0),
        deviation: new.uncertainty,
        volatility: skill.volatility,
    };
    pairs().zip(skills).map(skill).collect()
}

/// Weng-Lin divides the lead of a team's total by the root of both teams' variances plus twice
/// beta's square. This makes that Glicko's scale for each player, or more while ratings are unsure.
fn beta(players: &[WengLinRating], team_size: usize) -> f64 {
    let variance =
        players.iter().map(|one| one.uncertainty.powi(2)).sum::<f64>() / players.len() as f64;
    let wanted = (SCALE * team_size as f64).powi(2);
    ((wanted - 2.0 * team_size as f64 * variance).max(wanted / 4.0) / 2.0).sqrt()
}

#[cfg(test)]
mod tests {
    use skillratings::Outcomes::{LOSS, WIN};
    use tiltyard_core::Rng;

    use super::*;

    fn skill(rating: f64, deviation: f64) -> Skill {
        Skill { rating, deviation, volatility: 0.06 }
    }

    #[test]
    fn glickmans_worked_example() {
        let results =
            [(skill(1400., 30.), WIN), (skill(1550., 100.), LOSS), (skill(1700., 300.), LOSS)];
        let Skill { rating, deviation, volatility } = glicko(skill(1500.0, 200.0), &results);
        assert_eq!(format!("{rating:.2} {deviation:.2} {volatility:.5}"), "1464.05 151.52 0.06000");
    }

    #[test]
    fn no_run_of_chosen_fights_lifts_a_rating_far_above_the_opponents() {
        let runs = [
            &[(1900.0, WIN)][..],
            &[(1900.0, WIN), (1100.0, LOSS)],
            &[(1500.0, WIN), (1500.0, LOSS)],
        ];
        for run in runs {
            let mut own = NEWCOMER;
            for &(opponent, outcome) in run.iter().cycle().take(20_000) {
                own = glicko(own, &[(estimated(opponent), outcome)]);
                let most = if run.len() == 1 { 2500.0 } else { 2100.0 };
                assert!((1000.0..=most).contains(&own.rating), "{own:?}");
            }
        }
    }

    /// The first team wins as often as a lead of 200 should, by Elo's formula.
    #[test]
    fn the_same_odds_give_the_same_lead_in_every_shape_and_no_rating_freezes() {
        for (team_size, teams) in [(1, 2), (2, 2), (5, 2), (1, 4)] {
            let (mut skills, mut rng) = (vec![NEWCOMER; team_size * teams], Rng::mulberry32(1));
            let mut lead = 0.0;
            for _ in 0..10_000 {
                let mut ranks = vec![1; teams];
                ranks[0] = if rng.below(1000) < 760 { 0 } else { 2 };
                skills = after_match(&skills, &ranks);
                lead += (skills[0].rating - skills[team_size].rating) / 10_000.0;
            }
            assert!((180.0..235.0).contains(&lead), "{teams} teams of {team_size}: {lead}");
            let ranks: Vec<_> = (0..teams).rev().collect();
            let loss = skills[0].rating - after_match(&skills, &ranks)[0].rating;
            assert!((10.0..80.0).contains(&loss), "{teams} teams of {team_size}: {loss}");
        }
    }

    #[test]
    fn the_library_alone_would_freeze_a_team_rating() {
        let mut teams = [[WengLinRating::new()], [WengLinRating::new()]];
        for round in 0..1000 {
            let rank = |team: usize| MultiTeamOutcome::new((round + team) % 2);
            let after = weng_lin_multi_team(
                &[(&teams[0], rank(0)), (&teams[1], rank(1))],
                &WengLinConfig::new(),
            );
            assert!(after[0][0].uncertainty < teams[0][0].uncertainty);
            teams = [[after[0][0]], [after[1][0]]];
        }
    }

    #[test]
    fn a_large_field_moves_a_newcomer_by_no_more_than_their_deviation() {
        let after = after_match(&[NEWCOMER; 50], &(0..50).collect::<Vec<_>>());
        assert_eq!([after[0].rating.round(), after[49].rating.round()], [1850.0, 1150.0]);
        assert!(after.is_sorted_by(|a, b| a.rating > b.rating) && after[0].deviation >= 175.0);
    }
}
