//! What a client sends on the socket.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use tiltyard_sql::{Code, MatchId};

use super::{ErrorCode, Failure, Json, Points, SyncRequest};

#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(tag = "event", content = "data"))]
pub enum ClientMessage {
    Hello(Hello),
    QueueJoin(QueueRequest),
    QueueLeave {},
    Move(MoveRequest),
    Concede(OfMatch),
    PartyCreate {},
    PartyJoin(PartyRequest),
    PartyLeave {},
    InviteJoin(SeatRequest),
    InviteStart {},
    Rematch(RematchRequest),
    RematchDecline(OfMatch),
    Watch(OfMatch),
    Unwatch {},
    TournamentSync(SyncRequest),
    RewardsSync {},
    BalanceUpdate(Points),
    ClockPing(ClockPing),
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Hello {
    pub token: String,
    /// Matches that the client last knew as live. Each that has ended gets its `MatchEnd`.
    pub resume: Option<Vec<MatchId>>,
    /// Asks for the seat's whole view in every `MatchUpdate`.
    pub views: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct QueueRequest {
    pub mode: String,
    /// For this match only. Left out, it is the player's saved one, or else the game picks one.
    #[cfg_attr(feature = "typescript", ts(optional, type = "unknown"))]
    pub loadout: Option<Json>,
    /// Best first. Left out, they are all of the server's, in its order.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub regions: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct PartyRequest {
    pub code: Code,
    /// From a member who is coming back. If the party is gone, it is made again for this many.
    pub size: Option<u8>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SeatRequest {
    pub code: Code,
    #[cfg_attr(feature = "typescript", ts(optional, type = "unknown"))]
    pub loadout: Option<Json>,
    /// Counted from 0. Left out, it is the first with a free seat.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub team: Option<u8>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RematchRequest {
    pub r#match: MatchId,
    #[cfg_attr(feature = "typescript", ts(optional, type = "unknown"))]
    pub loadout: Option<Json>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MoveRequest {
    pub r#match: MatchId,
    /// The last one seen.
    pub seq: u32,
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub r#move: Json,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OfMatch {
    pub r#match: MatchId,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClockPing {
    /// Any number; it comes back unchanged.
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    pub sent: serde_json::Number,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `event` and `data`")]
struct Envelope<'a> {
    #[serde(borrow)]
    event: Cow<'a, str>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

impl ClientMessage {
    /// In two steps, because serde cannot keep a game's JSON raw inside a tagged enum.
    pub fn parse(frame: &str) -> Result<Self, Failure> {
        let envelope: Envelope = serde_json::from_str(frame).map_err(|error| {
            ErrorCode::Malformed.because(format_args!("the frame is not a JSON event: {error}"))
        })?;
        match &*envelope.event {
            "Move" => envelope.data().map(Self::Move),
            "Hello" => envelope.data().map(Self::Hello),
            "QueueJoin" => envelope.data().map(Self::QueueJoin),
            "QueueLeave" => Ok(Self::QueueLeave {}),
            "Concede" => envelope.data().map(Self::Concede),
            "PartyCreate" => Ok(Self::PartyCreate {}),
            "PartyJoin" => envelope.data().map(Self::PartyJoin),
            "PartyLeave" => Ok(Self::PartyLeave {}),
            "InviteJoin" => envelope.data().map(Self::InviteJoin),
            "InviteStart" => Ok(Self::InviteStart {}),
            "Rematch" => envelope.data().map(Self::Rematch),
            "RematchDecline" => envelope.data().map(Self::RematchDecline),
            "Watch" => envelope.data().map(Self::Watch),
            "Unwatch" => Ok(Self::Unwatch {}),
            "TournamentSync" => envelope.data().map(Self::TournamentSync),
            "RewardsSync" => Ok(Self::RewardsSync {}),
            "BalanceUpdate" => envelope.data().map(Self::BalanceUpdate),
            "ClockPing" => envelope.data().map(Self::ClockPing),
            other => Err(ErrorCode::UnknownEvent.because(format!("there is no event {other:?}"))),
        }
    }
}

impl Envelope<'_> {
    fn data<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        serde_json::from_str(self.data.map_or("{}", RawValue::get)).map_err(|error| {
            ErrorCode::Malformed.because(format_args!("the data of {}: {error}", self.event))
        })
    }
}
