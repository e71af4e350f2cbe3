//! The tickets that wait for one mode in one region. Who plays whom is up to [`pairing`].

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::{Actor, Addr, AsyncContext, Context, Handler, Message};
use tiltyard_core::pairing;

use crate::roster::{Matched, Roster, Widened};
use crate::rules::Mode;
use crate::settings::ModeSettings;
use crate::vital::Vital;

/// How often waiting tickets are looked at again, since time alone can make a match.
const TICK: Duration = Duration::from_millis(100);
/// A queue rests this many times as long as its last pass took, which leaves most of its thread to
/// the matches however many tickets wait.
const REST_FACTOR: u32 = 9;

/// Numbered in order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TicketId(pub(crate) u64);

/// One wait of a player or a party. It is in the queue of each of its regions.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    pub(crate) id: TicketId,
    pub(crate) rating: i32,
    pub(crate) size: u8,
    pub(crate) regions: usize,
    pub(crate) since: Instant,
}

/// How far a ticket looks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Reach {
    pub(crate) gap: i32,
    /// How many of its regions, from the best.
    pub(crate) regions: usize,
}

impl Ticket {
    pub(crate) fn waited_ms(&self, now: Instant) -> u32 {
        (now - self.since).as_millis().try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn reach(&self, settings: &ModeSettings, waited_ms: u32) -> Reach {
        let fallbacks = waited_ms.checked_div(settings.region_step_ms).unwrap_or(u32::MAX);
        let regions = self.regions.min((fallbacks as usize).saturating_add(1));
        Reach { gap: settings.widening().gap_after(waited_ms), regions }
    }
}

#[derive(Message)]
#[rtype("()")]
pub(crate) enum ToQueue {
    /// `choice` is this region's place among the ticket's, from 0.
    Join {
        ticket: Ticket,
        choice: usize,
    },
    Withdraw(TicketId),
}

struct Waiting {
    ticket: Ticket,
    choice: usize,
    /// As its players last heard it. The queue of a ticket's first choice keeps them told.
    told: Reach,
}

pub(crate) struct Queue {
    mode: Arc<Mode>,
    region: usize,
    roster: Addr<Roster>,
    waiting: BTreeMap<TicketId, Waiting>,
    rests_until: Instant,
    /// A pass is due at the end of the rest, and at the next tick.
    is_resting: bool,
    is_ticking: bool,
    _vital: Vital,
}

impl Queue {
    pub(crate) fn new(mode: Arc<Mode>, region: usize, roster: Addr<Roster>) -> Self {
        let (waiting, rests_until) = (BTreeMap::new(), Instant::now());
        Self {
            mode,
            region,
            roster,
            waiting,
            rests_until,
            is_resting: false,
            is_ticking: false,
            _vital: Vital,
        }
    }

    fn pass_when_rested(&mut self, context: &mut Context<Self>) {
        if self.is_resting {
            return;
        }
        let now = Instant::now();
        if let Some(rest) = self.rests_until.checked_duration_since(now) {
            self.is_resting = true;
            context.run_later(rest, |queue, context| {
                queue.is_resting = false;
                queue.pass_when_rested(context);
            });
            return;
        }
        self.pass(now);
        // Most passes take microseconds, and a timer would cost more than it saves.
        let rest = now.elapsed() * REST_FACTOR;
        self.rests_until = if rest.as_millis() > 0 { Instant::now() + rest } else { now };
        if !self.waiting.is_empty() && !std::mem::replace(&mut self.is_ticking, true) {
            context.run_later(TICK, |queue, context| {
                queue.is_ticking = false;
                queue.pass_when_rested(context);
            });
        }
    }

    fn pass(&mut self, now: Instant) {
        let settings = &self.mode.settings;
        let (mut ids, mut tickets, mut widened) = (Vec::new(), Vec::new(), Vec::new());
        for Waiting { ticket, choice, told } in self.waiting.values_mut() {
            let waited_ms = ticket.waited_ms(now);
            let (reach, is_home) = (ticket.reach(settings, waited_ms), *choice == 0);
            if is_home && std::mem::replace(told, reach) != reach {
                widened.push(ticket.id);
            }
            if *choice < reach.regions {
                let takes_bots = is_home && (1..=waited_ms).contains(&settings.bot_after_ms);
                let Ticket { id, rating, size, .. } = *ticket;
                tickets.push(pairing::Ticket { rating, size, waited_ms, takes_bots });
                ids.push(id);
            }
        }
        for members in pairing::pair(self.mode.shape, settings.widening(), &tickets) {
            let teams: Vec<_> = members.iter().map(|one| (ids[one.ticket], one.team)).collect();
            for (id, _) in &teams {
                self.waiting.remove(id);
            }
            self.roster.do_send(Matched { region: self.region, teams });
        }
        if !widened.is_empty() {
            self.roster.do_send(Widened(widened));
        }
    }
}

impl Actor for Queue {
    type Context = Context<Self>;
}

impl Handler<ToQueue> for Queue {
    type Result = ();

    fn handle(&mut self, message: ToQueue, context: &mut Context<Self>) {
        match message {
            ToQueue::Join { ticket, choice } => {
                let told = ticket.reach(&self.mode.settings, 0);
                self.waiting.insert(ticket.id, Waiting { ticket, choice, told });
                self.pass_when_rested(context);
            }
            ToQueue::Withdraw(id) => {
                self.waiting.remove(&id);
            }
        }
    }
}
