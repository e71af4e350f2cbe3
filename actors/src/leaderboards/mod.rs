//! Reading leaderboards. Ranks come from an index in the [`Hub`], and names from the database, which
//! also says whether the index has fallen behind.

mod indexer;

use std::sync::Arc;
use std::time::Duration;

use actix::Addr;
use tiltyard_sql::{
    Board, BoardKind, Database, DatabaseAddress, Player, PlayerId, RankKey, Ranking, Season,
};
use tokio::sync::oneshot;

use crate::hub::{Hub, Span, Window};
use crate::protocol::{Entry, ErrorCode, Failure, Leaderboard, Merit, Placing};
use indexer::{Indexer, Refresh};

/// How long a call waits for an index.
const INDEXING_TIME: Duration = Duration::from_secs(3);
/// A player's own rank may move between two reads, but hardly this often.
const ATTEMPTS: usize = 8;

/// One for the process. Each call takes the database pool of the caller's thread.
pub struct Leaderboards {
    hub: Arc<Hub>,
    indexer: Addr<Indexer>,
}

/// Where a page lies.
#[derive(Clone, Copy)]
pub enum Cursor {
    Top,
    After(RankKey),
    Before(RankKey),
}

impl Leaderboards {
    /// Indexes are kept on this thread, which should run no matches.
    pub fn launch(hub: Arc<Hub>, database: Database, address: DatabaseAddress) -> Self {
        Self { indexer: Indexer::launch(Arc::clone(&hub), database, address), hub }
    }

    pub async fn page(
        &self,
        database: &Database,
        board: &Board,
        season: Season,
        cursor: Cursor,
        limit: usize,
    ) -> Result<Leaderboard, Failure> {
        let ranking = &Ranking { board: board.name.clone(), season };
        let span = match cursor {
            Cursor::Top => Span { at: None, before: 0, from: limit },
            Cursor::After(key) => Span { at: Some(key), before: 0, from: limit + 1 },
            Cursor::Before(key) => Span { at: Some(key), before: limit, from: 0 },
        };
        let (mut window, mut players) = self.read(database, ranking, span).await?;
        if matches!(cursor, Cursor::After(key) if window.keys.first() == Some(&key)) {
            window.keys.remove(0);
            players.remove(0);
            window.skipped += 1;
        }
        window.keys.truncate(limit);
        Ok(leaderboard(board, window, players))
    }

    /// With up to `around` entries on each side.
    pub async fn placing(
        &self,
        database: &Database,
        board: &Board,
        season: Season,
        player: PlayerId,
        around: usize,
    ) -> Result<Placing, Failure> {
        let ranking = &Ranking { board: board.name.clone(), season };
        for _ in 0..ATTEMPTS {
            let own = database.rank_key(ranking, player).await?;
            let (before, from) = if own.is_some() { (around, around + 1) } else { (0, 0) };
            let (window, players) =
                self.read(database, ranking, Span { at: own, before, from }).await?;
            let position = window.keys.iter().position(|&key| Some(key) == own);
            if position.is_some() == own.is_some() {
                let around = leaderboard(board, window, players);
                let entry = position.map(|at| &around.entries[at]);
                let merit = entry.map(|entry| entry.merit).unwrap_or_default();
                return Ok(Placing { rank: entry.map(|entry| entry.rank), merit, around });
            }
        }
        Err(ErrorCode::Busy.because("this rank keeps changing; try again"))
    }

    /// Keys that hold every commit from before the call, and their players.
    async fn read(
        &self,
        database: &Database,
        ranking: &Ranking,
        span: Span,
    ) -> Result<(Window, Vec<Player>), Failure> {
        let (mut seen, mut keys, mut players) = (None, Vec::new(), Vec::new());
        if let Some(window) = self.hub.window(ranking, span).await? {
            let (named, is_current) = database.check_page(&window.bookmark, &window.keys).await?;
            if is_current {
                return Ok((window, named));
            }
            (seen, keys, players) = (Some(window.bookmark), window.keys, named);
        } else if ranking.season < Season::current() && !database.has_standings(ranking).await? {
            // Anybody can name any season, and must not make us keep an index of each.
            return Ok(Default::default());
        }
        let (answer, answered) = oneshot::channel();
        self.indexer.do_send(Refresh { ranking: ranking.clone(), seen, answer });
        let waited = tokio::time::timeout(INDEXING_TIME, answered).await;
        waited.map_err(|_| being_built())?.map_err(|_| Failure::stopping())??;

        let window = self.hub.window(ranking, span).await?.ok_or_else(being_built)?;
        if window.keys != keys {
            (players, _) = database.check_page(&window.bookmark, &window.keys).await?;
        }
        Ok((window, players))
    }
}

fn being_built() -> Failure {
    ErrorCode::Unavailable.because("the board is being indexed; try again shortly")
}

fn leaderboard(board: &Board, window: Window, players: Vec<Player>) -> Leaderboard {
    let Window { total, skipped, keys, .. } = window;
    let entry = |(rank, (key, player)): (u32, (&RankKey, Player))| {
        // Subtracting from 0 gives no -0.
        let value = Some(if board.lowest_first { 0.0 - key.score() } else { key.score() });
        let merit = match board.kind {
            BoardKind::Rating => Merit { rating: value, score: None },
            _ => Merit { rating: None, score: value },
        };
        Entry { rank, player, merit }
    };
    Leaderboard {
        total: total as u32,
        previous: keys.first().copied().filter(|_| skipped > 0),
        next: keys.last().copied().filter(|_| skipped + keys.len() < total),
        entries: (skipped as u32 + 1..).zip(keys.iter().zip(players)).map(entry).collect(),
    }
}
