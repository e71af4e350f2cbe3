//! Reading matches for their players.

use std::time::SystemTime;

use tiltyard_core::{EndReason, Ending, Outcome, Seed};
use tokio_postgres::Row;

use crate::{ContentHash, Database, Error, MatchId, Player, PlayerId};

/// What a match begins with. With its inputs, this is the whole match.
#[derive(Clone, Debug)]
pub struct MatchHeader {
    pub id: MatchId,
    pub mode: String,
    pub version: String,
    pub content: ContentHash,
    pub seed: Seed,
    /// A JSON array with one loadout for each seat.
    pub loadouts: String,
    /// By seat. `None` is a bot.
    pub players: Vec<Option<Player>>,
}

pub struct EndedMatch {
    pub header: MatchHeader,
    pub ending: Ending,
    pub started_at: SystemTime,
    pub ended_at: SystemTime,
}

pub enum StoredMatch {
    Unknown,
    Live,
    Ended { ended: Box<EndedMatch>, inputs: Vec<u8>, content: String },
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
            SELECT m.*, r.places, r.reason, r.ended_at
            FROM match_players p
            JOIN results r ON r.match = p.match
            JOIN matches_with_nicknames m ON m.id = p.match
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
        let select = "
            SELECT m.*, r.places, r.reason, r.ended_at
            FROM results r JOIN matches_with_nicknames m ON m.id = r.match
            WHERE r.match = ANY ($2) AND $1 = ANY (m.players)
            ORDER BY r.match";
        self.rows(select, &[&player, &matches]).await?.iter().map(ended).collect()
    }

    /// A live match gives nothing away, since its seed is a secret.
    pub async fn stored_match(&self, id: MatchId) -> Result<StoredMatch, Error> {
        let select = "
            SELECT m.*, r.places, r.reason, r.ended_at, r.inputs, c.body
            FROM matches_with_nicknames m
            JOIN contents c ON c.hash = m.content
            LEFT JOIN results r ON r.match = m.id
            WHERE m.id = $1";
        let Some(row) = self.rows(select, &[&id]).await?.pop() else {
            return Ok(StoredMatch::Unknown);
        };
        let Some(inputs) = row.try_get("inputs")? else { return Ok(StoredMatch::Live) };
        Ok(StoredMatch::Ended { ended: ended(&row)?.into(), inputs, content: row.try_get("body")? })
    }
}

/// From a row of `matches_with_nicknames`.
pub(crate) fn header(row: &Row) -> Result<MatchHeader, Error> {
    let bytes = |column| {
        let bytes: &[u8] = row.try_get(column)?;
        bytes.try_into().map_err(|_| Error::Damaged("a seed or a hash"))
    };
    let ids: Vec<Option<PlayerId>> = row.try_get("players")?;
    let nicknames: Vec<Option<String>> = row.try_get("nicknames")?;
    let player = |(id, nickname): (Option<_>, Option<_>)| {
        Some(Player { id: id?, nickname: nickname.unwrap_or_default() })
    };
    Ok(MatchHeader {
        id: row.try_get("id")?,
        mode: row.try_get("mode")?,
        version: row.try_get("version")?,
        content: ContentHash(bytes("content")?),
        seed: Seed(bytes("seed")?),
        loadouts: row.try_get("loadouts")?,
        players: ids.into_iter().zip(nicknames).map(player).collect(),
    })
}

fn ended(row: &Row) -> Result<EndedMatch, Error> {
    let places: Vec<i16> = row.try_get("places")?;
    let outcome = Outcome::from_places(places.into_iter().map(|place| place as u8).collect());
    let stored: &str = row.try_get("reason")?;
    let reason = [EndReason::Finished, EndReason::Conceded, EndReason::Voided]
        .into_iter()
        .find(|reason| reason.name() == stored)
        .ok_or(Error::Damaged("a match's reason for ending"))?;
    Ok(EndedMatch {
        header: header(row)?,
        ending: Ending { outcome, reason },
        started_at: row.try_get("started_at")?,
        ended_at: row.try_get("ended_at")?,
    })
}
