//! Shares a match's tickets out among its teams, so that their total ratings are near each other.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Member, Shape, Ticket};

/// Enough to try every way to make two teams of five. Larger shapes get the best of this many.
const SEARCH_STEPS: u32 = 1000;

/// A ticket, or a bot.
#[derive(Clone, Copy)]
struct Unit {
    size: u8,
    /// Of its players together, each counted from the match's lowest so that none is negative.
    strength: i64,
    member: Option<usize>,
    team: u8,
    best_team: u8,
}

#[derive(Clone, Copy)]
struct Team {
    room: u8,
    strength: i64,
}

struct Search {
    shape: Shape,
    units: Vec<Unit>,
    teams: Vec<Team>,
    total: i64,
    /// Between the strongest team and the weakest.
    best_difference: i64,
    steps_left: u32,
}

/// `members` must fit into their teams as they are. Bots count with the players' mean rating.
pub(super) fn even_out(shape: Shape, tickets: &[Ticket], members: &mut [Member]) {
    if shape.team_size == 1 {
        return;
    }
    let lowest = members.iter().map(|member| tickets[member.ticket].rating).min().unwrap_or(0);
    let empty = Team { room: shape.team_size, strength: 0 };
    let (mut units, mut teams) =
        (Vec::with_capacity(shape.seats()), alloc::vec![empty; shape.teams.into()]);
    for (at, &Member { ticket, team }) in members.iter().enumerate() {
        let Ticket { rating, size, .. } = tickets[ticket];
        let strength = i64::from(rating - lowest) * i64::from(size);
        units.push(Unit { size, strength, member: Some(at), team, best_team: team });
        teams[usize::from(team)].room -= size;
        teams[usize::from(team)].strength += strength;
    }
    let players: i64 = units.iter().map(|unit| i64::from(unit.size)).sum();
    let strength = units.iter().map(|unit| unit.strength).sum::<i64>() / players;
    for team in &mut teams {
        let bot = Unit { size: 1, strength, member: None, team: 0, best_team: 0 };
        units.extend(core::iter::repeat_n(bot, team.room.into()));
        team.strength += strength * i64::from(team.room);
    }
    units.sort_unstable_by_key(|unit| Reverse((unit.size, unit.strength)));

    let (total, best_difference) =
        (teams.iter().map(|team| team.strength).sum(), difference(&teams));
    teams.fill(empty);
    let mut search =
        Search { shape, units, teams, total, best_difference, steps_left: SEARCH_STEPS };
    search.place(0);
    for Unit { member, best_team, .. } in search.units {
        member.into_iter().for_each(|at| members[at].team = best_team);
    }
}

fn difference(teams: &[Team]) -> i64 {
    let strengths = teams.iter().map(|team| team.strength);
    strengths.clone().max().unwrap_or(0) - strengths.min().unwrap_or(0)
}

impl Search {
    /// Tries the unit at `next` in each team, the weakest first.
    fn place(&mut self, next: usize) {
        let Some(&Unit { size, strength, .. }) = self.units.get(next) else {
            if difference(&self.teams) < self.best_difference {
                self.best_difference = difference(&self.teams);
                self.units.iter_mut().for_each(|unit| unit.best_team = unit.team);
            }
            return;
        };
        let count = self.teams.len();
        let weakest =
            (0..count).min_by_key(|&at| (self.teams[at].room < size, self.teams[at].strength));
        let mut tried_empty = false;
        for at in (weakest.unwrap_or(0)..count).chain(0..weakest.unwrap_or(0)) {
            // Nobody can tell teams apart that differ by a point a player.
            if self.best_difference <= self.shape.team_size.into() || self.steps_left == 0 {
                return;
            }
            let before = self.teams[at];
            let is_empty = before.room == self.shape.team_size;
            // A team this far above the mean leaves another at least a share of that below it.
            let excess = (before.strength + strength) * count as i64 - self.total;
            let is_hopeless = excess >= self.best_difference * (count as i64 - 1);
            if before.room < size || is_hopeless || (is_empty && tried_empty) {
                continue;
            }
            (tried_empty, self.steps_left) = (tried_empty || is_empty, self.steps_left - 1);
            self.teams[at] =
                Team { room: before.room - size, strength: before.strength + strength };
            self.units[next].team = at as u8;
            self.place(next + 1);
            self.teams[at] = before;
        }
    }
}
