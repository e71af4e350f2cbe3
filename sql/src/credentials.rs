//! The ways into an account. A write that would give one way to two players fails, with an error
//! for which [`Error::is_duplicate`] holds.

use std::time::Duration;

use crate::{Account, Database, Error, PlayerId, Time};

impl Database {
    pub async fn account_of_email(&self, email: &str) -> Result<Option<Account>, Error> {
        self.one_account("SELECT * FROM players WHERE email = $1", &[&email]).await
    }

    pub async fn account_of_subject(&self, subject: &str) -> Result<Option<Account>, Error> {
        self.one_account("SELECT * FROM players WHERE subject = $1", &[&subject]).await
    }

    /// To replace a password begins a new generation. `None` if `was` is out of date.
    pub async fn set_password(
        &self,
        was: &Account,
        email: &str,
        hash: &str,
    ) -> Result<Option<Account>, Error> {
        let update = "
            UPDATE players SET email = $4, password_hash = $5, reset_hash = NULL,
                generation = generation + num_nonnulls(password_hash)
            WHERE id = $1 AND generation = $2 AND password_hash IS NOT DISTINCT FROM $3 RETURNING *";
        let (id, generation) = (&was.player.id, &was.access.generation);
        self.one_account(update, &[id, generation, &was.password_hash, &email, &hash]).await
    }

    /// `None` if the player has another.
    pub async fn link_subject(
        &self,
        id: PlayerId,
        subject: &str,
    ) -> Result<Option<Account>, Error> {
        let update = "UPDATE players SET subject = $2 WHERE id = $1 AND coalesce(subject, $2) = $2 RETURNING *";
        self.one_account(update, &[&id, &subject]).await
    }

    /// Begins a new generation. `None` if `was` is out of date.
    pub async fn end_tokens(&self, was: &Account) -> Result<Option<Account>, Error> {
        let update = "
            UPDATE players SET generation = generation + 1 WHERE id = $1 AND generation = $2 RETURNING *";
        self.one_account(update, &[&was.player.id, &was.access.generation]).await
    }

    /// Returns when it expires, or `None` for an unknown player.
    pub async fn allow_reset(
        &self,
        id: PlayerId,
        code_hash: &[u8],
        lifetime: Duration,
    ) -> Result<Option<Time>, Error> {
        let update = "
            UPDATE players SET reset_hash = $2, reset_expires_at = now() + make_interval(secs => $3)
            WHERE id = $1 RETURNING reset_expires_at";
        Ok(self.values(update, &[&id, &code_hash, &lifetime.as_secs_f64()]).await?.pop())
    }

    pub async fn account_of_reset(&self, code_hash: &[u8]) -> Result<Option<Account>, Error> {
        let select = "SELECT * FROM players WHERE reset_hash = $1 AND reset_expires_at > now()";
        self.one_account(select, &[&code_hash]).await
    }

    /// Uses the code up, and begins a new generation. `None` if it has been used.
    pub async fn reset_password(
        &self,
        code_hash: &[u8],
        email: &str,
        hash: &str,
    ) -> Result<Option<Account>, Error> {
        let update = "
            UPDATE players
            SET email = $2, password_hash = $3, reset_hash = NULL, generation = generation + 1
            WHERE reset_hash = $1 RETURNING *";
        self.one_account(update, &[&code_hash, &email, &hash]).await
    }
}
