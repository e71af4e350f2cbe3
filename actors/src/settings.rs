//! The settings that actors read. The files in `config/` explain each and give its default.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use tiltyard_core::pairing::Widening;
use tiltyard_sql::Verification;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModeSettings {
    pub content: Option<PathBuf>,
    pub version: Option<String>,
    pub turn_ms: NonZeroU32,
    pub grace_ms: u32,
    pub bot_after_ms: u32,
    pub bot_move_ms: u32,
    pub arena_verification: Verification,
    pub arena_ticket_ms: NonZeroU32,
    pub rating_gap: u16,
    pub gap_step: u16,
    pub gap_step_ms: NonZeroU32,
    pub max_gap: u16,
    pub region_step_ms: u32,
    pub rated: bool,
    pub rate_bot_matches: bool,
    pub rate_private_matches: bool,
    pub spectators: bool,
    pub spectator_delay_ms: u32,
}

impl ModeSettings {
    pub fn widening(&self) -> Widening {
        let Self { rating_gap: gap, gap_step: step, gap_step_ms: step_ms, max_gap, .. } = *self;
        Widening { gap, step, step_ms, max_gap }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JournalSettings {
    pub linger_ms: u32,
    pub full_batch: NonZeroUsize,
    pub snapshot_inputs: NonZeroU32,
    pub snapshot_ms: u32,
}

pub(crate) fn millis(ms: impl Into<u32>) -> Duration {
    Duration::from_millis(ms.into().into())
}
