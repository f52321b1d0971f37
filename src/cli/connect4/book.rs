//! `weightsmith connect4 book`.

use std::path::PathBuf;

use crate::cli::Status;
use crate::cli::flags::ThreadFlag;
use crate::cli::terminal::{self, say};
use crate::error::{Error, Result};
use crate::games::connect4::{Board, Book, positions_after};
use crate::search::Budget;
use crate::{files, limits};

/// Make the opening book that is built into the solver. It takes 45 minutes of CPU time
#[derive(clap::Args)]
#[command(after_help = "Example:\n  weightsmith connect4 book src/games/connect4/solver/book.bin")]
pub(super) struct Args {
    /// Where to write it
    file: PathBuf,
    /// Solve every position with up to this many discs
    #[arg(long, value_name = "N", default_value_t = 8)]
    discs: u32,
    /// Let the table grow to this size
    #[arg(long, value_name = "MB", default_value_t = 6500)]
    memory: usize,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.threads.apply()?;
    let megabytes = limits::within("--memory", args.memory, 1..=32_000)?;
    let positions =
        positions_after(Board::default(), limits::within("--discs", args.discs, 0..=10)?);
    files::prepare_for(&args.file)?;
    let budget = Budget::default().megabytes(megabytes).cancel(terminal::catch_interrupts());
    let deepest = positions.last().map_or(0, Vec::len);
    let bar = terminal::progress_bar(deepest as u64).with_message("positions");
    let book = Book::make(&positions, &budget, || bar.inc(1));
    bar.finish_and_clear();
    files::write_atomically(&args.file, book.map_err(|_| Error::interrupted())?.to_bytes())?;
    say!("{} positions are in {}", positions.iter().flatten().count(), args.file.display());
    Ok(Status::Done)
}
