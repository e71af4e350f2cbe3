//! Levels, items and saved loadouts.

use std::collections::BTreeMap;

use postgres_types::ToSql;
use schemars::JsonSchema;
use serde::Serialize;
use tiltyard_core::Belongings;
use tokio_postgres::Row;

use crate::players::{access, player};
use crate::{Access, Database, Error, Form, MatchId, Player, PlayerId};

/// All that a player enters a match of one mode with.
#[derive(Clone)]
pub struct Profile {
    pub player: Player,
    pub access: Access,
    pub belongings: Belongings,
    /// JSON, if the player has saved one.
    pub loadout: Option<String>,
    /// All-time, and of the last season that they played in. A newcomer has neither.
    pub forms: Vec<Form>,
}

/// A player's belongings, and what their open matches hold besides.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Inventory {
    #[serde(flatten)]
    pub belongings: Belongings,
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, number>"))]
    pub reserved: BTreeMap<String, u64>,
}

impl Inventory {
    /// As they will be if the open matches use up nothing.
    pub fn with_reserved(mut self) -> Belongings {
        for (item, count) in self.reserved {
            *self.belongings.items.entry(item).or_default() += count;
        }
        self.belongings
    }
}

/// One unit of an item, which a player brings to a match or has used up in it.
#[derive(Clone, Debug, ToSql)]
#[postgres(name = "supply")]
pub struct Supply {
    #[postgres(name = "match")]
    pub id: MatchId,
    pub player: PlayerId,
    pub item: String,
}

impl Database {
    /// `None` for an unknown player.
    pub async fn inventory(&self, player: PlayerId) -> Result<Option<Inventory>, Error> {
        let select = "
            WITH held AS (
                SELECT item, sum(count)::bigint AS count FROM reserved_items WHERE player = $1 GROUP BY item
            )
            SELECT *, ARRAY(SELECT item FROM held ORDER BY item) AS held_items,
                ARRAY(SELECT count FROM held ORDER BY item) AS held_counts
            FROM belongings WHERE player = $1";
        let read = |row: &Row| {
            let reserved = counted(row, "held_items", "held_counts")?;
            Ok(Inventory { belongings: belongings(row)?, reserved })
        };
        self.rows(select, &[&player]).await?.first().map(read).transpose()
    }

    /// In no order, and leaving out unknown players. The forms are those on `board`.
    pub async fn profiles(
        &self,
        mode: &str,
        board: &str,
        players: &[PlayerId],
    ) -> Result<Vec<Profile>, Error> {
        let select = "SELECT * FROM profiles($1, $2, $3)";
        self.rows(select, &[&mode, &board, &players]).await?.iter().map(profile).collect()
    }

    /// A player's first loadout also enters them as an arena rival, with this rating and deviation.
    /// Unless it is `chosen`, it replaces none.
    pub async fn save_loadout(
        &self,
        player: PlayerId,
        mode: &str,
        json: &str,
        chosen: bool,
        (rating, deviation): (f64, f64),
    ) -> Result<(), Error> {
        let upsert = "
            WITH entered AS (
                INSERT INTO arena_rivals VALUES ($1, $2, $4, $5) ON CONFLICT DO NOTHING
            )
            INSERT INTO loadouts VALUES ($1, $2, $3)
            ON CONFLICT (player, mode) DO UPDATE SET loadout = excluded.loadout WHERE $6";
        self.rows(upsert, &[&player, &mode, &json, &rating, &deviation, &chosen]).await.map(drop)
    }
}

/// From a row of `belongings`.
fn belongings(row: &Row) -> Result<Belongings, Error> {
    let level = row.try_get::<_, i32>("level")?.cast_unsigned();
    Ok(Belongings { level, items: counted(row, "items", "counts")? })
}

fn counted(row: &Row, items: &str, counts: &str) -> Result<BTreeMap<String, u64>, Error> {
    let (items, counts): (Vec<String>, Vec<i64>) = (row.try_get(items)?, row.try_get(counts)?);
    Ok(items.into_iter().zip(counts.into_iter().map(i64::cast_unsigned)).collect())
}

/// From a row of `belongings`, with a `loadout` and `forms`.
pub(crate) fn profile(row: &Row) -> Result<Profile, Error> {
    Ok(Profile {
        player: player(row, "player")?,
        access: access(row)?,
        belongings: belongings(row)?,
        loadout: row.try_get("loadout")?,
        forms: row.try_get("forms")?,
    })
}
