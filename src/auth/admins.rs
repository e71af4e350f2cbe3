//! Whose key an admin's call has.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use constant_time_eq::constant_time_eq;
use sha2::{Digest, Sha256};
use tiltyard_actors::protocol::{Caller, ErrorCode, Failure};
use tiltyard_sql::{AdminKey, Database, Role};
use tokio::sync::OnceCell;

/// How long a key that another node has revoked may go on working here.
const REMEMBERED_FOR: Duration = Duration::from_secs(1);
/// It lets a scanner for leaked secrets know one.
const SECRET_PREFIX: &str = "tyk_";

pub struct Admins {
    token: String,
    recent: Mutex<Recent>,
}

/// Calls with the same secret share one look-up.
struct Recent {
    since: Instant,
    callers: HashMap<[u8; 32], Arc<OnceCell<Option<Caller>>>>,
}

impl Admins {
    /// What the audit log calls the holder of the admin token. No key can have this name.
    pub const TOKEN_NAME: &str = "admin token";

    pub fn new(token: String) -> Self {
        Self {
            token,
            recent: Mutex::new(Recent { since: Instant::now(), callers: HashMap::new() }),
        }
    }

    /// With the hash that is stored of it.
    pub fn new_secret() -> (String, [u8; 32]) {
        let secret = format!("{SECRET_PREFIX}{}", hex::encode(rand::random::<[u8; 24]>()));
        let hash = Sha256::digest(&secret).into();
        (secret, hash)
    }

    pub async fn identify(&self, database: &Database, secret: &str) -> Result<Caller, Failure> {
        if constant_time_eq(secret.as_bytes(), self.token.as_bytes()) {
            return Ok(Caller { name: Self::TOKEN_NAME.into(), role: Role::Owner });
        }
        let unknown =
            || ErrorCode::InvalidToken.because("not the admin token, nor the secret of a key");
        if !secret.starts_with(SECRET_PREFIX) {
            return Err(unknown());
        }
        let hash = Sha256::digest(secret).into();
        let caller = Arc::clone(self.recent().callers.entry(hash).or_default());
        let look_up = async || {
            let key = database.admin_key(&hash).await?;
            Ok::<_, Failure>(key.map(|AdminKey { name, role, .. }| Caller { name, role }))
        };
        caller.get_or_try_init(look_up).await?.clone().ok_or_else(unknown)
    }

    /// Call it once a key has been revoked.
    pub fn forget(&self) {
        self.recent().callers.clear();
    }

    fn recent(&self) -> MutexGuard<'_, Recent> {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if recent.since.elapsed() > REMEMBERED_FOR {
            *recent = Recent { since: Instant::now(), callers: HashMap::new() };
        }
        recent
    }
}
