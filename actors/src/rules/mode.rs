use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use tiltyard_sql::ContentHash;

use super::{Fault, Game, Rules, guarded};
use crate::protocol::{self, ErrorCode, Failure};
use crate::settings::ModeSettings;

/// Something that players can queue for: a game's newest rules, with today's content and settings.
pub struct Mode {
    pub name: String,
    pub content_hash: ContentHash,
    pub content_json: String,
    pub(crate) version: &'static str,
    pub(crate) game: Game,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) settings: ModeSettings,
}

impl Mode {
    pub fn new(
        name: &str,
        game: Game,
        content_toml: &str,
        settings: ModeSettings,
    ) -> Result<Self, Fault> {
        let version = *game.versions.last().ok_or(Fault::from("the game has no rule version"))?;
        // Hashed as JSON, so that comments, layout and line ends make no new content.
        let content_json = guarded(|| (game.content_to_json)(content_toml))?;
        let rules = game.open(version, &content_json)?;
        if rules.seat_count() == 0 {
            return Err(Fault::from("the game has no seats"));
        }
        let content_hash = ContentHash(Sha256::digest(&content_json).into());
        Ok(Self { name: name.into(), content_hash, content_json, version, game, rules, settings })
    }

    pub fn check_loadout(&self, wish: &RawValue) -> Result<(), Failure> {
        self.rules.judge_loadout(wish).map_err(|fault| ErrorCode::InvalidLoadout.because(fault))
    }

    pub fn describe(&self) -> protocol::Mode {
        protocol::Mode {
            mode: self.name.clone(),
            version: self.version.into(),
            content: self.content_hash,
            seats: self.rules.seat_count(),
            turn_ms: self.settings.turn_ms.get(),
            grace_ms: self.settings.grace_ms,
        }
    }
}

/// Every mode of this server, by name.
pub struct Modes(BTreeMap<String, Arc<Mode>>);

impl FromIterator<Mode> for Modes {
    fn from_iter<I: IntoIterator<Item = Mode>>(modes: I) -> Self {
        Self(modes.into_iter().map(|mode| (mode.name.clone(), Arc::new(mode))).collect())
    }
}

impl Modes {
    pub fn get(&self, name: &str) -> Result<&Arc<Mode>, Failure> {
        self.0.get(name).ok_or_else(|| {
            let known = self.0.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            ErrorCode::UnknownMode.because(format!("there is no mode {name:?}, only {known}"))
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Mode>> {
        self.0.values()
    }

    /// Each mode and rule version that this server can play.
    pub fn playable(&self) -> Vec<(String, String)> {
        let versions = |mode: &Arc<Mode>| {
            let name = mode.name.clone();
            mode.game.versions.iter().map(move |&version| (name.clone(), version.to_owned()))
        };
        self.iter().flat_map(versions).collect()
    }
}
