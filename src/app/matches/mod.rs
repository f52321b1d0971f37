//! Matches: finding the game and the players, playing, and replaying.

mod entrant;
mod outside;
mod replay;

pub(crate) use entrant::Roster;
pub(crate) use replay::{frames, load};

use super::config::Config;
use crate::arena::{self, Contest, MatchRecord, Matchable, Plan, Sprt, Summary};
use crate::cancel::Cancel;
use crate::error::{Result, refuse};
use crate::games::{connect4, tron};
use crate::json::Table;
use crate::{files, limits};

/// The built-in games for two players.
const GAMES: [&Matchable; 2] = [&connect4::MATCH, &tron::MATCH];

/// Games in one match. Every game's record stays in memory.
const MOST_GAMES: usize = 1_000_000;

fn matchable(name: &str) -> Option<&'static Matchable> {
    GAMES.into_iter().find(|game| game.name == name)
}

/// Who plays, and for how long.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    /// See [`Roster::entrant`]. A word may be a command, so it must come from the user.
    pub(crate) players: [String; 2],
    /// Rounded up to whole pairs.
    pub(crate) games: usize,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) seed: u64,
}

/// The config called `name`, with `KEY=VALUE` changes. A bare key is one of the game's settings:
/// in a match, `time` is the time for a move and not for tuning.
pub(crate) fn config(name: &str, changes: &[String]) -> Result<Config> {
    let table = Config::load(name, &[])?.subject.table_name();
    let in_full = |change: &String| match change.split_once('=') {
        Some((key, _)) if !key.contains('.') => format!("{table}.{}", change.trim_start()),
        _ => change.clone(),
    };
    Config::load(name, &changes.iter().map(in_full).collect::<Vec<_>>())
}

/// Two players at the config's game. Its pairs of games can be played anywhere, in any order.
pub(crate) fn contest(config: &Config, players: &[String; 2]) -> Result<Box<dyn Contest>> {
    let (game, settings) = match config.subject.game().map(|game| (game.name, matchable(game.name)))
    {
        Some((name, None)) => {
            refuse!("{name} is not a game for two players; try `weightsmith eval`")
        }
        Some((_, game)) => (game, config.subject.settings()),
        None => (None, Table::new()),
    };
    let start = config.space.named(&config.space.start_values());
    let roster = Roster { game, settings: &settings, start: Some(&start) };
    let entrants = [roster.entrant(&players[0])?, roster.entrant(&players[1])?];
    match game {
        Some(game) => (game.contest)(&settings, &entrants),
        None => outside::contest(config, &entrants),
    }
}

/// Plays a match, and shows `progress` the figures after each pair of games.
pub(crate) fn play(
    config: &Config,
    options: &Options,
    cancel: &Cancel,
    progress: impl FnMut(&Summary) + Send,
) -> Result<MatchRecord> {
    let pairs = limits::within("--games", options.games, 1..=MOST_GAMES)?.div_ceil(2);
    let plan = Plan { pairs, seed: options.seed, sprt: options.sprt };
    let contest = contest(config, &options.players)?;
    let (summary, records) = arena::play_pairs(&*contest, plan, cancel, progress)?;
    Ok(MatchRecord {
        format: files::FORMAT,
        version: env!("CARGO_PKG_VERSION").into(),
        game: config.subject.table_name().into(),
        settings: config.subject.settings(),
        players: options.players.clone(),
        seed: options.seed,
        summary,
        records,
    })
}
