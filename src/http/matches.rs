use actix_web::http::header::ContentType;
use actix_web::{HttpResponse, web};
use tiltyard_actors::protocol::{ErrorCode, History};
use tiltyard_actors::rules::replay_body;
use tiltyard_sql::{MatchId, StoredMatch};

use super::Answer;
use super::extract::SignedIn;
use super::page::Page;
use crate::services::Services;

pub async fn history(
    SignedIn(player): SignedIn,
    services: web::Data<Services>,
    page: web::Query<Page>,
) -> Answer<web::Json<History>> {
    let fetch = async |after, limit| services.database.history(player.id, after, limit).await;
    let (found, next) = page.read(fetch, |ended| ended.header.id).await?;
    Ok(web::Json(History { matches: found.into_iter().map(Into::into).collect(), next }))
}

pub async fn replay(_: SignedIn, services: web::Data<Services>, id: web::Path<MatchId>) -> Answer {
    shared_replay(services, id).await
}

/// Open to anyone who has the match's id, so that a link to a replay needs no account.
pub async fn shared_replay(services: web::Data<Services>, id: web::Path<MatchId>) -> Answer {
    let body = match services.database.stored_match(*id).await? {
        StoredMatch::Unknown => Err(ErrorCode::NotFound.because("there is no such match")),
        StoredMatch::Live => Err(ErrorCode::MatchLive.because("the match has not ended yet")),
        StoredMatch::Ended { ended, inputs, illegal, content } => {
            replay_body(*ended, inputs, illegal.as_deref(), &content).map_err(|fault| {
                ErrorCode::RulesFailed.because(format!("the record is damaged: {fault}"))
            })
        }
    };
    Ok(HttpResponse::Ok().content_type(ContentType::json()).body(body?))
}
