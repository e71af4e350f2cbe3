use std::fmt::Display;

use schemars::JsonSchema;
use serde::Serialize;
use tiltyard_sql::{Access, Generation, MatchId, PlayerId};

use crate::hub::HubError;

/// Why something was refused. A refusal changes nothing.
#[derive(Clone, Debug, Serialize, thiserror::Error, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[error("{message}")]
pub struct Failure {
    pub code: ErrorCode,
    /// The cause, for a person to read.
    pub message: String,
    /// The match that the refused message named.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub r#match: Option<MatchId>,
    /// The part of the body that is at fault, such as `groups[0].realPlayers`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub field: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    Malformed,
    UnknownEvent,
    TooLarge,
    RateLimited,
    HelloRequired,
    AlreadySignedIn,
    InvalidToken,
    ExpiredToken,
    Replaced,
    UnknownMode,
    InvalidLoadout,
    AlreadyQueued,
    AlreadyInMatch,
    MatchNotStarted,
    NotYourMatch,
    NotYourTurn,
    StaleMove,
    FutureMove,
    IllegalMove,
    MatchOver,
    RulesFailed,
    Busy,
    InvalidNickname,
    NotFound,
    MethodNotAllowed,
    MatchLive,
    Unavailable,
    UnknownEncounter,
    UnknownItem,
    ReloadRequired,
    Banned,
    Forbidden,
    WrongPassword,
    InvalidEmail,
    InvalidPassword,
    InvalidResetCode,
    EmailTaken,
    Conflict,
    UnknownRegion,
    UnknownCode,
    AlreadyInParty,
    PartyTooLarge,
    Full,
    NotWatchable,
    ModeClosed,
    InvalidContent,
    TournamentClosed,
    NotEligible,
    InsufficientBalance,
}

impl ErrorCode {
    pub fn because(self, message: impl ToString) -> Failure {
        Failure { code: self, message: message.to_string(), r#match: None, field: None }
    }
}

impl Failure {
    pub const NO_INVITE: &str = "this invite has been used or replaced, or has expired";

    pub fn about(self, id: MatchId) -> Self {
        Self { r#match: Some(id), ..self }
    }

    pub fn at(self, field: impl ToString) -> Self {
        Self { field: Some(field.to_string()), ..self }
    }

    /// `fault` goes on from the field's name, as in "must be 1 to 10".
    pub fn in_field(field: impl Display, fault: impl Display) -> Self {
        ErrorCode::Malformed.because(format_args!("`{field}` {fault}")).at(field)
    }

    /// For text that is stored as it is. PostgreSQL refuses a NUL, and a key that is very long.
    pub fn unless_storable(field: impl Display, text: &str, most_bytes: usize) -> Result<(), Self> {
        if text.len() <= most_bytes && !text.contains('\0') {
            return Ok(());
        }
        Err(Self::in_field(field, format_args!("may have {most_bytes} bytes, and no NUL")))
    }

    pub fn unknown_player(id: PlayerId) -> Self {
        ErrorCode::NotFound.because(format!("there is no such player: {id}"))
    }

    /// For a token that is in order, but whose player has been deleted.
    pub fn no_such_player() -> Self {
        ErrorCode::InvalidToken.because("this token's player does not exist")
    }

    pub fn signed_out() -> Self {
        ErrorCode::InvalidToken.because("this token has been signed out")
    }

    pub fn banned(reason: &str) -> Self {
        let colon = if reason.is_empty() { "" } else { ": " };
        ErrorCode::Banned.because(format!("this player is banned{colon}{reason}"))
    }

    /// Whether a token of this generation still lets its player in.
    pub fn unless_admitted(access: &Access, generation: Generation) -> Result<(), Self> {
        if access.generation != generation {
            return Err(Self::signed_out());
        }
        Self::unless_banned(access)
    }

    pub fn unless_banned(access: &Access) -> Result<(), Self> {
        access.ban_reason.as_ref().map_or(Ok(()), |reason| Err(Self::banned(reason)))
    }

    pub fn stopping() -> Self {
        ErrorCode::Unavailable.because("the server is stopping")
    }

    pub(crate) fn database_away() -> Self {
        ErrorCode::Unavailable.because("the database is not answering; try again shortly")
    }
}

/// The cause goes to the log only, since it may name hosts and tables.
impl From<tiltyard_sql::Error> for Failure {
    fn from(error: tiltyard_sql::Error) -> Self {
        tracing::warn!(%error, "a request failed");
        Self::database_away()
    }
}

impl From<HubError> for Failure {
    fn from(error: HubError) -> Self {
        // The hub has reported that once already.
        if !matches!(error, HubError::Disconnected) {
            tracing::warn!(%error, "a request failed");
        }
        ErrorCode::Unavailable.because("Redis is not answering; try again shortly")
    }
}
