//! Reading matches for their players.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tiltyard_core::{EndReason, Ending, Outcome, Seed};
use tokio_postgres::Row;

use crate::arena::opponent;
use crate::{ContentHash, Database, Error, MatchId, Opponent, Player, PlayerId};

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
}

pub struct EndedMatch {
    pub header: MatchHeader,
    pub ending: Ending,
    pub started_at: SystemTime,
    pub ended_at: SystemTime,
    pub arena: Option<ArenaSummary>,
}

/// What only an arena fight has.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
        after: Option<MatchId>,
        limit: u16,
    ) -> Result<Vec<EndedMatch>, Error> {
        let select = "
            SELECT m.* FROM match_players p JOIN ended_matches m ON m.id = p.match
            WHERE p.player = $1 AND p.match < $2
            ORDER BY p.match DESC LIMIT $3";
        let after = after.unwrap_or(MatchId::MAX);
        self.rows(select, &[&player, &after, &i64::from(limit)]).await?.iter().map(ended).collect()
    }

    pub async fn live_matches_of(&self, player: PlayerId) -> Result<Vec<MatchId>, Error> {
        let rows =
            self.rows("SELECT match FROM live_players WHERE player = $1", &[&player]).await?;
        rows.iter().map(|row| Ok(row.try_get("match")?)).collect()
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

/// From a row of `matches_with_nicknames`.
pub(crate) fn header(row: &Row) -> Result<MatchHeader, Error> {
    let damaged = |_| Error::Damaged("a seed or a hash");
    let (content, seed): (&[u8], &[u8]) = (row.try_get("content")?, row.try_get("seed")?);
    let open = |_| seed.try_into().map(|seed| Seed::Open(u32::from_be_bytes(seed)));
    let ids: Vec<Option<PlayerId>> = row.try_get("players")?;
    let nicknames: Vec<Option<String>> = row.try_get("nicknames")?;
    let player = |(id, nickname): (Option<_>, Option<_>)| {
        Some(Player { id: id?, nickname: nickname.unwrap_or_default() })
    };
    Ok(MatchHeader {
        id: row.try_get("id")?,
        mode: row.try_get("mode")?,
        version: row.try_get("version")?,
        content: ContentHash(content.try_into().map_err(damaged)?),
        seed: seed.try_into().map(Seed::Secret).or_else(open).map_err(damaged)?,
        fighters: row.try_get("fighters")?,
        players: ids.into_iter().zip(nicknames).map(player).collect(),
    })
}

fn ended(row: &Row) -> Result<EndedMatch, Error> {
    let places: Vec<i16> = row.try_get("places")?;
    let outcome = Outcome::from_places(places.into_iter().map(|place| place as u8).collect());
    let won: Option<bool> = row.try_get("won")?;
    let arena = won.map(|won| opponent(row).map(|opponent| ArenaSummary { opponent, won }));
    Ok(EndedMatch {
        header: header(row)?,
        ending: Ending { outcome, reason: reason(row)? },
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
