use std::error::Error;
use std::time::SystemTime;

use bytes::BytesMut;
use jiff::Timestamp;
use postgres_types::{FromSql, IsNull, ToSql, Type, accepts, to_sql_checked};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// RFC 3339, such as `2027-01-10T18:00:00Z`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String", try_from = "String")]
#[schemars(extend("format" = "date-time"))]
pub struct Time(pub Timestamp);

impl Time {
    /// To the millisecond, so that it is the same in JavaScript and in PostgreSQL.
    pub fn now() -> Self {
        Self::to_the_millisecond(Timestamp::now())
    }

    fn to_the_millisecond(time: Timestamp) -> Self {
        Self(Timestamp::from_millisecond(time.as_millisecond()).unwrap_or(time))
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.0.to_string()
    }
}

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let time = text.parse().ok().filter(|&time| time >= Timestamp::UNIX_EPOCH);
        time.map(Self::to_the_millisecond).ok_or_else(|| {
            format!("{text:?} is not a time with a zone, such as 2027-01-10T18:00:00Z or +01:00")
        })
    }
}

impl From<SystemTime> for Time {
    fn from(time: SystemTime) -> Self {
        Self(time.try_into().unwrap_or_default())
    }
}

impl FromSql<'_> for Time {
    fn from_sql(kind: &Type, raw: &[u8]) -> Result<Self, Box<dyn Error + Sync + Send>> {
        Ok(Self(SystemTime::from_sql(kind, raw)?.try_into()?))
    }

    accepts!(TIMESTAMPTZ);
}

impl ToSql for Time {
    fn to_sql(
        &self,
        kind: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        SystemTime::try_from(self.0)?.to_sql(kind, out)
    }

    accepts!(TIMESTAMPTZ);
    to_sql_checked!();
}
