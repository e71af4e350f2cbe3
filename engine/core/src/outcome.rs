use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Seat;

/// A ranking of every seat. Place 1 is the best, and tied seats share a place (1, 2, 2, 4).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outcome(Vec<u8>);

impl Outcome {
    /// Ranks seats by their scores, given in seat order. The highest score wins.
    pub fn by_score<S: Ord>(scores: &[S]) -> Self {
        let place = |score| 1 + scores.iter().filter(|&other| other > score).count() as u8;
        Self(scores.iter().map(place).collect())
    }

    pub fn from_places(places: Vec<u8>) -> Self {
        Self(places)
    }

    /// Each seat's place, in seat order.
    pub fn places(&self) -> &[u8] {
        &self.0
    }

    /// The seat that has first place to itself.
    pub fn winner(&self) -> Option<Seat> {
        let mut first = Seat::all(self.0.len()).filter(|seat| self.0[seat.index()] == 1);
        first.next().filter(|_| first.next().is_none())
    }

    /// Whether several seats played, and all of them tied.
    pub fn is_draw(&self) -> bool {
        self.0.len() > 1 && self.0.iter().all(|&place| place == 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    /// The rules reached an outcome.
    Finished,
    /// All seats gave up but those of one team.
    Conceded,
    /// The server could not go on with the match. Nobody won or lost.
    Voided,
    /// The player's moves in an arena fight stop before its end.
    Abandoned,
    /// No result came for an arena ticket in time.
    Expired,
}

impl EndReason {
    pub const ALL: [Self; 5] =
        [Self::Finished, Self::Conceded, Self::Voided, Self::Abandoned, Self::Expired];

    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Conceded => "conceded",
            Self::Voided => "voided",
            Self::Abandoned => "abandoned",
            Self::Expired => "expired",
        }
    }
}

/// How a match came out, and why it stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub reason: EndReason,
}

impl Ending {
    pub fn voided(seats: usize) -> Self {
        Self { outcome: Outcome(alloc::vec![1; seats]), reason: EndReason::Voided }
    }

    /// An arena fight that its player, in the first seat, did not finish.
    pub fn forfeited(seats: usize, reason: EndReason) -> Self {
        let stayed: Vec<_> = Seat::all(seats).map(|seat| seat != Seat(0)).collect();
        Self { outcome: Outcome::by_score(&stayed), reason }
    }

    /// Whether `seat` came first, alone or with its side.
    pub fn is_won_by(&self, seat: Seat) -> bool {
        matches!(self.reason, EndReason::Finished | EndReason::Conceded)
            && self.outcome.0.get(seat.index()) == Some(&1)
            && !self.outcome.is_draw()
    }
}
