//! Puts a shard's matches on this thread, new or restored.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::{Actor, Addr};
use tiltyard_core::Seed;
use tiltyard_sql::{Database, Lease, LiveMatch, MatchHeader, Settlement};
use tracing::{error, info};

use super::{Node, Uptime};
use crate::duel::{DuelAddr, Launch};
use crate::journal::{Journal, ToJournal, Write};
use crate::roster::{Hosted, Lineup, Roster};
use crate::rules::{Fault, Mode, Rules, RulesKey, rules_key, to_json};
use crate::settings::JournalSettings;

/// How long restoring may keep the thread from its other matches, and from renewing its leases.
const RESTORING_STRETCH: Duration = Duration::from_millis(2);

/// What the duels of one shard share.
pub(crate) struct Host {
    pub(crate) roster: Addr<Roster>,
    pub(crate) uptime: Rc<Uptime>,
    pub(crate) settings: JournalSettings,
    journal: Addr<Journal>,
    lease: Lease,
}

#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    Database(#[from] tiltyard_sql::Error),
    #[error(
        "this build cannot play live matches of {mode} version {version}: {fault}. Run the build \
         that started them until they end, or give them up with `void_unplayable_matches = true`"
    )]
    Unplayable { mode: String, version: String, fault: String },
}

impl Host {
    /// Brings back every live match of a shard that has just been claimed.
    pub(super) async fn restore(
        node: &Node,
        (queries, commits): (&Database, &Database),
        uptime: Rc<Uptime>,
        lease: Lease,
    ) -> Result<Rc<Self>, RestoreError> {
        let matches = queries.live_matches(lease.shard).await?;
        let rulebooks = open_rules(node, queries, &matches).await?;
        let (roster, settings) = (node.roster.clone(), node.journal);
        let journal = Journal::new(commits.clone(), lease, settings, roster.clone(), &matches);
        let host = Rc::new(Self { roster, uptime, settings, journal: journal.start(), lease });
        info!(shard = %lease.shard, epoch = lease.epoch, matches = matches.len(), "shard taken");

        let mut since_pause = Instant::now();
        for stored in matches.into_iter().take_while(|_| host.is_writing()) {
            let (id, seats) = (stored.header.id, stored.header.players.len());
            let inputs = stored.inputs.clone();
            let rules = rulebooks[&rules_key(&stored.header)].as_ref().map_err(Fault::from);
            let launched = rules.and_then(|(rules, mode)| host.launch(rules, mode, stored, None));
            if let Err(fault) = launched {
                error!(r#match = %id, %fault, "voiding a match that cannot be restored");
                host.record(Write::Result(Settlement::voided(id, seats, inputs).into()), None);
            }
            if since_pause.elapsed() > RESTORING_STRETCH {
                tokio::task::yield_now().await;
                since_pause = Instant::now();
            }
        }
        Ok(host)
    }

    pub(super) fn start(self: &Rc<Self>, mut lineup: Lineup) -> Result<(), Fault> {
        let (id, mode) = (lineup.id, Arc::clone(&lineup.mode));
        lineup.seats.iter_mut().flatten().try_for_each(|entrant| mode.refit(entrant))?;
        let fighters = lineup.seats.iter().map(|seat| match seat {
            Some(entrant) => Ok(Cow::Borrowed(&entrant.outfit.fighter)),
            None => mode.bot_fighter(lineup.bot_level()).map(Cow::Owned),
        });
        let fighters: Vec<_> = fighters.collect::<Result<_, _>>()?;
        let header = MatchHeader {
            id,
            mode: mode.name.clone(),
            version: mode.version.into(),
            content: mode.content_hash,
            seed: Seed::Secret(rand::random()),
            fighters: to_json(&fighters)?.get().into(),
            players: lineup.seats.iter().map(|seat| Some(seat.as_ref()?.player.clone())).collect(),
            terms: lineup.terms.clone(),
        };
        let seated = header.players.iter().flatten().map(|player| player.id.to_string());
        info!(r#match = %id, mode = %mode.name, players = %seated.collect::<Vec<_>>().join(","), "match started");
        let rated = lineup.entrants().filter(|_| header.terms.rated);
        let forms = rated.flat_map(|entrant| entrant.forms.clone()).collect();
        let stored =
            LiveMatch { header, forms, inputs: Vec::new(), seq: 0, snapshot: None, has_gap: false };
        self.launch(&mode.rules, &mode, stored, Some(lineup.into()))
    }

    fn launch(
        self: &Rc<Self>,
        rules: &Arc<dyn Rules>,
        mode: &Arc<Mode>,
        stored: LiveMatch,
        lineup: Option<Box<Lineup>>,
    ) -> Result<(), Fault> {
        let id = stored.header.id;
        let players = stored.header.players.iter().map(|seat| Some(seat.as_ref()?.id)).collect();
        let launch = Launch { stored, lineup, mode: Arc::clone(mode), host: Rc::clone(self) };
        let duel = Arc::clone(rules).launch(launch)?;
        self.roster.do_send(Hosted { id, players, duel, lease: self.lease });
        Ok(())
    }

    pub(crate) fn record(&self, write: Write, then_tell: Option<DuelAddr>) {
        self.journal.do_send(ToJournal::Record(write, then_tell));
    }

    /// False once the journal has been fenced or stopped.
    pub(super) fn is_writing(&self) -> bool {
        self.journal.connected()
    }

    /// Stops the journal, and with it the duels. What it had not acknowledged, clients send again.
    pub(super) fn stop(&self) {
        self.journal.do_send(ToJournal::Stop);
    }
}

type Rulebook = (Arc<dyn Rules>, Arc<Mode>);

/// Rules that do not open are the build's fault, not a match's, so voiding takes a person's word.
async fn open_rules(
    node: &Node,
    database: &Database,
    matches: &[LiveMatch],
) -> Result<HashMap<RulesKey, Result<Rulebook, Fault>>, RestoreError> {
    let mut rulebooks = HashMap::new();
    for LiveMatch { header, .. } in matches {
        let Entry::Vacant(entry) = rulebooks.entry(rules_key(header)) else { continue };
        let content = database.content(header.content).await?.unwrap_or_default();
        let mode = node.modes.get(&header.mode).map_err(Fault::from);
        let opened = mode.and_then(|mode| Ok((mode.game.open(&header.version, &content)?, mode)));
        if let (Err(fault), false) = (&opened, node.claimant.voids_unplayable) {
            let (mode, version, _) = entry.into_key();
            return Err(RestoreError::Unplayable { mode, version, fault: fault.to_string() });
        }
        entry.insert(opened);
    }
    Ok(rulebooks)
}
