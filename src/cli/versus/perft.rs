//! `weightsmith versus perft`.

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;

use crate::cli::Status;
use crate::cli::flags::ThreadFlag;
use crate::cli::terminal::{self, note, say};
use crate::error::{At, Result};
use crate::games::tetris::notation;
use crate::games::versus::{self, Board};
use crate::limits::within;

/// Each piece multiplies the work by about 25, and eight take hours.
const MOST_PIECES: usize = 10;

/// Count the ways to place some pieces in turn, to compare move generators
#[derive(clap::Args)]
#[command(after_help = "\
`cells` counts each set of cells once, and `spins` once for each spin that reaches it.

Examples:
  weightsmith versus perft IOLJ
  weightsmith versus perft TIS --board slot.txt --json")]
pub(super) struct Args {
    /// Their letters, in order. There is no hold
    pieces: String,
    /// Start from this board, top row first, or `-` for standard input [default: an empty one]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.threads.apply()?;
    let pieces = notation::pieces_of(&args.pieces).at("PIECES")?;
    within("the number of pieces", pieces.len(), 1..=MOST_PIECES)?;
    let read = |text: &str, notes: &mut _| notation::board_alone(text, versus::ROWS, notes);
    let rows = args.board.map(|file| terminal::parse_input(Some(&file), read)).transpose()?;
    let board = Board::from_rows(&rows.unwrap_or_default());

    let started = Instant::now();
    let counts = versus::perft(&board, &pieces, &terminal::catch_interrupts())?;
    let (cells, spins, lists) = (counts.cells, counts.spins, counts.lists);
    let seconds = started.elapsed().as_secs_f64();
    if args.json {
        say!("{}", json!({"cells": cells, "spins": spins, "lists": lists, "seconds": seconds}));
    } else {
        say!("cells {cells}\nspins {spins}");
        let rate = lists as f64 / seconds / 1e6;
        note!("{lists} move lists in {seconds:.3} s, {rate:.2} million a second");
    }
    Ok(Status::Done)
}
