//! Adding points, and correcting them.

use postgres_types::{FromSql, ToSql};
use tokio_postgres::Row;

use crate::{Database, Error, Phase, Player, PlayerId, TableId, TournamentId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ToSql, FromSql)]
#[postgres(name = "source", rename_all = "snake_case")]
pub enum Source {
    Live,
    Arena,
    Client,
    Server,
}

#[derive(Debug, ToSql)]
#[postgres(name = "new_credit")]
pub struct Credit {
    pub player: PlayerId,
    pub source: Source,
    /// With none, it repeats no other.
    pub key: Option<String>,
    pub points: i64,
}

/// For the audit log, which gets it in the commit of its credits if any of them counts.
#[derive(Debug, ToSql)]
#[postgres(name = "points_call")]
pub struct PointsCall {
    pub caller: String,
    pub path: String,
    pub body: String,
    /// Its credits' places in the batch, counted from 1.
    pub first: i32,
    pub last: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromSql)]
#[postgres(name = "fate", rename_all = "snake_case")]
pub enum Fate {
    Counted,
    Repeated,
    UnknownPlayer,
    /// Banned, or disqualified.
    Barred,
    BelowLevel,
    /// The tournament takes no points from clients.
    Forbidden,
    /// More than a client may send at once.
    TooMany,
}

#[derive(Clone, Copy, Debug, FromSql)]
#[postgres(name = "credited")]
pub struct CreditOutcome {
    pub player: PlayerId,
    pub source: Source,
    pub fate: Fate,
    /// What was added.
    pub points: i64,
    /// After the whole batch.
    pub score: i64,
    pub table_id: Option<TableId>,
    /// Their group, if they wait for a seat.
    pub waits_in: Option<i16>,
}

/// What came of one batch.
pub struct Credits {
    /// `None` for an unknown tournament.
    pub phase: Option<Phase>,
    /// In order, or none if the tournament takes no points.
    pub outcomes: Vec<CreditOutcome>,
    /// Those who passed a milestone.
    pub rewarded: Vec<PlayerId>,
}

pub struct Entry {
    pub score: i64,
    pub group: i16,
    pub table: Option<TableId>,
    pub disqualified: bool,
}

impl Database {
    pub async fn credit(
        &self,
        id: TournamentId,
        asked: &[Credit],
        calls: &[PointsCall],
    ) -> Result<Credits, Error> {
        credits(&self.row("SELECT * FROM credit($1, $2, $3)", &[&id, &asked, &calls]).await?)
    }

    pub async fn tournaments_with_wins(&self) -> Result<Vec<TournamentId>, Error> {
        self.value("SELECT ARRAY(SELECT DISTINCT tournament FROM wins)", &[]).await
    }

    /// Turns the oldest wins into points.
    pub async fn count_wins(&self, id: TournamentId, most: u16) -> Result<Credits, Error> {
        credits(&self.row("SELECT * FROM count_wins($1, $2)", &[&id, &i32::from(most)]).await?)
    }

    /// `None` until the player's first point, and again once the working data is gone.
    pub async fn entry(&self, id: TournamentId, player: PlayerId) -> Result<Option<Entry>, Error> {
        let read = |row: &Row| {
            Ok(Entry {
                score: row.try_get("score")?,
                group: row.try_get("group_index")?,
                table: row.try_get("table_id")?,
                disqualified: row.try_get("disqualified")?,
            })
        };
        let select = "SELECT * FROM entries WHERE tournament = $1 AND player = $2";
        self.rows(select, &[&id, &player]).await?.first().map(read).transpose()
    }

    pub async fn disqualified(
        &self,
        id: TournamentId,
        after: Option<PlayerId>,
        limit: u16,
    ) -> Result<Vec<Player>, Error> {
        let select = "
            SELECT n.player FROM entries e JOIN named_players n ON n.id = e.player
            WHERE tournament = $1 AND disqualified AND e.player > coalesce($2::bigint, 0)
            ORDER BY e.player LIMIT $3";
        self.values(select, &[&id, &after, &i64::from(limit)]).await
    }

    /// Returns the tournament's phase. Unless it runs, nothing changes.
    pub async fn correct_entry(
        &self,
        id: TournamentId,
        player: PlayerId,
        score: Option<i64>,
        disqualified: Option<bool>,
    ) -> Result<Option<Phase>, Error> {
        self.value("SELECT correct_entry($1, $2, $3, $4)", &[&id, &player, &score, &disqualified])
            .await
    }
}

fn credits(row: &Row) -> Result<Credits, Error> {
    Ok(Credits {
        phase: row.try_get("seen")?,
        outcomes: row.try_get("outcomes")?,
        rewarded: row.try_get("rewarded")?,
    })
}
