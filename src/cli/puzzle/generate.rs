//! `puzzle generate`.

use crate::app::puzzle;
use crate::cli::Status;
use crate::cli::terminal::say;
use crate::error::Result;
use crate::games::puzzle::notation::GoalLayout;
use crate::games::puzzle::{Dealer, Pair, Shape};
use crate::json;

/// Make random solvable pairs, one to a line as START -> GOAL
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  weightsmith puzzle generate --size 4x4 --count 20 | weightsmith puzzle solve"
)]
pub(super) struct Args {
    /// How many pairs
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: usize,
    #[command(flatten)]
    boards: BoardFlags,
    /// Print a JSON object on each line
    #[arg(long)]
    json: bool,
}

/// Which random pairs to make.
#[derive(clap::Args)]
pub(super) struct BoardFlags {
    /// Rows and columns [default: 3x3]
    #[arg(long, value_name = "RxC")]
    pub(super) size: Option<Shape>,
    /// A board, blank-last, blank-first, snail, or random for a new goal each time
    #[arg(long, default_value = GoalLayout::USUAL)]
    pub(super) goal: String,
    /// Make each start with this many random moves [default: any solvable start, evenly]
    #[arg(long, value_name = "MOVES")]
    scramble: Option<usize>,
    /// The same seed makes the same pairs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

impl BoardFlags {
    pub(super) fn generate(&self, count: usize) -> Result<Vec<Pair>> {
        puzzle::generate(&Dealer::new(self.size, &self.goal, self.scramble)?, count, self.seed)
    }
}

pub(super) fn run(args: Args) -> Result<Status> {
    for pair in args.boards.generate(args.count)? {
        if args.json { say!("{}", json::value(pair)) } else { say!("{pair}") }
    }
    Ok(Status::Done)
}
