//! What a result does to its players' ratings. Time comes in as an argument.

mod skill;

use std::cmp::Ordering;
use std::time::SystemTime;

use skillratings::Outcomes;
use tiltyard_sql::{Form, PlayerId, RatingChange, Rerated, Season};

pub use skill::{NEWCOMER, Skill, estimated};

/// What a win counts for, by the number of recent wins over the same opponent.
const REPEATED_WIN: [f64; 5] = [1.0, 1.0, 1.0, 0.5, 0.25];
const IDLE_PERIOD_SECONDS: f64 = 24.0 * 60.0 * 60.0;

/// One seat of a match that has ended.
#[derive(Clone, Copy)]
pub(crate) struct Finisher {
    /// `None` is a bot.
    pub(crate) player: Option<PlayerId>,
    pub(crate) place: u8,
    /// Its player conceded, or a bot was playing for them.
    pub(crate) left: bool,
}

/// Some players' forms on one board, at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Ratings<'a> {
    pub(crate) forms: &'a [Form],
    pub(crate) now: SystemTime,
}

impl<'a> Ratings<'a> {
    pub(crate) fn now(forms: &'a [Form]) -> Self {
        Self { forms, now: SystemTime::now() }
    }

    /// The all-time form, or else the latest of a season.
    pub(crate) fn form(self, player: PlayerId, season: Season) -> Option<&'a Form> {
        let is_all_time = |season| season == Season::ALL_TIME;
        let mut own = self.forms.iter().filter(|form| form.player == player);
        own.find(|form| is_all_time(form.season) == is_all_time(season))
    }

    /// What the player takes into a match in `season`.
    pub(crate) fn skill(self, player: PlayerId, season: Season) -> Skill {
        let Some(form) = self.form(player, season) else { return NEWCOMER };
        let Form { rating, deviation, volatility, .. } = *form;
        let idle = self.now.duration_since(form.played_at).unwrap_or_default();
        let periods = idle.as_secs_f64() / IDLE_PERIOD_SECONDS;
        let skill = skill::rested(Skill { rating, deviation, volatility }, periods.floor());
        if form.season < season { skill::softly_reset(skill) } else { skill }
    }

    fn seasons(self) -> [Season; 2] {
        [Season::ALL_TIME, Season::at(self.now.try_into().unwrap_or_default())]
    }

    /// Only the player's changes: a rival took no part.
    pub(crate) fn after_fight(
        self,
        player: PlayerId,
        opponent: Skill,
        outcome: Outcomes,
    ) -> [Rerated; 2] {
        self.seasons().map(|season| {
            let before = self.skill(player, season);
            rerated(player, season, before, skill::glicko(before, &[(opponent, outcome)]), 1.0)
        })
    }

    /// `seats` must make two teams or more.
    pub(crate) fn after_match(
        self,
        seats: &[Finisher],
        team_size: usize,
        bot: Skill,
    ) -> Vec<Rerated> {
        let rank_of = |team: &[Finisher]| match team.iter().all(|seat| seat.left) {
            true => LEFT,
            false => team.iter().map(|seat| seat.place.into()).min().unwrap_or(LEFT),
        };
        let ranks: Vec<_> = seats.chunks(team_size).map(rank_of).collect();
        let mut changes = Vec::with_capacity(2 * seats.len());
        for season in self.seasons() {
            let skill_of = |seat: &Finisher| seat.player.map_or(bot, |id| self.skill(id, season));
            let before: Vec<_> = seats.iter().map(skill_of).collect();
            let after = skill::after_match(&before, &ranks);
            for (at, seat) in seats.iter().enumerate() {
                let Some(player) = seat.player else { continue };
                let (team, mut own_ranks, mut after) = (at / team_size, ranks.clone(), after[at]);
                if seat.left {
                    own_ranks[team] = LEFT + 1;
                    after = skill::after_match(&before, &own_ranks)[at];
                }
                let (above, below) = rivals(seats, &own_ranks, team);
                let weight = match after.rating > before[at].rating {
                    true => mean(below.iter().map(|&loser| self.worth_of_win(player, loser))),
                    false => mean(above.iter().map(|&winner| self.worth_of_win(winner, player))),
                };
                let counts = |&loser: &PlayerId| {
                    season == Season::ALL_TIME && self.worth_of_win(player, loser) > 0.0
                };
                let beaten = below.into_iter().filter(counts).collect();
                changes
                    .push(Rerated { beaten, ..rerated(player, season, before[at], after, weight) });
            }
        }
        changes
    }

    fn worth_of_win(self, winner: PlayerId, loser: PlayerId) -> f64 {
        let beaten = self.form(winner, Season::ALL_TIME).map_or(&[][..], |form| &form.beaten);
        let earlier = beaten.iter().filter(|&&beaten| beaten == loser).count();
        REPEATED_WIN.get(earlier).copied().unwrap_or(0.0)
    }
}

/// The rank of a team that has nobody left: below any place.
const LEFT: usize = u8::MAX as usize + 1;

/// The players who rank above a team, and those below it.
fn rivals(seats: &[Finisher], ranks: &[usize], team: usize) -> (Vec<PlayerId>, Vec<PlayerId>) {
    let (mut above, mut below) = (Vec::new(), Vec::new());
    for (others, rank) in seats.chunks(seats.len() / ranks.len()).zip(ranks) {
        let players = others.iter().filter_map(|seat| seat.player);
        match rank.cmp(&ranks[team]) {
            Ordering::Less => above.extend(players),
            Ordering::Equal => {}
            Ordering::Greater => below.extend(players),
        }
    }
    (above, below)
}

/// Of none, it is 1.
fn mean(weights: impl ExactSizeIterator<Item = f64>) -> f64 {
    match weights.len() {
        0 => 1.0,
        count => weights.sum::<f64>() / count as f64,
    }
}

/// Ratings are kept to two decimals. Adding 0 turns -0 into 0.
pub(crate) fn hundredths(rating: f64) -> f64 {
    (rating * 100.0).round() / 100.0 + 0.0
}

/// Goes `weight` of the way from `before` to `after`.
fn rerated(player: PlayerId, season: Season, before: Skill, after: Skill, weight: f64) -> Rerated {
    let step = |of: fn(Skill) -> f64| (of(after) - of(before)) * weight;
    let change = hundredths(step(|skill| skill.rating));
    let (rating, old_deviation) = (hundredths(before.rating + change), before.deviation);
    Rerated {
        change: RatingChange { player, season, rating, change, old_deviation },
        deviation: before.deviation + step(|skill| skill.deviation),
        volatility: before.volatility + step(|skill| skill.volatility),
        beaten: Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADA: PlayerId = PlayerId(0);

    fn time(text: &str) -> SystemTime {
        text.parse::<jiff::Timestamp>().unwrap().try_into().unwrap()
    }

    fn form(season: Season, rating: f64, played_at: &str) -> Form {
        let (played_at, beaten) = (time(played_at), Vec::new());
        Form {
            player: ADA,
            season,
            rating,
            deviation: 60.0,
            volatility: 0.06,
            played: 9,
            played_at,
            beaten,
        }
    }

    /// Each seat's all-time change. A negative place is that of a seat whose player left.
    fn changes(places: &[i8], team_size: usize) -> Vec<f64> {
        let seat = |(id, place): (i64, &i8)| Finisher {
            player: Some(PlayerId(id)),
            place: place.unsigned_abs(),
            left: *place < 0,
        };
        let seats: Vec<_> = (0..).zip(places).map(seat).collect();
        let all = Ratings::now(&[]).after_match(&seats, team_size, NEWCOMER);
        all[..places.len()].iter().map(|rerated| rerated.change.change).collect()
    }

    #[test]
    fn whoever_left_is_rated_as_having_lost() {
        assert_eq!(changes(&[1, 2], 1), [162.31, -162.31]);
        assert_eq!(changes(&[-1, 2], 1), [-162.31, 162.31]);
        assert_eq!(changes(&[-1, -2], 1), [-162.31, -162.31]);
        let [won, _, lost, _] = changes(&[1, 1, 3, 3], 2)[..] else { panic!() };
        assert!(won > 0.0 && lost == -won);
        assert_eq!(changes(&[1, -1, 3, 3], 2), [won, lost, lost, lost]);
        assert_eq!(changes(&[-1, -1, 3, 3], 2), [lost, lost, won, won]);
    }

    #[test]
    fn a_match_counts_in_the_season_in_which_it_ends() {
        let (old, new): (Season, Season) = ("2026-S4".parse().unwrap(), "2027-S1".parse().unwrap());
        let forms = [Season::ALL_TIME, old].map(|season| form(season, 1900.0, "2026-12-31T23:00Z"));
        let ending_at = |now| {
            let ratings = Ratings { forms: &forms, now: time(now) };
            let changes = ratings.after_fight(ADA, NEWCOMER, Outcomes::WIN).map(|one| one.change);
            changes.map(|one| {
                (one.season, (one.rating - one.change).round(), one.old_deviation.round())
            })
        };
        let all_time = (Season::ALL_TIME, 1900.0, 60.0);
        assert_eq!(ending_at("2026-12-31T23:59:59Z"), [all_time, (old, 1900.0, 60.0)]);
        assert_eq!(ending_at("2027-01-01T00:00:00Z"), [all_time, (new, 1700.0, 200.0)]);
    }

    #[test]
    fn an_idle_player_grows_less_sure_but_no_more_than_a_newcomer() {
        let forms = [form(Season::ALL_TIME, 1900.0, "2027-01-01T00:00Z")];
        let at = |now| Ratings { forms: &forms, now: time(now) }.skill(ADA, Season::ALL_TIME);
        let day_by_day = (0..90).fold(at("2027-01-01T00:00Z"), |skill, _| {
            skillratings::glicko2::decay_deviation(&skill)
        });
        assert!((at("2027-04-01T00:00Z").deviation - day_by_day.deviation).abs() < 1e-6);
        assert_eq!(day_by_day.deviation.round(), 116.0);
        assert_eq!(at("2040-01-01T00:00Z").deviation, 350.0);
    }
}
