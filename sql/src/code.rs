use std::fmt::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Crockford's: it has no letter that looks like a digit.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Names a party or an invite, in 8 characters that can be read out and typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String", try_from = "String")]
pub struct Code([u8; 8]);

impl Code {
    pub fn generate() -> Self {
        Self(rand::random::<[u8; 8]>().map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        let meant = typed.bytes().filter_map(|byte| match byte.to_ascii_uppercase() {
            b'-' => None,
            b'O' => Some(b'0'),
            b'I' | b'L' => Some(b'1'),
            other => Some(other).filter(|other| !other.is_ascii_whitespace()),
        });
        let code = <[u8; 8]>::try_from(meant.collect::<Vec<_>>()).ok();
        let code = code.filter(|code| code.iter().all(|byte| ALPHABET.contains(byte)));
        code.map(Self).ok_or("a code has 8 letters and digits")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| f.write_char(byte.into()))
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}
