use actix_web::http::header::ContentType;
use actix_web::{HttpResponse, web};
use serde::Deserialize;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, History};
use tiltyard_actors::rules::replay_body;
use tiltyard_sql::{MatchId, StoredMatch};

use super::Answer;
use super::extract::SignedIn;
use crate::services::Services;

const DEFAULT_PAGE: u16 = 20;

#[derive(Deserialize)]
pub struct Page {
    limit: Option<u16>,
    after: Option<MatchId>,
}

pub async fn history(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    page: web::Query<Page>,
) -> Answer<web::Json<History>> {
    let (limit, most) = (page.limit.unwrap_or(DEFAULT_PAGE), limits::HISTORY_PAGE);
    if !(1..=most).contains(&limit) {
        return Err(ErrorCode::Malformed.because(format!("`limit` must be 1 to {most}")).into());
    }
    // One more than asked for shows whether there is a next page.
    let mut found = services.database.history(player.id, page.after, limit + 1).await?;
    let has_more = found.len() > usize::from(limit);
    found.truncate(limit.into());
    let next = found.last().filter(|_| has_more).map(|last| last.header.id);
    Ok(web::Json(History { matches: found.into_iter().map(Into::into).collect(), next }))
}

/// Open to any player who has the match's id, so that a replay can be shared.
pub async fn replay(_: SignedIn, services: web::Data<Services>, id: web::Path<MatchId>) -> Answer {
    let body = match services.database.stored_match(*id).await? {
        StoredMatch::Unknown => Err(ErrorCode::NotFound.because("there is no such match")),
        StoredMatch::Live => Err(ErrorCode::MatchLive.because("the match has not ended yet")),
        StoredMatch::Ended { ended, inputs, content } => replay_body(*ended, inputs, &content)
            .map_err(|fault| {
                ErrorCode::RulesFailed.because(format!("the record is damaged: {fault}"))
            }),
    };
    Ok(HttpResponse::Ok().content_type(ContentType::json()).body(body?))
}
