//! `weightsmith tetris watch`.

use std::time::Duration;

use super::SettingsFlag;
use super::picture::{self, Pause};
use crate::cli::terminal::say;
use crate::cli::{Status, flags};
use crate::error::Result;
use crate::games::tetris::guide::Guide;
use crate::games::tetris::show::Show;
use crate::json::{self, Object};
use crate::search::Budget;

/// See weights play, under the rules and with the player that they were tuned for
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith tetris watch
  weightsmith tetris watch tetris-modern
  weightsmith tetris watch dt10 --set rows=8 --delay 0.02")]
pub(super) struct Args {
    /// A JSON file, a run folder or a built-in name
    #[arg(default_value = "tetris")]
    weights: String,
    /// The most pieces to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pieces: usize,
    /// Time on each move [default: 0.1 on a terminal]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    delay: Option<Duration>,
    #[command(flatten)]
    settings: SettingsFlag,
    /// The seed of the pieces
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print a JSON line for each move, with the boards before and after it
    #[arg(long, conflicts_with = "delay")]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let guide = Guide::load(&args.weights)?;
    let settings = super::settings(&guide, Object::new(), &args.settings)?;
    let show = Show::play(&guide, &settings, args.pieces, args.seed, &Budget::default())?;
    if args.json {
        show.frames().for_each(|frame| say!("{}", json::value(frame.with_boards())));
        return Ok(Status::Done);
    }
    let pause = Pause::timed(args.delay, Duration::from_millis(100));
    picture::show(show.frames(), &show.pieces, show.rules, pause);
    say!("{}", show.verdict());
    Ok(Status::Done)
}
