//! `weightsmith tetris replay`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use super::check::{self, PlanSource};
use super::picture::{self, Pause};
use crate::cli::{Status, flags};
use crate::error::Result;
use crate::games::tetris::{Rules, referee};

/// Draw a plan move by move, with the points
#[derive(clap::Args)]
#[command(after_help = "\
At a terminal it waits for Enter after each move, unless given --delay or a piped plan.

Examples:
  weightsmith tetris replay plan.json
  weightsmith solve board.json --json | weightsmith tetris replay --delay 0.2")]
pub(super) struct Args {
    #[command(flatten)]
    source: PlanSource,
    /// Go on by itself, after this long on each move
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    delay: Option<Duration>,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let (problem, ruling) = args.source.judge()?;
    let pause = match args.delay {
        None if io::stdin().is_terminal() && io::stdout().is_terminal() => Pause::Enter,
        delay => Pause::timed(delay, Duration::from_millis(500)),
    };
    let frames = referee::frames(Rules::COURSE, *problem.board(), ruling.moves.iter().copied());
    picture::show(frames, problem.remaining(), Rules::COURSE, pause);
    Ok(check::announce(&ruling))
}
