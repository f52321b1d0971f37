//! What a match asks of a game.

use serde::Serialize;

use super::{BotCommand, Played};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::json::Table;
use crate::weights::Weights;

/// A built-in game that `match` can play and replay.
pub(crate) struct Matchable {
    pub(crate) name: &'static str,
    /// The names of the built-in players that are not weights, such as `random`.
    pub(crate) players: &'static [&'static str],
    pub(crate) contest: Prepare,
    /// The board after a game's opening, and after each later turn.
    pub(crate) replay: fn(&Played) -> Result<Vec<Frame>>,
}

/// Readies two entrants under the match's game settings.
type Prepare = fn(&Table, &[Entrant; 2]) -> Result<Box<dyn Contest>>;

/// One side of a match.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    /// The user's word for it.
    pub(crate) name: String,
    pub(crate) player: Player,
    /// The match's game settings, with the entrant's own over them, as in `si2@depth=4`.
    pub(crate) settings: Table,
}

/// What chooses an entrant's moves.
#[derive(Clone, Debug)]
pub(crate) enum Player {
    /// The game's search with these weights.
    Weights(Weights),
    /// One of [`Matchable::players`].
    BuiltIn(&'static str),
    /// An outside program.
    Bot(BotCommand),
}

/// Two entrants at one game, ready to play any number of pairs at once.
pub(crate) trait Contest: Sync {
    /// Plays the pair's opening twice: entrant 0 has the first seat, and then entrant 1 has.
    fn play(&self, pairing: Pairing<'_>) -> Result<[Played; 2]>;
}

/// What a pair of games may depend on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing<'a> {
    /// Counts from 0, for a game that takes its openings in turn.
    pub(crate) index: usize,
    pub(crate) seed: u64,
    pub(crate) cancel: &'a Cancel,
}

/// A board as any front end can draw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Frame {
    /// Top row first: `.` is empty, `#` a wall, `x` the first seat's and `o` the second's.
    /// A capital marks the latest move.
    pub(crate) rows: Vec<String>,
    /// The turn that led here, in words.
    pub(crate) caption: String,
}
