//! `weightsmith init`.

use std::path::PathBuf;

use super::Status;
use super::terminal::say;
use crate::app::starters;
use crate::error::Result;
use crate::names::path_word;

/// Write a config to edit, or a starter for your own game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith init python
  weightsmith init uci ./glaurung
  weightsmith init tetris-10x10")]
pub(super) struct Args {
    /// `python` or `rust` for a small bot with its config, `uci`, or the name of a built-in config
    name: String,
    /// For `uci`, the chess engine and any arguments
    engine: Vec<String>,
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let files = starters::write(&args.name, &args.engine, &args.out)?;
    for file in &files {
        say!("Wrote {}", file.display());
    }
    say!("Next:\n  weightsmith tune {}", path_word(&files[0]));
    Ok(Status::Done)
}
