//! The bodies of the calls about accounts. Those that hold a secret have no `Debug`.

use std::num::NonZeroU16;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_sql::{Account, Items, Player, PlayerId, Time};

/// How a player is shown. What is left out stays as it is, or gets a default.
#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(expecting = "an object, empty or with a `nickname` or an `avatar`")]
pub struct Appearance {
    pub nickname: Option<String>,
    pub avatar: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Session {
    pub token: String,
    pub expires_at: Time,
    pub player: Player,
}

/// A player as they see themselves.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Me {
    #[serde(flatten)]
    pub player: Player,
    pub level: u32,
    pub email: Option<String>,
    /// Whether the studio's own login is linked.
    pub studio: bool,
    pub balances: Items,
}

impl Me {
    pub fn new(Account { player, level, email, subject, .. }: Account, balances: Items) -> Self {
        Self { player, level, email, studio: subject.is_some(), balances }
    }
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Login {
    pub email: String,
    pub password: String,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct NewPassword {
    pub email: String,
    pub password: String,
    /// Needed if the player has one.
    pub current_password: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct PasswordReset {
    pub code: String,
    pub password: String,
    /// Needed if the player has none.
    pub email: Option<String>,
}

/// A JWT of the studio's own login.
#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StudioToken {
    pub token: String,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ResetLink {
    pub code: String,
    pub link: String,
    pub expires_at: Time,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Accounts {
    /// Newest first.
    pub players: Vec<Account>,
    /// The `after` of the next page, if there is one.
    pub next: Option<PlayerId>,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct AccountEdit {
    pub nickname: Option<String>,
    pub avatar: Option<String>,
    pub level: Option<NonZeroU16>,
    pub segments: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct BanRequest {
    /// The player is told it.
    #[serde(default)]
    pub reason: String,
}
