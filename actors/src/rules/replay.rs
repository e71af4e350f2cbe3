//! Writing a replay file.

use serde_json::value::RawValue;
use tiltyard_sql::EndedMatch;

use super::{Fault, InputLog};
use crate::protocol::Replay;

/// Needs none of the game's types, so it serves matches whose rules this build no longer has.
pub fn replay_body(
    ended: EndedMatch,
    inputs: Vec<u8>,
    illegal: Option<&str>,
    content: &str,
) -> Result<String, Fault> {
    let (log, fighters) = (InputLog(inputs), ended.header.fighters.clone());
    let replay: Replay<&RawValue, &RawValue, &RawValue> = Replay {
        seed: ended.header.seed,
        fighters: serde_json::from_str(&fighters).map_err(Fault::from)?,
        inputs: log.decode(0)?,
        illegal: serde_json::from_str(illegal.unwrap_or("[]")).map_err(Fault::from)?,
        content: serde_json::from_str(content).map_err(Fault::from)?,
        summary: ended.into(),
    };
    serde_json::to_string(&replay).map_err(Fault::from)
}
