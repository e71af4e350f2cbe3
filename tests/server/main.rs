//! Black-box tests of the real binary, with real PostgreSQL and real sockets.

mod bad_input;
mod crashes;
mod duels;
mod fencing;
mod lifecycle;
mod other_games;
mod presence;
mod records;
mod secrets;
mod settings;
mod support;
