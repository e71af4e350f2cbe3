//! What a rank index is built from, and kept current with.

use std::time::Duration;

use crate::database::LONG_CALL_LIMIT;
use crate::matches::or_deleted;
use crate::{Database, Error, Player, PlayerId, Season};

/// One board in one season.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ranking {
    pub board: String,
    pub season: Season,
}

/// Says which commits an index holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bookmark(pub String);

/// A player's place in a ranking. Better ones are less, as values and as bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, schemars::JsonSchema)]
#[schemars(with = "String", description = "A cursor.")]
pub struct RankKey {
    inverted_score: u64,
    reached: u64,
    player: u64,
}

impl RankKey {
    pub const BYTES: usize = 24;

    /// As stored: negated on a board that has the lowest first.
    pub fn score(self) -> f64 {
        f64::from_bits(invert(self.inverted_score))
    }

    pub fn player(self) -> PlayerId {
        PlayerId(self.player.cast_signed())
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let words = [self.inverted_score, self.reached, self.player].map(u64::to_be_bytes);
        std::array::from_fn(|at| words[at / 8][at % 8])
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let word = |at: usize| u64::from_be_bytes(bytes.as_chunks().0[at]);
        Self { inverted_score: word(0), reached: word(1), player: word(2) }
    }

    /// From values of `rank_key`, joined end to end.
    fn unpack(packed: &[u8]) -> Vec<Self> {
        let keys = packed.as_chunks().0.iter().map(Self::from_bytes);
        keys.map(|key| Self { inverted_score: invert(key.inverted_score), ..key }).collect()
    }
}

/// Turns a float's bits into a number that falls as the float rises, and back.
fn invert(bits: u64) -> u64 {
    if bits >> 63 == 0 { bits ^ (u64::MAX >> 1) } else { bits }
}

/// In JSON and URLs it is a cursor, of 48 hex digits.
impl serde::Serialize for RankKey {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        hex::serde::serialize(self.to_bytes(), serializer)
    }
}

impl<'de> serde::Deserialize<'de> for RankKey {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = hex::serde::deserialize(deserializer);
        let not_one = |_| serde::de::Error::custom("a cursor is a page's `next` or `previous`");
        Ok(Self::from_bytes(&bytes.map_err(not_one)?))
    }
}

/// The keys that came and went between two bookmarks. None is in both lists.
pub struct RankMoves {
    pub since: Bookmark,
    pub latest: Bookmark,
    pub came: Vec<RankKey>,
    pub went: Vec<RankKey>,
}

impl Database {
    pub async fn has_standings(&self, ranking: &Ranking) -> Result<bool, Error> {
        let select = "SELECT min(season) = $2 FROM standings WHERE board = $1 AND season >= $2 AND season > 0";
        let row = self.row(select, &[&ranking.board, &ranking.season]).await?;
        Ok(row.try_get::<_, Option<bool>>(0)? == Some(true))
    }

    /// In no order.
    pub async fn rank_keys(&self, ranking: &Ranking) -> Result<(Bookmark, Vec<RankKey>), Error> {
        let select = "
            SELECT bookmark(), coalesce(string_agg(rank_key(score, reached, player, played, banned), ''), '')
            FROM standings WHERE board = $1 AND season = $2 AND season > 0";
        self.call(LONG_CALL_LIMIT, async |client| {
            client.execute("SELECT ensure_rank_era()", &[]).await?;
            let row = client.query_one(select, &[&ranking.board, &ranking.season]).await?;
            Ok((Bookmark(row.try_get(0)?), RankKey::unpack(row.try_get(1)?)))
        })
        .await
    }

    /// `None` if the log no longer reaches back to `since`.
    pub async fn rank_moves(
        &self,
        ranking: &Ranking,
        since: Bookmark,
    ) -> Result<Option<RankMoves>, Error> {
        let call = "SELECT * FROM rank_moves($1, $2, $3)";
        let row = self.row(call, &[&since.0, &ranking.board, &ranking.season]).await?;
        let (came, went) = (row.try_get("came")?, row.try_get("went")?);
        Ok(row.try_get::<_, Option<_>>("latest")?.map(|latest| RankMoves {
            since,
            latest: Bookmark(latest),
            came: RankKey::unpack(came),
            went: RankKey::unpack(went),
        }))
    }

    /// `None` if the player has no rank.
    pub async fn rank_key(
        &self,
        ranking: &Ranking,
        player: PlayerId,
    ) -> Result<Option<RankKey>, Error> {
        let select = "
            SELECT coalesce((
                SELECT rank_key(score, reached, player, played, banned) FROM standings
                WHERE player = $1 AND board = $2 AND season + 0 = $3
            ), '')";
        let row = self.row(select, &[&player, &ranking.board, &ranking.season]).await?;
        Ok(RankKey::unpack(row.try_get(0)?).pop())
    }

    /// The players of these keys, and whether no standing at all has changed since `bookmark`.
    pub async fn check_page(
        &self,
        bookmark: &Bookmark,
        keys: &[RankKey],
    ) -> Result<(Vec<Player>, bool), Error> {
        let ids: Vec<_> = keys.iter().map(|key| key.player()).collect();
        let row = self.row("SELECT * FROM check_page($1, $2)", &[&bookmark.0, &ids]).await?;
        let named: Vec<Option<Player>> = row.try_get("named")?;
        let players = ids.into_iter().zip(named).map(|(id, named)| or_deleted(id, named));
        Ok((players.collect(), row.try_get("is_current")?))
    }

    pub async fn trim_rank_log(&self, keep: Duration) -> Result<(), Error> {
        self.rows("SELECT trim_rank_log($1)", &[&(keep.as_millis() as i64)]).await.map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::RankKey;

    #[test]
    fn keys_sort_by_falling_score_and_then_by_arrival() {
        let best_first =
            [(9e15, 7), (1.5, 1), (1.5, 256), (1e-300, 2), (0.0, 3), (-0.5, 4), (-9e15, 0)];
        let stored = |&(score, reached): &(f64, u64)| {
            [score.to_be_bytes(), reached.to_be_bytes(), 42u64.to_be_bytes()].concat()
        };
        let keys = RankKey::unpack(&best_first.iter().flat_map(stored).collect::<Vec<_>>());
        assert!(keys.is_sorted() && keys.iter().map(|key| key.to_bytes()).is_sorted());
        assert!(keys.iter().map(|key| key.score()).eq(best_first.map(|(score, _)| score)));
        assert!(keys.iter().all(|key| RankKey::from_bytes(&key.to_bytes()) == *key));
    }
}
