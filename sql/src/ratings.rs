//! What ratings are worked out from, what is stored of them, and how a profile shows them.

use std::time::SystemTime;

use postgres_types::{FromSql, ToSql};
use schemars::JsonSchema;
use serde::Serialize;
use tokio_postgres::Row;

use crate::{Database, Error, MatchId, PlayerId, Season, Time};

/// A player's rating on one board in one season, as their last match left it.
#[derive(Clone, Debug, ToSql, FromSql)]
#[postgres(name = "form")]
pub struct Form {
    pub player: PlayerId,
    pub season: Season,
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub played: i32,
    pub played_at: SystemTime,
    /// An entry for each of their recent wins over a player. Only the all-time form has any.
    pub beaten: Vec<PlayerId>,
}

/// What one match does to one [`Form`].
#[derive(Clone, Debug)]
pub struct Rerated {
    pub change: RatingChange,
    pub deviation: f64,
    pub volatility: f64,
    /// In this match.
    pub beaten: Vec<PlayerId>,
}

/// The part of that which stays with the match's result.
#[derive(Clone, Copy, Debug, ToSql, FromSql)]
#[postgres(name = "rating_change")]
pub struct RatingChange {
    pub player: PlayerId,
    pub season: Season,
    /// After the match.
    pub rating: f64,
    pub change: f64,
    pub old_deviation: f64,
}

#[derive(Debug, ToSql)]
#[postgres(name = "new_rating")]
pub(crate) struct NewRating {
    #[postgres(name = "match")]
    id: MatchId,
    board: String,
    player: PlayerId,
    season: Season,
    rating: f64,
    change: f64,
    deviation: f64,
    volatility: f64,
    beaten: Vec<PlayerId>,
}

impl NewRating {
    pub(crate) fn new(id: MatchId, board: &str, rerated: Rerated) -> Self {
        let Rerated { change, deviation, volatility, beaten } = rerated;
        let RatingChange { player, season, rating, change, .. } = change;
        let board = board.into();
        Self { id, board, player, season, rating, change, deviation, volatility, beaten }
    }
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BoardRating {
    pub board: String,
    pub rating: f64,
    pub deviation: f64,
    /// How many rated matches are behind it.
    pub played: i32,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RatingPoint {
    /// Null for a private match or a server's, whose id would open its replay.
    pub r#match: Option<MatchId>,
    pub at: Time,
    /// After the match.
    pub rating: f64,
    pub change: f64,
}

/// The board that ranks a mode's arena. The mode's own has the mode's name.
pub fn arena_board(mode: &str) -> String {
    format!("{mode}.arena")
}

impl Database {
    /// All-time.
    pub async fn ratings_of(&self, player: PlayerId) -> Result<Vec<BoardRating>, Error> {
        let select = "
            SELECT * FROM standings
            WHERE player = $1 AND season = $2 AND deviation IS NOT NULL AND played > 0 ORDER BY board";
        let read = |row: &Row| {
            Ok(BoardRating {
                board: row.try_get("board")?,
                rating: row.try_get("score")?,
                deviation: row.try_get("deviation")?,
                played: row.try_get("played")?,
            })
        };
        self.rows(select, &[&player, &Season::ALL_TIME]).await?.iter().map(read).collect()
    }

    /// The latest, oldest first. They are worked back from today's rating, so a voided match leaves
    /// no step behind.
    pub async fn rating_history(
        &self,
        player: PlayerId,
        board: &str,
        limit: u16,
    ) -> Result<Vec<RatingPoint>, Error> {
        let select = "
            SELECT CASE WHEN origin IN ('queue', 'arena') THEN match END AS shown, ended_at, change,
                hundredths(score + change - sum(change) OVER (ORDER BY match DESC)) AS rating
            FROM standings s, LATERAL (
                SELECT p.match, m.origin, r.ended_at, c.change
                FROM match_players p JOIN matches m ON m.id = p.match JOIN results r USING (match),
                    unnest(r.changes) c
                WHERE p.player = $1 AND board_of(m) = $2 AND r.voided_at IS NULL
                    AND (c.player, c.season) = ($1, $3)
                ORDER BY p.match DESC LIMIT least(s.played, $4)
            ) latest
            WHERE (s.player, s.board, s.season) = ($1, $2, $3) ORDER BY match";
        let read = |row: &Row| {
            Ok(RatingPoint {
                r#match: row.try_get("shown")?,
                at: row.try_get("ended_at")?,
                rating: row.try_get("rating")?,
                change: row.try_get("change")?,
            })
        };
        let rows =
            self.rows(select, &[&player, &board, &Season::ALL_TIME, &i32::from(limit)]).await;
        rows?.iter().map(read).collect()
    }

    /// Takes back what a match gave, once. `Some(false)` if it has not ended.
    pub async fn void_match(&self, id: MatchId) -> Result<Option<bool>, Error> {
        Ok(self.row("SELECT void_match($1)", &[&id]).await?.try_get(0)?)
    }
}
