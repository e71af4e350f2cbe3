//! The arena's own rating. Its players know the seed, so it is kept apart from any other.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use tiltyard_sql::{Issued, Rating};

/// Glickman's values for a player of whom nothing is known.
pub const FIRST_RATING: Rating = Rating { rating: 1500.0, deviation: 350.0, volatility: 0.06 };

/// An encounter's rating is a designer's estimate, about as sure as that of a regular player.
pub(super) const ENCOUNTER_DEVIATION: f64 = 60.0;

/// Only the player's changes: a rival took no part.
pub(super) fn after(own: Rating, against: &Issued, outcome: Outcomes) -> Rating {
    let Rating { rating, deviation, volatility } = own;
    let opponent = Glicko2Rating {
        rating: against.opponent.rating,
        deviation: against.opponent_deviation,
        volatility: FIRST_RATING.volatility,
    };
    let own = Glicko2Rating { rating, deviation, volatility };
    let (Glicko2Rating { rating, deviation, volatility }, _) =
        glicko2(&own, &opponent, &outcome, &Glicko2Config::new());
    Rating { rating, deviation, volatility }
}
