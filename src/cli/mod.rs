//! The command line: progress bars, signals, exit codes, and all printing but that of warnings.

mod ask_tell;
mod bench;
mod completions;
mod connect4;
mod eval;
mod export;
mod fit;
mod flags;
mod init;
mod inspect;
mod list;
mod matches;
mod puzzle;
#[cfg(feature = "web")]
mod serve;
mod signals;
mod solve;
mod terminal;
mod tetris;
mod tron;
mod tune;
mod versus;
mod words;
mod worker;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{ErrorKind, Result};
use crate::vectors::VectorPath;

/// Evolve a game heuristic's weights by playing, then search with them
#[derive(Parser)]
#[command(name = "weightsmith", version, max_term_width = 100)]
#[command(after_help = "Example:\n  weightsmith tune --generations 200")]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Tune(tune::Args),
    Fit(fit::Args),
    Solve(solve::Args),
    Eval(eval::Args),
    Inspect(inspect::Args),
    Export(export::Args),
    List(list::Args),
    Init(init::Args),
    Match(matches::Args),
    Tetris(tetris::Args),
    Versus(versus::Args),
    Connect4(connect4::Args),
    Tron(tron::Args),
    Puzzle(puzzle::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    Bench(bench::Args),
    Completions(completions::Args),
    #[command(hide = true)]
    Worker(worker::Args),
    #[command(hide = true)]
    AskTell(ask_tell::Args),
}

/// How a command that met no error ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// The problem is valid, but has no solution or none was found in the budget.
    Unsolved = 1,
}

impl Command {
    fn run(self) -> Result<Status> {
        VectorPath::check()?;
        match self {
            Self::Tune(args) => tune::run(args),
            Self::Fit(args) => fit::run(args),
            Self::Eval(args) => eval::run(args),
            Self::Inspect(args) => inspect::run(args),
            Self::Export(args) => export::run(args),
            Self::AskTell(args) => ask_tell::run(args),
            Self::List(args) => list::run(args),
            Self::Init(args) => init::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Tetris(args) => tetris::run(args),
            Self::Versus(args) => versus::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Worker(args) => worker::run(args),
            Self::Match(args) => matches::run(args),
            Self::Connect4(args) => connect4::run(args),
            Self::Tron(args) => tron::run(args),
            Self::Puzzle(args) => puzzle::run(args),
            #[cfg(feature = "web")]
            Self::Serve(args) => serve::run(args),
        }
    }
}

/// Runs the `weightsmith` command. It is public for `main.rs` alone.
pub fn run_command_line() -> ExitCode {
    ExitCode::from(match CommandLine::parse().command.run() {
        Ok(status) => status as u8,
        Err(error) => {
            terminal::note!("error: {error}");
            match error.kind() {
                ErrorKind::Input => 2,
                ErrorKind::Failure => 3,
                ErrorKind::Interrupted => 130,
            }
        }
    })
}
