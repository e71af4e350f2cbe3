//! Players who wait for a private match. A room exists only while somebody is in it: what it stands
//! for, an invite or an ended match, is in the database.

use std::sync::Arc;
use std::time::Instant;

use tiltyard_sql::{Code, MatchId, Origin, PlayerId};
use tokio::sync::oneshot;
use tracing::warn;

use super::{Lineup, Place, Roster, Wait};
use crate::protocol::{ErrorCode, Failure, Notice, RoomStatus};
use crate::rules::{Entrant, Mode};

/// A way into a room, which the socket has checked against the database.
pub enum Door {
    Invite {
        code: Code,
        host: PlayerId,
        team: Option<u8>,
    },
    /// `players` are by seat, as in that match.
    Rematch {
        of: MatchId,
        players: Vec<Option<PlayerId>>,
        deadline: Instant,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum RoomKey {
    Invite(Code),
    Rematch(MatchId),
}

pub(super) struct Room {
    mode: Arc<Mode>,
    /// Who waits, by seat.
    seats: Vec<Option<PlayerId>>,
    /// The one that its first player came by.
    door: Door,
}

impl Room {
    /// Whose each seat is. An invite's are open to anyone, and have no owners.
    fn owners(&self) -> &[Option<PlayerId>] {
        match &self.door {
            Door::Invite { .. } => &[],
            Door::Rematch { players, .. } => players,
        }
    }

    fn host(&self) -> Option<PlayerId> {
        match self.door {
            Door::Invite { host, .. } => Some(host),
            Door::Rematch { .. } => None,
        }
    }

    fn missing(&self) -> usize {
        match self.door {
            Door::Invite { .. } => self.seats.iter().filter(|seat| seat.is_none()).count(),
            Door::Rematch { .. } => self.asked().count(),
        }
    }

    /// Those whom a rematch still waits for.
    fn asked(&self) -> impl Iterator<Item = PlayerId> {
        let seats = self.owners().iter().zip(&self.seats);
        seats.filter_map(|(&owner, taken)| owner.filter(|_| taken.is_none()))
    }
}

impl Roster {
    pub(super) fn enter_room(
        &mut self,
        mode: Arc<Mode>,
        entrant: Entrant,
        door: Door,
    ) -> Result<(), Failure> {
        let (player, count) = (entrant.player.id, mode.shape.seats());
        self.check_free(player)?;
        mode.check_open()?;
        let (key, seat) = match door {
            Door::Invite { code, .. } if self.used_invites.contains_key(&code) => {
                return Err(ErrorCode::UnknownCode.because(Failure::NO_INVITE));
            }
            Door::Invite { team: Some(team), .. } if team >= mode.shape.teams => {
                let why = format!("`team` must be 0 to {}", mode.shape.teams - 1);
                return Err(ErrorCode::Malformed.because(why));
            }
            Door::Invite { code, team, .. } => {
                let room = self.rooms.get(&RoomKey::Invite(code));
                let is_free = |&seat: &usize| room.is_none_or(|room| room.seats[seat].is_none());
                let seat = team.map_or(0..count, |team| mode.seats_of(team)).find(is_free);
                (RoomKey::Invite(code), seat)
            }
            Door::Rematch { of, ref players, .. } => {
                let seat = players.iter().position(|&owner| owner == Some(player));
                (RoomKey::Rematch(of), seat)
            }
        };
        let seat = seat.ok_or(ErrorCode::Full.because("this team has no free seat"))?;
        let empty = || Room { mode: Arc::clone(&mode), seats: vec![None; count], door };
        let room = self.rooms.entry(key).or_insert_with(empty);
        room.seats[seat] = Some(player);
        let is_full = room.missing() == 0;
        self.at(player).wait = Some(Wait { mode, entrant, place: Place::Room(key) });
        if is_full {
            self.start_room(key);
        } else {
            self.announce_room(key);
            self.announce_party_of(player);
        }
        Ok(())
    }

    pub(super) fn start_with_bots(&mut self, player: PlayerId) -> Result<(), Failure> {
        self.check_not_playing(player, "you are")?;
        let Some(&Wait { place: Place::Room(key @ RoomKey::Invite(_)), .. }) = self.wait(player)
        else {
            return Err(ErrorCode::UnknownCode.because("you are in no invite's room"));
        };
        if self.rooms[&key].host() != Some(player) {
            return Err(ErrorCode::Forbidden.because("only the invite's host can call in bots"));
        }
        self.rooms[&key].mode.check_open()?;
        self.start_room(key);
        Ok(())
    }

    fn start_room(&mut self, key: RoomKey) {
        let Some(Room { mode, seats, .. }) = self.close_room(key) else { return };
        let mut lineup = Lineup::new(mode, self.take_entrants(&seats), Origin::Private);
        if let RoomKey::Invite(code) = key {
            let ((answer, started), database) = (oneshot::channel(), self.database.clone());
            (lineup.invite, lineup.started) = (Some(code), Some(answer));
            self.used_invites.insert(code, Instant::now());
            let use_up = async move {
                if let Ok(Ok(_)) = started.await
                    && let Err(error) = database.delete_invite(code).await
                {
                    warn!(%error, "an invite that was used is left to expire");
                }
            };
            actix::spawn(use_up);
        }
        self.start(lineup, None);
    }

    pub(super) fn leave_room(&mut self, key: RoomKey, player: PlayerId) {
        let Some(room) = self.rooms.get_mut(&key) else { return };
        room.seats.iter_mut().for_each(|seat| *seat = seat.filter(|&sitter| sitter != player));
        if room.seats.iter().any(Option::is_some) {
            self.announce_room(key);
        } else if let Some(room) = self.close_room(key) {
            self.withdraw_offer(key, room.asked().filter(|&asked| asked != player));
        }
    }

    pub(super) fn decline_rematch(&mut self, player: PlayerId, id: MatchId) {
        let key = RoomKey::Rematch(id);
        if self.rooms.get(&key).is_some_and(|room| room.owners().contains(&Some(player))) {
            self.call_off(key, Some(player));
        }
    }

    pub(super) fn call_off_late_rematches(&mut self, now: Instant) {
        let is_late =
            |room: &Room| matches!(room.door, Door::Rematch { deadline, .. } if deadline <= now);
        let late = self.rooms.iter().filter(|(_, room)| is_late(room));
        for key in late.map(|(&key, _)| key).collect::<Vec<_>>() {
            self.call_off(key, None);
        }
    }

    fn call_off(&mut self, key: RoomKey, by: Option<PlayerId>) {
        let Some(room) = self.close_room(key) else { return };
        room.seats.iter().flatten().for_each(|&waiting| self.end_wait(waiting, by));
        self.withdraw_offer(key, room.asked());
    }

    fn close_room(&mut self, key: RoomKey) -> Option<Room> {
        let room = self.rooms.remove(&key)?;
        for owner in room.owners().iter().flatten() {
            if self.offers.get(owner).is_some_and(|&id| RoomKey::Rematch(id) == key) {
                self.offers.remove(owner);
            }
        }
        Some(room)
    }

    fn withdraw_offer(&self, key: RoomKey, from: impl Iterator<Item = PlayerId>) {
        if let RoomKey::Rematch(id) = key {
            let notice = Notice::RematchOffer { r#match: id, waiting: Vec::new() };
            from.for_each(|player| self.tell(player, &notice));
        }
    }

    fn announce_room(&mut self, key: RoomKey) {
        let room = &self.rooms[&key];
        let (invite, rematch) = match key {
            RoomKey::Invite(code) => (Some(code), None),
            RoomKey::Rematch(id) => (None, Some(id)),
        };
        let seats = room.seats.iter().map(|&seat| self.named(seat?)).collect();
        let (mode, missing) = (room.mode.name.clone(), room.missing());
        let notice =
            Notice::Room(RoomStatus { mode, invite, host: room.host(), rematch, seats, missing });
        room.seats.iter().flatten().for_each(|&player| self.tell(player, &notice));
        for (player, id) in room.asked().zip(rematch.into_iter().cycle()).collect::<Vec<_>>() {
            self.offers.insert(player, id);
            self.repeat_offer(player);
        }
    }

    pub(super) fn repeat_offer(&self, player: PlayerId) {
        let Some(&id) = self.offers.get(&player) else { return };
        let seats = &self.rooms[&RoomKey::Rematch(id)].seats;
        let waiting = seats.iter().filter_map(|&seat| self.named(seat?)).collect();
        self.tell(player, &Notice::RematchOffer { r#match: id, waiting });
    }
}
