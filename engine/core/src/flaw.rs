use alloc::string::{String, ToString};

/// Something wrong in a game's content.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Flaw {
    /// The keys and list positions that lead to it, as in `cards/3/cost`. They give its line.
    pub path: String,
    pub cause: String,
}

impl Flaw {
    pub fn at(path: impl ToString, cause: impl ToString) -> Self {
        Self { path: path.to_string(), cause: cause.to_string() }
    }
}
