use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::tz::Offset;
use postgres_types::{FromSql, ToSql};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// A quarter of a year in UTC, such as `2027-S1`. It follows from the time alone, so nothing has to
/// happen for one to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ToSql, FromSql, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[postgres(transparent)]
pub struct Season(#[schemars(with = "String")] i32);

impl Season {
    /// Later than any other.
    pub const ALL_TIME: Self = Self(99_999);

    pub fn at(time: Timestamp) -> Self {
        let date = Offset::UTC.to_datetime(time);
        Self(i32::from(date.year()) * 10 + i32::from(date.month() + 2) / 3)
    }

    pub fn current() -> Self {
        Self::at(Timestamp::now())
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ALL_TIME => f.write_str("all-time"),
            Self(number) => write!(f, "{}-S{}", number / 10, number % 10),
        }
    }
}

impl Serialize for Season {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a season is `current`, or a year from 2000 and a quarter, such as 2027-S1")]
pub struct BadSeason;

impl FromStr for Season {
    type Err = BadSeason;

    fn from_str(text: &str) -> Result<Self, BadSeason> {
        let text = text.to_ascii_lowercase();
        match text.split_once("-s").map(|(year, quarter)| (year.parse(), quarter.parse())) {
            Some((Ok(year @ 2000..=9999), Ok(quarter @ 1..=4))) => Ok(Self(year * 10 + quarter)),
            _ if text == "current" => Ok(Self::current()),
            _ => Err(BadSeason),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Season;

    #[test]
    fn a_season_turns_at_midnight_in_utc() {
        let cases = [
            ("2026-12-31T23:59:59.999Z", "2026-S4"),
            ("2027-01-01T00:00:00Z", "2027-S1"),
            ("2027-04-01T01:59:59+02:00", "2027-S1"),
            ("2027-04-01T00:00:00Z", "2027-S2"),
            ("2027-09-30T23:59:59Z", "2027-S3"),
        ];
        for (time, name) in cases {
            let season = Season::at(time.parse().unwrap());
            assert_eq!((season.to_string(), season), (name.into(), name.parse().unwrap()));
        }
    }
}
