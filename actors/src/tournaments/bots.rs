//! Gives each table's bots their round, once in every interval.

use std::rc::Rc;

use actix::{Actor, AtomicResponse, Context, Handler, Message, WrapFuture};
use tiltyard_core::Rng;
use tiltyard_core::tournament::ChaseRule;
use tiltyard_sql::{BotSettings, Database, Error, StandingTable, TableId, Time, Tournament};
use tracing::debug;

use super::Floor;
use crate::herald::News;
use crate::vital::Vital;

/// Points wait for the commit of this many.
const TABLES_PER_COMMIT: u16 = 1000;

/// The server's, for tournaments that have none of their own.
pub async fn server_rules(database: &Database) -> Result<Vec<ChaseRule>, Error> {
    let rule = |(segment, min_percent, max_percent): (&str, _, _)| ChaseRule {
        segments: vec![segment.into()],
        priority: 0,
        min_percent,
        max_percent,
        max_points: None,
    };
    let defaults = [("new", 5, 15), ("returning", 10, 20), ("passive", 10, 25), ("active", 25, 50)];
    Ok(database.bot_rules().await?.unwrap_or_else(|| defaults.map(rule).into()))
}

pub async fn rules_for(database: &Database, bots: &BotSettings) -> Result<Vec<ChaseRule>, Error> {
    match &bots.rules {
        Some(own) => Ok(own.clone()),
        None => server_rules(database).await,
    }
}

/// Plays a round at each table that is due at `now`, and returns those whose bots gained anything.
pub async fn play_due_rounds(
    database: &Database,
    tournament: &Tournament,
    now: Time,
) -> Result<Vec<TableId>, Error> {
    let read = |after| database.tables_due(tournament, now, after, TABLES_PER_COMMIT);
    let (mut due, mut changed) = (read(None).await?, Vec::new());
    while let Some(last) = due.last().map(|table| table.id) {
        let (played, next) =
            tokio::try_join!(play(database, tournament, &due, now), read(Some(last)))?;
        changed.extend(played);
        due = next;
    }
    Ok(changed)
}

async fn play(
    database: &Database,
    Tournament { id, plan, .. }: &Tournament,
    due: &[StandingTable],
    now: Time,
) -> Result<Vec<TableId>, Error> {
    let (mut rounds, mut pursued) = (Vec::new(), Vec::new());
    for standing in due {
        let table = standing.table();
        let pursuits = table.pursuits(&plan.bots.targets);
        pursued.extend(pursuits.iter().map(|pursuit| standing.players[pursuit.player]));
        rounds.push((standing, table, pursuits));
    }
    let (rules, segments) =
        (rules_for(database, &plan.bots).await?, database.segments_of(&pursued).await?);
    let (mut rng, mut moves, mut changed) =
        (Rng::mulberry32(rand::random()), Vec::new(), Vec::new());
    for (standing, mut table, pursuits) in rounds {
        let before = table.bots.clone();
        for pursuit in pursuits {
            let theirs = segments.get(&standing.players[pursuit.player]);
            table.chase(pursuit, &rules, theirs.map_or(&[], Vec::as_slice), &mut rng);
        }
        changed.extend((table.bots != before).then_some(standing.id));
        moves.push(standing.with_bots(table.bots));
    }
    database.move_bots(*id, &moves, now).await?;
    Ok(changed)
}

pub(super) struct BotScheduler {
    floor: Rc<Floor>,
    _vital: Vital,
}

impl BotScheduler {
    pub(super) fn new(floor: Rc<Floor>) -> Self {
        Self { floor, _vital: Vital }
    }
}

impl Actor for BotScheduler {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        // A look that comes while it is busy can be dropped: the next finds the same tables.
        context.set_mailbox_capacity(1);
    }
}

/// Asks for a look at the tournaments that run.
#[derive(Message)]
#[rtype("()")]
pub(super) struct Look(pub(super) Vec<Tournament>);

impl Handler<Look> for BotScheduler {
    type Result = AtomicResponse<Self, ()>;

    fn handle(&mut self, Look(running): Look, _: &mut Context<Self>) -> Self::Result {
        let floor = Rc::clone(&self.floor);
        let playing = async move {
            for tournament in running {
                match play_due_rounds(&floor.rounds, &tournament, Time::now()).await {
                    Ok(changed) if changed.is_empty() => {}
                    Ok(changed) => {
                        floor.announcer.spread(News::moved(tournament.id, Vec::new(), changed))
                    }
                    Err(error) => debug!(tournament = %tournament.id, %error, "bots wait"),
                }
            }
        };
        AtomicResponse::new(Box::pin(playing.into_actor(self)))
    }
}
