use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use tiltyard_core::pairing::Shape;
use tiltyard_core::{Belongings, Encounter};
use tiltyard_sql::{ContentHash, Database, Error, Profile, Season, StoredContent};

use super::{BadContent, Choice, Entrant, Fault, Game, Outfit, Rules};
use crate::protocol::{self, ErrorCode, Failure, Json};
use crate::rating::Ratings;
use crate::settings::ModeSettings;

/// Something that players can queue for: one rule version of a game, with today's content and settings.
pub struct Mode {
    pub name: String,
    pub content_hash: ContentHash,
    pub content_json: Arc<RawValue>,
    /// Empty if the content came from the database.
    content_toml: String,
    pub shape: Shape,
    pub takes_spectators: bool,
    pub(crate) version: &'static str,
    pub(crate) game: Game,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) encounters: Vec<Encounter<Json>>,
    pub(crate) settings: ModeSettings,
    /// Shared by all of this name, whatever their content.
    pub(super) is_closed: Arc<AtomicBool>,
}

impl Mode {
    pub fn new(
        name: &str,
        game: Game,
        version: &'static str,
        content_toml: &str,
        settings: ModeSettings,
    ) -> Result<Self, BadContent> {
        // Hashed as JSON, so that comments, layout and line ends make no new content.
        let content_json = (game.content_to_json)(version, content_toml)?;
        let mode = Self::open(name, game, version, content_json, settings)?;
        Ok(Self { content_toml: content_toml.into(), ..mode })
    }

    fn open(
        name: &str,
        game: Game,
        version: &'static str,
        content_json: Json,
        settings: ModeSettings,
    ) -> Result<Self, Fault> {
        let rules = game.open(version, content_json.get())?;
        let shape = rules.shape().ok_or(Fault::from("the game's seats make no whole teams"))?;
        Ok(Self {
            name: name.into(),
            content_hash: ContentHash(Sha256::digest(content_json.get()).into()),
            content_json: content_json.into(),
            content_toml: String::new(),
            encounters: rules.encounters_as_json()?,
            shape,
            takes_spectators: settings.spectators && rules.has_public_view(),
            version,
            game,
            rules,
            settings,
            is_closed: Arc::default(),
        })
    }

    /// This mode with the content of another file.
    pub fn with_content(&self, toml: &str) -> Result<Self, BadContent> {
        let other = self.with_json((self.game.content_to_json)(self.version, toml)?)?;
        Ok(Self { content_toml: toml.into(), ..other })
    }

    pub fn with_stored_content(&self, json: String) -> Result<Self, Fault> {
        self.with_json(RawValue::from_string(json).map_err(Fault::from)?)
    }

    fn with_json(&self, content: Json) -> Result<Self, Fault> {
        let other =
            Self::open(&self.name, self.game, self.version, content, self.settings.clone())?;
        // Tickets and rooms have been dealt their seats already.
        if other.shape != self.shape {
            return Err(Fault::from("content that changes the seats or the teams needs a restart"));
        }
        Ok(Self { is_closed: Arc::clone(&self.is_closed), ..other })
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    pub fn check_open(&self) -> Result<(), Failure> {
        match self.is_closed() {
            true => {
                Err(ErrorCode::ModeClosed
                    .because(format!("{} is closed to new matches", self.name)))
            }
            false => Ok(()),
        }
    }

    /// A player's fighter: from `wish`, or else their saved loadout, or else the game's choice.
    pub fn outfit(&self, wish: Option<&RawValue>, profile: &Profile) -> Result<Outfit, Failure> {
        let (choice, context) = match (wish, &profile.loadout) {
            (Some(wish), _) => (Choice::Wish(wish.get()), ""),
            (None, Some(saved)) => (Choice::Saved(saved), "your saved loadout no longer fits: "),
            (None, None) => (Choice::Any, ""),
        };
        let outfit = self.rules.outfit(choice, &profile.belongings);
        outfit.map_err(|fault| ErrorCode::InvalidLoadout.because(format_args!("{context}{fault}")))
    }

    /// `profile` must have been read for this mode's board.
    pub fn entrant(&self, wish: Option<&RawValue>, profile: Profile) -> Result<Entrant, Failure> {
        let outfit = self.outfit(wish, &profile)?;
        let Profile { player, belongings, forms, .. } = profile;
        let rating = Ratings::now(&forms).skill(player.id, Season::ALL_TIME).rating.round() as i32;
        Ok(Entrant { player, belongings, rating, forms, outfit, content: self.content_hash })
    }

    /// Builds a fighter again if other content has been published while its player waited.
    pub(crate) fn refit(&self, entrant: &mut Entrant) -> Result<(), Fault> {
        if entrant.content != self.content_hash {
            let loadout = Choice::Saved(entrant.outfit.loadout.get());
            (entrant.outfit, entrant.content) =
                (self.rules.outfit(loadout, &entrant.belongings)?, self.content_hash);
        }
        Ok(())
    }

    /// A fighter for a seat that no player has.
    pub(crate) fn bot_fighter(&self, level: u32) -> Result<Json, Fault> {
        Ok(self.rules.outfit(Choice::Any, &Belongings { level, ..Belongings::default() })?.fighter)
    }

    pub(crate) fn seats_of(&self, team: u8) -> Range<usize> {
        let (team, size) = (usize::from(team), usize::from(self.shape.team_size));
        team * size..(team + 1) * size
    }

    /// So that it can be published again, and its matches replayed.
    pub async fn store_content(
        &self,
        database: &Database,
        note: Option<&str>,
    ) -> Result<StoredContent, Error> {
        let (json, toml) = (self.content_json.get(), &self.content_toml);
        database.store_content(&self.name, self.content_hash, json, toml, note).await
    }

    pub fn describe(&self) -> protocol::Mode {
        protocol::Mode {
            mode: self.name.clone(),
            version: self.version.into(),
            content: self.content_hash,
            seats: self.shape.teams * self.shape.team_size,
            team_size: self.shape.team_size,
            turn_ms: self.settings.turn_ms.get(),
            grace_ms: self.settings.grace_ms,
            closed: self.is_closed(),
        }
    }
}
