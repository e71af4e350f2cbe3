//! The leases that one thread holds: taking, keeping and giving them up.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tiltyard_sql::{Database, Error, Lease};
use tokio::time::sleep;
use tracing::{debug, warn};

use super::host::{Host, RestoreError};
use super::{Node, Uptime};

/// How long a silent node keeps its matches before another may take them.
pub const LEASE_TERM: Duration = Duration::from_secs(3);
const ROUND: Duration = Duration::from_millis(500);

pub(super) struct Shards {
    node: Arc<Node>,
    /// One connection to renew leases, and one to load a shard meanwhile.
    database: Database,
    /// One connection for this thread's journals, so that no query can hold up a commit.
    commits: Database,
    uptime: Rc<Uptime>,
    /// The first gets new matches. The others were taken over, and are retired once empty.
    /// A shard has no host while it is loading.
    held: RefCell<Vec<(Lease, Option<Rc<Host>>)>>,
}

impl Shards {
    pub(super) fn new(node: Arc<Node>) -> Self {
        let [database, commits] = [2, 1].map(|size| Database::new(&node.database, size));
        let uptime = Rc::new(Uptime::new(Instant::now()));
        Self { node, database, commits, uptime, held: RefCell::default() }
    }

    /// The shard for a new match. A thread that has just lost its own has another within a round.
    pub(super) async fn home(&self) -> Rc<Host> {
        loop {
            let first = self.held.borrow().first().and_then(|(_, host)| host.clone());
            match first.filter(|host| host.is_writing()) {
                Some(host) => return host,
                None => sleep(ROUND).await,
            }
        }
    }

    /// Takes over a shard if one is free, and returns whether it did. A thread that is left with
    /// none makes a new one.
    pub(super) async fn claim(&self, restarting: bool) -> Result<bool, RestoreError> {
        let held = self.node.held().clone();
        let claimed = self.database.claim_shard(&self.node.claimant, restarting, &held).await?;
        let lease = match claimed {
            Some(lease) => lease,
            None if !self.held.borrow().is_empty() => return Ok(false),
            None => self.database.create_shard(&self.node.claimant).await?,
        };
        self.held.borrow_mut().push((lease, None));
        self.node.held().push(lease.shard);
        let databases = (&self.database, &self.commits);
        let restored = Host::restore(&self.node, databases, Rc::clone(&self.uptime), lease);
        let host = restored.await.inspect_err(|_| self.let_go(lease))?;
        match self.held.borrow_mut().iter_mut().find(|(held, _)| *held == lease) {
            Some((_, loading)) => *loading = Some(host),
            None => host.stop(),
        }
        Ok(claimed.is_some())
    }

    pub(super) async fn keep_claiming(self: Rc<Self>) {
        loop {
            sleep(ROUND).await;
            // After an outage every lease looks expired. Their owners get a term to renew them.
            let settled = self.uptime.unbroken(Instant::now()) >= LEASE_TERM;
            while settled || self.held.borrow().is_empty() {
                match self.claim(false).await {
                    Ok(true) => continue,
                    Ok(false) => {}
                    Err(error) => warn!(%error, "cannot take a shard"),
                }
                break;
            }
        }
    }

    pub(super) async fn keep_renewing(self: Rc<Self>) {
        loop {
            match self.renew().await {
                Ok(()) => self.uptime.confirm(Instant::now()),
                Err(error) => debug!(%error, "cannot renew leases"),
            }
            sleep(ROUND).await;
        }
    }

    async fn renew(&self) -> Result<(), Error> {
        let held = self.held.borrow().clone();
        for (position, (lease, host)) in held.into_iter().enumerate() {
            if position > 0 && host.is_some() {
                self.database.retire_if_empty(lease).await?;
            }
            let fenced = host.is_some_and(|host| !host.is_writing());
            if fenced || !self.database.renew(lease, LEASE_TERM).await? {
                self.let_go(lease);
            }
        }
        Ok(())
    }

    /// Stops every duel, and lets another process take the shards at once.
    pub(super) async fn release(&self) -> Result<(), Error> {
        let leases: Vec<_> = self.held.borrow().iter().map(|(lease, _)| *lease).collect();
        leases.iter().for_each(|&lease| self.let_go(lease));
        for lease in leases {
            self.database.renew(lease, Duration::ZERO).await?;
        }
        Ok(())
    }

    fn let_go(&self, lease: Lease) {
        for (_, host) in self.held.borrow_mut().extract_if(.., |(other, _)| *other == lease) {
            self.node.held().retain(|&shard| shard != lease.shard);
            host.inspect(|host| host.stop());
        }
    }
}
