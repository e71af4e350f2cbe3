use serde::{Deserialize, Deserializer, Serialize};

use crate::Seat;

/// One step of a match. Connecting and dropping are not inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(bound(deserialize = "Move: Deserialize<'de>"))]
pub struct Input<Move> {
    pub seat: Seat,
    pub cause: Cause,
    /// Absent from a concession. Moves by a bot or the clock are recorded like any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default = "Option::default", deserialize_with = "present")]
    #[cfg_attr(feature = "schema", schemars(!skip_serializing_if, !default))]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub r#move: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    // Stored input logs hold each variant's position: add new ones at the end.
    Player,
    Bot,
    Timeout,
    Concede,
}

/// A game's move may itself be `null`, which serde would read as no move.
fn present<'de, D: Deserializer<'de>, Move: Deserialize<'de>>(
    from: D,
) -> Result<Option<Move>, D::Error> {
    Move::deserialize(from).map(Some)
}

impl<Move> Input<Move> {
    pub fn moving(seat: Seat, cause: Cause, r#move: Move) -> Self {
        Self { seat, cause, r#move: Some(r#move) }
    }

    pub fn conceding(seat: Seat) -> Self {
        Self { seat, cause: Cause::Concede, r#move: None }
    }
}
