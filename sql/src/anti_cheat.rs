//! Arena fights in which the client and the server disagreed.

use jiff::Timestamp;
use serde::Serialize;
use tokio_postgres::Row;

use crate::{Database, Error, MatchId, Player, Verification};

/// A fight whose claimed outcome, or one of whose state hashes, is not what its moves give.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Suspicion {
    pub r#match: MatchId,
    pub player: Player,
    pub mode: String,
    pub verification: Verification,
    /// The ticket's rule version, by which the fight was judged.
    pub version: String,
    /// The one that the client named.
    pub client_version: Option<String>,
    pub claimed_won: bool,
    pub replayed_won: bool,
    /// The place of the first move whose state hash differs, counted from 0.
    pub diverged_at: Option<i32>,
    pub at: Timestamp,
}

/// The checked fights of one mode and version.
#[derive(Serialize)]
pub struct MismatchRate {
    pub mode: String,
    pub version: Option<String>,
    pub fights: i64,
    /// Those whose claimed outcome was not the replayed one.
    pub mismatches: i64,
    /// Those in which a state hash differed, whatever their outcome.
    pub divergences: i64,
    /// `mismatches` over `fights`.
    pub rate: f64,
}

impl Database {
    /// Newest first, from the one that follows `after`.
    pub async fn suspicions(
        &self,
        after: Option<MatchId>,
        limit: u16,
    ) -> Result<Vec<Suspicion>, Error> {
        let select = "
            SELECT a.match, a.client_version, a.claimed_won, a.replayed_won, a.diverged_at,
                a.judged_at, f.player, f.verification, m.mode, m.version,
                (SELECT nickname FROM players WHERE id = f.player)
            FROM arena_results a JOIN arena_fights f USING (match) JOIN matches m ON m.id = a.match
            WHERE (a.claimed_won <> a.replayed_won OR a.diverged_at IS NOT NULL) AND a.match < $1
            ORDER BY a.match DESC LIMIT $2";
        let read = |row: &Row| {
            let at: std::time::SystemTime = row.try_get("judged_at")?;
            Ok(Suspicion {
                r#match: row.try_get("match")?,
                player: Player { id: row.try_get("player")?, nickname: row.try_get("nickname")? },
                mode: row.try_get("mode")?,
                verification: row.try_get("verification")?,
                version: row.try_get("version")?,
                client_version: row.try_get("client_version")?,
                claimed_won: row.try_get("claimed_won")?,
                replayed_won: row.try_get("replayed_won")?,
                diverged_at: row.try_get("diverged_at")?,
                at: at.try_into().unwrap_or_default(),
            })
        };
        let after = after.unwrap_or(MatchId::MAX);
        self.rows(select, &[&after, &i64::from(limit)]).await?.iter().map(read).collect()
    }

    /// Over the last `hours`, by the version that the client named or else by the ticket's. The
    /// `limit` versions with the most fights come first, since a client can name any.
    pub async fn mismatch_rates(
        &self,
        by_client_version: bool,
        hours: u16,
        limit: u16,
    ) -> Result<Vec<MismatchRate>, Error> {
        let select = "
            SELECT m.mode, CASE WHEN $1 THEN a.client_version ELSE m.version END AS named,
                count(*) AS fights, count(a.diverged_at) AS divergences,
                count(*) FILTER (WHERE a.claimed_won <> a.replayed_won) AS mismatches
            FROM arena_results a JOIN matches m ON m.id = a.match
            WHERE a.judged_at > now() - make_interval(hours => $2) AND a.replayed_won IS NOT NULL
            GROUP BY m.mode, named ORDER BY fights DESC, m.mode, named LIMIT $3";
        let read = |row: &Row| {
            let (fights, mismatches) = (row.try_get("fights")?, row.try_get("mismatches")?);
            Ok(MismatchRate {
                mode: row.try_get("mode")?,
                version: row.try_get("named")?,
                fights,
                mismatches,
                divergences: row.try_get("divergences")?,
                rate: mismatches as f64 / fights as f64,
            })
        };
        let (hours, limit) = (i32::from(hours), i64::from(limit));
        self.rows(select, &[&by_client_version, &hours, &limit]).await?.iter().map(read).collect()
    }
}
