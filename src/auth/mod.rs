//! The proofs that players sign in with.

mod admins;
mod jwks;
mod passwords;
mod studio;
mod tokens;

pub use admins::Admins;
pub use passwords::Passwords;
pub use studio::Studio;
pub use tokens::{Claims, Tokens};
