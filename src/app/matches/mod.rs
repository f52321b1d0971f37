//! Matches: finding the game and the players, playing, and replaying.

pub(crate) mod account;
mod entrant;
mod fixture;
mod outside;
mod replay;

pub(crate) use entrant::{Roster, split_settings};
pub(crate) use fixture::Fixture;
pub(crate) use replay::{frames, load};

use super::backend::{Backend, Setup};
use super::config::{Config, Environment};
use crate::arena::{self, Contest, Entrant, MatchRecord, Schedule, Sprt, Summary};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::evaluate::cluster::Remote;
use crate::json::{self, Object};
use crate::{files, limits};

/// Games in one match. Every game's record stays in memory.
const MOST_GAMES: usize = 1_000_000;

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
    let table = Config::load(name, &[])?.spec().kind().table_name();
    let in_full = |change: &String| match change.split_once('=') {
        Some((key, _)) if !key.contains('.') => format!("{table}.{}", change.trim_start()),
        _ => change.clone(),
    };
    Config::load(name, &changes.iter().map(in_full).collect::<Vec<_>>())
}

fn entrants(config: &Config, players: &[String; 2]) -> Result<[Entrant; 2]> {
    let game = config.spec().game();
    if let Some(game) = game {
        game.for_two()?;
    }
    let settings = game.map_or_else(Object::new, |_| config.spec().settings());
    let start = config.start();
    let takes_bots = config.spec().typed_settings().takes_bots();
    let roster = Roster { game, takes_bots, settings: &settings, start: Some(&start) };
    // A referee's rival is a command whatever it looks like, and starts from the config's folder.
    let rivals = config.spec().settings().shift_remove("rivals").unwrap_or_default();
    let entrant = |word: &String| {
        let is_rival = rivals.as_array().is_some_and(|all| all.contains(&word.as_str().into()));
        if is_rival { roster.command(word) } else { roster.entrant(word) }
    };
    Ok([entrant(&players[0])?, entrant(&players[1])?])
}

/// Two entrants at a game. Its pairs of games can be played anywhere, in any order.
fn contest(environment: &Environment, entrants: &[Entrant; 2]) -> Result<Box<dyn Contest>> {
    match environment.spec.typed_settings().contest(environment.objective.space(), entrants)? {
        Some(contest) => Ok(contest),
        None => outside::contest(environment, entrants),
    }
}

/// Plays a match, and shows `progress` the figures after each pair of games.
pub(crate) fn play(
    config: &Config,
    options: &Options,
    backend: &Backend,
    cancel: &Cancel,
    progress: impl FnMut(&Summary) + Send,
) -> Result<MatchRecord> {
    let pairs = limits::within("--games", options.games, 1..=MOST_GAMES)?.div_ceil(2);
    let schedule = Schedule { pairs, seed: options.seed, sprt: options.sprt };
    let entrants = entrants(config, &options.players)?;
    let contest = contest(&config.environment, &entrants)?;
    let (summary, records) = match backend {
        Backend::Threads | Backend::Caller(_) => {
            arena::play_pairs(&*contest, schedule, cancel, progress)?
        }
        Backend::Cluster(cluster) => {
            let remote = Remote::new(
                cluster,
                json::value(Setup::Pairs(Fixture::new(config, entrants).into())),
            );
            let play = |pairs: &[(usize, u64)]| {
                remote.map(pairs.len(), |batch| json::value(&pairs[batch]), cancel)
            };
            arena::play_rounds(schedule, 32 * cluster.slots(), play, progress)?
        }
    };
    Ok(MatchRecord {
        format: files::FORMAT,
        version: env!("CARGO_PKG_VERSION").into(),
        game: config.spec().kind().table_name().into(),
        settings: config.spec().settings(),
        players: options.players.clone(),
        seed: options.seed,
        summary,
        records,
    })
}
