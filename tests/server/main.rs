//! Black-box tests of the real binary, with real PostgreSQL and real sockets.

mod arena;
mod arena_forgeries;
mod arena_versions;
mod bad_input;
mod crashes;
mod duels;
mod fencing;
mod lifecycle;
mod loadouts;
mod other_games;
mod presence;
mod records;
mod secrets;
mod settings;
mod support;
mod tools;
