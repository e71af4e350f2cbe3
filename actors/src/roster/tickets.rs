//! Tickets, from `QueueJoin` to a queue's proposal. A ticket is in several queues at once, and the
//! first proposal whose tickets are all still here gets it.

use std::sync::Arc;
use std::time::Instant;

use actix::{Context, Handler, Message};
use tiltyard_sql::{Origin, PlayerId};

use super::{Lineup, Place, Roster, Wait};
use crate::protocol::{ErrorCode, Failure, Notice, QueueStatus};
use crate::queue::{Ticket, TicketId, ToQueue};
use crate::rules::{Entrant, Mode};

pub(super) struct Issued {
    pub(super) ticket: Ticket,
    pub(super) mode: Arc<Mode>,
    pub(super) members: Vec<PlayerId>,
    /// Best first.
    regions: Vec<usize>,
}

impl Roster {
    pub(super) fn join_queue(
        &mut self,
        mode: Arc<Mode>,
        entrant: Entrant,
        regions: Option<Vec<String>>,
    ) -> Result<(), Failure> {
        let player = entrant.player.id;
        self.check_free(player)?;
        mode.check_open()?;
        let (place, (members, away)) =
            (Place::Ready(self.find_regions(regions)?), self.mates(player));
        let (size, most) = (members.len() + usize::from(away), mode.shape.team_size);
        if size > most.into() {
            let why = format!("a team in {} has {most}, and your party has {size}", mode.name);
            return Err(ErrorCode::PartyTooLarge.because(why));
        }
        let at = self.at(player);
        (at.wait, at.wants_a_match) = (Some(Wait { mode, entrant, place }), true);
        self.announce_party_of(player);
        if away == 0 {
            self.issue_if_ready(members);
        }
        Ok(())
    }

    fn find_regions(&self, names: Option<Vec<String>>) -> Result<Vec<usize>, Failure> {
        let mut found = Vec::new();
        for name in names.as_ref().filter(|names| !names.is_empty()).unwrap_or(&self.regions) {
            let region = self.regions.iter().position(|known| known.eq_ignore_ascii_case(name));
            let region = region.ok_or_else(|| {
                let known = self.regions.join(", ");
                ErrorCode::UnknownRegion
                    .because(format!("there is no region {name:?}, only {known}"))
            })?;
            if !found.contains(&region) {
                found.push(region);
            }
        }
        Ok(found)
    }

    fn issue_if_ready(&mut self, members: Vec<PlayerId>) {
        let Some(Wait { mode, place: Place::Ready(regions), .. }) = self.wait(members[0]) else {
            return;
        };
        let rating_if_ready = |&member: &PlayerId| match self.wait(member)? {
            Wait { mode: own, entrant, place: Place::Ready(_) } if own.name == mode.name => {
                Some(entrant.rating)
            }
            _ => None,
        };
        let Some(total) = members.iter().map(rating_if_ready).sum::<Option<i32>>() else { return };
        let ticket = Ticket {
            id: TicketId(self.tickets_issued),
            rating: total / members.len() as i32,
            size: members.len() as u8,
            regions: regions.len(),
            since: Instant::now(),
        };
        let issued = Issued { ticket, mode: Arc::clone(mode), members, regions: regions.clone() };
        self.tickets_issued += 1;
        for &member in &issued.members {
            self.at(member).wait.iter_mut().for_each(|wait| wait.place = Place::Queue(ticket.id));
        }
        self.tell_status(&issued, Notice::Queued);
        self.post(issued);
    }

    /// Puts a ticket into its queues.
    pub(super) fn post(&mut self, issued: Issued) {
        for (choice, &region) in issued.regions.iter().enumerate() {
            self.queues[&issued.mode.name][region]
                .do_send(ToQueue::Join { ticket: issued.ticket, choice });
        }
        self.tickets.insert(issued.ticket.id, issued);
    }

    /// Takes a ticket out of its queues.
    pub(super) fn recall(&mut self, id: TicketId) -> Option<Issued> {
        let issued = self.tickets.remove(&id)?;
        for &region in &issued.regions {
            self.queues[&issued.mode.name][region].do_send(ToQueue::Withdraw(id));
        }
        Some(issued)
    }

    fn tell_status(&self, issued: &Issued, event: fn(QueueStatus) -> Notice) {
        let Issued { ticket, mode, members, regions } = issued;
        let waited_ms = ticket.waited_ms(Instant::now());
        let reach = ticket.reach(&mode.settings, waited_ms);
        let notice = event(QueueStatus {
            mode: mode.name.clone(),
            waited_ms,
            rating: ticket.rating,
            range: [ticket.rating - reach.gap, ticket.rating + reach.gap],
            regions: regions[..reach.regions].iter().map(|&at| self.regions[at].clone()).collect(),
            bot_after_ms: mode.settings.bot_after_ms,
        });
        members.iter().for_each(|&member| self.tell(member, &notice));
    }
}

/// These tickets look further than their players have been told.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct Widened(pub(crate) Vec<TicketId>);

impl Handler<Widened> for Roster {
    type Result = ();

    fn handle(&mut self, Widened(ids): Widened, _: &mut Context<Self>) {
        for issued in ids.iter().filter_map(|id| self.tickets.get(id)) {
            self.tell_status(issued, Notice::QueueUpdate);
        }
    }
}

/// A queue's proposal: tickets, each with its team. Bots get the seats that are left.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct Matched {
    pub(crate) region: usize,
    pub(crate) teams: Vec<(TicketId, u8)>,
}

impl Handler<Matched> for Roster {
    type Result = ();

    fn handle(&mut self, Matched { region, teams }: Matched, _: &mut Context<Self>) {
        let waiting: Vec<_> = teams.iter().filter_map(|(id, _)| self.tickets.get(id)).collect();
        if waiting.len() < teams.len() {
            // Someone left meanwhile. The others go back with the places that they had.
            for Issued { ticket, mode, regions, .. } in waiting {
                let choice = regions.iter().position(|&own| own == region).unwrap_or_default();
                self.queues[&mode.name][region].do_send(ToQueue::Join { ticket: *ticket, choice });
            }
            return;
        }
        let mode = Arc::clone(&waiting[0].mode);
        if mode.is_closed() {
            return self.clear_closed_modes();
        }
        let mut seats = vec![None; mode.shape.seats()];
        for (issued, &(_, team)) in waiting.iter().zip(&teams) {
            let free = seats[mode.seats_of(team)].iter_mut().filter(|seat| seat.is_none());
            free.zip(&issued.members).for_each(|(seat, &member)| *seat = Some(member));
        }
        let mut lineup = Lineup::new(mode, self.take_entrants(&seats), Origin::Queue);
        lineup.terms.region = Some(self.regions[region].clone());
        lineup.tickets = teams.iter().filter_map(|&(id, _)| self.recall(id)).collect();
        self.start(lineup, None);
    }
}
