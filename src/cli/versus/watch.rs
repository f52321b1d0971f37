//! `weightsmith versus watch`.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::{SettingsFlag, picture};
use crate::cancel::Cancel;
use crate::cli::Status;
use crate::cli::terminal::{self, say};
use crate::error::Result;
use crate::games::versus::{Show, VersusSettings};
use crate::json;
use crate::limits::within;
use crate::names::excerpt;

const FRAMES_A_SECOND: f64 = 60.0;

/// See two sets of weights play each other
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith versus watch
  weightsmith versus watch runs/versus-1 versus --speed 4
  weightsmith versus watch --set nodes=100 --set preview=1")]
pub(super) struct Args {
    /// Those on the left: a JSON file, a run folder or a built-in name
    #[arg(default_value = "versus")]
    first: String,
    /// Those on the right
    #[arg(default_value = "versus")]
    second: String,
    /// Stop after this many frames, of which 60 make a second [default: at the game's end]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// A multiple of real time [default: 1 on a terminal, and no waiting off one]
    #[arg(long, value_name = "X")]
    speed: Option<f64>,
    #[command(flatten)]
    settings: SettingsFlag,
    /// The seed of the pieces and the garbage
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print a JSON line for each picture
    #[arg(long, conflicts_with = "speed")]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let settings = VersusSettings::read(&args.settings.changes()?)?;
    let seat = |name: &str| super::contestant(name, &settings).map(Some);
    let mut show = Show::new(&settings, args.seed, "", [seat(&args.first)?, seat(&args.second)?])?;
    let is_terminal = io::stdout().is_terminal();
    let speed = args.speed.map(|speed| within("--speed", speed, 0.01..=1000.0)).transpose()?;
    let speed = speed.or(is_terminal.then_some(1.0));

    let [first, second] = [&args.first, &args.second].map(|name| excerpt(name));
    let mut began = None;
    while let Some(frame) = show.advance(args.frames.unwrap_or(u64::MAX), &Cancel::new())? {
        let seen = show.frame();
        if args.json {
            say!("{}", json::value(seen));
            continue;
        }
        let (started, first_frame) = *began.get_or_insert((Instant::now(), frame));
        if let Some(speed) = speed {
            let due =
                Duration::from_secs_f64((frame - first_frame) as f64 / FRAMES_A_SECOND / speed);
            std::thread::sleep(due.saturating_sub(started.elapsed()));
        }
        let top = if is_terminal { "\x1b[H\x1b[J" } else { "" };
        terminal::paint(format_args!("{top}{}", picture(&seen).trim_end()));
        say!("x is {first}, o is {second}; {}\n", seen.caption);
    }
    Ok(Status::Done)
}
