//! Writes one shard's matches to PostgreSQL, many to a commit.
//!
//! Its mailbox is bounded by the shard's matches: a seat has one input here at a time.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::{
    Actor, ActorContext, ActorFutureExt, Addr, AsyncContext, Context, Handler, Message, WrapFuture,
};
use tiltyard_sql::{
    Batch, Database, Form, Lease, LiveMatch, MatchHeader, MatchId, Settlement, Snapshot, Supply,
    Verdict,
};
use tracing::{info, warn};

use crate::duel::{DuelAddr, ToDuel};
use crate::limits;
use crate::roster::{Roster, ShardLost};
use crate::settings::{JournalSettings, millis};
use crate::vital::Vital;

const RETRY_PAUSE: Duration = Duration::from_millis(100);
/// Often enough that no single commit has many rows to delete.
const TRIM_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Message)]
#[rtype("()")]
pub(crate) enum ToJournal {
    /// The duel, if given, is told once the write is durable. Writes commit in order.
    Record(Write, Option<DuelAddr>),
    Stop,
}

pub(crate) enum Write {
    Start(Arc<MatchHeader>, Vec<Form>, Vec<Supply>),
    Input { id: MatchId, seq: u32, encoded: Vec<u8> },
    Snapshot { id: MatchId, snapshot: Snapshot, inputs: Vec<u8> },
    Result(Box<Settlement>),
}

pub(crate) struct Journal {
    database: Database,
    /// Its `last_batch` counts the batch that is being committed, if there is one.
    lease: Lease,
    settings: JournalSettings,
    roster: Addr<Roster>,
    waiting: VecDeque<(Write, Option<DuelAddr>)>,
    /// For each live match, the first batch with an input that no snapshot holds.
    needed_from: HashMap<MatchId, Option<i64>>,
    committing: bool,
    alarm_set: bool,
    last_commit: Option<Instant>,
    trimmed: (Instant, i64),
    _vital: Vital,
}

impl Journal {
    pub(crate) fn new(
        database: Database,
        lease: Lease,
        settings: JournalSettings,
        roster: Addr<Roster>,
        restored: &[LiveMatch],
    ) -> Self {
        let needed_from =
            |live: &LiveMatch| (live.header.id, (live.seq > live.snapshot_seq()).then_some(0));
        Self {
            database,
            lease,
            settings,
            roster,
            waiting: VecDeque::new(),
            needed_from: restored.iter().map(needed_from).collect(),
            committing: false,
            alarm_set: false,
            last_commit: None,
            trimmed: (Instant::now(), 0),
            _vital: Vital,
        }
    }

    fn add(&mut self, batch: &mut Batch, write: Write) -> MatchId {
        match write {
            Write::Start(header, forms, supplies) => {
                batch.start(&header, forms, supplies);
                self.needed_from.insert(header.id, None);
                header.id
            }
            Write::Input { id, seq, encoded } => {
                batch.input(id, seq, &encoded);
                self.needed_from.entry(id).or_default().get_or_insert(self.lease.last_batch + 1);
                id
            }
            Write::Snapshot { id, snapshot, inputs } => {
                batch.snapshot(id, snapshot, inputs);
                self.needed_from.insert(id, None);
                id
            }
            Write::Result(settlement) => {
                let id = settlement.id;
                batch.result(*settlement);
                self.needed_from.remove(&id);
                id
            }
        }
    }

    /// A commit costs far more than a write in it, so commits keep `linger_ms` apart. There is no
    /// point in waiting once the batch is large, or holds half of the matches that could join it.
    fn commit_when_due(&mut self, context: &mut Context<Self>) {
        if self.committing || self.waiting.is_empty() {
            return;
        }
        let full = self.settings.full_batch.get().min(self.needed_from.len() / 2);
        if self.waiting.len() >= full {
            return self.commit(context);
        }
        if self.alarm_set {
            return;
        }
        let linger = millis(self.settings.linger_ms);
        match self.last_commit.and_then(|last| linger.checked_sub(last.elapsed())) {
            None => self.commit(context),
            Some(wait) => {
                self.alarm_set = true;
                context.run_later(wait, |journal, context| {
                    journal.alarm_set = false;
                    journal.commit_when_due(context);
                });
            }
        }
    }

    fn commit(&mut self, context: &mut Context<Self>) {
        let now = Instant::now();
        let (mut batch, mut included) = (Batch::default(), Vec::new());
        while included.len() < limits::WRITES_PER_COMMIT
            && let Some((write, duel)) = self.waiting.pop_front()
        {
            included.push((self.add(&mut batch, write), duel));
        }
        let (lease, trim) = (self.lease, self.take_trimmable(now));
        (self.committing, self.last_commit) = (true, Some(now));
        self.lease.last_batch += 1;

        let stored = store(self.database.clone(), lease, batch, trim).into_actor(self);
        context.spawn(stored.map(|verdict, journal, context| {
            let Verdict::Committed { objections } = verdict else {
                warn!(shard = %journal.lease.shard, "another process has taken the shard");
                return context.stop();
            };
            for (id, duel) in included {
                let own: Vec<_> = objections.iter().filter(|to| to.id == id).cloned().collect();
                let answer = if own.is_empty() { ToDuel::Committed } else { ToDuel::Refused(own) };
                duel.inspect(|duel| duel.do_send(answer));
            }
            for objection in &objections {
                journal.needed_from.remove(&objection.id);
            }
            journal.committing = false;
            journal.commit_when_due(context);
        }));
    }

    /// The batches whose rows nobody needs once the next batch has committed.
    fn take_trimmable(&mut self, now: Instant) -> Range<i64> {
        let (at, from) = self.trimmed;
        if now - at < TRIM_INTERVAL {
            return from..from;
        }
        let oldest_needed = self.needed_from.values().flatten().copied().min();
        let before = oldest_needed.unwrap_or(self.lease.last_batch + 2);
        self.trimmed = (now, before);
        from..before
    }
}

/// Tries until PostgreSQL answers. Sending a batch twice stores it once.
async fn store(database: Database, lease: Lease, batch: Batch, trim: Range<i64>) -> Verdict {
    let mut failed = false;
    loop {
        match database.commit(lease, &batch, trim.clone()).await {
            Ok(verdict) => {
                if failed {
                    info!(shard = %lease.shard, "the database answers again");
                }
                return verdict;
            }
            Err(error) if !failed => warn!(shard = %lease.shard, %error, "matches pause"),
            Err(_) => {}
        }
        failed = true;
        tokio::time::sleep(RETRY_PAUSE).await;
    }
}

impl Actor for Journal {
    type Context = Context<Self>;

    fn stopped(&mut self, _: &mut Context<Self>) {
        self.roster.do_send(ShardLost(self.lease));
    }
}

impl Handler<ToJournal> for Journal {
    type Result = ();

    fn handle(&mut self, message: ToJournal, context: &mut Context<Self>) {
        let ToJournal::Record(write, duel) = message else { return context.stop() };
        self.waiting.push_back((write, duel));
        self.commit_when_due(context);
    }
}
