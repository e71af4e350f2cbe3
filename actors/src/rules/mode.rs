use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use tiltyard_core::pairing::Shape;
use tiltyard_core::{Belongings, Encounter};
use tiltyard_sql::{Board, BoardKind, ContentHash, Profile, Season, arena_board};

use super::{BadContent, Choice, Entrant, Fault, Game, Outfit, Rules};
use crate::protocol::{self, ErrorCode, Failure, Json};
use crate::rating::Ratings;
use crate::settings::ModeSettings;

/// Something that players can queue for: one rule version of a game, with today's content and settings.
pub struct Mode {
    pub name: String,
    pub content_hash: ContentHash,
    pub content_json: Arc<RawValue>,
    pub shape: Shape,
    pub takes_spectators: bool,
    pub(crate) version: &'static str,
    pub(crate) game: Game,
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) encounters: Vec<Encounter<Json>>,
    pub(crate) settings: ModeSettings,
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
        let rules = game.open(version, content_json.get())?;
        let shape = rules.shape().ok_or(Fault::from("the game's seats make no whole teams"))?;
        Ok(Self {
            name: name.into(),
            content_hash: ContentHash(Sha256::digest(content_json.get()).into()),
            content_json: content_json.into(),
            encounters: rules.encounters_as_json()?,
            shape,
            takes_spectators: settings.spectators && rules.has_public_view(),
            version,
            game,
            rules,
            settings,
        })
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
        Ok(Entrant { player, level: belongings.level, rating, forms, outfit })
    }

    /// A fighter for a seat that no player has.
    pub(crate) fn bot_fighter(&self, level: u32) -> Result<Json, Fault> {
        Ok(self.rules.outfit(Choice::Any, &Belongings { level, ..Belongings::default() })?.fighter)
    }

    pub(crate) fn seats_of(&self, team: u8) -> Range<usize> {
        let (team, size) = (usize::from(team), usize::from(self.shape.team_size));
        team * size..(team + 1) * size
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
            let known = self.names();
            ErrorCode::UnknownMode.because(format!("there is no mode {name:?}, only {known}"))
        })
    }

    /// The mode called `name`. A server with one mode needs no name for it.
    pub fn get_or_only(&self, name: Option<&str>) -> Result<&Arc<Mode>, Failure> {
        match (name, self.0.first_key_value()) {
            (None, Some((_, only))) if self.0.len() == 1 => Ok(only),
            (None, _) => {
                Err(ErrorCode::UnknownMode.because(format!("name a `mode`: {}", self.names())))
            }
            (Some(name), _) => self.get(name),
        }
    }

    fn names(&self) -> String {
        self.0.keys().map(String::as_str).collect::<Vec<_>>().join(", ")
    }

    /// Of each mode's ratings, and of its arena's.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let names = self.0.keys().flat_map(|mode| [mode.clone(), arena_board(mode)]);
        names.map(|name| Board { name, kind: BoardKind::Rating, lowest_first: false })
    }

    pub fn have_item(&self, id: &str) -> bool {
        self.iter().any(|mode| mode.rules.has_item(id))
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
