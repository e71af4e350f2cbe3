use std::fmt;

use postgres_types::{FromSql, ToSql};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Each is a string in JSON, since JavaScript's numbers cannot hold every `i64`.
macro_rules! row_ids {
    ($($id:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(ToSql, FromSql, Serialize, Deserialize, JsonSchema)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
        #[postgres(transparent)]
        #[serde(into = "String", try_from = "String")]
        pub struct $id(pub i64);

        impl From<$id> for String {
            fn from(id: $id) -> Self {
                id.0.to_string()
            }
        }

        impl TryFrom<String> for $id {
            type Error = std::num::ParseIntError;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse().map(Self)
            }
        }
    )*};
}
row_ids!(
    PlayerId,
    TableId,
    RewardId,
    SeriesId,
    LedgerId,
    AuditId,
    KeyId,
    WebhookId,
    SubscriptionId
);

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, ToSql, FromSql, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[postgres(transparent)]
pub struct TournamentId(pub i32);

/// A player's tokens are good while they have the player's. Signing out begins the next.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ToSql, FromSql, Serialize, Deserialize,
)]
#[postgres(transparent)]
pub struct Generation(i32);

/// A UUID of version 7: it needs no trip to the database, rises with time and is hard to guess.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, ToSql, FromSql, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[postgres(transparent)]
pub struct MatchId(Uuid);

impl MatchId {
    pub(crate) const MAX: Self = Self(Uuid::max());

    pub fn generate() -> Self {
        Self(Uuid::now_v7())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ToSql, FromSql)]
#[postgres(transparent)]
pub struct ShardId(i32);

/// A server's identity from one start to the next.
#[derive(Clone, Copy, Debug, ToSql)]
#[postgres(transparent)]
pub struct NodeId(pub Uuid);

/// One process of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ToSql, Serialize, Deserialize)]
#[postgres(transparent)]
pub struct RunId(pub Uuid);

/// The SHA-256 of a game's content, written as 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct ContentHash(
    #[serde(with = "hex::serde")]
    #[schemars(with = "String")]
    pub [u8; 32],
);

macro_rules! display_as_inner {
    ($($id:ty),*) => {$(
        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
display_as_inner!(PlayerId, MatchId, ShardId, TournamentId, TableId);

impl fmt::Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}
