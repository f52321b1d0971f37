//! `weightsmith connect4`.

mod agent;
mod book;
mod compare;
mod human;
mod play;
mod player;
#[cfg(feature = "web")]
mod serve;
mod solve;

use super::Status;
use crate::error::Result;

/// Solve and play Connect Four, in the terminal or over the SI2 course's protocol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 4453 | weightsmith connect4 solve")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Agent(agent::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    Play(play::Args),
    Compare(compare::Args),
    Book(book::Args),
}

pub(super) fn run(args: Args) -> Result<Status> {
    match args.command {
        Command::Solve(args) => solve::run(args),
        Command::Agent(args) => agent::run(args),
        #[cfg(feature = "web")]
        Command::Serve(args) => serve::run(args),
        Command::Play(args) => play::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Book(args) => book::run(args),
    }
}
