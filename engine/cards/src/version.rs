//! What differs between rule versions. The rules ask for a flag, never for a version's name.

pub(crate) const VERSIONS: &[&str] = &["1", "2"];

/// The turn from which `late_double_draw` counts.
const LATE_TURN: u32 = 10;

#[derive(Clone, Copy)]
pub(crate) struct Flags {
    /// Two cards are drawn in each late turn, which brings long fights to an end.
    late_double_draw: bool,
}

impl Flags {
    pub(crate) fn of(version: &str) -> Self {
        let since = |first| VERSIONS.iter().skip_while(|&&v| v != first).any(|&v| v == version);
        Self { late_double_draw: since("2") }
    }

    pub(crate) fn cards_drawn_in(self, turn: u32) -> u8 {
        if self.late_double_draw && turn >= LATE_TURN { 2 } else { 1 }
    }
}
