//! Every type that crosses the wire. The SDK's TypeScript types are generated from these.

mod arena;
mod client;
mod error;
mod http;
mod server;

pub use arena::{Arena, EncounterOffer, FightAnswer, FightResult, Ticket, TicketRequest};
pub use client::{ClientMessage, Hello, MoveRequest, QueueRequest};
pub use error::{ErrorCode, Failure};
pub use http::{
    AntiCheatLog, ErrorBody, Grant, GuestRequest, History, Level, MatchSummary, MismatchRates,
    Mode, Modes, Outfitted, Replay, Session, Status,
};
pub use server::{
    Frame, MatchEnd, MatchResult, MatchStart, MatchUpdate, Notice, Participant, Presence,
    SeatClock, ServerMessage,
};

/// JSON whose type only the game knows.
pub type Json = Box<serde_json::value::RawValue>;
