//! `weightsmith connect4 solve`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::app::connect4::{Analysis, analyse};
use crate::cli::terminal::{note, say};
use crate::cli::{Status, flags};
use crate::error::{At, Error, Result, refuse};
use crate::games::connect4::{Book, Moves, Solver};
use crate::lines::Lines;
use crate::search::Budget;
use crate::{json, limits};

/// Bytes in one line of input.
const LINE_BYTES: usize = 64 << 10;

/// Give the exact score of each position
#[derive(clap::Args)]
#[command(after_help = "\
A position is the columns played, from 1 to 7, or - for the empty board. The score is for the
player to move: 0 for a draw, and for a win 22 minus the winner's discs; a loss is negative.

Examples:
  echo 4455 | weightsmith connect4 solve
  weightsmith connect4 solve positions.txt --columns --time 10")]
pub(super) struct Args {
    /// A file with one position on each line [default: standard input]
    file: Option<PathBuf>,
    /// Score a move in each of the seven columns; a full one gets -
    #[arg(long, visible_alias = "each")]
    columns: bool,
    /// Give up on a position after this long, and print ? as its score
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Give up on a position after this many nodes. They are spent on one thread
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Let the table grow to this size
    #[arg(long, value_name = "MB", default_value_t = 200)]
    memory: usize,
    /// Search from the first move, without the opening book
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    threads: flags::ThreadFlag,
    /// Print a line of JSON for each position, with its nodes and time
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.threads.apply()?;
    let bytes = limits::within("--memory", args.memory, 1..=4000)? << 20;
    let threads = if args.nodes.is_some() { 1 } else { rayon::current_num_threads() };
    let book = if args.no_book { Book::default() } else { Book::shipped() };
    let mut solver = Solver::on_threads(bytes, threads).with_book(book);
    let budget = Budget { time: args.time, nodes: args.nodes, ..Budget::default() };
    let (mut status, mut bad_lines) = (Status::Done, 0);
    let mut has_warned = false;
    let mut answer = |number: usize, line: &str| {
        let Some(moves) = Moves::parse_line(line)? else { return Ok(()) };
        if let Some(score) = moves.doubtful_score(line).filter(|_| !has_warned) {
            note!(
                "warning: line {number}: {score} was taken for a score, as is any number after a position; for a move, write {moves}{score}"
            );
            has_warned = true;
        }
        let analysis = analyse(&mut solver, &moves, args.columns, &budget)?;
        if analysis.score.is_none() {
            status = Status::Unsolved;
        }
        say!("{}", if args.json { json::value(&analysis).to_string() } else { plain(&analysis) });
        Ok(())
    };
    let each = |number: usize, line: &str| {
        if let Result::<()>::Err(error) = answer(number, line) {
            note!("line {number}: {error}");
            bad_lines += 1;
        }
    };
    match args.file.filter(|path| path != Path::new("-")) {
        Some(path) => {
            let file = File::open(&path).map_err(Error::input);
            file.and_then(|file| for_each_line(file, each)).at(path.display())?;
        }
        None => {
            if io::stdin().is_terminal() {
                note!("Type a position such as 4455 on each line; end with Ctrl-D.");
            }
            for_each_line(io::stdin(), each).at("standard input")?;
        }
    }
    match bad_lines {
        0 => Ok(status),
        1 => refuse!("1 line was not a position"),
        _ => refuse!("{bad_lines} lines were not positions"),
    }
}

fn plain(analysis: &Analysis) -> String {
    let word = |score: &Option<i32>, none: &str| score.map_or(none.into(), |s| s.to_string());
    let scores = match &analysis.columns {
        Some(columns) => columns.iter().map(|score| word(score, "-")).collect(),
        None => vec![word(&analysis.score, "?")],
    };
    format!("{} {}", analysis.moves, scores.join(" "))
}

/// Hands over each line as soon as it is whole, so that another program can ask and wait.
fn for_each_line(source: impl Read, mut each: impl FnMut(usize, &str)) -> Result<()> {
    (1..).zip(Lines::typed(source, LINE_BYTES)).try_for_each(|(number, line)| {
        let line = line.map_err(Error::from).at(format_args!("line {number}"))?;
        each(number, line.trim_end_matches('\n'));
        Ok(())
    })
}
