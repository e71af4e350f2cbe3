//! Two seats take turns to count to a goal, under rules that panic on request.

use serde::{Deserialize, Serialize};
use tiltyard::engine::{Belongings, Flaw, Outcome, Refusal, Rng, Seat, Turn, TurnGame};

#[derive(Serialize, Deserialize)]
pub struct Fragile {
    goal: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Count,
    /// Panics after spoiling the state.
    Explode,
    /// Is applied, but then the other seat's moves cannot be listed.
    Jam,
    /// Keeps its thread busy for longer than a lease lasts.
    Dawdle,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Loadout {
    Sound,
    PanicsAtSetup,
    PanicsAtTimeout,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    count: u32,
    last: Option<Move>,
    loadouts: Vec<Loadout>,
}

impl TurnGame for Fragile {
    const VERSIONS: &'static [&'static str] = &["1"];

    type Content = Self;
    type Loadout = Loadout;
    type Fighter = Loadout;
    type State = State;
    type Move = Move;
    type Event = u32;
    type SeatEvent = u32;
    type View = State;

    fn new(_: &str, content: Self) -> Result<Self, Vec<Flaw>> {
        Ok(content)
    }

    fn seats(&self) -> u8 {
        2
    }

    fn default_loadout(&self, _: &mut Rng) -> Loadout {
        Loadout::Sound
    }

    fn fighter(&self, loadout: &Loadout, _: &Belongings) -> Result<Loadout, Refusal> {
        Ok(*loadout)
    }

    fn setup(&self, loadouts: &[Loadout], _: Rng) -> Result<State, Refusal> {
        assert!(!loadouts.contains(&Loadout::PanicsAtSetup));
        Ok(State { count: 0, last: None, loadouts: loadouts.to_vec() })
    }

    fn turn(&self, state: &State, seat: Seat) -> Option<Turn> {
        (state.count % 2 == u32::from(seat.0)).then_some(Turn::numbered(state.count))
    }

    fn apply(
        &self,
        state: &mut State,
        _: Seat,
        r#move: &Move,
        events: &mut Vec<u32>,
    ) -> Result<(), Refusal> {
        state.count += 1;
        state.last = Some(*r#move);
        assert!(*r#move != Move::Explode);
        if *r#move == Move::Dawdle {
            eprintln!("dawdling");
            std::thread::sleep(std::time::Duration::from_millis(4500));
        }
        events.push(state.count);
        Ok(())
    }

    fn legal(&self, state: &State, _: Seat) -> Vec<Move> {
        assert!(state.last != Some(Move::Jam));
        vec![Move::Count]
    }

    fn view(&self, state: &State, _: Seat) -> State {
        state.clone()
    }

    fn see(&self, event: &u32, _: Seat) -> Option<u32> {
        Some(*event)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        (state.count >= self.goal).then(|| Outcome::by_score(&[0, 1]))
    }

    fn timeout(&self, view: &State, _: &[Move], _: &mut Rng) -> Move {
        assert!(!view.loadouts.contains(&Loadout::PanicsAtTimeout));
        Move::Count
    }
}
