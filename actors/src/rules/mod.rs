//! Games behind one interface, so that only a duel needs to know a game's types.

mod content;
mod input_log;
mod mode;
mod modes;
mod outfit;
mod replay;
mod verify;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tiltyard_core::pairing::Shape;
use tiltyard_core::{Belongings, Encounter, Flaw, Rng, TurnGame};
use tiltyard_sql::{ContentHash, MatchHeader};

use crate::duel::{Duel, DuelAddr, Launch};
use crate::protocol::Json;

pub use content::{BadContent, read_content};
pub(crate) use input_log::InputLog;
pub use mode::Mode;
pub use modes::Modes;
pub(crate) use outfit::Choice;
pub use outfit::{Entrant, Outfit};
pub use replay::replay_body;
pub use verify::{Log, Replayed, verify};

/// What went wrong in, or with, a game's own code or data.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl Fault {
    pub fn from(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// Runs a game's code. After a panic, the caller must discard whatever that code could change.
pub fn guarded<T>(call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Fault(format!("the rules panicked: {message}")))
    })
}

/// A [`TurnGame`] type, before it has been given a version and content.
#[derive(Clone, Copy)]
pub struct Game {
    versions: &'static [&'static str],
    content_to_json: fn(&str, &str) -> Result<Json, BadContent>,
    open: fn(&str, &str) -> Opened,
}

type Opened = Result<Arc<dyn Rules>, Fault>;

impl Game {
    pub fn of<G: TurnGame>() -> Self {
        Self {
            versions: G::VERSIONS,
            content_to_json: |version, text| Ok(read_content::<G>(version, text)?.1),
            open: |version, content| {
                let content = serde_json::from_str(content).map_err(Fault::from)?;
                Ok(Arc::new(build::<G>(version, content)?))
            },
        }
    }

    /// The rule version called `wanted`, or else the newest.
    pub fn version(&self, wanted: Option<&str>) -> Result<&'static str, Fault> {
        find_version(self.versions, wanted)
    }

    pub(crate) fn open(&self, version: &str, content_json: &str) -> Opened {
        guarded(|| (self.open)(version, content_json))
    }
}

fn find_version(known: &[&'static str], wanted: Option<&str>) -> Result<&'static str, Fault> {
    let found = known.iter().rfind(|&&version| wanted.is_none_or(|wanted| wanted == version));
    found.copied().ok_or_else(|| {
        let (wanted, known) = (wanted.unwrap_or_default(), known.join(", "));
        Fault(format!("this build has no rule version {wanted:?}, only {known}"))
    })
}

/// The rules for content that was stored, or came in a ticket or a replay.
pub fn build<G: TurnGame>(version: &str, content: G::Content) -> Result<G, Fault> {
    G::new(find_version(G::VERSIONS, Some(version))?, content).map_err(|flaws| {
        let first = flaws.first().map(|Flaw { path, cause }| format!("{path}: {cause}"));
        Fault(format!("the content is faulty at {}", first.unwrap_or_default()))
    })
}

/// A mode, a rule version and content. Matches with the same key can share their [`Rules`].
pub(crate) type RulesKey = (String, String, ContentHash);

pub(crate) fn rules_key(header: &MatchHeader) -> RulesKey {
    (header.mode.clone(), header.version.clone(), header.content)
}

/// One rule version of a game, with one set of content.
pub(crate) trait Rules: Send + Sync {
    /// `None` unless the seats make whole teams.
    fn shape(&self) -> Option<Shape>;

    fn has_item(&self, id: &str) -> bool;

    /// Whether a match between bots has one at its start.
    fn has_public_view(&self) -> bool;

    fn outfit(&self, choice: Choice, owned: &Belongings) -> Result<Outfit, Fault>;

    fn encounters_as_json(&self) -> Result<Vec<Encounter<Json>>, Fault>;

    /// Plays an arena client's log. `fighters` is a JSON array.
    fn verify(&self, fighters: &str, seed: u32, log: Log) -> Result<Replayed, Fault>;

    /// Starts a duel on this thread.
    fn launch(self: Arc<Self>, launch: Launch) -> Result<DuelAddr, Fault>;
}

impl<G: TurnGame> Rules for G {
    fn shape(&self) -> Option<Shape> {
        let (seats, team_size) = (self.seats(), self.team_size());
        (seats > 0 && seats.is_multiple_of(team_size))
            .then(|| Shape { teams: seats / team_size, team_size })
    }

    fn has_public_view(&self) -> bool {
        let view = guarded(|| {
            let (loadout, owned) =
                (self.default_loadout(&mut Rng::mulberry32(0)), Belongings::default());
            let fighters =
                vec![self.fighter(&loadout, &owned).map_err(Fault::from)?; self.seats().into()];
            Ok(self.public_view(&self.setup(&fighters, Rng::mulberry32(0)).map_err(Fault::from)?))
        });
        view.is_ok_and(|view| view.is_some())
    }

    fn has_item(&self, id: &str) -> bool {
        self.items().contains(&id)
    }

    fn outfit(&self, choice: Choice, owned: &Belongings) -> Result<Outfit, Fault> {
        guarded(|| Outfit::new(self, choice, owned))
    }

    fn encounters_as_json(&self) -> Result<Vec<Encounter<Json>>, Fault> {
        let as_json = |Encounter { id, name, rating, others }: &Encounter<G::Fighter>| {
            let others = others.iter().map(to_json).collect::<Result<_, _>>()?;
            Ok(Encounter { id: id.clone(), name: name.clone(), rating: *rating, others })
        };
        self.encounters().iter().map(as_json).collect()
    }

    fn verify(&self, fighters: &str, seed: u32, log: Log) -> Result<Replayed, Fault> {
        guarded(|| verify(self, fighters, seed, log))
    }

    fn launch(self: Arc<Self>, launch: Launch) -> Result<DuelAddr, Fault> {
        Duel::launch(self, launch)
    }
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> Result<Json, Fault> {
    serde_json::value::to_raw_value(value).map_err(Fault::from)
}
