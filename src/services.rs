//! What routes and sockets work with.

use std::sync::Arc;
use std::time::Duration;

use actix::Addr;
use tiltyard_actors::arena::Arena;
use tiltyard_actors::rules::Modes;
use tiltyard_actors::{JournalSettings, Profiles, Roster, Supervisor};
use tiltyard_sql::{Claimant, Database, DatabaseAddress};
use tokio::time::Instant;

use crate::rates::Rates;
use crate::tokens::Tokens;

/// One for the process.
pub struct Shared {
    pub modes: Arc<Modes>,
    pub arena: Arena,
    pub tokens: Tokens,
    pub rates: Rates,
    pub admin_token: String,
    pub started: Instant,
    pub heartbeat: Duration,
    pub database: DatabaseAddress,
    pub claimant: Claimant,
    pub journal: JournalSettings,
    pub workers: usize,
}

/// One for each thread.
pub struct Services {
    pub shared: Arc<Shared>,
    pub database: Database,
    pub profiles: Profiles,
    pub roster: Addr<Roster>,
    pub supervisor: Addr<Supervisor>,
}
