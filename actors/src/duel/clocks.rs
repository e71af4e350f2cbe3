//! Who plays each seat, and what falls due next. Times are match times, and come in as arguments.

use std::time::Duration;

use tiltyard_core::{Clock, Seat, Turn};

use crate::protocol::{Presence, SeatClock};
use crate::settings::{ModeSettings, millis};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Due {
    /// A seat has waited long enough for its player.
    TakeOver,
    BotMove(Seat),
    Timeout(Seat),
}

#[derive(Clone)]
pub(super) struct Clocks {
    seats: Vec<SeatTimes>,
    turn_time: Duration,
    grace: Duration,
    bot_pause: Duration,
    last_input: Duration,
}

#[derive(Clone, Copy)]
struct SeatTimes {
    control: Control,
    turn: Option<RunningTurn>,
}

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Player,
    AwayUntil(Duration),
    StandIn,
    /// A bot's own seat, or one that was conceded. No player gets it back.
    Bot,
}

#[derive(Clone, Copy)]
struct RunningTurn {
    number: u32,
    deadline: Option<Duration>,
}

impl Clocks {
    /// Every seat begins by waiting for its player.
    pub(super) fn new(seats: usize, settings: &ModeSettings) -> Self {
        let grace = millis(settings.grace_ms);
        let waiting = |_| SeatTimes { control: Control::AwayUntil(grace), turn: None };
        Self {
            seats: (0..seats).map(waiting).collect(),
            turn_time: millis(settings.turn_ms),
            grace,
            bot_pause: millis(settings.bot_move_ms),
            last_input: Duration::ZERO,
        }
    }

    /// Takes each seat's turn after an input. A turn that goes on keeps its deadline.
    pub(super) fn follow(&mut self, turns: impl Iterator<Item = Option<Turn>>, now: Duration) {
        self.last_input = now;
        for (seat, turn) in self.seats.iter_mut().zip(turns) {
            let running = seat.turn;
            seat.turn = turn.map(|Turn { number, clock }| {
                let allowed = match clock {
                    Clock::Standard => Some(self.turn_time),
                    Clock::Millis(ms) => Some(millis(ms)),
                    Clock::Unlimited => None,
                };
                let fresh = RunningTurn { number, deadline: allowed.map(|time| now + time) };
                running.filter(|running| running.number == number).unwrap_or(fresh)
            });
        }
    }

    pub(super) fn set_connected(&mut self, seat: Seat, connected: bool, now: Duration) {
        let control = &mut self.seats[seat.index()].control;
        *control = match (*control, connected) {
            (Control::Bot, _) => Control::Bot,
            (_, true) => Control::Player,
            (Control::Player, false) => Control::AwayUntil(now + self.grace),
            (absent, false) => absent,
        };
    }

    pub(super) fn take_over_overdue(&mut self, now: Duration) {
        for seat in &mut self.seats {
            if matches!(seat.control, Control::AwayUntil(at) if at <= now) {
                seat.control = Control::StandIn;
            }
        }
    }

    pub(super) fn give_to_bot(&mut self, seat: Seat) {
        self.seats[seat.index()].control = Control::Bot;
    }

    pub(super) fn presence(&self, seat: Seat) -> Presence {
        match self.seats[seat.index()].control {
            Control::Player => Presence::Connected,
            Control::AwayUntil(_) => Presence::Away,
            Control::StandIn | Control::Bot => Presence::Bot,
        }
    }

    pub(super) fn remaining(&self, now: Duration) -> Vec<SeatClock> {
        let left = |deadline: Duration| deadline.saturating_sub(now).as_millis() as u32;
        self.by_seat()
            .filter_map(|(seat, times)| {
                Some(SeatClock { seat, ms: times.turn?.deadline.map(left) })
            })
            .collect()
    }

    pub(super) fn next_due(&self) -> Option<(Duration, Due)> {
        let due = |(seat, times): (Seat, &SeatTimes)| {
            let timeout = times.turn.and_then(|turn| Some((turn.deadline?, Due::Timeout(seat))));
            match times.control {
                Control::Player => timeout,
                Control::AwayUntil(at) => timeout.into_iter().chain([(at, Due::TakeOver)]).min(),
                Control::StandIn | Control::Bot => {
                    let bot = (self.last_input + self.bot_pause, Due::BotMove(seat));
                    timeout.into_iter().chain(times.turn.map(|_| bot)).min()
                }
            }
        };
        self.by_seat().filter_map(due).min()
    }

    fn by_seat(&self) -> impl Iterator<Item = (Seat, &SeatTimes)> {
        Seat::all(self.seats.len()).zip(&self.seats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: Seat = Seat(0);

    fn at(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    /// Turns of 45 s, a grace of 30 s and a bot that pauses 1 s. The first seat is on turn 1.
    fn connected() -> Clocks {
        let defaults = toml::from_str(include_str!("../../../config/mode.toml")).unwrap();
        let settings = ModeSettings { bot_move_ms: 1000, ..defaults };
        let mut clocks = Clocks::new(2, &settings);
        Seat::all(2).for_each(|seat| clocks.set_connected(seat, true, at(0)));
        clocks.follow([Some(Turn::numbered(1)), None].into_iter(), at(0));
        clocks
    }

    #[test]
    fn moves_within_a_turn_do_not_restart_its_clock() {
        let mut clocks = connected();
        clocks.follow([Some(Turn::numbered(1)), None].into_iter(), at(40));
        assert_eq!(clocks.remaining(at(40)), [SeatClock { seat: FIRST, ms: Some(5000) }]);
        assert_eq!(clocks.next_due(), Some((at(45), Due::Timeout(FIRST))));

        clocks.follow([Some(Turn::numbered(2)), None].into_iter(), at(41));
        assert_eq!(clocks.next_due(), Some((at(86), Due::Timeout(FIRST))));
    }

    #[test]
    fn a_game_can_set_its_own_deadline_or_none() {
        let mut clocks = connected();
        let turns = [Clock::Unlimited, Clock::Millis(2000)].map(|clock| Turn { number: 2, clock });
        clocks.follow(turns.into_iter().map(Some), at(10));
        let left: Vec<_> = clocks.remaining(at(11)).iter().map(|clock| clock.ms).collect();
        assert_eq!(left, [None, Some(1000)]);
        assert_eq!(clocks.next_due(), Some((at(12), Due::Timeout(Seat(1)))));
    }

    #[test]
    fn a_seat_waits_out_its_grace_then_a_bot_plays_until_the_player_returns() {
        let mut clocks = connected();
        clocks.set_connected(FIRST, false, at(5));
        clocks.set_connected(FIRST, false, at(20));
        assert_eq!(clocks.next_due(), Some((at(35), Due::TakeOver)));

        clocks.take_over_overdue(at(34));
        assert_eq!(clocks.presence(FIRST), Presence::Away);
        clocks.take_over_overdue(at(35));
        assert_eq!(clocks.presence(FIRST), Presence::Bot);
        assert_eq!(clocks.next_due(), Some((at(1), Due::BotMove(FIRST))));

        clocks.set_connected(FIRST, true, at(36));
        assert_eq!(clocks.next_due(), Some((at(45), Due::Timeout(FIRST))));
    }

    #[test]
    fn a_conceded_seat_stays_with_the_bot() {
        let mut clocks = connected();
        clocks.give_to_bot(FIRST);
        clocks.set_connected(FIRST, true, at(1));
        assert_eq!(clocks.presence(FIRST), Presence::Bot);
    }
}
