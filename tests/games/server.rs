//! A server with the games that the tests need besides `cards`.

#[path = "../../engine/core/tests/auction/mod.rs"]
mod auction;
mod fragile;

fn main() -> std::process::ExitCode {
    tiltyard::Tiltyard::default()
        .turn_based::<auction::Auction>("auction", "rounds = 3")
        .turn_based::<auction::Auction>("pairs", "rounds = 3\npairs = true")
        .turn_based::<fragile::Fragile>("fragile", "goal = 10")
        .run()
}
