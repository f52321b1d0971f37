//! `weightsmith versus bot`.

use super::SettingsFlag;
use crate::cli::{Status, tetris};
use crate::error::Result;
use crate::games::versus::{Bot, VersusSettings};

/// Speak the Tetris Bot Protocol on standard input and output, with spins, combos and garbage
#[derive(clap::Args)]
#[command(after_help = "\
It thinks until it is asked for a move, unless `nodes` or `time` is set.

Examples:
  weightsmith versus bot
  weightsmith versus bot --weights runs/versus-1 --set nodes=2000
  weightsmith versus bot --set 'combo=[0,1,1,2]' --set perfect_clear=5")]
pub(super) struct Args {
    /// A JSON file, a run folder or a built-in name
    #[arg(long, value_name = "W", default_value = "versus")]
    weights: String,
    #[command(flatten)]
    settings: SettingsFlag,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.settings.warn_of_hosts_keys(&["preview"])?;
    let changes = args.settings.changes()?;
    let contestant = super::contestant(&args.weights, &VersusSettings::read(&changes)?)?;
    let is_limited = changes.contains_key("nodes") || changes.contains_key("time");
    tetris::bot::serve(&mut Bot::new(contestant, is_limited))
}
