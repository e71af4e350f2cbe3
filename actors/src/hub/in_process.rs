//! Rank indexes in this process's memory.

use std::collections::HashMap;

use indexset::BTreeSet;
use tiltyard_sql::{Bookmark, RankKey, RankMoves, Ranking};
use tokio::sync::RwLock;

use super::{Span, Window};

/// A reader that has to wait for the lock leaves its thread to the matches meanwhile.
#[derive(Default)]
pub(super) struct InProcess(RwLock<HashMap<Ranking, (Bookmark, BTreeSet<RankKey>)>>);

impl InProcess {
    pub(super) async fn window(&self, ranking: &Ranking, span: Span) -> Option<Window> {
        let indexes = self.0.read().await;
        let (bookmark, index) = indexes.get(ranking)?;
        let at = span.at.map_or(0, |key| index.rank(&key));
        let (skipped, total) = (at.saturating_sub(span.before), index.len());
        let keys = index.range_idx(skipped..total.min(at + span.from)).copied().collect();
        Some(Window { bookmark: bookmark.clone(), total, skipped, keys })
    }

    pub(super) async fn install(&self, ranking: &Ranking, bookmark: Bookmark, keys: Vec<RankKey>) {
        if let Ok(index) = tokio::task::spawn_blocking(|| keys.into_iter().collect()).await {
            self.0.write().await.insert(ranking.clone(), (bookmark, index));
        }
    }

    pub(super) async fn advance(&self, ranking: &Ranking, moves: RankMoves) -> bool {
        let mut indexes = self.0.write().await;
        let current = indexes.get_mut(ranking).filter(|(bookmark, _)| *bookmark == moves.since);
        let Some((bookmark, index)) = current else { return false };
        for key in moves.went {
            index.remove(&key);
        }
        for key in moves.came {
            index.insert(key);
        }
        *bookmark = moves.latest;
        true
    }

    pub(super) async fn remove(&self, ranking: &Ranking) {
        self.0.write().await.remove(ranking);
    }
}
