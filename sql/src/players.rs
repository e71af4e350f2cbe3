//! Players' accounts, and what an admin does with them.

use postgres_types::FromSql;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_postgres::Row;

use crate::database::{LONG_CALL_LIMIT, Values};
use crate::{Database, Error, Generation, PlayerId, Time};

/// A player as others see them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromSql, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[postgres(name = "player")]
pub struct Player {
    pub id: PlayerId,
    pub nickname: String,
    pub avatar: Option<String>,
}

/// What decides whether a player's token is still good.
#[derive(Clone, Debug)]
pub struct Access {
    pub generation: Generation,
    /// `None` unless they are banned.
    pub ban_reason: Option<String>,
    /// No visit of theirs has been noted today.
    pub is_first_today: bool,
}

/// A player as an admin sees them.
#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Account {
    #[serde(flatten)]
    pub player: Player,
    pub level: u32,
    pub email: Option<String>,
    /// Who they are to the studio's own login.
    pub subject: Option<String>,
    pub segments: Vec<String>,
    /// The segments that follow from their visits.
    pub activity: Vec<String>,
    pub ban: Option<Ban>,
    pub created_at: Time,
    #[serde(skip)]
    pub access: Access,
    #[serde(skip)]
    pub password_hash: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ban {
    pub reason: String,
    pub at: Time,
}

/// What is `None` stays as it is. An empty `avatar` clears it.
#[derive(Default)]
pub struct Edit {
    pub nickname: Option<String>,
    pub avatar: Option<String>,
    pub level: Option<u16>,
    pub segments: Option<Vec<String>>,
}

impl Database {
    /// With a `subject` that a player has, it returns that player instead.
    pub async fn create_player(
        &self,
        nickname: &str,
        avatar: Option<&str>,
        subject: Option<&str>,
    ) -> Result<Account, Error> {
        let insert = "
            INSERT INTO players (nickname, folded_nickname, avatar, subject)
            VALUES ($1, $2, nullif($3, ''), $4)
            ON CONFLICT (subject) WHERE subject IS NOT NULL DO UPDATE SET subject = excluded.subject
            RETURNING *";
        let values: Values = &[&nickname, &nickname.to_lowercase(), &avatar, &subject];
        account(&self.row(&as_accounts(insert), values).await?)
    }

    pub async fn account(&self, id: PlayerId) -> Result<Option<Account>, Error> {
        self.one_account("SELECT * FROM players WHERE id = $1", &[&id]).await
    }

    /// Newest first. `query` is an id, an email, a subject or the start of a nickname.
    pub async fn find_accounts(
        &self,
        query: &str,
        segment: Option<&str>,
        after: Option<PlayerId>,
        limit: u16,
    ) -> Result<Vec<Account>, Error> {
        let select = "
            SELECT * FROM players p WHERE id < $1 AND ($7::text IS NULL OR $7 = ANY (segments_of(p))) AND (
                $4 = '' OR id = $3 OR subject = $4 OR email = $5 OR (folded_nickname >= $5 AND folded_nickname < $6)
            ) ORDER BY id DESC LIMIT $2";
        let (after, limit) = (after.unwrap_or(PlayerId(i64::MAX)), i64::from(limit));
        let (id, folded) = (query.parse::<i64>().ok(), query.to_lowercase());
        let past_all = format!("{folded}{}", char::MAX);
        let values: Values = &[&after, &limit, &id, &query, &folded, &past_all, &segment];
        self.long_rows(&as_accounts(select), values).await?.iter().map(account).collect()
    }

    pub async fn edit_account(&self, id: PlayerId, edit: &Edit) -> Result<Option<Account>, Error> {
        let update = "
            UPDATE players SET nickname = coalesce($2, nickname),
                folded_nickname = coalesce($3, folded_nickname), avatar = nullif(coalesce($4, avatar), ''),
                level = coalesce($5, level), segments = coalesce($6, segments)
            WHERE id = $1 RETURNING *";
        let Edit { nickname, avatar, level, segments } = edit;
        let (folded, level) = (nickname.as_deref().map(str::to_lowercase), level.map(i32::from));
        self.one_account(update, &[&id, nickname, &folded, avatar, &level, segments]).await
    }

    /// With no `reason`, it lifts the ban.
    pub async fn set_ban(
        &self,
        id: PlayerId,
        reason: Option<&str>,
    ) -> Result<Option<Account>, Error> {
        self.one_account("SELECT * FROM set_ban($1, $2)", &[&id, &reason]).await
    }

    /// As JSON.
    pub async fn export_player(&self, id: PlayerId) -> Result<Option<String>, Error> {
        self.call(LONG_CALL_LIMIT, async |client| {
            Ok(client.query_one("SELECT export_player($1)", &[&id]).await?.try_get(0)?)
        })
        .await
    }

    /// False if there is no such player.
    pub async fn delete_player(&self, id: PlayerId) -> Result<bool, Error> {
        self.call(LONG_CALL_LIMIT, async |client| {
            // Most of the work comes first and commits alone, since every result waits for the rest.
            let erase =
                "SELECT erase_history($1, (SELECT match FROM arena_tickets WHERE player = $1))";
            client.execute(erase, &[&id]).await?;
            Ok(client.query_one("SELECT delete_player($1)", &[&id]).await?.try_get(0)?)
        })
        .await
    }

    /// For a statement that gives one row of `players`, or none.
    pub(crate) async fn one_account(
        &self,
        sql: &str,
        values: Values<'_>,
    ) -> Result<Option<Account>, Error> {
        self.rows(&as_accounts(sql), values).await?.first().map(account).transpose()
    }
}

pub(crate) fn player(row: &Row, id_column: &str) -> Result<Player, Error> {
    Ok(Player {
        id: row.try_get(id_column)?,
        nickname: row.try_get("nickname")?,
        avatar: row.try_get("avatar")?,
    })
}

pub(crate) fn access(row: &Row) -> Result<Access, Error> {
    Ok(Access {
        generation: row.try_get("generation")?,
        ban_reason: row.try_get("ban_reason")?,
        is_first_today: row.try_get("is_first_today")?,
    })
}

/// Adds what `account` needs to a statement that gives rows of `players`.
fn as_accounts(sql: &str) -> String {
    format!(
        "WITH found AS ({sql})
        SELECT *, seen_on < today() AS is_first_today, activity(created_at, seen_on, seen_days, returned_on)
        FROM found"
    )
}

fn account(row: &Row) -> Result<Account, Error> {
    let access = access(row)?;
    let ban = |reason| row.try_get("banned_at").map(|at| Ban { reason, at });
    Ok(Account {
        player: player(row, "id")?,
        level: row.try_get::<_, i32>("level")?.cast_unsigned(),
        email: row.try_get("email")?,
        subject: row.try_get("subject")?,
        segments: row.try_get("segments")?,
        activity: row.try_get("activity")?,
        ban: access.ban_reason.clone().map(ban).transpose()?,
        created_at: row.try_get("created_at")?,
        access,
        password_hash: row.try_get("password_hash")?,
    })
}
