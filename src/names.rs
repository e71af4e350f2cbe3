//! Checks on the text that players and admins name things with.

use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure};

pub fn nickname(wish: &str) -> Result<String, Failure> {
    let (nickname, most) = (wish.trim(), limits::NICKNAME_CHARS);
    let fault = match nickname.chars().find(|&c| disturbs(c)) {
        Some(found) => format!("a nickname cannot hold the character U+{:04X}", u32::from(found)),
        None if (1..=most).contains(&nickname.chars().count()) => return Ok(nickname.to_owned()),
        None => format!("a nickname has 1 to {most} characters"),
    };
    Err(ErrorCode::InvalidNickname.because(fault))
}

pub fn guest_nickname() -> String {
    format!("Guest {}", rand::random_range(1000..10_000))
}

/// No mail is sent to it, so it only has to look like one.
pub fn email(typed: &str) -> Result<String, Failure> {
    let (email, most) = (typed.trim().to_lowercase(), limits::EMAIL_BYTES);
    let has_parts = matches!(email.split('@').collect::<Vec<_>>()[..], [user, host] if !user.is_empty() && !host.is_empty());
    if has_parts
        && email.len() <= most
        && !email.contains(|c: char| c.is_whitespace() || disturbs(c))
    {
        return Ok(email);
    }
    Err(ErrorCode::InvalidEmail
        .because(format!("an email is like name@example.com, in {most} bytes at most")))
}

/// For what programs read: `what` is an avatar, a segment, a region or a board.
pub fn check_name(what: &str, name: &str) -> Result<(), Failure> {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
    let most = limits::NAME_CHARS;
    if (1..=most).contains(&name.len()) && name.bytes().all(is_plain) {
        return Ok(());
    }
    Err(ErrorCode::Malformed
        .because(format!("{what} has 1 to {most} of a-z, 0-9, _ and -, unlike {name:?}")))
}

/// An empty one is none.
pub fn check_avatar(avatar: Option<&str>) -> Result<(), Failure> {
    avatar
        .filter(|avatar| !avatar.is_empty())
        .map_or(Ok(()), |avatar| check_name("an avatar", avatar))
}

/// These break a line, or reorder the text around them wherever it is shown.
fn disturbs(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
