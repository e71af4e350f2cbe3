//! Looks after the matches of one thread: starts new ones, and restores those of each shard that
//! it takes, after a restart or from a node that has gone silent.

mod host;
mod shards;
mod uptime;

use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use actix::fut::wrap_future;
use actix::{Actor, Addr, AsyncContext, Context, Handler, Message, ResponseFuture, SpawnHandle};
use tiltyard_sql::{Claimant, DatabaseAddress, ShardId};
use tracing::{error, warn};

use crate::roster::{Lineup, NotStarted, Roster};
use crate::rules::Modes;
use crate::settings::JournalSettings;
use crate::vital::Vital;
use shards::Shards;

pub(crate) use host::Host;
pub use host::RestoreError;
pub use shards::LEASE_TERM;
pub(crate) use uptime::Uptime;

/// What the supervisors of one process share.
pub struct Node {
    pub claimant: Claimant,
    pub database: DatabaseAddress,
    pub journal: JournalSettings,
    pub modes: Arc<Modes>,
    pub roster: Addr<Roster>,
    /// How many supervisors have yet to take their first shard.
    pub starting: AtomicUsize,
    /// The shards of all of them.
    pub held: Mutex<Vec<ShardId>>,
}

impl Node {
    fn held(&self) -> MutexGuard<'_, Vec<ShardId>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Supervisor {
    shards: Rc<Shards>,
    chores: Vec<SpawnHandle>,
    _vital: Vital,
}

impl Supervisor {
    /// Returns once this thread has a shard and its matches are running again. The last thread to
    /// get that far also takes every shard that is left.
    pub async fn launch(node: Arc<Node>) -> Result<Addr<Self>, RestoreError> {
        let mut context = Context::new();
        let shards = Rc::new(Shards::new(Arc::clone(&node)));
        let chores = vec![
            context.spawn(wrap_future(Rc::clone(&shards).keep_renewing())),
            context.spawn(wrap_future(Rc::clone(&shards).keep_claiming())),
        ];
        let supervisor = Self { shards: Rc::clone(&shards), chores, _vital: Vital };
        let address = context.run(supervisor);
        shards.claim(true).await?;
        if node.starting.fetch_sub(1, Ordering::Relaxed) == 1 {
            while shards.claim(true).await? {}
        }
        Ok(address)
    }
}

impl Actor for Supervisor {
    type Context = Context<Self>;
}

impl Handler<Lineup> for Supervisor {
    type Result = ();

    fn handle(&mut self, lineup: Lineup, context: &mut Context<Self>) {
        let shards = Rc::clone(&self.shards);
        context.spawn(wrap_future(async move {
            let (id, host) = (lineup.id, shards.home().await);
            if let Err(fault) = host.start(lineup) {
                error!(r#match = %id, %fault, "cannot start the match");
                host.roster.do_send(NotStarted { id, lineup: None, objections: Vec::new() });
            }
        }));
    }
}

/// Stops this thread's duels and gives up their shards.
#[derive(Message)]
#[rtype("()")]
pub struct Release;

impl Handler<Release> for Supervisor {
    type Result = ResponseFuture<()>;

    fn handle(&mut self, _: Release, context: &mut Context<Self>) -> Self::Result {
        for chore in self.chores.drain(..) {
            context.cancel_future(chore);
        }
        let shards = Rc::clone(&self.shards);
        Box::pin(async move {
            if let Err(error) = shards.release().await {
                warn!(%error, "leases are left to expire");
            }
        })
    }
}
