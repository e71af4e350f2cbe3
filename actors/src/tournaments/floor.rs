//! What the tournaments' actors share, and the steps that follow any points.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use actix::{Actor, Addr};
use tiltyard_sql::{CreditOutcome, Credits, Database, Error, Source, TournamentId};

use super::group::{Group, SeatAll};
use crate::herald::{Gain, News, Standings};
use crate::{Announcer, limits};

pub(super) struct Floor {
    pub(super) points: Database,
    /// For work that goes over all of a tournament's tables.
    pub(super) rounds: Database,
    pub(super) announcer: Arc<Announcer>,
    groups: RefCell<HashMap<(TournamentId, i16), Addr<Group>>>,
}

impl Floor {
    pub(super) fn new(points: Database, rounds: Database, announcer: Arc<Announcer>) -> Self {
        Self { points, rounds, announcer, groups: RefCell::default() }
    }

    pub(super) fn group(&self, id: TournamentId, index: i16) -> Addr<Group> {
        let start =
            || Group::new(id, index, self.points.clone(), Arc::clone(&self.announcer)).start();
        self.groups.borrow_mut().entry((id, index)).or_insert_with(start).clone()
    }

    pub(super) fn keep_groups_of(&self, is_needed: impl Fn(TournamentId) -> bool) {
        self.groups.borrow_mut().retain(|&(id, _), _| is_needed(id));
    }

    /// Seats those who have reached their threshold, and spreads the news.
    pub(super) async fn follow_up(&self, tournament: TournamentId, credits: &Credits) {
        for index in BTreeSet::from_iter(credits.outcomes.iter().filter_map(|one| one.waits_in)) {
            self.group(tournament, index).send(SeatAll).await.ok();
        }
        let counted = credits.outcomes.iter().filter(|one| one.points > 0);
        let gain = |&CreditOutcome { player, points, score, .. }: &CreditOutcome| Gain {
            player,
            points,
            score,
        };
        let standings = Standings {
            tournament,
            players: counted.clone().map(|one| one.player).collect(),
            tables: counted.clone().filter_map(|one| one.table_id).collect(),
            // A client's own points are answered on its socket.
            gains: counted.filter(|one| one.source != Source::Client).map(gain).collect(),
        };
        if !standings.players.is_empty() {
            self.announcer.spread(News::Standings(standings));
        }
        if !credits.rewarded.is_empty() {
            self.announcer.spread(News::Rewards(credits.rewarded.clone()));
        }
    }

    /// Turns all the wins that have been stored into points.
    pub(super) async fn count_wins(&self, id: TournamentId) -> Result<(), Error> {
        loop {
            let credits = self.points.count_wins(id, limits::CREDITS_PER_COMMIT).await?;
            self.follow_up(id, &credits).await;
            if credits.outcomes.len() < limits::CREDITS_PER_COMMIT.into() {
                return Ok(());
            }
        }
    }
}
