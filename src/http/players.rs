use actix_web::{HttpRequest, web};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure, GuestRequest, Session};
use tiltyard_sql::Player;
use tracing::info;

use super::Answer;
use super::extract::{SignedIn, json_body};
use crate::services::Services;

pub async fn guest(
    services: web::Data<Services>,
    request: HttpRequest,
    body: web::Payload,
) -> Answer<web::Json<Session>> {
    let nickname = match json_body(body).await? {
        GuestRequest { nickname: Some(wish) } => checked_nickname(&wish)?,
        GuestRequest { nickname: None } => format!("Guest {}", rand::random_range(1000..10_000)),
    };
    let peer = request.peer_addr().ok_or(ErrorCode::Malformed.because("the connection is gone"))?;
    services.shared.rates.allow_sign_up(peer.ip())?;
    let player = services.database.create_player(nickname).await?;
    info!(player = %player.id, "guest signed up");
    Ok(web::Json(Session { token: services.shared.tokens.issue(&player), player }))
}

pub async fn me(SignedIn(player): SignedIn) -> web::Json<Player> {
    web::Json(player)
}

fn checked_nickname(wish: &str) -> Result<String, Failure> {
    // These break a line, or reorder the text around the name wherever it is shown.
    let disturbs =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let (nickname, most) = (wish.trim(), limits::NICKNAME_CHARS);
    let fault = match nickname.chars().find(|&c| disturbs(c)) {
        Some(found) => format!("a nickname cannot hold the character U+{:04X}", u32::from(found)),
        None if (1..=most).contains(&nickname.chars().count()) => return Ok(nickname.to_owned()),
        None => format!("a nickname has 1 to {most} characters"),
    };
    Err(ErrorCode::InvalidNickname.because(fault))
}
