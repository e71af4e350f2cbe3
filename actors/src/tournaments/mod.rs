//! Scheduled tournaments.
//!
//! PostgreSQL holds all of their state, and each step is one commit that can be repeated safely. So
//! these actors have nothing to restore, and it does no harm if several nodes run them at once.
//! The scorer adds points, a group seats those who reach its threshold, the bot scheduler moves the
//! bots, and the calendar starts and ends each tournament.

pub mod bots;
mod calendar;
mod closing;
mod floor;
mod group;
pub mod preview;
pub mod schedule;
mod scorer;
pub mod views;

use std::rc::Rc;
use std::sync::Arc;

use actix::{Actor, Addr};
use tiltyard_sql::{
    Credit, CreditOutcome, Database, DatabaseAddress, Fate, Phase, PlayerId, Source, TournamentId,
};
use tokio::sync::{Semaphore, oneshot};

use crate::protocol::{Credited, ErrorCode, Failure, Points, Total};
use crate::{Announcer, limits};
use bots::BotScheduler;
use calendar::{Calendar, Nudge};
use floor::Floor;
use scorer::{Request, Scorer};

pub use scorer::Witness;

/// For points and seats, and again for bots and settling.
const CONNECTIONS: usize = 2;

/// One for the process.
pub struct Tournaments {
    scorer: Addr<Scorer>,
    calendar: Addr<Calendar>,
    /// A place for each credit that waits for its commit.
    places: Arc<Semaphore>,
}

impl Tournaments {
    /// On this thread, which should run no matches. `chores` is for its frequent, short look-ups.
    pub fn launch(address: &DatabaseAddress, chores: Database, announcer: Arc<Announcer>) -> Self {
        let pool = || Database::new(address, CONNECTIONS);
        let floor = Rc::new(Floor::new(pool(), pool(), announcer));
        let (scorer, bots) =
            (Scorer::new(Rc::clone(&floor)).start(), BotScheduler::new(Rc::clone(&floor)).start());
        let calendar = Calendar::new(chores, floor, scorer.clone(), bots).start();
        Self { scorer, calendar, places: Arc::new(Semaphore::new(limits::CREDIT_BACKLOG)) }
    }

    /// Has the calendar look now, instead of within a second.
    pub fn nudge(&self) {
        self.calendar.try_send(Nudge).ok();
    }

    /// Returns an outcome for each credit, once they are durable and their players are seated.
    pub async fn credit(
        &self,
        tournament: TournamentId,
        credits: Vec<Credit>,
        witness: Option<Witness>,
    ) -> Result<Vec<CreditOutcome>, Failure> {
        let busy = |_| ErrorCode::Busy.because("too many points are waiting; try again shortly");
        let places = Arc::clone(&self.places).try_acquire_many_owned(credits.len().max(1) as u32);
        let (answer, answered) = oneshot::channel();
        self.scorer.do_send(Request {
            tournament,
            credits,
            witness,
            answer,
            _places: places.map_err(busy)?,
        });
        answered.await.map_err(|_| Failure::stopping())?
    }

    pub async fn credit_one(
        &self,
        player: PlayerId,
        source: Source,
        Points { tournament, points, key }: Points,
        witness: Option<Witness>,
    ) -> Result<Credited, Failure> {
        let credit = new_credit(player, source, points, key.clone())?;
        let outcome = self.credit(tournament, vec![credit], witness).await?[0];
        let credited =
            Credited { tournament, points: outcome.points, score: Total(outcome.score), key };
        refusal(&outcome).map_or(Ok(credited), Err)
    }
}

pub fn new_credit(
    player: PlayerId,
    source: Source,
    points: i64,
    key: Option<String>,
) -> Result<Credit, Failure> {
    if !(1..=limits::AMOUNT).contains(&points) {
        return Err(Failure::in_field("points", format_args!("must be 1 to {}", limits::AMOUNT)));
    }
    Failure::unless_storable("key", key.as_deref().unwrap_or_default(), limits::GRANT_TEXT_BYTES)?;
    Ok(Credit { player, source, key, points })
}

pub fn refusal(&CreditOutcome { player, fate, .. }: &CreditOutcome) -> Option<Failure> {
    Some(match fate {
        Fate::Counted | Fate::Repeated => return None,
        Fate::UnknownPlayer => Failure::unknown_player(player),
        Fate::Barred => ErrorCode::NotEligible.because("the player is disqualified or banned"),
        Fate::BelowLevel => {
            ErrorCode::NotEligible.because("the player's level is too low for every group")
        }
        Fate::Forbidden => no_client_points(),
        Fate::TooMany => {
            ErrorCode::TooLarge.because("that is more points than one message may have")
        }
    })
}

pub fn no_client_points() -> Failure {
    ErrorCode::Forbidden.because("this tournament takes no points from clients")
}

pub fn unknown(id: TournamentId) -> Failure {
    ErrorCode::NotFound.because(format!("there is no tournament {id}"))
}

/// `phase` is `None` for an unknown tournament.
pub fn check_running(id: TournamentId, phase: Option<Phase>) -> Result<(), Failure> {
    let state = match phase.ok_or_else(|| unknown(id))? {
        Phase::Running => return Ok(()),
        Phase::Scheduled => "has not begun",
        Phase::Settling | Phase::Ended => "is over",
        Phase::Cancelled => "has been cancelled",
    };
    Err(ErrorCode::TournamentClosed.because(format!("tournament {id} {state}")))
}
