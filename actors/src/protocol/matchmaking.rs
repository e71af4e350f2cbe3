//! What is said of queues, parties, rooms and the live matches that can be watched.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_sql::{Code, ContentHash, MatchHeader, MatchId, Origin, Player, PlayerId, Time};

use super::Participant;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct QueueStatus {
    pub mode: String,
    pub waited_ms: u32,
    /// The player's, or their party's mean.
    pub rating: i32,
    /// The lowest and the highest rating that the ticket accepts by now.
    pub range: [i32; 2],
    /// Those in which it waits by now.
    pub regions: Vec<String>,
    /// 0 if no bot will come.
    pub bot_after_ms: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PartyStatus {
    pub code: Code,
    pub members: Vec<PartyMember>,
    /// How many have dropped, and are still waited for.
    pub away: u8,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PartyMember {
    pub player: Player,
    /// The mode for which they have sent `QueueJoin`.
    pub ready: Option<String>,
    /// The invite in whose room they wait.
    pub invite: Option<Code>,
}

/// Those who wait for one private match. It has either an `invite` or a `rematch`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RoomStatus {
    pub mode: String,
    pub invite: Option<Code>,
    /// Of the invite. Only they can start it with bots.
    pub host: Option<PlayerId>,
    pub rematch: Option<MatchId>,
    /// Null where nobody waits.
    pub seats: Vec<Option<Player>>,
    /// How many more players start the match.
    pub missing: usize,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct InviteRequest {
    /// Needed only if the server has several.
    pub mode: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Invite {
    pub code: Code,
    pub mode: String,
    pub host: Player,
    pub expires_at: Time,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct MatchOrder {
    pub mode: String,
    /// By seat. Null is a bot.
    pub players: Vec<Option<PlayerId>>,
    #[serde(default)]
    pub rated: bool,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AboutMatch {
    pub r#match: MatchId,
}

/// What players and spectators know of a match before its first move.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Billing {
    pub r#match: MatchId,
    pub mode: String,
    pub version: String,
    pub content: ContentHash,
    /// By seat.
    pub players: Vec<Participant>,
    #[serde(flatten)]
    pub terms: Terms,
}

/// How a match came about, and what hangs on it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Terms {
    pub origin: Origin,
    pub rated: bool,
    /// Whether bots had seats from the start.
    pub bots: bool,
    /// Null unless it came from the queue.
    pub region: Option<String>,
}

impl From<&MatchHeader> for Terms {
    fn from(header: &MatchHeader) -> Self {
        Self {
            origin: header.terms.origin,
            rated: header.terms.rated,
            bots: header.players.contains(&None),
            region: header.terms.region.clone(),
        }
    }
}

impl From<&MatchHeader> for Billing {
    fn from(header: &MatchHeader) -> Self {
        Self {
            r#match: header.id,
            mode: header.mode.clone(),
            version: header.version.clone(),
            content: header.content,
            players: header.players.iter().map(Participant::from).collect(),
            terms: header.into(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LiveMatches {
    /// Newest first.
    pub matches: Vec<Billing>,
    /// The `after` of the next page, if there is one.
    pub next: Option<MatchId>,
}
