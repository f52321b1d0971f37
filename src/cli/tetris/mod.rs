//! `weightsmith tetris`, and the flags that it shares with `solve`.

pub(super) mod bot;
mod check;
mod compare;
mod generate;
mod picture;
mod replay;
mod watch;

use super::Status;
use super::flags::SettingsFlag;
use super::terminal::note;
use crate::app::tetris::solve::Helpers;
use crate::error::{At, Result};
use crate::games::tetris::Cost;
use crate::games::tetris::guide::Guide;
use crate::games::tetris::plan::{Solver, USUAL_FALLBACK};
use crate::games::tetris::settings::TetrisSettings;
use crate::json::{self, Object};

/// Make Tetris problems, check and replay plans, watch weights play, be a bot, compare searches
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  weightsmith tetris generate | weightsmith solve --json | weightsmith tetris replay"
)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Generate(generate::Args),
    Check(check::Args),
    Replay(replay::Args),
    Watch(watch::Args),
    Bot(bot::Args),
    Compare(Box<compare::Args>),
}

pub(super) fn run(args: Args) -> Result<Status> {
    match args.command {
        Command::Generate(args) => generate::run(args),
        Command::Check(args) => check::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Watch(args) => watch::run(args),
        Command::Bot(args) => bot::run(args),
        Command::Compare(args) => compare::run(*args),
    }
}

/// The settings that `guide` was tuned for, with these `changes` and then the flag's.
fn settings(guide: &Guide, mut changes: Object, flag: &SettingsFlag) -> Result<TetrisSettings> {
    changes.extend(flag.changes()?);
    let (settings, warnings) = guide.settings_with(changes)?;
    warnings.iter().for_each(|warning| note!("warning: {warning}"));
    Ok(settings)
}

#[derive(clap::Args)]
pub(super) struct SearchFlags {
    /// The beam's width [default: 400], or A*'s most expansions at one depth [default: 32 if tuned]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// What DFS and A* do with a state met again [default: keep, but drop for tuned A*]
    #[arg(long, value_parser = ["keep", "drop"], ignore_case = true)]
    duplicates: Option<String>,
    /// The weights that play where the search's own would lose or run out of budget, or `none`
    #[arg(long, value_name = "W", default_value = USUAL_FALLBACK)]
    fallback: String,
    /// More weights, for every other beam of `best`
    #[arg(long, value_name = "W")]
    second_opinion: Option<String>,
}

impl SearchFlags {
    pub(super) fn helpers(&self) -> Result<Helpers> {
        let load = |name: Option<&String>| {
            name.filter(|name| !name.eq_ignore_ascii_case("none"))
                .map(|name| Guide::load(name))
                .transpose()
        };
        Ok(Helpers {
            fallback: load(Some(&self.fallback)).at("--fallback")?,
            second_opinion: load(self.second_opinion.as_ref()).at("--second-opinion")?,
        })
    }

    pub(super) fn solver(&self) -> Solver {
        let drop_duplicates =
            self.duplicates.as_ref().map(|word| word.eq_ignore_ascii_case("drop"));
        Solver { width: self.width, drop_duplicates, ..Solver::default() }
    }
}

pub(super) fn cost(word: &str) -> Result<Cost> {
    json::typed(word.into())
}
