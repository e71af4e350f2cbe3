//! Fights that the client plays, and the server verifies.
//!
//! Nothing of a fight is in memory between its ticket and its result. Rows in PostgreSQL keep a
//! player to one ticket and a ticket to one result, so any thread of any node can take either call.

mod judge;
mod ticket;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::value::RawValue;
use tiltyard_sql::{Database, MatchHeader, PlayerId, Profile, Season, arena_board};

use crate::protocol::{self, EncounterOffer, Failure};
use crate::rating::Ratings;
use crate::rules::{Fault, Mode, Modes, Rules, RulesKey, rules_key};
use crate::{Background, limits};

/// Tickets outlive a deploy or two, so few earlier sets of rules are ever in use together.
const KEPT_RULEBOOKS: usize = 16;

/// One for the process. Each call takes the database pool of the caller's thread.
pub struct Arena {
    modes: Arc<Modes>,
    verifiers: Background,
    earlier_rules: Mutex<HashMap<RulesKey, Rulebook>>,
}

/// What a ticket is played and judged by.
#[derive(Clone)]
struct Rulebook {
    rules: Arc<dyn Rules>,
    content: Arc<RawValue>,
}

impl Arena {
    /// Call it on a thread with an actix system.
    pub fn launch(modes: Arc<Modes>, threads: usize) -> Self {
        Self {
            modes,
            verifiers: Background::launch(threads, limits::VERIFIER_BACKLOG),
            earlier_rules: Mutex::default(),
        }
    }

    pub async fn describe(
        database: &Database,
        player: PlayerId,
        mode: &Mode,
    ) -> Result<protocol::Arena, Failure> {
        let forms = profile(database, player, mode).await?.forms;
        let ratings = Ratings::now(&forms);
        let encounters = mode.encounters.iter().map(|encounter| EncounterOffer {
            id: encounter.id.clone(),
            name: encounter.name.clone(),
            rating: encounter.rating,
        });
        Ok(protocol::Arena {
            mode: mode.name.clone(),
            rating: ratings.skill(player, Season::ALL_TIME).rating,
            fights: ratings
                .form(player, Season::ALL_TIME)
                .map_or(0, |form| form.played.cast_unsigned()),
            encounters: encounters.collect(),
            open: database.open_ticket_of(player).await?.map(|open| open.issued.header.id),
        })
    }

    /// The inner error means that this build cannot play the fight, though another node may.
    async fn rulebook(
        &self,
        database: &Database,
        header: &MatchHeader,
    ) -> Result<Result<Rulebook, Fault>, tiltyard_sql::Error> {
        let mode = match self.modes.get(&header.mode) {
            Ok(mode) => mode,
            Err(failure) => return Ok(Err(Fault::from(failure))),
        };
        if (mode.version, mode.content_hash) == (&header.version, header.content) {
            let (rules, content) = (Arc::clone(&mode.rules), Arc::clone(&mode.content_json));
            return Ok(Ok(Rulebook { rules, content }));
        }
        let key = rules_key(header);
        if let Some(rulebook) = self.earlier_rules().get(&key) {
            return Ok(Ok(rulebook.clone()));
        }
        let content = database.content(header.content).await?.unwrap_or_default();
        Ok(mode.game.open(&header.version, &content).and_then(|rules| {
            let content = RawValue::from_string(content).map_err(Fault::from)?.into();
            let mut kept = self.earlier_rules();
            if kept.len() >= KEPT_RULEBOOKS {
                kept.clear();
            }
            Ok(kept.entry(key).or_insert(Rulebook { rules, content }).clone())
        }))
    }

    fn earlier_rules(&self) -> MutexGuard<'_, HashMap<RulesKey, Rulebook>> {
        self.earlier_rules.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn profile(database: &Database, player: PlayerId, mode: &Mode) -> Result<Profile, Failure> {
    let mut found = database.profiles(&mode.name, &arena_board(&mode.name), &[player]).await?;
    found.pop().ok_or_else(Failure::no_such_player)
}

/// The ticket stays open: its player must not lose because of where the call landed.
fn cannot_play(fault: Fault) -> Failure {
    let why = format!("this server cannot play the ticket's rules ({fault}); try again later");
    protocol::ErrorCode::Unavailable.because(why)
}
