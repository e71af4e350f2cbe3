//! Players who queue together. Any change of who is in a party ends its wait, so that nobody is
//! matched with other company than they agreed to.

use std::time::Instant;

use tiltyard_core::pairing::MAX_PARTY;
use tiltyard_sql::{Code, PlayerId};

use super::{Place, RoomKey, Roster, Wait};
use crate::limits;
use crate::protocol::{ErrorCode, Failure, Notice, PartyMember, PartyRequest, PartyStatus};

#[derive(Default)]
pub(super) struct Party {
    /// All are connected. A party that has none is forgotten.
    members: Vec<PlayerId>,
    /// Those who have dropped. After a restart, nobody knows who they were.
    away: Vec<Option<PlayerId>>,
    /// When the last of them stops being waited for.
    deadline: Option<Instant>,
}

impl Party {
    fn wait_for(&mut self, players: impl IntoIterator<Item = Option<PlayerId>>) {
        self.away.extend(players);
        self.deadline = Some(Instant::now() + limits::PARTY_GRACE);
    }

    /// Whether the player is one who was waited for.
    fn take_back(&mut self, player: PlayerId, claims_so: bool) -> bool {
        let is_them = |away: &Option<PlayerId>| away.map_or(claims_so, |away| away == player);
        self.away.iter().rposition(is_them).map(|at| self.away.remove(at)).is_some()
    }
}

impl Roster {
    /// The members of the player's party, and how many are away. Alone, that is the player.
    pub(super) fn mates(&self, player: PlayerId) -> (Vec<PlayerId>, u8) {
        let party = self.party_of(player).map(|code| &self.parties[&code]);
        party.map_or_else(
            || (vec![player], 0),
            |party| (party.members.clone(), party.away.len() as u8),
        )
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
    ) -> Result<(), Failure> {
        if self.party_of(player) == Some(code) {
            self.announce_party(code);
            return Ok(());
        }
        self.check_no_party(player)?;
        if let Some(party) = self.parties.get_mut(&code) {
            if !party.take_back(player, size.is_some()) {
                if party.members.len() + party.away.len() >= MAX_PARTY.into() {
                    return Err(ErrorCode::Full.because(format!("a party has {MAX_PARTY} at most")));
                }
                self.stand_down(code, Some(player));
            }
        } else {
            let size = size.ok_or(ErrorCode::UnknownCode.because("no party has this code"))?;
            self.parties.entry(code).or_default().wait_for((1..size.min(MAX_PARTY)).map(|_| None));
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
    pub(super) fn drop_from_party(&mut self, player: PlayerId) {
        if let Some(code) = self.party_of(player) {
            self.parties.entry(code).or_default().wait_for([Some(player)]);
            self.leave_party(player);
        }
    }

    pub(super) fn give_up_on_members(&mut self, now: Instant) {
        let give_up = |(&code, party): (&Code, &mut Party)| {
            party.deadline.take_if(|deadline| *deadline <= now)?;
            (!std::mem::take(&mut party.away).is_empty()).then_some(code)
        };
        for code in self.parties.iter_mut().filter_map(give_up).collect::<Vec<_>>() {
            self.stand_down(code, None);
            self.announce_party(code);
        }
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
        let notice =
            Notice::Party(PartyStatus { code, members: described, away: away.len() as u8 });
        members.iter().for_each(|&member| self.tell(member, &notice));
    }
}
