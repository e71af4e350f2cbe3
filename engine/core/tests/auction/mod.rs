//! A four-seat game of secret bids, made at the same time, with a million moves to choose from.

use serde::{Deserialize, Serialize};
use tiltyard_core::{Belongings, Flaw, Outcome, Refusal, Rng, Seat, Turn, TurnGame};

pub const PURSE: u32 = 1_000_000;

#[derive(Serialize, Deserialize)]
pub struct Auction {
    pub rounds: u32,
    /// Two teams of two, which add up their points.
    #[serde(default)]
    pub pairs: bool,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    round: u32,
    prize: u32,
    purses: [u32; 4],
    bids: [Option<u32>; 4],
    points: [u32; 4],
    rng: Rng,
}

pub enum Event {
    Bid(Seat, u32),
    Opened([u32; 4]),
}

#[derive(Debug, PartialEq, Serialize)]
pub enum SeatEvent {
    Bid(Seat, Option<u32>),
    Opened([u32; 4]),
}

#[derive(Debug, PartialEq, Serialize)]
pub struct View {
    pub prize: u32,
    pub purse: u32,
    pub points: [u32; 4],
}

impl TurnGame for Auction {
    const VERSIONS: &'static [&'static str] = &["1"];

    type Content = Self;
    type Loadout = ();
    type Fighter = ();
    type State = State;
    type Move = u32;
    type Event = Event;
    type SeatEvent = SeatEvent;
    type View = View;

    fn new(_: &str, content: Self) -> Result<Self, Vec<Flaw>> {
        Ok(content)
    }

    fn seats(&self) -> u8 {
        4
    }

    fn team_size(&self) -> u8 {
        if self.pairs { 2 } else { 1 }
    }

    fn default_loadout(&self, _: &mut Rng) {}

    fn fighter(&self, _: &(), _: &Belongings) -> Result<(), Refusal> {
        Ok(())
    }

    fn setup(&self, _: &[()], mut rng: Rng) -> Result<State, Refusal> {
        let prize = 1 + rng.below(9);
        Ok(State { round: 0, prize, purses: [PURSE; 4], bids: [None; 4], points: [0; 4], rng })
    }

    fn turn(&self, state: &State, seat: Seat) -> Option<Turn> {
        state.bids[seat.index()].is_none().then_some(Turn::numbered(state.round))
    }

    fn apply(
        &self,
        state: &mut State,
        seat: Seat,
        &bid: &u32,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        let purse = &mut state.purses[seat.index()];
        *purse = purse.checked_sub(bid).ok_or("the bid is more than your purse")?;
        state.bids[seat.index()] = Some(bid);
        events.push(Event::Bid(seat, bid));
        if state.bids.iter().all(Option::is_some) {
            let bids = std::mem::take(&mut state.bids).map(Option::unwrap);
            for (points, bid) in state.points.iter_mut().zip(bids) {
                *points += if Some(&bid) == bids.iter().max() { state.prize } else { 0 };
            }
            (state.round, state.prize) = (state.round + 1, 1 + state.rng.below(9));
            events.push(Event::Opened(bids));
        }
        Ok(())
    }

    fn legal(&self, state: &State, seat: Seat) -> Vec<u32> {
        vec![0, state.purses[seat.index()] / 2]
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { prize: state.prize, purse: state.purses[seat.index()], points: state.points }
    }

    fn see(&self, event: &Event, viewer: Seat) -> Option<SeatEvent> {
        Some(match *event {
            Event::Bid(seat, bid) => SeatEvent::Bid(seat, (seat == viewer).then_some(bid)),
            Event::Opened(bids) => SeatEvent::Opened(bids),
        })
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let [a, b, c, d] = state.points;
        let scores = if self.pairs { [a + b, a + b, c + d, c + d] } else { state.points };
        (state.round == self.rounds).then(|| Outcome::by_score(&scores))
    }
}
