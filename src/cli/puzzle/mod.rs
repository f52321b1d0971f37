//! The `puzzle` command.

mod compare;
mod generate;
mod solve;

use super::Status;
use crate::error::Result;

/// Solve sliding puzzles, and study their heuristics
#[derive(clap::Args)]
#[command(after_help = "Example:\n  weightsmith puzzle solve 283164705 --goal 123804765")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Generate(generate::Args),
    Compare(compare::Args),
}

pub(super) fn run(args: Args) -> Result<Status> {
    match args.command {
        Command::Solve(args) => solve::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Compare(args) => compare::run(args),
    }
}
