use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Belongings, Encounter, Flaw, Outcome, Rng, Seat};

/// From this rating up, a bot that fills a seat plays as well as it can.
const FLAWLESS_BOT: i32 = 1600;
/// This far below that, it plays at random. In `cards`, this makes odds follow ratings.
const BOT_RANGE: u32 = 700;

/// The rules of a turn-based game. A value of this type is one rule version with one set of
/// content; it is shared by many matches and never changes.
///
/// Every method must give the same answer for the same arguments on every machine: use integers,
/// ordered collections, and only the [`Rng`] passed in.
pub trait TurnGame: Sized + Send + Sync + 'static {
    /// Every rule version that this build can play, oldest first. New matches get the last.
    const VERSIONS: &'static [&'static str];

    /// Data that designers edit: cards, maps, numbers. Every client can read it.
    type Content: Serialize + DeserializeOwned;
    /// What a player chooses to play with. It is saved, and outlives the content that it names.
    type Loadout: Serialize + DeserializeOwned;
    /// What one seat brings to a match. It is built from a loadout, and never taken from a client.
    type Fighter: Serialize + DeserializeOwned + Clone + Sync;
    /// Everything about a match, secrets included. It never reaches a client.
    type State: Serialize + DeserializeOwned + Unpin;
    type Move: Serialize + DeserializeOwned + Clone;
    /// Something that happened, secrets included. It never reaches a client.
    type Event;
    /// What one seat learns of an [`Event`](Self::Event).
    type SeatEvent: Serialize;
    /// What one seat knows of the state.
    type View: Serialize;

    /// Checks `content` and builds the rules for `version`, one of [`VERSIONS`](Self::VERSIONS).
    fn new(version: &str, content: Self::Content) -> Result<Self, Vec<Flaw>>;

    /// How many seats a match has, unless it is one of the [`encounters`](Self::encounters).
    fn seats(&self) -> u8;

    /// How many seats play together. The first team has the first seats, and so on, and
    /// [`outcome`](Self::outcome) should give a team's seats one place.
    fn team_size(&self) -> u8 {
        1
    }

    /// The loadout of a bot, or of a player who chose none. It must need no item.
    fn default_loadout(&self, rng: &mut Rng) -> Self::Loadout;

    /// Builds a fighter, or refuses a loadout that its owner cannot have.
    fn fighter(
        &self,
        loadout: &Self::Loadout,
        owned: &Belongings,
    ) -> Result<Self::Fighter, Refusal>;

    /// The first state, from one fighter for each seat. They may have been read from a file.
    fn setup(&self, fighters: &[Self::Fighter], rng: Rng) -> Result<Self::State, Refusal>;

    /// The turn that `seat` is taking, or `None` while it must wait. Several seats may be taking
    /// turns at once. All seats are told who is.
    fn turn(&self, state: &Self::State, seat: Seat) -> Option<Turn>;

    /// Makes a move for a seat that is taking a turn. This alone decides what is legal, and a
    /// refusal must leave `state` as it was.
    fn apply(
        &self,
        state: &mut Self::State,
        seat: Seat,
        r#move: &Self::Move,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), Refusal>;

    /// The moves open to a seat that is taking a turn. Where there are too many to list, give
    /// some; to give none, write [`bot`](Self::bot).
    fn legal(&self, state: &Self::State, seat: Seat) -> Vec<Self::Move>;

    fn view(&self, state: &Self::State, seat: Seat) -> Self::View;

    /// What `seat` learns of `event`, if anything.
    fn see(&self, event: &Self::Event, seat: Seat) -> Option<Self::SeatEvent>;

    /// What a spectator is shown: only what every seat knows. With none, nobody can watch.
    fn public_view(&self, _state: &Self::State) -> Option<Self::View> {
        None
    }

    /// What a spectator learns of `event`, if anything.
    fn see_publicly(&self, _event: &Self::Event) -> Option<Self::SeatEvent> {
        None
    }

    /// The ranking, once the game is over.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// Whether `seat`, which has won, did so well enough for a tournament's bonus.
    fn is_perfect_win(&self, _state: &Self::State, _seat: Seat) -> bool {
        false
    }

    /// A move chosen from what the seat knows. By default, any listed move. The arena computes
    /// these moves again to verify a fight, so a change here needs a new rule version.
    fn bot(&self, _view: &Self::View, legal: &[Self::Move], rng: &mut Rng) -> Self::Move {
        rng.pick(legal).expect("a game that lists no moves must have its own bot").clone()
    }

    /// The move of a bot that fills a seat among players of this `rating`. By default the
    /// [`bot`](Self::bot)'s or, the more often the lower the rating, any listed move.
    fn rated_bot(
        &self,
        rating: i32,
        view: &Self::View,
        legal: &[Self::Move],
        rng: &mut Rng,
    ) -> Self::Move {
        let slips = FLAWLESS_BOT.saturating_sub(rating) > rng.below(BOT_RANGE).cast_signed();
        let slip = rng.pick(legal).filter(|_| slips).cloned();
        slip.unwrap_or_else(|| self.bot(view, legal, rng))
    }

    /// The move made in a live match for a player who is away. It should use up nothing of theirs.
    fn stand_in(&self, view: &Self::View, legal: &[Self::Move], rng: &mut Rng) -> Self::Move {
        self.bot(view, legal, rng)
    }

    /// The move made for a seat whose time has run out, again and again until its turn is over.
    fn timeout(&self, view: &Self::View, legal: &[Self::Move], rng: &mut Rng) -> Self::Move {
        self.stand_in(view, legal, rng)
    }

    /// The ids of the items that players can be granted.
    fn items(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Takes out of a saved loadout what its owner no longer has.
    fn trim_loadout(&self, _loadout: &mut Self::Loadout, _owned: &Belongings) {}

    /// The items that a fighter may use up, one entry for each. They are reserved for the match.
    fn supplies<'a>(&self, _fighter: &'a Self::Fighter) -> &'a [String] {
        &[]
    }

    /// Those of its supplies that `seat` has used up. The rest go back to their owner.
    fn used_supplies(&self, _state: &Self::State, _seat: Seat) -> Vec<&str> {
        Vec::new()
    }

    /// Arena fights against the game's own fighters.
    fn encounters(&self) -> &[Encounter<Self::Fighter>] {
        &[]
    }

    /// The loadouts that `tiltyard simulate` plays against each other, each with a name.
    fn archetypes(&self) -> Vec<(String, Self::Loadout)> {
        alloc::vec![("default".into(), self.default_loadout(&mut Rng::mulberry32(0)))]
    }

    /// An event as a line of `tiltyard replay`. `state` is as the event's move left it.
    fn narrate(&self, _state: &Self::State, _event: &Self::Event) -> Option<String> {
        None
    }
}

/// A stretch of one or more moves by one seat, under one deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// When this changes, the seat's clock starts anew and moves sent before become stale.
    pub number: u32,
    pub clock: Clock,
}

impl Turn {
    /// A turn on the mode's own clock.
    pub fn numbered(number: u32) -> Self {
        Self { number, clock: Clock::Standard }
    }
}

/// How long a turn may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// As long as the mode's `turn_ms` setting.
    Standard,
    Millis(u32),
    Unlimited,
}

/// Why the rules say no, in words for the person who asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Cow<'static, str>);

impl From<&'static str> for Refusal {
    fn from(reason: &'static str) -> Self {
        Self(reason.into())
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self(reason.into())
    }
}
