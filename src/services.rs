//! What routes and sockets work with.

use std::sync::Arc;
use std::time::Duration;

use actix::Addr;
use tiltyard_actors::arena::Arena;
use tiltyard_actors::herald::Herald;
use tiltyard_actors::leaderboards::Leaderboards;
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_actors::rules::Modes;
use tiltyard_actors::tournaments::Tournaments;
use tiltyard_actors::{Announcer, JournalSettings, Profiles, Roster, Supervisor};
use tiltyard_sql::{Claimant, Database, DatabaseAddress};
use tokio::time::Instant;

use crate::auth::{Admins, Passwords, Studio, Tokens};
use crate::courier::WebPush;
use crate::rates::Rates;

/// One for the process.
pub struct Shared {
    pub modes: Arc<Modes>,
    pub arena: Arena,
    pub regions: Vec<String>,
    pub announcer: Arc<Announcer>,
    pub herald: Addr<Herald>,
    pub tournaments: Tournaments,
    pub web_push: Arc<WebPush>,
    pub leaderboards: Leaderboards,
    pub tokens: Tokens,
    pub passwords: Passwords,
    pub studio: Option<Studio>,
    pub public_url: Option<String>,
    pub rates: Rates,
    pub admins: Admins,
    pub started: Instant,
    pub heartbeat: Duration,
    pub database: DatabaseAddress,
    /// For work that no thread of matches should do. The main thread drives it.
    pub chores: Database,
    pub claimant: Claimant,
    pub journal: JournalSettings,
    pub workers: usize,
}

impl Shared {
    pub fn studio(&self) -> Result<&Studio, Failure> {
        self.studio
            .as_ref()
            .ok_or(ErrorCode::NotFound.because("this server has no `auth.studio` settings"))
    }
}

/// One for each thread.
pub struct Services {
    pub shared: Arc<Shared>,
    pub database: Database,
    pub profiles: Profiles,
    pub roster: Addr<Roster>,
    pub supervisor: Addr<Supervisor>,
}
