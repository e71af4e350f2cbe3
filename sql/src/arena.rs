//! Arena tickets, their results, and rivals.

use std::time::{Duration, SystemTime};

use postgres_types::{FromSql, ToSql};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::{EndReason, Seed};
use tokio_postgres::Row;

use crate::batch::NewMatch;
use crate::belongings::profile;
use crate::matches::{header, or_deleted, reason};
use crate::{
    Database, Error, Form, MatchHeader, MatchId, Player, PlayerId, Profile, Settlement, Supply,
};

/// What the server does about the outcome that a client claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSql, FromSql, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[postgres(name = "verification", rename_all = "snake_case")]
pub enum Verification {
    /// Keeps it, unchecked.
    Off,
    /// Keeps it, and records a mismatch.
    Shadow,
    /// Replaces it with the replayed one, and records a mismatch.
    Enforce,
}

/// A player whose stored fighter the AI can play.
pub struct Rival {
    pub profile: Profile,
    pub rating: f64,
    pub deviation: f64,
}

/// With neither an encounter nor a rival, it is a fighter of the game's own choice.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Opponent {
    /// The encounter's id.
    pub encounter: Option<String>,
    /// The player whose stored fighter the AI plays.
    pub rival: Option<Player>,
    pub rating: f64,
}

/// What a ticket pins.
pub struct Issued {
    pub header: MatchHeader,
    pub player: PlayerId,
    pub verification: Verification,
    pub opponent: Opponent,
    pub opponent_deviation: f64,
}

impl Issued {
    pub fn seed(&self) -> u32 {
        match self.header.seed {
            Seed::Open(seed) => seed,
            Seed::Secret(_) => unreachable!("no ticket is issued or read with a secret seed"),
        }
    }
}

/// A ticket that has no result yet.
pub struct OpenTicket {
    pub issued: Issued,
    pub expires_at: SystemTime,
    /// Its player's, in this arena.
    pub forms: Vec<Form>,
}

/// What a ticket came to, as it is stored.
#[derive(Debug, ToSql)]
#[postgres(name = "judgement")]
pub struct Judged {
    pub won: bool,
    pub rating_before: f64,
    pub rating: f64,
    pub used: Vec<String>,
    /// A JSON array.
    pub illegal: String,
    pub client_version: Option<String>,
    pub claimed_won: Option<bool>,
    /// `None` where no claim was checked.
    pub replayed_won: Option<bool>,
    pub diverged_at: Option<i32>,
}

/// What a ticket came to, as far as its player is told.
pub struct ArenaResult {
    pub won: bool,
    pub reason: EndReason,
    pub rating_before: f64,
    pub rating_after: f64,
    pub used: Vec<String>,
    /// A JSON array.
    pub illegal: String,
}

#[derive(Debug, ToSql)]
#[postgres(name = "arena_fights")]
struct NewFight<'a> {
    #[postgres(name = "match")]
    id: MatchId,
    player: PlayerId,
    verification: Verification,
    encounter: Option<&'a str>,
    rival: Option<PlayerId>,
    opponent_rating: f64,
    opponent_deviation: f64,
}

macro_rules! open_tickets_where {
    ($condition:literal) => {
        concat!(
            "SELECT m.*, f.*, ARRAY(
                    SELECT form FROM forms WHERE player = t.player AND board = m.mode || '.arena'
                    ORDER BY season DESC LIMIT 2
                ) AS forms,
                t.deadline + (SELECT downtime FROM arena_clock) AS expires_at
            FROM arena_tickets t
            JOIN arena_fights_with_rivals f ON f.match = t.match
            JOIN matches_with_names m ON m.id = t.match
            WHERE ",
            $condition
        )
    };
}

impl Database {
    /// A few of those whose ratings are nearest to `near`, and within `range`, in random order.
    pub async fn rivals(
        &self,
        player: PlayerId,
        mode: &str,
        near: f64,
        range: f64,
    ) -> Result<Vec<Rival>, Error> {
        // Ties are broken by id, so that new players, who all have one rating, meet different ones.
        let select = "
            SELECT b.*, r.rating, r.deviation, '{}'::form[] AS forms,
                (SELECT loadout FROM loadouts WHERE player = r.player AND mode = $2)
            FROM (
                SELECT * FROM ((
                    SELECT * FROM arena_rivals
                    WHERE mode = $2 AND (rating, player) > ($3, $1) AND rating <= $3 + $4
                    ORDER BY rating, player LIMIT 8
                ) UNION ALL (
                    SELECT * FROM arena_rivals
                    WHERE mode = $2 AND (rating, player) < ($3, $1) AND rating >= $3 - $4
                    ORDER BY rating DESC, player DESC LIMIT 8
                )) nearest WHERE player <> $1 ORDER BY random() LIMIT 3
            ) r, LATERAL (SELECT * FROM belongings WHERE player = r.player OFFSET 0) b
            WHERE b.ban_reason IS NULL";
        let rows = self.rows(select, &[&player, &mode, &near, &range]).await?;
        let read = |row: &Row| {
            let (rating, deviation) = (row.try_get("rating")?, row.try_get("deviation")?);
            Ok(Rival { profile: profile(row)?, rating, deviation })
        };
        rows.iter().map(read).collect()
    }

    /// Returns when it expires, or `None` if the player has a ticket or no longer has `supplies`.
    pub async fn issue_ticket(
        &self,
        Issued { header, player, verification, opponent, opponent_deviation }: &Issued,
        supplies: &[Supply],
        lifetime: Duration,
    ) -> Result<Option<SystemTime>, Error> {
        let fight = NewFight {
            id: header.id,
            player: *player,
            verification: *verification,
            encounter: opponent.encounter.as_deref(),
            rival: opponent.rival.as_ref().map(|rival| rival.id),
            opponent_rating: opponent.rating,
            opponent_deviation: *opponent_deviation,
        };
        let (new, lifetime) = (NewMatch::new(header, Vec::new()), lifetime.as_millis() as i64);
        let call = "SELECT issue_ticket($1, $2, $3, $4)";
        Ok(self.row(call, &[&new, &fight, &supplies, &lifetime]).await?.try_get(0)?)
    }

    pub async fn open_ticket_of(&self, player: PlayerId) -> Result<Option<OpenTicket>, Error> {
        let rows = self.rows(open_tickets_where!("t.player = $1"), &[&player]).await?;
        rows.first().map(open_ticket).transpose()
    }

    /// The oldest few that have run out. A pause in these calls of more than `outage`, by all
    /// servers together, is added to the time of every ticket.
    pub async fn overdue_tickets(
        &self,
        outage: Duration,
        most: u16,
    ) -> Result<Vec<OpenTicket>, Error> {
        let (outage, most) = (outage.as_millis() as i64, i64::from(most));
        let call = "SELECT ARRAY(SELECT overdue_tickets($1, $2))";
        let ids: Vec<MatchId> = self.row(call, &[&outage, &most]).await?.try_get(0)?;
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let rows = self.rows(open_tickets_where!("t.match = ANY ($1)"), &[&ids]).await?;
        rows.iter().map(open_ticket).collect()
    }

    /// False if the ticket has its result already. Then nothing changes.
    pub async fn settle_ticket(
        &self,
        settlement: Settlement,
        judged: &Judged,
    ) -> Result<bool, Error> {
        let (result, _, ratings) = settlement.into_rows();
        Ok(self
            .row("SELECT settle_ticket($1, $2, $3)", &[&result, judged, &ratings])
            .await?
            .try_get(0)?)
    }

    /// `None` unless the fight is this player's, and has ended.
    pub async fn arena_result(
        &self,
        player: PlayerId,
        id: MatchId,
    ) -> Result<Option<ArenaResult>, Error> {
        let select = "
            SELECT a.*, r.reason
            FROM arena_results a JOIN arena_fights f USING (match) JOIN results r USING (match)
            WHERE match = $1 AND f.player = $2";
        let read = |row: &Row| {
            Ok(ArenaResult {
                won: row.try_get("won")?,
                reason: reason(row)?,
                rating_before: row.try_get("rating_before")?,
                rating_after: row.try_get("rating_after")?,
                used: row.try_get("used")?,
                illegal: row.try_get("illegal")?,
            })
        };
        self.rows(select, &[&id, &player]).await?.first().map(read).transpose()
    }
}

/// From a row of `arena_fights_with_rivals`.
pub(crate) fn opponent(row: &Row) -> Result<Opponent, Error> {
    let (id, named): (Option<_>, _) = (row.try_get("rival")?, row.try_get("named_rival")?);
    Ok(Opponent {
        encounter: row.try_get("encounter")?,
        rival: id.map(|id| or_deleted(id, named)),
        rating: row.try_get("opponent_rating")?,
    })
}

fn open_ticket(row: &Row) -> Result<OpenTicket, Error> {
    let issued = Issued {
        header: header(row)?,
        player: row.try_get("player")?,
        verification: row.try_get("verification")?,
        opponent: opponent(row)?,
        opponent_deviation: row.try_get("opponent_deviation")?,
    };
    Ok(OpenTicket { issued, expires_at: row.try_get("expires_at")?, forms: row.try_get("forms")? })
}
