//! One round of a table's bots.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Occupant, Table};
use crate::Rng;

/// How hard bots chase the players of some segments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ChaseRule {
    /// It matches a player who is in all of these.
    #[serde(default)]
    pub segments: Vec<String>,
    /// Of the rules that match, the highest wins, and of equals the first.
    #[serde(default)]
    pub priority: i32,
    /// In a round, each bot closes a share of its gap that is drawn from this range.
    pub min_percent: u8,
    pub max_percent: u8,
    /// The most that a bot gains in a round.
    pub max_points: Option<u32>,
}

impl ChaseRule {
    fn choose<'a>(rules: &'a [Self], segments: &[String]) -> Option<&'a Self> {
        let matches = |rule: &&Self| rule.segments.iter().all(|needed| segments.contains(needed));
        rules.iter().rev().filter(matches).max_by_key(|rule| rule.priority)
    }

    fn gain(&self, gap: i64, rng: &mut Rng) -> i64 {
        let range = u32::from(self.max_percent.saturating_sub(self.min_percent)) + 1;
        let percent = u32::from(self.min_percent) + rng.below(range);
        let gain = (i128::from(gap.max(0)) * i128::from(percent) / 100) as i64;
        self.max_points.map_or(gain, |most| gain.min(most.into()))
    }
}

/// A subgroup of bots whose target place a player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pursuit {
    /// By their index in [`Table::players`].
    pub player: usize,
    /// Bots are dealt to the subgroups in turn.
    subgroup: usize,
    subgroups: usize,
}

impl Table {
    /// There is a subgroup for each of the `targets` that the table has a place for. Those that
    /// are left out rest. It needs only as many of the players as the lowest target.
    pub fn pursuits(&self, targets: &[u16]) -> Vec<Pursuit> {
        let ranking = self.ranking();
        let targets = targets.iter().filter(|&place| (1..=self.layout.size).contains(place));
        let subgroups = targets.clone().count();
        let pursuit = |(subgroup, &place): (usize, &u16)| match ranking.get(usize::from(place) - 1)
        {
            Some(&(Occupant::Player(player), _)) => Some(Pursuit { player, subgroup, subgroups }),
            _ => None,
        };
        targets.take(self.bots.len()).enumerate().filter_map(pursuit).collect()
    }

    /// `segments` are those of the pursued player. If no rule matches them, the subgroup rests.
    pub fn chase(
        &mut self,
        pursuit: Pursuit,
        rules: &[ChaseRule],
        segments: &[String],
        rng: &mut Rng,
    ) {
        let Some(rule) = ChaseRule::choose(rules, segments) else { return };
        let ahead = self.players[pursuit.player];
        for score in self.bots.iter_mut().skip(pursuit.subgroup).step_by(pursuit.subgroups) {
            *score += rule.gain(ahead - *score, rng);
        }
    }
}
