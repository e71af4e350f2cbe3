use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use crate::settings::Settings;
use crate::{Tiltyard, replay, serve};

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
    /// Play a replay again, with no server, and fail unless it ends as recorded
    Replay {
        /// The body of GET /v1/matches/{id}/replay
        file: PathBuf,
    },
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
        Command::Replay { file } => replay::run(program, &file),
    }
}
