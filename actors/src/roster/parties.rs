//! Players who queue together. Any change of who is in a party ends its wait, so that nobody is
//! matched with other company than they agreed to.

use std::time::Instant;

use actix::{AsyncContext, Context};
use tiltyard_core::pairing::MAX_PARTY;
use tiltyard_sql::{Code, PlayerId};

use super::{Place, RoomKey, Roster, Wait};
use crate::limits;
use crate::protocol::{ErrorCode, Failure, Notice, PartyMember, PartyRequest, PartyStatus};

#[derive(Default)]
pub(super) struct Party {
    /// All are connected. A party that has none is forgotten.
    members: Vec<PlayerId>,
    /// How many have dropped, and since when the last of them has been waited for.
    away: u8,
    away_since: Option<Instant>,
}

impl Roster {
    /// The members of the player's party, and how many are away. Alone, that is the player.
    pub(super) fn mates(&self, player: PlayerId) -> (Vec<PlayerId>, u8) {
        let party = self.party_of(player).map(|code| &self.parties[&code]);
        party.map_or_else(|| (vec![player], 0), |party| (party.members.clone(), party.away))
    }

    fn party_of(&self, player: PlayerId) -> Option<Code> {
        self.players.get(&player)?.party
    }

    fn check_no_party(&self, player: PlayerId) -> Result<(), Failure> {
        let in_one = |_| Err(ErrorCode::AlreadyInParty.because("leave your party first"));
        self.party_of(player).map_or(Ok(()), in_one)
    }

    pub(super) fn create_party(&mut self, player: PlayerId) -> Result<(), Failure> {
        self.check_no_party(player)?;
        let mut codes = std::iter::repeat_with(Code::generate);
        let code = codes.find(|code| !self.parties.contains_key(code)).expect("there are 2^40");
        self.admit(player, code);
        Ok(())
    }

    pub(super) fn join_party(
        &mut self,
        player: PlayerId,
        &PartyRequest { code, size }: &PartyRequest,
        context: &mut Context<Self>,
    ) -> Result<(), Failure> {
        if self.party_of(player) == Some(code) {
            self.announce_party(code);
            return Ok(());
        }
        self.check_no_party(player)?;
        match (self.parties.get_mut(&code), size) {
            (None, None) => return Err(ErrorCode::UnknownCode.because("no party has this code")),
            (None, Some(size)) => self.await_members(code, size.clamp(1, MAX_PARTY) - 1, context),
            (Some(party), Some(_)) if party.away > 0 => party.away -= 1,
            (Some(party), _) if party.members.len() as u8 + party.away >= MAX_PARTY => {
                return Err(ErrorCode::Full.because(format!("a party has {MAX_PARTY} at most")));
            }
            (Some(_), _) => self.stand_down(code, Some(player)),
        }
        self.admit(player, code);
        Ok(())
    }

    fn admit(&mut self, player: PlayerId, code: Code) {
        self.leave_queue(player, Some(player));
        self.parties.entry(code).or_default().members.push(player);
        self.at(player).party = Some(code);
        self.announce_party(code);
    }

    pub(super) fn leave_party(&mut self, player: PlayerId) {
        let Some(code) = self.party_of(player) else { return };
        self.stand_down(code, Some(player));
        self.at(player).party = None;
        let members = &mut self.parties.entry(code).or_default().members;
        members.retain(|&member| member != player);
        if members.is_empty() {
            self.parties.remove(&code);
        }
        self.announce_party(code);
    }

    /// The others wait a while for a member whose socket has gone.
    pub(super) fn drop_from_party(&mut self, player: PlayerId, context: &mut Context<Self>) {
        if let Some(code) = self.party_of(player) {
            self.await_members(code, 1, context);
            self.leave_party(player);
        }
    }

    fn await_members(&mut self, code: Code, count: u8, context: &mut Context<Self>) {
        let (party, since) = (self.parties.entry(code).or_default(), Some(Instant::now()));
        (party.away, party.away_since) = (party.away + count, since);
        context.run_later(limits::PARTY_GRACE, move |roster, _| {
            let party = roster.parties.get_mut(&code).filter(|party| party.away_since == since);
            if party.is_some_and(|party| std::mem::take(&mut party.away) > 0) {
                roster.stand_down(code, None);
                roster.announce_party(code);
            }
        });
    }

    /// Ends the party's ticket, and each member's readiness.
    fn stand_down(&mut self, code: Code, by: Option<PlayerId>) {
        for member in self.parties[&code].members.clone() {
            self.leave_queue(member, by);
        }
    }

    /// For one member alone. A wait in a room is no business of the party's.
    fn leave_queue(&mut self, player: PlayerId, by: Option<PlayerId>) {
        match self.wait(player).map(|wait| &wait.place) {
            Some(&Place::Queue(id)) => drop(self.recall(id)),
            Some(Place::Ready(_)) => {}
            Some(Place::Room(_)) | None => return,
        }
        self.end_wait(player, by);
    }

    pub(super) fn announce_party_of(&self, player: PlayerId) {
        self.party_of(player).inspect(|&code| self.announce_party(code));
    }

    fn announce_party(&self, code: Code) {
        let Some(Party { members, away, .. }) = self.parties.get(&code) else { return };
        let describe = |&member: &PlayerId| {
            let (ready, invite) = match self.wait(member) {
                Some(&Wait { place: Place::Room(RoomKey::Invite(code)), .. }) => (None, Some(code)),
                Some(Wait { place: Place::Room(_), .. }) | None => (None, None),
                Some(wait) => (Some(wait.mode.name.clone()), None),
            };
            Some(PartyMember { player: self.named(member)?, ready, invite })
        };
        let described = members.iter().filter_map(describe).collect();
        let notice = Notice::Party(PartyStatus { code, members: described, away: *away });
        members.iter().for_each(|&member| self.tell(member, &notice));
    }
}
