//! Argon2id, off the threads that run matches.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_actors::{Background, limits};
use unicode_normalization::UnicodeNormalization;

pub struct Passwords(Background);

impl Passwords {
    pub fn launch(threads: usize) -> Self {
        Self(Background::launch(threads, limits::PASSWORD_BACKLOG))
    }

    pub async fn hash(&self, password: &str) -> Result<String, Failure> {
        let (password, lengths) = (normalised(password), limits::PASSWORD_CHARS);
        if !lengths.contains(&password.chars().count()) {
            let why = format!("a password has {} to {} characters", lengths.start(), lengths.end());
            return Err(ErrorCode::InvalidPassword.because(why));
        }
        let hashed = self.0.run(move || Argon2::default().hash_password(password.as_bytes()));
        let failed = |error| ErrorCode::Unavailable.because(format!("cannot hash: {error}"));
        Ok(hashed.await?.map_err(failed)?.to_string())
    }

    /// With no `hash` it takes as long to refuse, so that the time does not tell who has an account.
    pub async fn check(&self, password: &str, hash: Option<String>) -> Result<(), Failure> {
        let password = normalised(password);
        let matches = move || match hash {
            Some(hash) => Argon2::default().verify_password(password.as_bytes(), &*hash).is_ok(),
            None => {
                std::hint::black_box(Argon2::default().hash_password(password.as_bytes())).ok();
                false
            }
        };
        let wrong = || ErrorCode::WrongPassword.because("the email or the password is wrong");
        self.0.run(matches).await?.then_some(()).ok_or_else(wrong)
    }
}

/// Keyboards differ in how they encode the same accented letter.
fn normalised(password: &str) -> String {
    password.nfkc().collect()
}
