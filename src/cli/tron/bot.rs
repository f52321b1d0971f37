//! `tron bot`.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::{SearchFlags, input_lines};
use crate::cli::Status;
use crate::cli::terminal::{note, say};
use crate::error::{At, Result, refuse};
use crate::games::tron::wire::{Protocol, Reader};

/// Answer positions on standard input, in the HackerRank or the Google 2010 protocol
#[derive(clap::Args)]
#[command(after_help = "Examples:
  weightsmith tron bot < position.txt
  weightsmith tron bot --weights course --algorithm minimax --depth 4 --explain < position.txt")]
pub(super) struct Args {
    #[command(flatten)]
    search: SearchFlags,
    /// Give each move's score, depth and nodes on standard error
    #[arg(long)]
    explain: bool,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let started = Instant::now();
    let mut bot = args.search.bot(Duration::from_secs(1))?;
    // The first position may have been waiting all this while.
    let mut start_up = Some(started.elapsed());
    if io::stdin().is_terminal() {
        note!("Reading a position from standard input.");
    }
    let mut reader = Reader::new(input_lines());
    while let Some(request) = reader.request().at("standard input")? {
        let asked = Instant::now() - start_up.take().unwrap_or_default();
        let choice = bot.choose(&request.position, request.seat, asked);
        say!("{}", request.protocol.answer(choice.direction));
        if args.explain {
            note!("{choice}");
        }
        if request.protocol == Protocol::HackerRank {
            break;
        }
    }
    if start_up.is_some() {
        refuse!("standard input: there is no position in it");
    }
    Ok(Status::Done)
}
