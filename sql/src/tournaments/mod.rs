//! Tournaments, from the calendar to the rewards. All of their state is here, and none in memory.

mod calendar;
mod plan;
mod points;
mod rewards;
mod series;
mod tables;

pub use calendar::{Begun, Phase, Tournament};
pub use plan::*;
pub use points::{Credit, CreditOutcome, Credits, Entry, Fate, PointsCall, Source};
pub use rewards::StoredReward;
pub use series::Series;
pub use tables::{BotMove, Part, Parts, Seated, StandingTable};
