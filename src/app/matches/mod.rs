//! Matches: finding the game and the players, playing, and replaying.

mod entrant;
mod replay;

pub(crate) use entrant::Roster;
pub(crate) use replay::{frames, load};

use crate::arena::{self, MatchRecord, Matchable, Plan, Sprt, Summary};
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

/// Plays a match, and shows `progress` the figures after each pair of games.
pub(crate) fn play(
    config: &str,
    options: &Options,
    cancel: &Cancel,
    progress: impl FnMut(&Summary) + Send,
) -> Result<MatchRecord> {
    let pairs = limits::within("--games", options.games, 1..=MOST_GAMES)?.div_ceil(2);
    let Some(game) = matchable(config) else { refuse!("`{config}` is not a game for two players") };
    let settings = Table::new();
    let roster = Roster { game: Some(game), settings: &settings, start: None };
    let entrants = [roster.entrant(&options.players[0])?, roster.entrant(&options.players[1])?];
    let contest = (game.contest)(&settings, &entrants)?;
    let plan = Plan { pairs, seed: options.seed, sprt: options.sprt };
    let (summary, records) = arena::play_pairs(&*contest, plan, cancel, progress)?;
    Ok(MatchRecord {
        format: files::FORMAT,
        version: env!("CARGO_PKG_VERSION").into(),
        game: game.name.into(),
        settings,
        players: options.players.clone(),
        seed: options.seed,
        summary,
        records,
    })
}
