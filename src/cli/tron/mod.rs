//! The `tron` command.

mod bot;
mod play;

use std::io;
use std::time::Duration;

use serde::Deserialize;

use super::{Status, flags};
use crate::app::matches::split_settings;
use crate::app::tron::{Bot, BotOptions};
use crate::cancel::Cancel;
use crate::error::{At, Result};
use crate::games::tron::SearchOptions;
use crate::limits::{self, within};
use crate::lines::Lines;
use crate::search::adversarial::Algorithm;
use crate::{json, shipped};

/// Bytes in one line of input.
const LINE_BYTES: usize = 4096;

/// Tron: a contest bot, and a game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  weightsmith tron play --watch")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Bot(bot::Args),
    Play(play::Args),
}

pub(super) fn run(args: Args) -> Result<Status> {
    match args.command {
        Command::Bot(args) => bot::run(&args),
        Command::Play(args) => play::run(&args),
    }
}

/// How a bot searches.
#[derive(Clone, clap::Args)]
struct SearchFlags {
    /// The bot's weights: tron, course, zero, a file or a run folder
    #[arg(long, value_name = "W", default_value = "tron")]
    weights: String,
    /// Make each move within this time [default: 1 for `bot`, 0.1 for `play`]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Search at most this many positions a move; without --time, moves then repeat exactly
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Look at most this many turns ahead, a turn being a move by each player
    #[arg(long, value_name = "TURNS")]
    depth: Option<u32>,
    /// The search while the players can still meet
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    algorithm: Algorithm,
    /// Search without a transposition table
    #[arg(long)]
    no_table: bool,
    /// Keep to that search once the players are apart, in place of the longest fill
    #[arg(long)]
    no_fill: bool,
}

impl SearchFlags {
    fn bot(&self, default_time: Duration) -> Result<Bot> {
        let options = BotOptions {
            style: SearchOptions::new(self.algorithm, self.depth, !self.no_table, !self.no_fill)?,
            time: self.time.or(self.nodes.is_none().then_some(default_time)),
            nodes: self.nodes,
        };
        Bot::new(&shipped::weights(&self.weights)?, options, Cancel::new()).at(&self.weights)
    }

    /// The same for a `player` such as `course` or `course@nodes=200`, whose own budget replaces this.
    fn for_player(&self, player: &str) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct OwnBudget {
            time: Option<f64>,
            nodes: Option<u64>,
            depth: Option<u32>,
        }
        let (weights, settings) = split_settings(player);
        let same = Self { weights: weights.into(), ..self.clone() };
        if settings.is_empty() {
            return Ok(same);
        }
        let OwnBudget { time, nodes, depth } = json::typed(settings.into()).at(player)?;
        let time = time
            .map(|seconds| within("time", seconds, 0.0..=limits::SECONDS))
            .transpose()
            .at(player)?;
        Ok(Self { time: time.map(Duration::from_secs_f64), nodes, depth, ..same })
    }
}

/// The lines of standard input, as they come.
fn input_lines() -> impl Iterator<Item = Result<String>> {
    Lines::typed(io::stdin(), LINE_BYTES).map(|line| Ok(line?))
}
