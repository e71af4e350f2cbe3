//! One group of one tournament. It seats its players in the order in which they reached the threshold.

use std::sync::Arc;

use actix::{Actor, AtomicResponse, Context, Handler, Message, WrapFuture};
use tiltyard_sql::{Database, Seated, TournamentId};
use tracing::debug;

use crate::herald::News;
use crate::{Announcer, limits};

#[derive(Clone)]
pub(super) struct Group {
    tournament: TournamentId,
    index: i16,
    database: Database,
    announcer: Arc<Announcer>,
}

impl Group {
    pub(super) fn new(
        tournament: TournamentId,
        index: i16,
        database: Database,
        announcer: Arc<Announcer>,
    ) -> Self {
        Self { tournament, index, database, announcer }
    }

    async fn seat_all(self) {
        let (Self { tournament, index, database, announcer }, most) =
            (self, limits::CREDITS_PER_COMMIT);
        loop {
            let Seated { players, tables } = match database
                .seat_waiting(tournament, index, most)
                .await
            {
                Ok(seated) => seated,
                // Their turns are stored, and the calendar asks again.
                Err(error) => return debug!(%tournament, %error, "players wait for their seats"),
            };
            let count = players.len();
            if count > 0 {
                announcer.spread(News::moved(tournament, players, tables));
            }
            if count < most.into() {
                return;
            }
        }
    }
}

impl Actor for Group {
    type Context = Context<Self>;
}

#[derive(Message)]
#[rtype("()")]
pub(super) struct SeatAll;

impl Handler<SeatAll> for Group {
    type Result = AtomicResponse<Self, ()>;

    fn handle(&mut self, _: SeatAll, _: &mut Context<Self>) -> Self::Result {
        AtomicResponse::new(Box::pin(self.clone().seat_all().into_actor(self)))
    }
}
