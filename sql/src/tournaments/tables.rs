//! Seating players, reading tables, and moving their bots.

use std::time::SystemTime;

use postgres_types::{FromSql, Json, ToSql};
use tiltyard_core::tournament::{ChaseRule, Layout, Table};

use crate::matches::or_deleted;
use crate::{Database, Error, Plan, Player, PlayerId, TableId, Time, Tournament, TournamentId};

/// A table as it stands now, or as it ended.
#[derive(Clone, FromSql)]
#[postgres(name = "standing_table")]
pub struct StandingTable {
    pub id: TableId,
    pub tournament: TournamentId,
    pub group_index: i16,
    size: i16,
    quota: i16,
    seated: i16,
    threshold: i64,
    spread: Option<i64>,
    seed: i32,
    bots_moved_at: SystemTime,
    bot_scores: Option<Vec<i64>>,
    pub is_final: bool,
    /// Best first, leaving out those who are disqualified or banned.
    pub players: Vec<PlayerId>,
    pub(super) scores: Vec<i64>,
    named: Vec<Option<Player>>,
}

impl StandingTable {
    pub fn table(&self) -> Table {
        let layout = Layout::new(
            self.size.cast_unsigned(),
            self.quota.cast_unsigned(),
            self.threshold,
            self.spread.map(|spread| spread as u32),
            self.seed.cast_unsigned(),
        );
        let bots = self.bot_scores.clone().unwrap_or_else(|| Table::new(layout).bots);
        Table { layout, seated: self.seated.cast_unsigned(), bots, players: self.scores.clone() }
    }

    /// By their index in `players`.
    pub fn player(&self, at: usize) -> Player {
        or_deleted(self.players[at], self.named.get(at).cloned().flatten())
    }

    pub fn with_bots(&self, scores: Vec<i64>) -> BotMove {
        BotMove { table_id: self.id, last_moved_at: self.bots_moved_at, scores }
    }
}

#[derive(Debug, ToSql)]
#[postgres(name = "bot_move")]
pub struct BotMove {
    table_id: TableId,
    last_moved_at: SystemTime,
    scores: Vec<i64>,
}

pub struct Seated {
    pub players: Vec<PlayerId>,
    pub tables: Vec<TableId>,
}

/// One player in one tournament. Until their first point, they have only the group of their level.
#[derive(FromSql)]
#[postgres(name = "part")]
pub struct Part {
    pub player: PlayerId,
    pub score: Option<i64>,
    pub group_index: Option<i16>,
    pub table_id: Option<TableId>,
    pub disqualified: Option<bool>,
}

pub struct Parts {
    /// The latest to start first.
    pub running: Vec<TournamentId>,
    /// `None` unless it runs.
    pub tournament: Option<(TournamentId, Plan)>,
    pub parts: Vec<Part>,
    pub tables: Vec<StandingTable>,
}

impl Database {
    /// Seats those of a group who have waited longest.
    pub async fn seat_waiting(
        &self,
        id: TournamentId,
        group: i16,
        most: u16,
    ) -> Result<Seated, Error> {
        let row = self
            .row("SELECT * FROM seat_waiting($1, $2, $3)", &[&id, &group, &i32::from(most)])
            .await?;
        Ok(Seated { players: row.try_get("joined")?, tables: row.try_get("filled")? })
    }

    /// Each tournament in which any of these has points now, with their tables there.
    pub async fn seats_of(
        &self,
        players: &[PlayerId],
    ) -> Result<Vec<(TournamentId, Vec<TableId>)>, Error> {
        let select = "
            SELECT t.id, array_remove(array_agg(e.table_id), NULL)
            FROM begun_tournaments t, unnest($1::bigint[]) one,
                LATERAL (SELECT table_id FROM entries WHERE (tournament, player) = (t.id, one) OFFSET 0) e
            GROUP BY t.id";
        let rows = self.rows(select, &[&players]).await?;
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
    }

    /// With no `id`, of the latest to start of those that run.
    pub async fn parts_in(
        &self,
        id: Option<TournamentId>,
        players: &[PlayerId],
    ) -> Result<Parts, Error> {
        let row = self.row("SELECT * FROM parts_in($1, $2)", &[&id, &players]).await?;
        let (chosen, plan): (Option<_>, Option<Json<_>>) =
            (row.try_get("chosen")?, row.try_get("its_plan")?);
        Ok(Parts {
            running: row.try_get("running")?,
            tournament: chosen.zip(plan.map(|Json(plan)| plan)),
            parts: row.try_get("parts")?,
            tables: row.try_get("their_tables")?,
        })
    }

    /// Oldest first.
    pub async fn tables_of(
        &self,
        id: TournamentId,
        after: Option<TableId>,
        limit: u16,
    ) -> Result<Vec<StandingTable>, Error> {
        let select = "
            SELECT s FROM standing_tables(NULL, true) s
            WHERE tournament = $1 AND id > coalesce($2::bigint, 0) ORDER BY id LIMIT $3";
        self.values(select, &[&id, &after, &i64::from(limit)]).await
    }

    pub async fn tables(&self, ids: &[TableId]) -> Result<Vec<StandingTable>, Error> {
        self.values("SELECT s FROM standing_tables(NULL, true) s WHERE id = ANY ($1)", &[&ids])
            .await
    }

    /// Those whose bots have not moved in the round that it is at `now`, oldest first. Each has only
    /// as many players as the lowest place that bots watch, and no names.
    pub async fn tables_due(
        &self,
        Tournament { id, plan, .. }: &Tournament,
        now: Time,
        after: Option<TableId>,
        limit: u16,
    ) -> Result<Vec<StandingTable>, Error> {
        let select = "
            SELECT s FROM standing_tables($2, false) s
            WHERE tournament = $1 AND id > coalesce($3::bigint, 0) AND quota < size
                AND bot_round($5::timestamptz - $6::timestamptz, $7, id)
                    > bot_round(bots_moved_at - $6, $7, id)
            ORDER BY id LIMIT $4";
        let watched = i32::from(plan.bots.targets.iter().copied().max().unwrap_or(0));
        let (limit, seconds) = (i64::from(limit), plan.bots.interval_seconds.cast_signed());
        self.values(select, &[id, &watched, &after, &limit, &now, &plan.starts_at, &seconds]).await
    }

    pub async fn move_bots(
        &self,
        id: TournamentId,
        moves: &[BotMove],
        now: Time,
    ) -> Result<(), Error> {
        self.rows("SELECT move_bots($1, $2, $3)", &[&id, &moves, &now]).await.map(drop)
    }

    /// For tournaments that have none of their own. `None` until an admin sets them.
    pub async fn bot_rules(&self) -> Result<Option<Vec<ChaseRule>>, Error> {
        let stored: Option<Json<_>> = self.value("SELECT bot_rules FROM installation", &[]).await?;
        Ok(stored.map(|Json(rules)| rules))
    }

    pub async fn set_bot_rules(&self, rules: &[ChaseRule]) -> Result<(), Error> {
        self.rows("UPDATE installation SET bot_rules = $1", &[&Json(rules)]).await.map(drop)
    }
}
