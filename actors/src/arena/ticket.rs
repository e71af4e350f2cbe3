//! Choosing an opponent, and issuing a ticket.

use std::sync::Arc;

use serde_json::value::RawValue;
use tiltyard_core::arena::MAX_MOVES;
use tiltyard_core::{Belongings, Encounter, Seed};
use tiltyard_sql::{
    Database, Issued, MatchHeader, MatchId, MatchTerms, OpenTicket, Opponent, Origin, Player,
    Profile, Rival, Season,
};
use tracing::info;

use super::{Arena, cannot_play, profile};
use crate::protocol::{ErrorCode, Failure, Json, Ticket, TicketRequest};
use crate::rating::{NEWCOMER, Ratings, Skill, estimated};
use crate::rules::{Choice, Fault, Mode, to_json};
use crate::settings::millis;

/// How far a rival's rating may be from the player's.
const RIVAL_RANGE: f64 = 200.0;
/// Issuing fails only if another call of the same player's gets in between.
const ATTEMPTS: usize = 3;

/// Who is in the seats after the player's.
struct Lineup {
    opponent: Opponent,
    deviation: f64,
    fighters: Vec<Json>,
}

impl Arena {
    /// The player's open ticket, or else a new one.
    pub async fn ticket(
        &self,
        database: &Database,
        player: &Player,
        request: &TicketRequest,
    ) -> Result<Ticket<Arc<RawValue>, Json>, Failure> {
        for _ in 0..ATTEMPTS {
            if let Some(open) = database.open_ticket_of(player.id).await? {
                return self.present(database, open, request).await;
            }
            if let Some(open) = self.issue(database, player, request).await? {
                return self.present(database, open, request).await;
            }
        }
        Err(ErrorCode::Busy.because("your other calls keep changing the arena; try again"))
    }

    async fn issue(
        &self,
        database: &Database,
        player: &Player,
        request: &TicketRequest,
    ) -> Result<Option<OpenTicket>, Failure> {
        let mode = &*self.modes.get_or_only(request.mode.as_deref())?;
        mode.check_open()?;
        check_client(request, mode.version)?;
        let named = request.encounter.as_deref().map(|id| find_encounter(mode, id)).transpose()?;
        let profile = profile(database, player.id, mode).await?;
        let outfit = mode.outfit(None, &profile)?;
        let rating = Ratings::now(&profile.forms).skill(player.id, Season::ALL_TIME).rating;
        if profile.loadout.is_none() {
            // So the player keeps this fighter until they choose one, and can be met as a rival.
            let first = (NEWCOMER.rating, NEWCOMER.deviation);
            database
                .save_loadout(player.id, &mode.name, outfit.loadout.get(), false, first)
                .await?;
        }
        let lineup = match named {
            Some(encounter) => Lineup::of_encounter(encounter),
            None => {
                let rivals = database.rivals(player.id, &mode.name, rating, RIVAL_RANGE);
                Lineup::near(mode, rating, rivals.await?).map_err(rules_failed)?
            }
        };

        let id = MatchId::generate();
        let supplies = outfit.supplies_for(id, player.id);
        let fighters: Vec<_> = [outfit.fighter].into_iter().chain(lineup.fighters).collect();
        let mut players = vec![Some(player.clone())];
        players.resize(fighters.len(), None);
        let header = MatchHeader {
            id,
            mode: mode.name.clone(),
            version: mode.version.into(),
            content: mode.content_hash,
            seed: Seed::Open(rand::random()),
            fighters: to_json(&fighters).map_err(rules_failed)?.get().into(),
            players,
            terms: MatchTerms { origin: Origin::Arena, rated: true, region: None, bot_rating: 0 },
        };
        let issued = Issued {
            header,
            player: player.id,
            verification: mode.settings.arena_verification,
            opponent: lineup.opponent,
            opponent_deviation: lineup.deviation,
        };
        let lifetime = millis(mode.settings.arena_ticket_ms);
        let expires_at = database.issue_ticket(&issued, &supplies, lifetime).await?;
        Ok(expires_at.map(|expires_at| {
            info!(r#match = %id, mode = %mode.name, player = %player.id, "arena ticket issued");
            OpenTicket { issued, expires_at, forms: profile.forms }
        }))
    }

    async fn present(
        &self,
        database: &Database,
        OpenTicket { issued, expires_at, .. }: OpenTicket,
        request: &TicketRequest,
    ) -> Result<Ticket<Arc<RawValue>, Json>, Failure> {
        let header = &issued.header;
        check_client(request, &header.version)?;
        let content = match request.known_content == Some(header.content) {
            true => None,
            false => Some(self.rulebook(database, header).await?.map_err(cannot_play)?.content),
        };
        Ok(Ticket {
            seed: issued.seed(),
            fighters: serde_json::from_str(&header.fighters).map_err(rules_failed)?,
            r#match: header.id,
            mode: issued.header.mode,
            version: issued.header.version,
            opponent: issued.opponent,
            verification: issued.verification,
            max_moves: MAX_MOVES as u32,
            expires_at: expires_at.into(),
            content_hash: issued.header.content,
            content,
        })
    }
}

impl Lineup {
    fn of_encounter(encounter: &Encounter<Json>) -> Self {
        let (id, rating) = (Some(encounter.id.clone()), encounter.rating.into());
        let opponent = Opponent { encounter: id, rival: None, rating };
        Self {
            opponent,
            deviation: estimated(rating).deviation,
            fighters: encounter.others.clone(),
        }
    }

    /// A rival, or else the nearest encounter. Any seats that are left get the game's own choice.
    fn near(mode: &Mode, own: f64, rivals: Vec<Rival>) -> Result<Self, Fault> {
        let of_rival = |Rival { profile, rating, deviation }| {
            let rival = Some(profile.player.clone());
            let opponent = Opponent { encounter: None, rival, rating };
            let fighters = vec![rival_fighter(mode, profile)?];
            Some(Self { opponent, deviation, fighters })
        };
        let others = mode.shape.seats() - 1;
        let rival = rivals.into_iter().filter(|_| others > 0).find_map(of_rival);
        let distance = |e: &&Encounter<Json>| (f64::from(e.rating) - own).abs() as u32;
        let mut lineup = match (rival, mode.encounters.iter().min_by_key(distance)) {
            (Some(lineup), _) => lineup,
            (None, Some(encounter)) => return Ok(Self::of_encounter(encounter)),
            (None, None) => {
                let Skill { rating, deviation, .. } = NEWCOMER;
                let opponent = Opponent { encounter: None, rival: None, rating };
                Self { opponent, deviation, fighters: Vec::new() }
            }
        };
        while lineup.fighters.len() < others {
            lineup.fighters.push(mode.bot_fighter(Belongings::default().level)?);
        }
        Ok(lineup)
    }
}

/// A rival's fighter, if their loadout still fits. It leaves their supplies at home: those are
/// spent once, and by their owner.
fn rival_fighter(mode: &Mode, Profile { mut belongings, loadout, .. }: Profile) -> Option<Json> {
    let saved = Choice::Saved(loadout.as_deref()?);
    let outfit = mode.rules.outfit(saved, &belongings).ok()?;
    if outfit.supplies.is_empty() {
        return Some(outfit.fighter);
    }
    belongings.items.retain(|item, _| !outfit.supplies.contains(item));
    Some(mode.rules.outfit(saved, &belongings).ok()?.fighter)
}

fn find_encounter<'a>(mode: &'a Mode, id: &str) -> Result<&'a Encounter<Json>, Failure> {
    mode.encounters.iter().find(|encounter| encounter.id == id).ok_or_else(|| {
        let known: Vec<_> = mode.encounters.iter().map(|encounter| &encounter.id).collect();
        ErrorCode::UnknownEncounter.because(format!("there is no encounter {id:?} in {known:?}"))
    })
}

fn check_client(request: &TicketRequest, version: &str) -> Result<(), Failure> {
    if request.versions.as_ref().is_none_or(|known| known.iter().any(|known| known == version)) {
        return Ok(());
    }
    let why = format!("this client lacks rule version {version}: reload it before you play");
    Err(ErrorCode::ReloadRequired.because(why))
}

fn rules_failed(cause: impl std::fmt::Display) -> Failure {
    ErrorCode::RulesFailed.because(format_args!("the game cannot set up the fight: {cause}"))
}
