//! Arena fights in which the client and the server disagreed.

use schemars::JsonSchema;
use serde::Serialize;
use tokio_postgres::Row;

use crate::matches::or_deleted;
use crate::{Database, Error, MatchId, Player, Time, Verification};

/// A fight whose claimed outcome, or one of whose state hashes, is not what its moves give.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    pub at: Time,
}

/// The checked fights of one mode and version.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    /// The latest result first, from the one that follows `after`.
    pub async fn suspicions(
        &self,
        after: Option<MatchId>,
        limit: u16,
    ) -> Result<Vec<Suspicion>, Error> {
        let select = "
            SELECT a.*, f.player, f.verification, m.mode, m.version,
                (SELECT n.player FROM named_players n WHERE n.id = f.player) AS named
            FROM (
                SELECT match, client_version, claimed_won, replayed_won, diverged_at, judged_at
                FROM arena_results
                WHERE (claimed_won <> replayed_won OR diverged_at IS NOT NULL)
                    AND (judged_at, match) < (
                        coalesce((SELECT judged_at FROM arena_results WHERE match = $1), 'infinity'), $1
                    )
                ORDER BY judged_at DESC, match DESC LIMIT $2
            ) a JOIN arena_fights f USING (match) JOIN matches m ON m.id = a.match
            ORDER BY a.judged_at DESC, a.match DESC";
        let read = |row: &Row| {
            Ok(Suspicion {
                r#match: row.try_get("match")?,
                player: or_deleted(row.try_get("player")?, row.try_get("named")?),
                mode: row.try_get("mode")?,
                verification: row.try_get("verification")?,
                version: row.try_get("version")?,
                client_version: row.try_get("client_version")?,
                claimed_won: row.try_get("claimed_won")?,
                replayed_won: row.try_get("replayed_won")?,
                diverged_at: row.try_get("diverged_at")?,
                at: row.try_get("judged_at")?,
            })
        };
        let after = after.unwrap_or(MatchId::MAX);
        self.rows(select, &[&after, &i64::from(limit)]).await?.iter().map(read).collect()
    }

    /// Since the start of the hour `hours` ago, by the version that the client named or else by the
    /// ticket's. Only the `limit` versions with the most fights, since a client can name any.
    pub async fn mismatch_rates(
        &self,
        by_client_version: bool,
        hours: u16,
        limit: u16,
    ) -> Result<Vec<MismatchRate>, Error> {
        let select = "
            SELECT mode, CASE WHEN $1 THEN nullif(client_version, '') ELSE version END AS named,
                sum(fights) AS fights, sum(mismatches) AS mismatches, sum(divergences) AS divergences
            FROM arena_tallies WHERE hour >= date_trunc('hour', now() - make_interval(hours => $2))
            GROUP BY mode, named ORDER BY fights DESC, mode, named LIMIT $3";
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
