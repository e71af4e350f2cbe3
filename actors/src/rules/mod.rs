//! Games behind one interface, so that only a duel needs to know a game's types.

mod input_log;
mod mode;
mod replay;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde_json::value::RawValue;
use tiltyard_core::{Rng, Seed, TurnGame};

use crate::duel::{Duel, DuelAddr, Launch};
use crate::protocol::Json;

pub(crate) use input_log::InputLog;
pub use mode::{Mode, Modes};
pub use replay::{Replayed, replay_body};

/// What went wrong in, or with, a game's own code or data.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Fault {
    pub(crate) fn from(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// Runs a game's code. After a panic, the caller must discard whatever that code could change.
pub(crate) fn guarded<T>(call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Fault(format!("the rules panicked: {message}")))
    })
}

pub(crate) fn fresh_seed() -> Seed {
    Seed(rand::random())
}

/// A [`TurnGame`] type, before it has been given a version and content.
#[derive(Clone, Copy)]
pub struct Game {
    versions: &'static [&'static str],
    content_to_json: fn(&str) -> Result<String, Fault>,
    open: fn(&str, &str) -> Opened,
    replay: fn(&str) -> Result<Replayed, Fault>,
}

type Opened = Result<Arc<dyn Rules>, Fault>;

impl Game {
    pub fn of<G: TurnGame>() -> Self {
        Self {
            versions: G::VERSIONS,
            content_to_json: |text| {
                let content: G::Content = toml::from_str(text).map_err(Fault::from)?;
                serde_json::to_string(&content).map_err(Fault::from)
            },
            open: |version, content| {
                let content = serde_json::from_str(content).map_err(Fault::from)?;
                Ok(Arc::new(build::<G>(version, content)?))
            },
            replay: replay::play::<G>,
        }
    }

    /// Plays the body of the replay endpoint again.
    pub fn replay(&self, body: &str) -> Result<Replayed, Fault> {
        guarded(|| (self.replay)(body))
    }

    pub(crate) fn open(&self, version: &str, content_json: &str) -> Opened {
        guarded(|| (self.open)(version, content_json))
    }
}

fn build<G: TurnGame>(version: &str, content: G::Content) -> Result<G, Fault> {
    if !G::VERSIONS.contains(&version) {
        let known = G::VERSIONS.join(", ");
        return Err(Fault(format!("this build has no rule version {version:?}, only {known}")));
    }
    G::new(version, content).map_err(Fault::from)
}

/// One rule version of a game, with one set of content.
pub(crate) trait Rules: Send + Sync {
    fn seat_count(&self) -> u8;

    fn judge_loadout(&self, wish: &RawValue) -> Result<(), Fault>;

    /// The JSON array of each seat's loadout, with the game's choice where there is no wish.
    fn loadouts(&self, wishes: &[Option<Json>]) -> Result<String, Fault>;

    /// Starts a duel on this thread.
    fn launch(self: Arc<Self>, launch: Launch) -> Result<DuelAddr, Fault>;
}

impl<G: TurnGame> Rules for G {
    fn seat_count(&self) -> u8 {
        self.seats()
    }

    fn judge_loadout(&self, wish: &RawValue) -> Result<(), Fault> {
        guarded(|| {
            let loadout = serde_json::from_str(wish.get()).map_err(Fault::from)?;
            self.check_loadout(&loadout).map_err(Fault::from)
        })
    }

    fn loadouts(&self, wishes: &[Option<Json>]) -> Result<String, Fault> {
        guarded(|| {
            let mut rng = Rng::chacha8(fresh_seed());
            let loadouts = wishes.iter().map(|wish| match wish {
                Some(wish) => serde_json::from_str(wish.get()),
                None => Ok(self.default_loadout(&mut rng)),
            });
            let loadouts: Vec<_> = loadouts.collect::<Result<_, _>>().map_err(Fault::from)?;
            serde_json::to_string(&loadouts).map_err(Fault::from)
        })
    }

    fn launch(self: Arc<Self>, launch: Launch) -> Result<DuelAddr, Fault> {
        Duel::launch(self, launch)
    }
}
