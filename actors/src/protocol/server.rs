//! What the server sends on the socket.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::{Cause, EndReason, Ending, Outcome, Seat};
use tiltyard_sql::{MatchHeader, MatchId, Player, PlayerId, RatingChange, Season};

use super::{
    BalanceUpdate, Billing, Bulletin, Failure, PartyStatus, Poster, QueueStatus, Reward,
    RoomStatus, TournamentSync,
};

/// A [`ServerMessage`] as JSON.
pub type Frame = Vec<u8>;

/// Most frames fit, and so are written without growing their buffer.
const USUAL_FRAME_BYTES: usize = 640;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "event", content = "data", rename_all_fields = "camelCase")]
pub enum ServerMessage<View, Event, Move> {
    /// A `MatchStart` follows for each of `matches`.
    Welcome {
        player: Player,
        matches: Vec<MatchId>,
    },
    Queued(QueueStatus),
    /// The ticket's range or regions have grown.
    QueueUpdate(QueueStatus),
    /// The wait for a match is over. `by` is the player who ended it, or null if none did.
    QueueLeft {
        by: Option<PlayerId>,
    },
    Party(PartyStatus),
    PartyLeft {},
    Room(RoomStatus),
    /// `waiting` ask to play `match` again. With none, the offer is gone.
    RematchOffer {
        r#match: MatchId,
        waiting: Vec<Player>,
    },
    MatchStart(MatchStart<View, Move>),
    MatchUpdate(MatchUpdate<View, Event, Move>),
    /// Another seat's player dropped or came back, or a bot took over. This is not an input.
    SeatUpdate {
        r#match: MatchId,
        seat: Seat,
        presence: Presence,
    },
    MatchEnd(MatchEnd),
    WatchStart(WatchStart<View>),
    WatchUpdate(WatchUpdate<View, Event>),
    WatchEnd(Finale),
    TournamentStart {
        tournament: Box<Poster>,
    },
    /// Its rewards can be claimed now.
    TournamentEnd {
        tournament: Box<Poster>,
        cancelled: bool,
    },
    TournamentSync(Box<TournamentSync>),
    /// The player's newest that they have yet to claim.
    RewardsSync {
        rewards: Vec<Reward>,
    },
    BalanceUpdate(BalanceUpdate),
    /// An admin's notice to everybody who is online.
    Bulletin(Bulletin),
    ClockPong {
        #[cfg_attr(feature = "typescript", ts(type = "number"))]
        sent: serde_json::Number,
        /// Milliseconds since 1970.
        #[cfg_attr(feature = "typescript", ts(type = "number"))]
        server: i64,
    },
    Error(Failure),
}

/// A message that holds none of a game's types.
pub type Notice = ServerMessage<(), (), ()>;

impl<View: Serialize, Event: Serialize, Move: Serialize> ServerMessage<View, Event, Move> {
    pub fn frame(&self) -> Frame {
        let mut json = Vec::with_capacity(USUAL_FRAME_BYTES);
        serde_json::to_writer(&mut json, self).expect("a game's types must be valid as JSON");
        json
    }
}

/// All that a seat needs to play on: sent at the start, and again after each reconnect.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MatchStart<View, Move> {
    #[serde(flatten)]
    pub billing: Billing,
    pub seat: Seat,
    /// By seat.
    pub presence: Vec<Presence>,
    /// How many inputs have been applied.
    pub seq: u32,
    pub view: View,
    pub legal: Vec<Move>,
    pub clocks: Vec<SeatClock>,
}

/// One input, sent only once it is durable.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MatchUpdate<View, Event, Move> {
    pub r#match: MatchId,
    pub seq: u32,
    pub by: Seat,
    pub cause: Cause,
    pub events: Vec<Event>,
    pub legal: Vec<Move>,
    pub clocks: Vec<SeatClock>,
    /// Only if `Hello` asked for views.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub view: Option<View>,
}

/// A seat that is taking a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SeatClock {
    pub seat: Seat,
    /// The time that is left, or null if the turn has no deadline.
    pub ms: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MatchEnd {
    #[serde(flatten)]
    pub finale: Finale,
    /// The receiver's own.
    pub seat: Seat,
}

/// A match as a spectator finds it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct WatchStart<View> {
    #[serde(flatten)]
    pub billing: Billing,
    pub seq: u32,
    pub view: View,
    /// How far spectators are behind the players.
    pub delay_ms: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WatchUpdate<View, Event> {
    pub r#match: MatchId,
    pub seq: u32,
    pub by: Seat,
    pub cause: Cause,
    pub events: Vec<Event>,
    pub view: View,
}

/// What everybody is told of a match's end.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finale {
    pub r#match: MatchId,
    #[serde(flatten)]
    pub result: MatchResult,
    /// By seat. Null for a seat that was not rated.
    pub ratings: Vec<Option<NewRating>>,
}

impl Finale {
    pub fn new(header: &MatchHeader, ending: Ending, changes: &[RatingChange]) -> Self {
        let ratings = NewRating::by_seat(&header.players, changes);
        Self { r#match: header.id, result: ending.into(), ratings }
    }
}

/// A player's all-time rating after a match.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NewRating {
    pub rating: f64,
    pub change: f64,
}

impl NewRating {
    pub fn by_seat(players: &[Option<Player>], changes: &[RatingChange]) -> Vec<Option<Self>> {
        let of = |player: &Option<Player>| {
            let key = (player.as_ref()?.id, Season::ALL_TIME);
            let found = changes.iter().find(|change| (change.player, change.season) == key)?;
            Some(Self { rating: found.rating, change: found.change })
        };
        players.iter().map(of).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MatchResult {
    pub winner: Option<Seat>,
    pub places: Outcome,
    pub reason: EndReason,
}

impl From<Ending> for MatchResult {
    fn from(Ending { outcome, reason }: Ending) -> Self {
        Self { winner: outcome.winner(), places: outcome, reason }
    }
}

/// Whom a seat was given to.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Participant {
    /// Null for a bot.
    pub id: Option<PlayerId>,
    pub nickname: String,
    pub avatar: Option<String>,
    pub bot: bool,
}

impl From<&Option<Player>> for Participant {
    fn from(player: &Option<Player>) -> Self {
        match player.clone() {
            Some(Player { id, nickname, avatar }) => {
                Self { id: Some(id), nickname, avatar, bot: false }
            }
            None => Self { id: None, nickname: "Bot".into(), avatar: None, bot: true },
        }
    }
}

/// Who is playing a seat now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Connected,
    /// The player has dropped, and the seat waits for them.
    Away,
    Bot,
}
