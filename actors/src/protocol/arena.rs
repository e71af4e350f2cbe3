//! The bodies of the arena's HTTP calls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::EndReason;
use tiltyard_core::arena::IllegalMove;
use tiltyard_sql::{ContentHash, MatchId, Opponent, Time, Verification};

/// A player's standing in one mode's arena, and what there is to fight.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Arena {
    pub mode: String,
    pub rating: f64,
    pub fights: u32,
    pub encounters: Vec<EncounterOffer>,
    /// The player's open ticket, of whichever mode.
    pub open: Option<MatchId>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EncounterOffer {
    pub id: String,
    pub name: String,
    pub rating: u16,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", expecting = "an object, which may be empty")]
pub struct TicketRequest {
    /// Needed only if the server has several.
    pub mode: Option<String>,
    /// Left out, the opponent is a rival or else the encounter nearest to the player's rating.
    pub encounter: Option<String>,
    /// The rule versions that the client can play. It is given no ticket of any other.
    pub versions: Option<Vec<String>>,
    /// Content that the client has, and need not be sent.
    pub known_content: Option<ContentHash>,
}

/// All that is needed to play one fight without the server. The player has seat 0.
#[derive(Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Ticket<Content, Fighter> {
    pub r#match: MatchId,
    pub mode: String,
    pub version: String,
    pub seed: u32,
    /// By seat.
    pub fighters: Vec<Fighter>,
    pub opponent: Opponent,
    pub verification: Verification,
    /// Later moves do not count.
    pub max_moves: u32,
    /// With no result by then, the fight is lost.
    pub expires_at: Time,
    pub content_hash: ContentHash,
    /// Null if it is the request's `knownContent`.
    pub content: Option<Content>,
}

/// What a client says of its fight.
#[derive(Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(expecting = "an object with `version`, `moves` and `won`")]
pub struct FightResult<Move> {
    /// The rule version that the client played by. It is recorded; the ticket's is what counts.
    pub version: Option<String>,
    /// The player's own, and none of the AI's.
    pub moves: Vec<Move>,
    pub won: bool,
    /// The state's hash after each move and the AI's answers to it.
    pub hashes: Option<Vec<u32>>,
}

/// The outcome that counts.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FightAnswer {
    pub r#match: MatchId,
    pub won: bool,
    pub reason: EndReason,
    pub rating: f64,
    pub rating_change: f64,
    /// The items that were used up. The fighter's others have been given back.
    pub used: Vec<String>,
    pub illegal: Vec<IllegalMove>,
}
