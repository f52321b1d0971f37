//! What a match asks of a game.

use serde::Serialize;
use serde_json::{Value, json};

use super::{BotCommand, Played};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::json::{self, Object};
use crate::search::Budget;
use crate::shipped;
use crate::weights::Weights;

/// What a built-in game offers if it is for two.
pub(crate) struct Matchable {
    /// The names of the built-in players that are not weights, such as `random`.
    pub(crate) players: &'static [&'static str],
    pub(crate) contest: Prepare,
    /// The board after a game's opening, and after each later turn.
    pub(crate) replay: fn(&Played) -> Result<Vec<Frame>>,
}

impl Matchable {
    /// A game of `weights` against the built-in weights `rival`, for the page to show.
    pub(crate) fn preview(
        &self,
        weights: &Weights,
        rival: &str,
        settings: Value,
        seed: u64,
        budget: &Budget,
    ) -> Result<Value> {
        let settings = json::object(settings);
        let entrants = [("weights", weights.clone()), (rival, shipped::built_in_weights(rival)?)]
            .map(|(name, weights)| Entrant {
                name: name.into(),
                mover: Mover::Weights(weights),
                settings: settings.clone(),
            });
        let pairing = Pairing { index: 0, seed, cancel: &budget.cancel };
        let [played, _] = (self.contest)(&settings, &entrants)?.play(pairing)?;
        Ok(json!({"rival": rival, "frames": (self.replay)(&played)?}))
    }
}

/// Readies two entrants under the match's game settings.
type Prepare = fn(&Object, &[Entrant; 2]) -> Result<Box<dyn Contest>>;

/// One side of a match.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    /// The user's word for it.
    pub(crate) name: String,
    pub(crate) mover: Mover,
    /// The match's game settings, with the entrant's own over them, as in `si2@depth=4`.
    pub(crate) settings: Object,
}

/// What chooses an entrant's moves.
#[derive(Clone, Debug)]
pub(crate) enum Mover {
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
    /// What ended the game: a line of four, or the places of crashes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) marks: Vec<Mark>,
    /// Where each seat has a board of its own, what stands beside that. The `rows` then hold both
    /// boards with a space between, in the game's own letters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) seats: Vec<Object>,
}

/// A cell of a [`Frame`], from 0 at the top left, with the seat whose move it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Mark {
    pub(crate) seat: usize,
    pub(crate) row: usize,
    pub(crate) column: usize,
}
