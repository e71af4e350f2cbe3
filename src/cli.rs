use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use crate::settings::Settings;
use crate::{Tiltyard, serve, tools};

/// A backend for competitive games. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: ServeFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server
    Serve(ServeFlags),
    /// Print a match turn by turn, with no server, and fail unless it ends as recorded
    Replay {
        /// The body of GET /v1/matches/{id}/replay
        file: PathBuf,
        /// Print only how it ends
        #[arg(long, short)]
        quiet: bool,
    },
    /// Let the AI play an arena ticket in the player's seat, and print the result to send
    ArenaPlay {
        /// The body of POST /v1/arena/matches
        ticket: PathBuf,
    },
    /// Check a content file, and name the line and cause of each flaw
    Check {
        /// [default: the content that the game came with]
        file: Option<PathBuf>,
        #[command(flatten)]
        rules: RulesFlags,
    },
    /// Let the AI play every archetype against every other, and report who wins
    Simulate(SimulateFlags),
}

#[derive(Args)]
pub struct RulesFlags {
    /// Needed only if the program has several
    #[arg(long)]
    pub mode: Option<String>,
    /// [default: the newest]
    #[arg(long, value_name = "VERSION")]
    pub rule_version: Option<String>,
}

#[derive(Args)]
pub struct SimulateFlags {
    /// [default: the content that the game came with]
    #[arg(long, value_name = "FILE.toml")]
    pub content: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RulesFlags,
    /// How many seeds each pairing is played with, from each side
    #[arg(long, value_name = "N", default_value = "3")]
    pub seeds: NonZeroU16,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
    /// Also write a heat map of the pairings
    #[arg(long, value_name = "FILE.html", conflicts_with = "encounters")]
    pub html: Option<PathBuf>,
    /// Play each archetype against each arena encounter instead
    #[arg(long)]
    pub encounters: bool,
}

/// These outrank the environment, which outranks the file.
#[derive(Args)]
pub struct ServeFlags {
    /// Where the private PostgreSQL and this node's identity live [default: tiltyard-data]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<String>,
    /// The address to serve on [default: 127.0.0.1:7350]
    #[arg(long, value_name = "ADDR")]
    pub listen: Option<String>,
    /// Settings that differ from the defaults
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
    /// Use this PostgreSQL instead of running a private one
    #[arg(long, value_name = "URL")]
    pub database_url: Option<String>,
    /// Keep rank indexes in this Redis or Valkey, and talk to other nodes through it
    #[arg(long, value_name = "URL")]
    pub redis_url: Option<String>,
    /// Threads for sockets and matches [default: one for each core]
    #[arg(long, value_name = "N")]
    pub workers: Option<u16>,
}

pub fn run(program: &Tiltyard) -> Result<()> {
    let cli = Cli::parse();
    match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(flags) => {
            serve::run(program, Settings::load(flags, program.games.keys().copied())?)
        }
        Command::Replay { file, quiet } => tools::replay(program, &file, quiet),
        Command::ArenaPlay { ticket } => tools::arena_play(program, &ticket),
        Command::Check { file, rules } => tools::check(program, file.as_deref(), &rules),
        Command::Simulate(flags) => tools::simulate(program, &flags),
    }
}
