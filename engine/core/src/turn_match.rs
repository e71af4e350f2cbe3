use alloc::format;
use alloc::vec::Vec;
use core::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{Cause, EndReason, Ending, Input, Outcome, Refusal, Rng, Seat, Turn, TurnGame};

/// A match that is still going after this many inputs is voided, since its log lives in memory.
pub const MAX_INPUTS: u32 = 100_000;

/// A game's state, with what every turn-based match needs around it. Live play, restoring and
/// replaying all go through [`apply`](Self::apply). Serialised, it is a snapshot.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Match<G: TurnGame> {
    state: G::State,
    seq: u32,
    decisions: Vec<Decision>,
    /// In the order in which they gave up.
    conceded: Vec<Seat>,
}

/// What a seat is deciding now, and since when.
#[derive(Serialize, Deserialize)]
struct Decision {
    turn: Option<u32>,
    since_seq: u32,
}

/// Why an input changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("the match is over")]
    Over,
    #[error("the match has no such seat")]
    NoSuchSeat,
    #[error("it is not this seat's turn")]
    OutOfTurn,
    #[error("this seat has conceded")]
    Conceded,
    #[error("{0}")]
    Illegal(Refusal),
}

/// A recorded input that the rules do not accept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("input {seq} does not apply: {rejection}")]
pub struct Divergence {
    /// Counted from 1.
    pub seq: u32,
    pub rejection: Rejection,
}

/// A fault in a game's own code, found while its bot played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BotFault {
    #[error("the game chose a move that it refuses: {0}")]
    Refused(Rejection),
    #[error("the match has not ended after {MAX_INPUTS} inputs")]
    Endless,
}

/// Sees a match after an input, with that input and its events.
pub trait Watch<G: TurnGame>: FnMut(&Match<G>, &Input<G::Move>, &[G::Event]) {}

impl<G: TurnGame, F: FnMut(&Match<G>, &Input<G::Move>, &[G::Event])> Watch<G> for F {}

impl<G: TurnGame> Match<G> {
    pub fn start(game: &G, fighters: &[G::Fighter], rng: Rng) -> Result<Self, Refusal> {
        let seats = fighters.len();
        let is_encounter = || game.encounters().iter().any(|e| e.others.len() + 1 == seats);
        if seats != usize::from(game.seats()) && !is_encounter() {
            return Err(format!("{seats} fighters for {} seats", game.seats()).into());
        }
        let state = game.setup(fighters, rng)?;
        let decisions = Seat::all(seats)
            .map(|seat| Decision { turn: turn_number(game, &state, seat), since_seq: 0 })
            .collect();
        Ok(Self { state, seq: 0, decisions, conceded: Vec::new() })
    }

    pub fn apply(
        &mut self,
        game: &G,
        input: &Input<G::Move>,
        events: &mut Vec<G::Event>,
    ) -> Result<(), Rejection> {
        let seat = input.seat;
        let decision = self.decisions.get(seat.index()).ok_or(Rejection::NoSuchSeat)?;
        if self.is_over(game) {
            return Err(Rejection::Over);
        }
        if matches!(input.cause, Cause::Player | Cause::Concede) && self.has_conceded(seat) {
            return Err(Rejection::Conceded);
        }
        match (input.cause, &input.r#move) {
            (Cause::Concede, _) => self.conceded.push(seat),
            (_, None) => return Err(Rejection::Illegal("the input holds no move".into())),
            _ if decision.turn.is_none() => return Err(Rejection::OutOfTurn),
            (_, Some(r#move)) => {
                game.apply(&mut self.state, seat, r#move, events).map_err(Rejection::Illegal)?;
            }
        }
        self.seq += 1;
        for (other, decision) in self.seats().zip(&mut self.decisions) {
            let turn = turn_number(game, &self.state, other);
            if other == seat || turn != decision.turn {
                *decision = Decision { turn, since_seq: self.seq };
            }
        }
        Ok(())
    }

    /// Applies recorded inputs, and stops at the first that the rules refuse.
    pub fn replay<'a>(
        &mut self,
        game: &G,
        inputs: impl IntoIterator<Item = &'a Input<G::Move>>,
        mut watch: impl Watch<G>,
    ) -> Result<(), Divergence> {
        let mut events = Vec::new();
        for input in inputs {
            events.clear();
            self.apply(game, input, &mut events)
                .map_err(|rejection| Divergence { seq: self.seq + 1, rejection })?;
            watch(self, input, &events);
        }
        Ok(())
    }

    /// Has the bot play `seats` for as long as one of them is taking a turn, lowest seat first.
    /// `watch` sees each input once it has been applied.
    pub fn let_bots_play(
        &mut self,
        game: &G,
        seats: impl Iterator<Item = Seat> + Clone,
        rng: &mut Rng,
        events: &mut Vec<G::Event>,
        watch: &mut impl Watch<G>,
    ) -> Result<(), BotFault> {
        while let Some(seat) = seats.clone().find(|&seat| self.turn(game, seat).is_some()) {
            if self.seq >= MAX_INPUTS {
                return Err(BotFault::Endless);
            }
            let input = self.bot_input(game, seat, rng);
            events.clear();
            self.apply(game, &input, events).map_err(BotFault::Refused)?;
            watch(self, &input, events);
        }
        Ok(())
    }

    /// Secrets included.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// How many inputs have been applied.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<G> {
        Seat::all(self.decisions.len())
    }

    /// Whether a move chosen after seeing `seen_seq` inputs answers an earlier decision than the
    /// seat's current one. Moves by other seats within the same turn outdate nothing.
    pub fn is_stale(&self, seat: Seat, seen_seq: u32) -> bool {
        seen_seq < self.decisions[seat.index()].since_seq
    }

    /// While two or more teams play on, a bot must play the seat.
    pub fn has_conceded(&self, seat: Seat) -> bool {
        self.conceded.contains(&seat)
    }

    pub fn turn(&self, game: &G, seat: Seat) -> Option<Turn> {
        game.turn(&self.state, seat).filter(|_| !self.is_over(game))
    }

    /// The moves open to the seat's player.
    pub fn legal(&self, game: &G, seat: Seat) -> Vec<G::Move> {
        match self.turn(game, seat) {
            Some(_) if !self.has_conceded(seat) => game.legal(&self.state, seat),
            _ => Vec::new(),
        }
    }

    pub fn view(&self, game: &G, seat: Seat) -> G::View {
        game.view(&self.state, seat)
    }

    /// What the game's bot does in a seat that is taking a turn.
    pub fn bot_input(&self, game: &G, seat: Seat, rng: &mut Rng) -> Input<G::Move> {
        Input::moving(seat, Cause::Bot, self.chosen_by(G::bot, game, seat, rng))
    }

    /// What it does in a seat of its own, among players of this `rating`.
    pub fn rated_bot_input(
        &self,
        game: &G,
        seat: Seat,
        rating: i32,
        rng: &mut Rng,
    ) -> Input<G::Move> {
        let choose = |game: &G, view: &G::View, legal: &[G::Move], rng: &mut Rng| {
            game.rated_bot(rating, view, legal, rng)
        };
        Input::moving(seat, Cause::Bot, self.chosen_by(choose, game, seat, rng))
    }

    /// What it does in the seat of a player who is away.
    pub fn stand_in_input(&self, game: &G, seat: Seat, rng: &mut Rng) -> Input<G::Move> {
        Input::moving(seat, Cause::Bot, self.chosen_by(G::stand_in, game, seat, rng))
    }

    /// What happens to a seat whose time has run out.
    pub fn timeout_input(&self, game: &G, seat: Seat, rng: &mut Rng) -> Input<G::Move> {
        Input::moving(seat, Cause::Timeout, self.chosen_by(G::timeout, game, seat, rng))
    }

    /// Whoever moves in place of a player is shown only what that player would see.
    fn chosen_by(
        &self,
        choose: impl FnOnce(&G, &G::View, &[G::Move], &mut Rng) -> G::Move,
        game: &G,
        seat: Seat,
        rng: &mut Rng,
    ) -> G::Move {
        choose(game, &self.view(game, seat), &game.legal(&self.state, seat), rng)
    }

    /// Seats that conceded rank below the rest, the first to give up last.
    pub fn ending(&self, game: &G) -> Option<Ending> {
        let (played, reason) = match game.outcome(&self.state) {
            Some(outcome) => (outcome, EndReason::Finished),
            None if self.is_walkover(game) => {
                (Outcome::from_places(self.seats().map(|_| 1).collect()), EndReason::Conceded)
            }
            None => return None,
        };
        let standing = |seat: Seat| {
            let held_out = self.conceded.iter().position(|&gone| gone == seat);
            (held_out.unwrap_or(usize::MAX), Reverse(played.places()[seat.index()]))
        };
        let standings: Vec<_> = self.seats().map(standing).collect();
        Some(Ending { outcome: Outcome::by_score(&standings), reason })
    }

    /// A win by concession never is.
    pub fn is_perfect_win(&self, game: &G, seat: Seat) -> bool {
        let is_played_out =
            |ending: Ending| ending.reason == EndReason::Finished && ending.is_won_by(seat);
        self.ending(game).is_some_and(is_played_out) && game.is_perfect_win(&self.state, seat)
    }

    pub fn is_over(&self, game: &G) -> bool {
        self.is_walkover(game) || game.outcome(&self.state).is_some()
    }

    /// Whether all who have not conceded are of one team.
    fn is_walkover(&self, game: &G) -> bool {
        if self.conceded.is_empty() {
            return false;
        }
        let staying = self.seats().filter(|&seat| !self.has_conceded(seat));
        let mut teams = staying.map(|seat| seat.0 / game.team_size());
        teams.next().is_none_or(|first| teams.all(|team| team == first))
    }
}

fn turn_number<G: TurnGame>(game: &G, state: &G::State, seat: Seat) -> Option<u32> {
    game.turn(state, seat).map(|turn| turn.number)
}
