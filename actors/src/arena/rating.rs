//! The arena's own rating. Its players know the seed, so it is kept apart from any other.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use tiltyard_sql::Rating;

/// Glickman's values for a player of whom nothing is known.
pub const FIRST_RATING: Rating = Rating { rating: 1500.0, deviation: 350.0, volatility: 0.06 };

/// An encounter's rating is a designer's estimate, about as sure as that of a regular player.
pub(super) const ENCOUNTER_DEVIATION: f64 = 60.0;

/// Players choose their opponents, and can lose at will. Alternating upsets would drive Glicko-2's
/// volatility up without end, until the rating ran to billions.
const MAX_VOLATILITY: f64 = 0.09;

/// A win over an opponent this far below gains nothing, or enough of them would reach any rating.
const OUTCLASSED: f64 = 600.0;

/// Only the player's changes: a rival took no part.
pub(super) fn after(own: Rating, opponent: f64, deviation: f64, outcome: Outcomes) -> Rating {
    let theirs = Glicko2Rating { rating: opponent, deviation, volatility: FIRST_RATING.volatility };
    let Rating { rating, deviation, volatility } = own;
    let before = Glicko2Rating { rating, deviation, volatility };
    let (after, _) = glicko2(&before, &theirs, &outcome, &Glicko2Config::new());
    Rating {
        rating: after.rating.min(rating.max(opponent + OUTCLASSED)).max(0.0),
        deviation: after.deviation.min(FIRST_RATING.deviation),
        volatility: after.volatility.min(MAX_VOLATILITY),
    }
}

#[cfg(test)]
mod tests {
    use skillratings::Outcomes::{LOSS, WIN};

    use super::*;

    #[test]
    fn no_run_of_chosen_fights_lifts_a_rating_far_above_the_opponents() {
        let runs = [
            &[(1900.0, WIN)][..],
            &[(1900.0, WIN), (1100.0, LOSS)],
            &[(1500.0, WIN), (1500.0, LOSS)],
        ];
        for run in runs {
            let mut own = FIRST_RATING;
            for &(opponent, outcome) in run.iter().cycle().take(20_000) {
                own = after(own, opponent, ENCOUNTER_DEVIATION, outcome);
                let most = if run.len() == 1 { 2500.0 } else { 2100.0 };
                assert!((1000.0..=most).contains(&own.rating), "{own:?}");
            }
        }
    }
}
