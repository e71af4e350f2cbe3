//! The modes of this server, each with the content that an admin has published for it.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError, RwLock};

use tiltyard_sql::{Board, BoardKind, ContentHash, Database, ModeChoice, arena_board};
use tokio::sync::Mutex;
use tracing::{error, info};

use super::{Fault, Mode};
use crate::protocol::{ErrorCode, Failure};

/// Every mode of this server, by name.
pub struct Modes(BTreeMap<String, Slot>);

struct Slot {
    deployed: Arc<Mode>,
    current: RwLock<Arc<Mode>>,
    /// The content that was last asked for, even if it did not open. It is held during a refresh.
    wanted: Mutex<ContentHash>,
}

impl Slot {
    fn current(&self) -> Arc<Mode> {
        Arc::clone(&self.current.read().unwrap_or_else(PoisonError::into_inner))
    }

    async fn refresh(&self, database: &Database) -> Result<(), tiltyard_sql::Error> {
        let (mut wanted, Self { deployed, .. }) = (self.wanted.lock().await, self);
        let ModeChoice { content, is_closed } =
            database.mode_choice(&deployed.name, deployed.content_hash).await?;
        deployed.is_closed.store(is_closed, Ordering::Relaxed);
        let hash = content.unwrap_or(deployed.content_hash);
        if hash == *wanted {
            return Ok(());
        }
        let json = database.content(hash).await?.ok_or(Fault::from("it is not stored"));
        match json.and_then(|json| deployed.with_stored_content(json)) {
            Ok(mode) => {
                info!(mode = mode.name, content = %hash, "new matches get published content");
                *self.current.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(mode);
            }
            Err(fault) => {
                error!(mode = deployed.name, content = %hash, %fault, "published content is passed over")
            }
        }
        *wanted = hash;
        Ok(())
    }
}

impl FromIterator<Mode> for Modes {
    fn from_iter<I: IntoIterator<Item = Mode>>(modes: I) -> Self {
        let slot = |deployed: Arc<Mode>| {
            let (current, wanted) = (Arc::clone(&deployed).into(), deployed.content_hash.into());
            (deployed.name.clone(), Slot { deployed, current, wanted })
        };
        Self(modes.into_iter().map(Arc::new).map(slot).collect())
    }
}

impl Modes {
    pub fn get(&self, name: &str) -> Result<Arc<Mode>, Failure> {
        self.slot(name).map(Slot::current)
    }

    /// With the content that the server was started with.
    pub fn deployed(&self, name: &str) -> Result<&Mode, Failure> {
        self.slot(name).map(|slot| &*slot.deployed)
    }

    /// The mode called `name`. A server with one mode needs no name for it.
    pub fn get_or_only(&self, name: Option<&str>) -> Result<Arc<Mode>, Failure> {
        match (name, self.0.first_key_value()) {
            (None, Some((_, only))) if self.0.len() == 1 => Ok(only.current()),
            (None, _) => {
                Err(ErrorCode::UnknownMode.because(format!("name a `mode`: {}", self.names())))
            }
            (Some(name), _) => self.get(name),
        }
    }

    /// Takes up what admins have chosen, on this node or another.
    pub async fn refresh(&self, database: &Database) -> Result<(), tiltyard_sql::Error> {
        for slot in self.0.values() {
            slot.refresh(database).await?;
        }
        Ok(())
    }

    fn slot(&self, name: &str) -> Result<&Slot, Failure> {
        self.0.get(name).ok_or_else(|| {
            let known = self.names();
            ErrorCode::UnknownMode.because(format!("there is no mode {name:?}, only {known}"))
        })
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

    pub fn iter(&self) -> impl Iterator<Item = Arc<Mode>> {
        self.0.values().map(Slot::current)
    }

    /// Each mode and rule version that this server can play.
    pub fn playable(&self) -> Vec<(String, String)> {
        let versions = |mode: Arc<Mode>| {
            let name = mode.name.clone();
            mode.game.versions.iter().map(move |&version| (name.clone(), version.to_owned()))
        };
        self.iter().flat_map(versions).collect()
    }
}
