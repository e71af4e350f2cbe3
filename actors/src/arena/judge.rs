//! Closing a ticket: with a client's result, or because none came.

use std::time::Duration;

use serde_json::value::RawValue;
use skillratings::Outcomes;
use tiltyard_core::EndReason;
use tiltyard_core::arena::PLAYER;
use tiltyard_sql::{
    ArenaResult, Database, Judged, MatchId, OpenTicket, PlayerId, Season, Settlement, Verification,
    Winner, arena_board,
};
use tracing::{error, info, warn};

use super::{Arena, cannot_play};
use crate::limits;
use crate::protocol::{ErrorCode, Failure, FightAnswer, FightResult};
use crate::rating::{Ratings, Skill, estimated, hundredths};
use crate::rules::{Fault, Log, Replayed, Rules};

const EXPIRY_INTERVAL: Duration = Duration::from_secs(1);
/// A longer gap between two looks for overdue tickets counts as our downtime.
const OUTAGE: Duration = Duration::from_secs(3);
/// Few enough to be closed well within `OUTAGE`.
const EXPIRY_BATCH: u16 = 64;

/// What a client says, apart from its log.
struct Claim {
    won: bool,
    version: Option<String>,
}

/// All that closing a ticket stores.
struct Verdict {
    settlement: Settlement,
    judged: Judged,
}

impl Arena {
    /// Judges the body of a result call. For a ticket that is closed, gives the answer that it got.
    pub async fn judge(
        &self,
        database: &Database,
        player: PlayerId,
        id: MatchId,
        body: impl AsRef<[u8]> + Send + 'static,
    ) -> Result<FightAnswer, Failure> {
        let open = database.open_ticket_of(player).await?;
        if let Some(ticket) = open.filter(|ticket| ticket.issued.header.id == id) {
            let rulebook = self.rulebook(database, &ticket.issued.header).await?;
            let rules = rulebook.map_err(cannot_play)?.rules;
            let judging = move || Verdict::on_result(&*rules, &ticket, body.as_ref());
            if let Some(result) = self.verifiers.run(judging).await??.store(database).await? {
                return Ok(answer(id, result));
            }
        }
        let closed = database.arena_result(player, id).await?;
        let unknown = || ErrorCode::NotFound.because("you have no arena ticket with this id");
        Ok(answer(id, closed.ok_or_else(unknown)?))
    }

    /// Never returns. Every node does this, and a ticket that two of them find is closed once.
    pub async fn keep_expiring(&self, database: &Database) {
        let mut failing = false;
        loop {
            let closed = self.expire_some(database).await;
            if let (Err(error), false) = (&closed, failing) {
                warn!(%error, "cannot look for overdue arena tickets");
            }
            failing = closed.is_err();
            if !closed.is_ok_and(|closed| closed == EXPIRY_BATCH) {
                tokio::time::sleep(EXPIRY_INTERVAL).await;
            }
        }
    }

    /// Returns how many it closed.
    async fn expire_some(&self, database: &Database) -> Result<u16, tiltyard_sql::Error> {
        let mut closed = 0;
        for ticket in database.overdue_tickets(OUTAGE, EXPIRY_BATCH).await? {
            let id = ticket.issued.header.id;
            match self.expire(database, ticket).await {
                Ok(()) => closed += 1,
                Err(failure) => warn!(r#match = %id, %failure, "cannot close an overdue ticket"),
            }
        }
        Ok(closed)
    }

    async fn expire(&self, database: &Database, ticket: OpenTicket) -> Result<(), Failure> {
        let rulebook = self.rulebook(database, &ticket.issued.header).await?;
        let judging = move || {
            let replayed = rulebook.and_then(|book| replay(&*book.rules, &ticket, Log::default()));
            Verdict::new(&ticket, replayed, None)
        };
        self.verifiers.run(judging).await?.store(database).await?;
        Ok(())
    }
}

fn replay(rules: &dyn Rules, ticket: &OpenTicket, log: Log) -> Result<Replayed, Fault> {
    rules.verify(&ticket.issued.header.fighters, ticket.issued.seed(), log)
}

impl Verdict {
    fn on_result(rules: &dyn Rules, ticket: &OpenTicket, body: &[u8]) -> Result<Self, Failure> {
        let FightResult::<&RawValue> { version, moves, won, hashes } = serde_json::from_slice(body)
            .map_err(|error| ErrorCode::Malformed.because(format_args!("the body: {error}")))?;
        let log = Log { moves: &moves, hashes: hashes.as_deref().unwrap_or_default() };
        // Escaped, because PostgreSQL refuses a NUL in text.
        let plain = |text: String| text.escape_debug().take(limits::CLIENT_VERSION_CHARS).collect();
        let claim = Claim { won, version: version.map(plain) };
        Ok(Self::new(ticket, replay(rules, ticket, log), Some(claim)))
    }

    /// With no claim, the ticket has expired. Rules that cannot even start the fight void it.
    fn new(ticket: &OpenTicket, replayed: Result<Replayed, Fault>, claim: Option<Claim>) -> Self {
        let OpenTicket { issued, forms, .. } = ticket;
        let Replayed { mut ending, inputs, illegal, diverged_at, used, is_perfect_win } = replayed
            .unwrap_or_else(|fault| {
                error!(r#match = %issued.header.id, %fault, "voiding an arena fight");
                Replayed::voided(issued.header.players.len())
            });
        if claim.is_none() && ending.reason == EndReason::Abandoned {
            ending.reason = EndReason::Expired;
        }
        let is_voided = ending.reason == EndReason::Voided;
        let claimed_won = claim.as_ref().map(|claim| claim.won);
        let replayed_won = ending.is_won_by(PLAYER);
        let won = match (issued.verification, claimed_won) {
            (Verification::Off | Verification::Shadow, Some(claimed)) if !is_voided => claimed,
            _ => replayed_won,
        };
        let outcome = match (won, ending.outcome.is_draw()) {
            (true, _) => Outcomes::WIN,
            (false, true) => Outcomes::DRAW,
            (false, false) => Outcomes::LOSS,
        };
        let opponent =
            Skill { deviation: issued.opponent_deviation, ..estimated(issued.opponent.rating) };
        let before = Ratings::now(forms);
        let rating_before = before.skill(issued.player, Season::ALL_TIME).rating;
        let mut ratings = Vec::from(before.after_fight(issued.player, opponent, outcome));
        ratings.retain(|_| !is_voided);
        let is_checked = issued.verification != Verification::Off && claim.is_some() && !is_voided;
        let judged = Judged {
            won,
            rating_before,
            rating: ratings.first().map_or(rating_before, |all_time| all_time.change.rating),
            used,
            illegal: serde_json::to_string(&illegal).expect("numbers and strings are valid JSON"),
            client_version: claim.and_then(|claim| claim.version),
            claimed_won,
            replayed_won: is_checked.then_some(replayed_won),
            diverged_at: diverged_at.filter(|_| is_checked).map(u32::cast_signed),
        };
        let (id, board) = (issued.header.id, arena_board(&issued.header.mode));
        // Points go by the replay, even where the rating goes by the claim.
        let winner = Winner { player: issued.player, is_perfect: is_perfect_win };
        let winners = Vec::from_iter(replayed_won.then_some(winner));
        Self {
            settlement: Settlement {
                id,
                ending,
                inputs,
                used: Vec::new(),
                board,
                ratings,
                winners,
            },
            judged,
        }
    }

    /// `None` if another result for the ticket came first.
    async fn store(self, database: &Database) -> Result<Option<ArenaResult>, tiltyard_sql::Error> {
        let Self { settlement, judged } = self;
        let (id, reason) = (settlement.id, settlement.ending.reason);
        if !database.settle_ticket(settlement, &judged).await? {
            return Ok(None);
        }
        let Judged { won, claimed_won, replayed_won, diverged_at, .. } = judged;
        info!(r#match = %id, won, reason = reason.name(), "arena fight ended");
        if replayed_won.is_some() && (claimed_won != replayed_won || diverged_at.is_some()) {
            warn!(r#match = %id, claimed_won, replayed_won, diverged_at, "the client disagrees");
        }
        let Judged { rating_before, rating: rating_after, used, illegal, .. } = judged;
        Ok(Some(ArenaResult { won, reason, rating_before, rating_after, used, illegal }))
    }
}

fn answer(id: MatchId, result: ArenaResult) -> FightAnswer {
    FightAnswer {
        r#match: id,
        won: result.won,
        reason: result.reason,
        rating: result.rating_after,
        rating_change: hundredths(result.rating_after - result.rating_before),
        used: result.used,
        illegal: serde_json::from_str(&result.illegal).unwrap_or_default(),
    }
}
