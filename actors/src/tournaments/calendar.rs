//! Compares the clock with the stored tournaments, and does what is overdue. A step that was missed
//! or cut short is simply found again.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use actix::{Actor, Addr, AsyncContext, AtomicResponse, Context, Handler, Message, WrapFuture};
use tiltyard_sql::{Begun, Database, Error, Phase, Time, TournamentId};
use tracing::{info, warn};

use super::bots::{BotScheduler, Look};
use super::group::SeatAll;
use super::scorer::{ExpectWins, Scorer};
use super::{Floor, closing, schedule};
use crate::herald::News;
use crate::protocol::Poster;
use crate::vital::Vital;

const TICK: Duration = Duration::from_secs(1);

pub(super) struct Calendar {
    duties: Rc<Duties>,
    _vital: Vital,
}

struct Duties {
    database: Database,
    floor: Rc<Floor>,
    scorer: Addr<Scorer>,
    bots: Addr<BotScheduler>,
    /// Those that a task is closing now.
    closing: RefCell<HashSet<TournamentId>>,
    is_failing: RefCell<bool>,
}

impl Calendar {
    pub(super) fn new(
        database: Database,
        floor: Rc<Floor>,
        scorer: Addr<Scorer>,
        bots: Addr<BotScheduler>,
    ) -> Self {
        let (closing, is_failing) = Default::default();
        Self {
            duties: Rc::new(Duties { database, floor, scorer, bots, closing, is_failing }),
            _vital: Vital,
        }
    }
}

impl Duties {
    async fn attend(self: Rc<Self>) {
        let attended = self.do_what_is_due().await;
        if let (false, Err(error)) = (self.is_failing.replace(attended.is_err()), attended) {
            warn!(%error, "the calendar waits");
        }
    }

    async fn do_what_is_due(self: &Rc<Self>) -> Result<(), Error> {
        let (now, mut laid_out) = (Time::now(), Ok(()));
        for series in self.database.series(Some(now)).await? {
            // One series that fails must keep no tournament from ending.
            laid_out = laid_out.and(schedule::lay_out(&self.database, &series, now).await);
        }
        let begun = self.database.begun_tournaments().await?;
        self.floor.keep_groups_of(|id| begun.iter().any(|one| one.tournament.id == id));
        let mut running = Vec::new();
        for Begun { tournament, stored_phase, waiting } in begun {
            let id = tournament.id;
            if stored_phase == Phase::Scheduled && self.database.start_tournament(id).await? {
                info!(tournament = %id, "tournament started");
                self.floor
                    .announcer
                    .spread(News::Started(Poster::new(id, &tournament.plan).into()));
            }
            if tournament.phase <= Phase::Running {
                waiting
                    .into_iter()
                    .for_each(|index| drop(self.floor.group(id, index).try_send(SeatAll)));
                running.push(tournament);
            } else if self.closing.borrow_mut().insert(id) {
                let duties = Rc::clone(self);
                actix::spawn(async move {
                    if let Err(error) =
                        closing::close(&duties.floor, tournament, stored_phase).await
                    {
                        warn!(tournament = %id, %error, "settling waits");
                    }
                    duties.closing.borrow_mut().remove(&id);
                });
            }
        }
        self.scorer.do_send(ExpectWins(!running.is_empty()));
        self.bots.try_send(Look(running)).ok();
        laid_out
    }
}

impl Actor for Calendar {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        context.set_mailbox_capacity(1);
        context.notify(Nudge);
        context.run_interval(TICK, |_, context| drop(context.address().try_send(Nudge)));
    }
}

#[derive(Message)]
#[rtype("()")]
pub(super) struct Nudge;

impl Handler<Nudge> for Calendar {
    type Result = AtomicResponse<Self, ()>;

    fn handle(&mut self, _: Nudge, _: &mut Context<Self>) -> Self::Result {
        AtomicResponse::new(Box::pin(Rc::clone(&self.duties).attend().into_actor(self)))
    }
}
