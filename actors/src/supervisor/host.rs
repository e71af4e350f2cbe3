//! Puts a shard's matches on this thread, new or restored.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

use actix::{Actor, Addr};
use tiltyard_core::Ending;
use tiltyard_sql::{Database, Lease, LiveMatch, MatchHeader};
use tracing::{error, info};

use super::{Node, Start, Uptime};
use crate::duel::{DuelAddr, Launch};
use crate::journal::{Journal, ToJournal, Write};
use crate::roster::{Hosted, Roster};
use crate::rules::{Fault, Mode, Rules, fresh_seed};
use crate::settings::JournalSettings;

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
    #[error("it holds a match of {mode} version {version}, which this build cannot play")]
    UnknownRules { mode: String, version: String },
}

impl Host {
    /// Brings back every live match of a shard that has just been claimed.
    pub(super) async fn restore(
        node: &Node,
        database: &Database,
        uptime: Rc<Uptime>,
        lease: Lease,
    ) -> Result<Rc<Self>, RestoreError> {
        let matches = database.live_matches(lease.shard).await?;
        let rules_key =
            |header: &MatchHeader| (header.mode.clone(), header.version.clone(), header.content);
        let mut rulebooks = HashMap::new();
        for LiveMatch { header, .. } in &matches {
            let Entry::Vacant(entry) = rulebooks.entry(rules_key(header)) else { continue };
            let (mode, version, _) = entry.key().clone();
            if !node.claimant.rules.contains(&(mode.clone(), version.clone())) {
                return Err(RestoreError::UnknownRules { mode, version });
            }
            let mode = Arc::clone(node.modes.get(&mode).expect("playable rules have a mode"));
            let content = database.content(header.content).await?.unwrap_or_default();
            entry.insert((mode.game.open(&version, &content), mode));
        }

        // A connection of its own, so that no query can hold up a commit.
        let connection = Database::new(&node.database, 1);
        let (roster, settings) = (node.roster.clone(), node.journal);
        let journal = Journal::new(connection, lease, settings, roster.clone(), &matches).start();
        let host = Rc::new(Self { roster, uptime, settings, journal, lease });
        info!(shard = %lease.shard, epoch = lease.epoch, matches = matches.len(), "shard taken");
        for stored in matches {
            let (id, seats) = (stored.header.id, stored.header.players.len());
            let inputs = stored.inputs.clone();
            let (rules, mode) = &rulebooks[&rules_key(&stored.header)];
            let rules = rules.as_ref().map_err(Fault::from);
            if let Err(fault) = rules.and_then(|rules| host.launch(rules, mode, stored, false)) {
                error!(r#match = %id, %fault, "voiding a match that cannot be restored");
                host.record(Write::Result { id, ending: Ending::voided(seats), inputs }, None);
            }
        }
        Ok(host)
    }

    pub(super) fn start(self: &Rc<Self>, Start { id, mode, seats }: Start) -> Result<(), Fault> {
        let (players, wishes): (Vec<_>, Vec<_>) = (seats.into_iter())
            .map(|seat| seat.map_or((None, None), |e| (Some(e.client.player().clone()), e.loadout)))
            .unzip();
        let header = MatchHeader {
            id,
            mode: mode.name.clone(),
            version: mode.version.into(),
            content: mode.content_hash,
            seed: fresh_seed(),
            loadouts: mode.rules.loadouts(&wishes)?,
            players,
        };
        let seated = header.players.iter().flatten().map(|player| player.id.to_string());
        info!(r#match = %id, mode = %mode.name, players = %seated.collect::<Vec<_>>().join(","), "match started");
        let stored =
            LiveMatch { header, inputs: Vec::new(), seq: 0, snapshot: None, has_gap: false };
        self.launch(&mode.rules, &mode, stored, true)
    }

    fn launch(
        self: &Rc<Self>,
        rules: &Arc<dyn Rules>,
        mode: &Arc<Mode>,
        stored: LiveMatch,
        is_new: bool,
    ) -> Result<(), Fault> {
        let id = stored.header.id;
        let players = stored.header.players.iter().map(|seat| Some(seat.as_ref()?.id)).collect();
        let launch = Launch { stored, is_new, mode: Arc::clone(mode), host: Rc::clone(self) };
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
