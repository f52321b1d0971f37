//! `weightsmith versus`.

mod bot;
mod perft;
mod picture;
mod watch;

pub(super) use picture::picture;

use super::Status;
use super::flags::SettingsFlag;
use crate::error::{At, Result};
use crate::games::versus::{Contestant, VersusSettings};
use crate::shipped;

/// Tetris for two: watch it, play it as a bot, or count its moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  weightsmith versus watch")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Watch(watch::Args),
    Bot(bot::Args),
    Perft(perft::Args),
}

pub(super) fn run(args: Args) -> Result<Status> {
    match args.command {
        Command::Watch(args) => watch::run(args),
        Command::Bot(args) => bot::run(args),
        Command::Perft(args) => perft::run(args),
    }
}

/// The weights in a file, in a run folder, or built in under this `name`.
fn contestant(name: &str, settings: &VersusSettings) -> Result<Contestant> {
    Contestant::new(&shipped::weights(name)?, settings).at(name)
}
