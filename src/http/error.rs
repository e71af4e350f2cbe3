use std::fmt;

use actix_web::http::StatusCode;
use actix_web::http::header::WWW_AUTHENTICATE;
use actix_web::{HttpResponse, ResponseError};
use tiltyard_actors::protocol::{ErrorBody, ErrorCode, Failure};

/// A [`Failure`] as an HTTP response.
#[derive(Debug)]
pub struct ApiError(pub Failure);

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for ApiError {}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        Self(failure)
    }
}

impl From<tiltyard_sql::Error> for ApiError {
    fn from(error: tiltyard_sql::Error) -> Self {
        Self(error.into())
    }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        match self.0.code {
            ErrorCode::InvalidToken | ErrorCode::ExpiredToken | ErrorCode::WrongPassword => {
                StatusCode::UNAUTHORIZED
            }
            ErrorCode::Banned | ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            ErrorCode::MatchLive
            | ErrorCode::ReloadRequired
            | ErrorCode::EmailTaken
            | ErrorCode::Conflict
            | ErrorCode::AlreadyInMatch
            | ErrorCode::ModeClosed
            | ErrorCode::TournamentClosed
            | ErrorCode::NotEligible
            | ErrorCode::InsufficientBalance
            | ErrorCode::MatchNotStarted => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::RulesFailed => StatusCode::INTERNAL_SERVER_ERROR,
            ErrorCode::Unavailable | ErrorCode::Busy => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        }
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        if self.status_code() == StatusCode::UNAUTHORIZED {
            response.insert_header((WWW_AUTHENTICATE, "Bearer"));
        }
        response.json(ErrorBody { error: self.0.clone() })
    }
}
