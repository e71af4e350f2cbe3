//! The duel as a [`TurnGame`].

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use tiltyard_core::{Outcome, Refusal, Rng, Seat, Turn, TurnGame};

use crate::catalogue::Catalogue;
use crate::resolve::is_decided;
use crate::{CardId, Content, Event, SeatEvent, State, View, bot};

pub struct Cards {
    catalogue: Catalogue,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Loadout {
    /// The `id` of a class in the content.
    pub class: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", deny_unknown_fields)]
pub enum Move {
    /// Swaps the cards at these places of the opening hand, listed in rising order.
    Mulligan {
        replace: Vec<u8>,
    },
    Play {
        card: CardId,
    },
    Power {},
    EndTurn {},
}

impl TurnGame for Cards {
    const VERSIONS: &'static [&'static str] = &["1"];

    type Content = Content;
    type Loadout = Loadout;
    type State = State;
    type Move = Move;
    type Event = Event;
    type SeatEvent = SeatEvent;
    type View = View;

    fn new(_version: &str, content: Content) -> Result<Self, Refusal> {
        Ok(Self { catalogue: Catalogue::new(content)? })
    }

    fn seats(&self) -> u8 {
        2
    }

    fn default_loadout(&self, rng: &mut Rng) -> Loadout {
        let class = rng.pick(self.catalogue.classes()).expect("checked content has a class");
        Loadout { class: class.id.clone() }
    }

    fn check_loadout(&self, loadout: &Loadout) -> Result<(), Refusal> {
        if self.catalogue.find_class(&loadout.class).is_some() {
            return Ok(());
        }
        let known: Vec<_> = self.catalogue.classes().iter().map(|class| &*class.id).collect();
        Err(format!("there is no such class; choose one of {}", known.join(", ")).into())
    }

    fn setup(&self, loadouts: &[Loadout], rng: Rng) -> State {
        let class = |seat: usize| self.catalogue.find_class(&loadouts[seat].class);
        let classes = [0, 1].map(|seat| class(seat).expect("loadouts have been checked"));
        State::deal(&self.catalogue, classes, rng)
    }

    fn turn(&self, state: &State, seat: Seat) -> Option<Turn> {
        (seat == state.active).then_some(Turn::numbered(state.turn))
    }

    fn apply(
        &self,
        state: &mut State,
        _seat: Seat,
        r#move: &Move,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        state.apply(&self.catalogue, r#move, events)
    }

    fn legal(&self, state: &State, _seat: Seat) -> Vec<Move> {
        state.legal(&self.catalogue)
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        state.view(seat)
    }

    fn see(&self, event: &Event, seat: Seat) -> Option<SeatEvent> {
        Some(event.seen_by(seat))
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        is_decided(&state.heroes).then(|| Outcome::by_score(&state.heroes.map(|hero| hero.health)))
    }

    fn bot(&self, view: &View, _legal: &[Move], _rng: &mut Rng) -> Move {
        bot::choose(&self.catalogue, view)
    }

    fn timeout(&self, view: &View, _legal: &[Move], _rng: &mut Rng) -> Move {
        match view.turn {
            0 => Move::Mulligan { replace: Vec::new() },
            _ => Move::EndTurn {},
        }
    }
}
