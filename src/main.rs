use std::process::ExitCode;

use tiltyard::Tiltyard;
use tiltyard_cards::Cards;

fn main() -> ExitCode {
    Tiltyard::default().turn_based::<Cards>("cards", include_str!("../config/cards.toml")).run()
}
