//! Adds points, many to a commit. Those that come during one commit go into the next.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use actix::{Actor, ActorFutureExt, AsyncContext, Context, Handler, Message, WrapFuture};
use tiltyard_sql::{Credit, CreditOutcome, Error, PointsCall, TournamentId};
use tokio::sync::{OwnedSemaphorePermit, oneshot};
use tracing::debug;

use super::{Floor, check_running};
use crate::limits;
use crate::protocol::Failure;
use crate::vital::Vital;

/// How soon a win shows as points.
const WINS_INTERVAL: Duration = Duration::from_millis(200);

/// An admin's call, as the audit log gets it.
#[derive(Clone)]
pub struct Witness {
    pub caller: String,
    pub path: String,
    pub body: String,
}

#[derive(Message)]
#[rtype("()")]
pub(super) struct Request {
    pub(super) tournament: TournamentId,
    pub(super) credits: Vec<Credit>,
    pub(super) witness: Option<Witness>,
    pub(super) answer: oneshot::Sender<Result<Vec<CreditOutcome>, Failure>>,
    pub(super) _places: OwnedSemaphorePermit,
}

pub(super) struct Scorer {
    floor: Rc<Floor>,
    /// A tournament is here while it has a commit under way.
    waiting: HashMap<TournamentId, VecDeque<Request>>,
    expects_wins: bool,
    is_counting_wins: bool,
    _vital: Vital,
}

impl Scorer {
    pub(super) fn new(floor: Rc<Floor>) -> Self {
        Self {
            floor,
            waiting: HashMap::new(),
            expects_wins: false,
            is_counting_wins: false,
            _vital: Vital,
        }
    }

    fn commit(&mut self, id: TournamentId, requests: Vec<Request>, context: &mut Context<Self>) {
        let committing = commit(Rc::clone(&self.floor), id, requests).into_actor(self);
        context.spawn(committing.map(move |(), scorer, context| {
            let waiting = scorer.waiting.entry(id).or_default();
            let (mut next, mut credits) = (Vec::new(), 0);
            while credits < limits::CREDITS_PER_COMMIT.into()
                && let Some(request) = waiting.pop_front()
            {
                credits += request.credits.len().max(1);
                next.push(request);
            }
            match next.is_empty() {
                true => drop(scorer.waiting.remove(&id)),
                false => scorer.commit(id, next, context),
            }
        }));
    }

    fn count_wins(&mut self, context: &mut Context<Self>) {
        if !self.expects_wins || std::mem::replace(&mut self.is_counting_wins, true) {
            return;
        }
        let floor = Rc::clone(&self.floor);
        let counting = async move {
            for id in floor.points.tournaments_with_wins().await? {
                floor.count_wins(id).await?;
            }
            Ok::<_, Error>(())
        };
        context.spawn(counting.into_actor(self).map(|counted, scorer, _| {
            scorer.is_counting_wins = false;
            counted.unwrap_or_else(|error| debug!(%error, "wins wait to be counted"));
        }));
    }
}

async fn commit(floor: Rc<Floor>, id: TournamentId, mut requests: Vec<Request>) {
    let (mut asked, mut calls, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
    for Request { credits, witness, .. } in &mut requests {
        let range = asked.len()..asked.len() + credits.len();
        let (first, last) = (range.start as i32 + 1, range.end as i32);
        calls.extend(witness.take().map(|Witness { caller, path, body }| PointsCall {
            caller,
            path,
            body,
            first,
            last,
        }));
        asked.append(credits);
        ranges.push(range);
    }
    let credited = floor.points.credit(id, &asked, &calls).await.map_err(Failure::from);
    let credited = credited.and_then(|credits| check_running(id, credits.phase).map(|()| credits));
    if let Ok(credits) = &credited {
        floor.follow_up(id, credits).await;
    }
    for (request, range) in requests.into_iter().zip(ranges) {
        let own = credited.as_ref().map(|credits| credits.outcomes[range].to_vec());
        request.answer.send(own.map_err(Failure::clone)).ok();
    }
}

impl Actor for Scorer {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        context.run_interval(WINS_INTERVAL, Self::count_wins);
    }
}

impl Handler<Request> for Scorer {
    type Result = ();

    fn handle(&mut self, request: Request, context: &mut Context<Self>) {
        match self.waiting.entry(request.tournament) {
            Entry::Occupied(mut busy) => busy.get_mut().push_back(request),
            Entry::Vacant(idle) => {
                idle.insert(VecDeque::new());
                self.commit(request.tournament, vec![request], context);
            }
        }
    }
}

/// Whether any tournament runs.
#[derive(Message)]
#[rtype("()")]
pub(super) struct ExpectWins(pub(super) bool);

impl Handler<ExpectWins> for Scorer {
    type Result = ();

    fn handle(&mut self, ExpectWins(expects): ExpectWins, _: &mut Context<Self>) {
        self.expects_wins = expects;
    }
}
