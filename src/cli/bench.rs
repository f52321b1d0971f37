//! `weightsmith bench`.

use super::Status;
use super::terminal::say;
use crate::app::tetris::bench;
use crate::error::Result;
use crate::report::Table;
use crate::vectors::VectorPath;

/// Time the Tetris kernel on each vector path, and print a signature of what it played
#[derive(clap::Args)]
#[command(after_help = "\
Every game uses the fastest path, or the one that WEIGHTSMITH_VECTORS names.

Example:
  weightsmith bench")]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<Status> {
    let in_use = VectorPath::in_use();
    let timings = bench::run()?;
    let mut table =
        Table::new(["path"].into_iter().chain(timings[0].rates.iter().map(|(name, _)| *name)));
    for timing in &timings {
        table.push(
            [timing.path.into()]
                .into_iter()
                .chain(timing.rates.iter().map(|(_, rate)| (*rate).into())),
        );
    }
    say!("Pieces a second on one core; for the beam, nodes a second\n{table}\n");
    say!("vector path: {}\nsignature: {:016x}", in_use.name, timings[0].signature);
    Ok(Status::Done)
}
