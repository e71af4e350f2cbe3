//! The players who wait for one mode. Those who have waited longest go first.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use actix::{Actor, Addr, AsyncContext, Context, Handler, Message};
use tiltyard_sql::PlayerId;

use crate::roster::{Matched, Roster};
use crate::rules::Mode;
use crate::settings::millis;
use crate::vital::Vital;

/// One wait of one player. The roster gives a player one at a time, numbered in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ticket {
    pub(crate) number: u64,
    pub(crate) player: PlayerId,
    pub(crate) since: Instant,
}

#[derive(Message)]
#[rtype("()")]
pub(crate) enum ToQueue {
    Join(Ticket),
    Withdraw(Ticket),
}

pub(crate) struct Queue {
    mode: Arc<Mode>,
    roster: Addr<Roster>,
    tickets: BTreeMap<u64, Ticket>,
    alarm_set: bool,
    _vital: Vital,
}

impl Queue {
    pub(crate) fn new(mode: Arc<Mode>, roster: Addr<Roster>) -> Self {
        Self { mode, roster, tickets: BTreeMap::new(), alarm_set: false, _vital: Vital }
    }

    fn form_matches(&mut self, context: &mut Context<Self>) {
        let seats = usize::from(self.mode.rules.seat_count());
        let bot_after =
            Some(millis(self.mode.settings.bot_after_ms)).filter(|wait| !wait.is_zero());
        while let Some(oldest) = self.tickets.values().next() {
            if self.tickets.len() < seats {
                let Some(bot_after) = bot_after else { return };
                if let Some(wait) = bot_after.checked_sub(oldest.since.elapsed()) {
                    return self.look_again_after(wait, context);
                }
            }
            let group = std::iter::from_fn(|| self.tickets.pop_first()).take(seats);
            let tickets = group.map(|(_, ticket)| ticket).collect();
            self.roster.do_send(Matched { mode: Arc::clone(&self.mode), tickets });
        }
    }

    fn look_again_after(&mut self, wait: std::time::Duration, context: &mut Context<Self>) {
        if !std::mem::replace(&mut self.alarm_set, true) {
            context.run_later(wait, |queue, context| {
                queue.alarm_set = false;
                queue.form_matches(context);
            });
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
            ToQueue::Join(ticket) => self.tickets.insert(ticket.number, ticket),
            ToQueue::Withdraw(ticket) => self.tickets.remove(&ticket.number),
        };
        self.form_matches(context);
    }
}
