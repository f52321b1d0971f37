//! `weightsmith tetris bot`.

use super::SettingsFlag;
use crate::cli::Status;
use crate::cli::terminal::say;
use crate::error::{At, Error, Result};
use crate::games::tetris::bot::Bot;
use crate::games::tetris::guide::Guide;
use crate::games::tetris::protocol::{self, Reply};
use crate::limits;
use crate::lines::Lines;

/// Speak the Tetris Bot Protocol on standard input and output, with the hold and the queue
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith tetris bot
  weightsmith tetris bot --weights tetris-nes --set hold=false --set preview=1")]
pub(super) struct Args {
    /// A JSON file, a run folder or a built-in name
    #[arg(long, value_name = "W", default_value = "tetris-modern")]
    weights: String,
    #[command(flatten)]
    settings: SettingsFlag,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.settings.warn_of_hosts_keys(&["rows", "rules", "randomizer"])?;
    let guide = Guide::load(&args.weights)?;
    let mut bot =
        Bot::new(&guide, &super::settings(&guide, Bot::usual_settings(), &args.settings)?)?;
    serve(&mut bot)
}

/// Answers a host until it says `quit`, or its input ends.
pub(in crate::cli) fn serve(bot: &mut dyn protocol::Bot) -> Result<Status> {
    say!("{}", protocol::info());
    for (number, line) in (1..).zip(Lines::typed(std::io::stdin(), limits::REPLY_BYTES)) {
        let reply = line.map_err(Error::from).and_then(|line| protocol::hear(bot, &line));
        match reply.at(format_args!("line {number}"))? {
            Reply::Say(message) => say!("{message}"),
            Reply::Nothing => {}
            Reply::Quit => break,
        }
    }
    Ok(Status::Done)
}
