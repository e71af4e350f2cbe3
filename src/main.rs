use std::process::ExitCode;

use tiltyard::Tiltyard;
use tiltyard_cards::Cards;

/// Among thousands of matches, a move costs measurably less than with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    Tiltyard::default().turn_based::<Cards>("cards", include_str!("../config/cards.toml")).run()
}
