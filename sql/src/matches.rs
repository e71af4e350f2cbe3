//! Reading matches for their players.

use std::time::SystemTime;

use postgres_types::{FromSql, ToSql};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::{EndReason, Ending, Outcome, Seed};
use tokio_postgres::Row;

use crate::arena::opponent;
use crate::{ContentHash, Database, Error, MatchId, Opponent, Player, PlayerId, RatingChange};

/// What a match begins with. With its inputs, this is the whole match.
#[derive(Clone, Debug)]
pub struct MatchHeader {
    pub id: MatchId,
    pub mode: String,
    pub version: String,
    pub content: ContentHash,
    pub seed: Seed,
    /// A JSON array with one fighter for each seat.
    pub fighters: String,
    /// By seat. `None` is a bot.
    pub players: Vec<Option<Player>>,
    pub terms: MatchTerms,
}

#[derive(Clone, Debug)]
pub struct MatchTerms {
    pub origin: Origin,
    pub rated: bool,
    /// Of the queue that it came from.
    pub region: Option<String>,
    /// How well the bots in seats of their own play.
    pub bot_rating: i32,
}

/// How a match came about. An invite and a rematch are both private.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSql, FromSql, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[postgres(name = "origin", rename_all = "snake_case")]
pub enum Origin {
    Queue,
    Private,
    Server,
    Arena,
}

pub struct EndedMatch {
    pub header: MatchHeader,
    pub ending: Ending,
    pub changes: Vec<RatingChange>,
    /// An admin has taken `changes` back.
    pub voided: bool,
    pub started_at: SystemTime,
    pub ended_at: SystemTime,
    pub arena: Option<ArenaSummary>,
}

/// What only an arena fight has.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ArenaSummary {
    pub opponent: Opponent,
    /// The outcome that counted. It differs from the match's places only where the server was set
    /// to take the client's word.
    pub won: bool,
}

pub enum StoredMatch {
    Unknown,
    Live,
    Ended { ended: Box<EndedMatch>, inputs: Vec<u8>, illegal: Option<String>, content: String },
}

impl Database {
    /// A player's ended matches, newest first, from the one that follows `after`.
    pub async fn history(
        &self,
        player: PlayerId,
        with_private: bool,
        after: Option<MatchId>,
        limit: u16,
    ) -> Result<Vec<EndedMatch>, Error> {
        let select = "
            SELECT m.* FROM match_players p JOIN ended_matches m ON m.id = p.match
            WHERE p.player = $1 AND p.match < $2 AND ($4 OR m.origin IN ('queue', 'arena'))
            ORDER BY p.match DESC LIMIT $3";
        let after = after.unwrap_or(MatchId::MAX);
        let rows = self.rows(select, &[&player, &after, &i64::from(limit), &with_private]).await?;
        rows.iter().map(ended).collect()
    }

    /// Everybody's ended matches, newest first.
    pub async fn ended_matches(
        &self,
        after: Option<MatchId>,
        limit: u16,
    ) -> Result<Vec<EndedMatch>, Error> {
        let select = "SELECT * FROM ended_matches WHERE id < $1 ORDER BY id DESC LIMIT $2";
        self.rows(select, &[&after.unwrap_or(MatchId::MAX), &i64::from(limit)])
            .await?
            .iter()
            .map(ended)
            .collect()
    }

    /// Live matches of these modes that came from the queue, or else all, newest first.
    pub async fn matches_under_way(
        &self,
        public_in: Option<&[String]>,
        after: Option<MatchId>,
        limit: u16,
    ) -> Result<Vec<MatchHeader>, Error> {
        let select = "
            SELECT m.* FROM live_matches l,
                LATERAL (SELECT * FROM matches_with_names WHERE id = l.match OFFSET 0) m
            WHERE l.match < $2 AND ($1::text[] IS NULL OR m.origin = 'queue' AND m.mode = ANY ($1))
            ORDER BY l.match DESC LIMIT $3";
        let after = after.unwrap_or(MatchId::MAX);
        self.rows(select, &[&public_in, &after, &i64::from(limit)])
            .await?
            .iter()
            .map(header)
            .collect()
    }

    /// The player's live match, if it came from the queue.
    pub async fn public_match_of(&self, player: PlayerId) -> Result<Option<MatchId>, Error> {
        let select = "
            SELECT (
                SELECT id FROM live_players JOIN matches ON id = match
                WHERE player = $1 AND origin = 'queue'
            )";
        Ok(self.row(select, &[&player]).await?.try_get(0)?)
    }

    pub async fn live_matches_of(&self, player: PlayerId) -> Result<Vec<MatchId>, Error> {
        let rows =
            self.rows("SELECT match FROM live_players WHERE player = $1", &[&player]).await?;
        rows.iter().map(|row| Ok(row.try_get("match")?)).collect()
    }

    /// Bots left out.
    pub async fn players_of(&self, id: MatchId) -> Result<Vec<PlayerId>, Error> {
        self.values("SELECT unnest(array_remove(players, NULL)) FROM matches WHERE id = $1", &[&id])
            .await
    }

    /// Those of `matches` that have ended and had `player` in them.
    pub async fn ended_among(
        &self,
        player: PlayerId,
        matches: &[MatchId],
    ) -> Result<Vec<EndedMatch>, Error> {
        let select =
            "SELECT * FROM ended_matches WHERE id = ANY ($2) AND $1 = ANY (players) ORDER BY id";
        self.rows(select, &[&player, &matches]).await?.iter().map(ended).collect()
    }

    /// A live match gives nothing away, since its seed is a secret.
    pub async fn stored_match(&self, id: MatchId) -> Result<StoredMatch, Error> {
        let select = "
            SELECT e.*, r.inputs, a.illegal, c.body
            FROM matches m
            JOIN contents c ON c.hash = m.content
            LEFT JOIN ended_matches e ON e.id = m.id
            LEFT JOIN results r ON r.match = m.id
            LEFT JOIN arena_results a ON a.match = m.id
            WHERE m.id = $1";
        let Some(row) = self.rows(select, &[&id]).await?.pop() else {
            return Ok(StoredMatch::Unknown);
        };
        let Some(inputs) = row.try_get("inputs")? else { return Ok(StoredMatch::Live) };
        let (illegal, content) = (row.try_get("illegal")?, row.try_get("body")?);
        Ok(StoredMatch::Ended { ended: ended(&row)?.into(), inputs, illegal, content })
    }
}

/// From a row of `matches_with_names`.
pub(crate) fn header(row: &Row) -> Result<MatchHeader, Error> {
    let damaged = |_| Error::Damaged("a seed or a hash");
    let (content, seed): (&[u8], &[u8]) = (row.try_get("content")?, row.try_get("seed")?);
    let open = |_| seed.try_into().map(|seed| Seed::Open(u32::from_be_bytes(seed)));
    let ids: Vec<Option<PlayerId>> = row.try_get("players")?;
    let named: Vec<Option<Player>> = row.try_get("named")?;
    Ok(MatchHeader {
        id: row.try_get("id")?,
        mode: row.try_get("mode")?,
        version: row.try_get("version")?,
        content: ContentHash(content.try_into().map_err(damaged)?),
        seed: seed.try_into().map(Seed::Secret).or_else(open).map_err(damaged)?,
        fighters: row.try_get("fighters")?,
        players: ids
            .into_iter()
            .zip(named)
            .map(|(id, named)| Some(or_deleted(id?, named)))
            .collect(),
        terms: MatchTerms {
            origin: row.try_get("origin")?,
            rated: row.try_get("rated")?,
            region: row.try_get("region")?,
            bot_rating: row.try_get("bot_rating")?,
        },
    })
}

pub(crate) fn or_deleted(id: PlayerId, named: Option<Player>) -> Player {
    named.unwrap_or_else(|| Player { id, nickname: "Deleted player".into(), avatar: None })
}

fn ended(row: &Row) -> Result<EndedMatch, Error> {
    let places: Vec<i16> = row.try_get("places")?;
    let outcome = Outcome::from_places(places.into_iter().map(|place| place as u8).collect());
    let won: Option<bool> = row.try_get("won")?;
    let arena = won.map(|won| opponent(row).map(|opponent| ArenaSummary { opponent, won }));
    Ok(EndedMatch {
        header: header(row)?,
        ending: Ending { outcome, reason: reason(row)? },
        changes: row.try_get("changes")?,
        voided: row.try_get::<_, Option<SystemTime>>("voided_at")?.is_some(),
        started_at: row.try_get("started_at")?,
        ended_at: row.try_get("ended_at")?,
        arena: arena.transpose()?,
    })
}

pub(crate) fn reason(row: &Row) -> Result<EndReason, Error> {
    let stored: &str = row.try_get("reason")?;
    let known = EndReason::ALL.into_iter().find(|reason| reason.name() == stored);
    known.ok_or(Error::Damaged("a match's reason for ending"))
}
