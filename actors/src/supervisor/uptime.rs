use std::cell::Cell;
use std::time::{Duration, Instant};

/// How long the clock runs on after the database last answered: two rounds of lease renewal.
const TRUST: Duration = Duration::from_secs(1);

/// A clock that runs only while this thread is in touch with the database. Turn clocks are built
/// on it, so an outage or a frozen process takes no turn from anyone.
pub(crate) struct Uptime(Cell<Contact>);

#[derive(Clone, Copy)]
struct Contact {
    at: Instant,
    /// The clock's reading then, and at the end of the latest outage.
    reading: Duration,
    unbroken_from: Duration,
}

impl Uptime {
    pub(super) fn new(now: Instant) -> Self {
        Self(Cell::new(Contact { at: now, reading: Duration::ZERO, unbroken_from: Duration::ZERO }))
    }

    pub(crate) fn now(&self) -> Duration {
        self.reading(Instant::now())
    }

    fn reading(&self, now: Instant) -> Duration {
        let last = self.0.get();
        last.reading + (now - last.at).min(TRUST)
    }

    /// The database has just answered.
    pub(super) fn confirm(&self, now: Instant) {
        let (last, reading) = (self.0.get(), self.reading(now));
        let unbroken_from = if now - last.at > TRUST { reading } else { last.unbroken_from };
        self.0.set(Contact { at: now, reading, unbroken_from });
    }

    /// How long there has been no outage.
    pub(super) fn unbroken(&self, now: Instant) -> Duration {
        let last = self.0.get();
        if now - last.at > TRUST { Duration::ZERO } else { last.reading - last.unbroken_from }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outage_counts_for_one_second_however_long_it_lasts() {
        let start = Instant::now();
        let (ms, uptime) = (Duration::from_millis, Uptime::new(start));
        uptime.confirm(start + ms(500));
        assert_eq!(uptime.reading(start + ms(700)), ms(700));
        assert_eq!(uptime.unbroken(start + ms(700)), ms(500));

        assert_eq!(uptime.reading(start + ms(60_000)), ms(1500));
        assert_eq!(uptime.unbroken(start + ms(60_000)), ms(0));
        uptime.confirm(start + ms(60_000));
        uptime.confirm(start + ms(60_400));
        assert_eq!(uptime.reading(start + ms(60_400)), ms(1900));
        assert_eq!(uptime.unbroken(start + ms(60_400)), ms(400));
    }
}
