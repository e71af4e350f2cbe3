//! When a series recurs.

use croner::Cron;
use croner::parser::{CronParser, FixedTimeRule, Seconds, Year};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime};
use tiltyard_sql::{Database, Error, Recurrence, Series, Time};
use tracing::error;

use crate::limits;
use crate::protocol::{Failure, Occurrence};

/// How far ahead a series is laid out, in occurrences and in time.
const AHEAD: usize = 100;
const HORIZON: SignedDuration = SignedDuration::from_hours(400 * 24);
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_hours(24);

pub struct Schedule {
    cron: Cron,
    zone: TimeZone,
    duration: Span,
    /// Between which an occurrence may begin.
    first: Timestamp,
    last: Timestamp,
}

impl Schedule {
    pub fn new(
        Recurrence { cron, time_zone, duration, plan }: &Recurrence,
    ) -> Result<Self, Failure> {
        // A fixed time comes once when the clocks repeat it, and after the gap when they skip it.
        let rule = match cron.split_whitespace().nth(1) {
            Some("*") => FixedTimeRule::NoWildcard,
            _ if cron.trim().eq_ignore_ascii_case("@hourly") => FixedTimeRule::NoWildcard,
            _ => FixedTimeRule::All,
        };
        let parser = CronParser::builder().fixed_time_rule(rule);
        let cron = parser.seconds(Seconds::Disallowed).year(Year::Disallowed).build().parse(cron);
        let zone = TimeZone::get(time_zone.trim()).ok().filter(|zone| !zone.is_unknown());
        let duration =
            duration.trim().to_lowercase().parse().ok().filter(|span: &Span| span.is_positive());
        Ok(Self {
            cron: cron.map_err(|error| {
                Failure::in_field("cron", format_args!("must be like \"0 18 * * FRI\" ({error})"))
            })?,
            zone: zone.ok_or(Failure::in_field(
                "timeZone",
                "must be an IANA name, such as Europe/Berlin",
            ))?,
            duration: duration
                .ok_or(Failure::in_field("duration", "must be a length such as 2d, 36h or 90m"))?,
            first: plan.starts_at.map_or(Timestamp::UNIX_EPOCH, |time| time.0),
            last: plan.ends_at.map_or(Timestamp::MAX, |time| time.0),
        })
    }

    /// Refuses a schedule that has no occurrence after `now`, or too many at once.
    pub fn check(&self, now: Time) -> Result<(), Failure> {
        let (coming, most) =
            (Vec::from_iter(self.from(now).take(AHEAD)), limits::OVERLAPPING_OCCURRENCES);
        if coming.is_empty() {
            return Err(Failure::in_field("cron", "gives no time that is still to come"));
        }
        if coming[0].ends_at.0.duration_since(coming[0].starts_at.0).as_secs() < 1 {
            return Err(Failure::in_field("duration", "must be a second or more"));
        }
        if coming.windows(most + 1).any(|run| run[most].starts_at < run[0].ends_at) {
            return Err(Failure::in_field(
                "duration",
                format_args!("would have more than {most} run at once"),
            ));
        }
        Ok(())
    }

    /// Those that begin at `time` or later.
    pub fn from(&self, time: Time) -> impl Iterator<Item = Occurrence> {
        let before = time.0.max(self.first).saturating_sub(SignedDuration::from_nanos(1));
        let whole_second = Timestamp::from_second(before.unwrap_or_default().as_second());
        let starts = self
            .cron
            .iter_after(whole_second.unwrap_or_default().to_zoned_datetime(self.zone.clone()));
        starts.take_while(|start| start.timestamp() < self.last).map_while(
            |start: ZonedDateTime| {
                let end = start.checked_add(self.duration).ok()?;
                Some(Occurrence {
                    starts_at: Time(start.timestamp()),
                    ends_at: Time(end.timestamp()),
                })
            },
        )
    }

    /// Those that should be stored at `now`: the coming ones, and any that a long outage has kept
    /// from starting and that are not over.
    fn due(&self, since: Time, now: Time) -> Vec<Occurrence> {
        let earliest = now.0.to_zoned_datetime(self.zone.clone()).saturating_sub(self.duration);
        let wanted = self.from(since.max(Time(earliest.timestamp())));
        wanted
            .take_while(|one| one.starts_at.0.duration_since(now.0) < HORIZON)
            .take(AHEAD)
            .collect()
    }
}

pub async fn lay_out(database: &Database, series: &Series, now: Time) -> Result<(), Error> {
    let due = Schedule::new(&series.recurrence).map(|schedule| schedule.due(series.since, now));
    let due = due
        .inspect_err(|failure| error!(series = series.id.0, %failure, "a series cannot be read"));
    let due = due.unwrap_or_default();
    let next_start = due.iter().map(|one| one.starts_at).find(|&start| start > now);
    let tomorrow = Time(now.0 + LONGEST_PAUSE);
    let plans: Vec<_> = due
        .iter()
        .map(|one| series.recurrence.plan.clone().between(one.starts_at, one.ends_at))
        .collect();
    database.lay_out(series, &plans, next_start.unwrap_or(tomorrow).min(tomorrow)).await
}

#[cfg(test)]
mod tests {
    use super::*;

    fn occurrences(cron: &str, duration: &str, from: &str) -> Vec<String> {
        let plan = serde_json::json!({ "name": "Cup", "groups": [] });
        let json = serde_json::json!({ "cron": cron, "timeZone": "Europe/Berlin", "duration": duration, "plan": plan });
        let schedule = Schedule::new(&serde_json::from_value(json).unwrap()).unwrap();
        let three = schedule.from(Time(from.parse().unwrap())).take(3);
        let short = |time: Time| time.0.strftime("%d %H:%M").to_string();
        three.map(|one| format!("{} to {}", short(one.starts_at), short(one.ends_at))).collect()
    }

    #[test]
    fn a_local_time_holds_when_the_clocks_change_and_a_day_stays_a_day() {
        assert_eq!(
            occurrences("0 18 * * *", "1d", "2027-03-26T17:00:00Z"),
            ["26 17:00 to 27 17:00", "27 17:00 to 28 16:00", "28 16:00 to 29 16:00"]
        );
        assert_eq!(
            occurrences("0 18 * * *", "24H", "2027-03-26T17:00:00.001Z")[0],
            "27 17:00 to 28 17:00"
        );
    }

    #[test]
    fn a_time_that_is_skipped_or_repeated_comes_once() {
        assert_eq!(
            occurrences("30 2 * * *", "PT1H", "2027-03-27T00:00:00Z"),
            ["27 01:30 to 27 02:30", "28 01:00 to 28 02:00", "29 00:30 to 29 01:30"]
        );
        assert_eq!(
            occurrences("30 2,14 * * *", "1h", "2027-10-31T00:00:00Z"),
            ["31 00:30 to 31 01:30", "31 13:30 to 31 14:30", "01 01:30 to 01 02:30"]
        );
        assert_eq!(
            occurrences("30 2 * * *", "1h", "2027-10-31T01:10:00Z")[0],
            "01 01:30 to 01 02:30"
        );
        assert_eq!(
            occurrences("0 */2 * * *", "1h", "2027-10-30T23:00:00Z"),
            ["31 00:00 to 31 01:00", "31 03:00 to 31 04:00", "31 05:00 to 31 06:00"]
        );
    }

    #[test]
    fn every_hour_includes_one_that_is_repeated() {
        for cron in ["0 * * * *", "@hourly"] {
            assert_eq!(
                occurrences(cron, "1h", "2027-10-31T00:00:00Z"),
                ["31 00:00 to 31 01:00", "31 01:00 to 31 02:00", "31 02:00 to 31 03:00"]
            );
        }
    }
}
