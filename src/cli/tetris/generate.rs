//! `weightsmith tetris generate`.

use crate::cli::terminal::say;
use crate::cli::{Status, flags};
use crate::error::Result;
use crate::games::tetris::generate::{Recipe, Rubble};
use crate::games::tetris::notation;
use crate::games::tetris::sequence::Randomizer;
use crate::limits;

/// Print random boards with their pieces, a JSON line each
#[derive(clap::Args)]
#[command(after_help = "\
In each row one column stays empty, and every other cell fills with the chance FILL − DECAY × row.
The course's own values are --fill 1 --decay 0.05, which lose three boards in four at once.

Examples:
  weightsmith tetris generate > board.json
  weightsmith tetris generate --empty --pieces 1000 --seed 7
  weightsmith tetris generate --decay 0.05 --solvable --pieces 5 --count 30 > set.jsonl")]
pub(super) struct Args {
    /// Pieces in each list
    #[arg(long, value_name = "N", default_value_t = 20)]
    pieces: usize,
    /// Problems to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The chance that a cell of the bottom row is filled
    #[arg(long, default_value_t = 1.0, value_parser = flags::chance)]
    fill: f64,
    /// How much that chance falls with each row
    #[arg(long, default_value_t = 0.1, value_parser = flags::chance)]
    decay: f64,
    /// Leave the board empty
    #[arg(long, conflicts_with_all = ["fill", "decay"])]
    empty: bool,
    /// Draw again until a plan is found
    #[arg(long)]
    solvable: bool,
    /// How pieces are drawn
    #[arg(long, value_enum, default_value_t)]
    randomizer: Randomizer,
    /// The same seed gives the same problems
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print each as a fumen, with its pieces as a quiz
    #[arg(long)]
    fumen: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let Args { pieces, randomizer, solvable, decay, .. } = args;
    let rubble = Rubble { fill: if args.empty { 0.0 } else { args.fill }, decay };
    let recipe = Recipe { rubble, pieces, randomizer, solvable };
    for index in 0..limits::within("--count", args.count, 1..=limits::GAMES)? {
        let problem = recipe.problem(args.seed, index as u64)?;
        if args.fumen {
            say!("{}", notation::fumen::write(&problem, &[])?);
        } else {
            say!("{}", notation::to_json(&problem));
        }
    }
    Ok(Status::Done)
}
