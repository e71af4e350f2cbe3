use serde::Serialize;
use tiltyard_sql::MatchId;

/// Why something was refused. A refusal changes nothing.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
}

impl ErrorCode {
    pub fn because(self, message: impl ToString) -> Failure {
        Failure { code: self, message: message.to_string(), r#match: None }
    }
}

impl Failure {
    pub fn about(self, id: MatchId) -> Self {
        Self { r#match: Some(id), ..self }
    }

    /// For a token that is in order, but older than the database.
    pub fn no_such_player() -> Self {
        ErrorCode::InvalidToken.because("this token's player does not exist")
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
