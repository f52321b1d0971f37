//! What happened in a match, as it is saved and sent.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Sprt, Tally};
use crate::json::{Object, is_zero};
use crate::stats::Estimate;

/// A whole match. Figures are from the side of the first of the `players`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchRecord {
    #[serde(deserialize_with = "known_format")]
    pub(crate) format: u64,
    pub(crate) version: String,
    pub(crate) game: String,
    pub(crate) settings: Object,
    pub(crate) players: [String; 2],
    pub(crate) seed: u64,
    #[serde(flatten)]
    pub(crate) summary: Summary,
    pub(crate) records: Vec<GameRecord>,
}

/// It comes first in a file, so a later version's is refused before anything else in it is.
fn known_format<'de, D: serde::Deserializer<'de>>(source: D) -> Result<u64, D::Error> {
    let format = u64::deserialize(source)?;
    crate::files::check_format(format).map(|()| format).map_err(serde::de::Error::custom)
}

/// The figures of a match, or of its start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) games: u64,
    #[serde(flatten)]
    pub(crate) tally: Tally,
    /// The games in pairs that repeated an earlier pair. The figures below leave them out.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) repeats: u64,
    pub(crate) score: Estimate,
    pub(crate) elo: Estimate,
    /// The games that each player forfeited.
    pub(crate) forfeits: [u64; 2],
    pub(crate) sprt: Option<Sprt>,
}

/// One game of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub(crate) seed: u64,
    /// The player in each seat, as 0 or 1.
    pub(crate) seats: [usize; 2],
    #[serde(flatten)]
    pub(crate) played: Played,
}

/// One game as its rules see it: by seat, and not by player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
    /// Where the players took over, in the game's own notation. A replay has nothing else.
    pub(crate) opening: String,
    /// The moves from there, in the game's own notation.
    pub(crate) moves: String,
    /// The first seat's score: 1, 0.5 or 0.
    pub(crate) result: f64,
    /// What ended it, in a game with several ways to end.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) ending: String,
    /// Why each seat forfeited, if it did.
    pub(crate) forfeits: [Option<Forfeit>; 2],
}

/// Why a player lost without the rules ending the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Forfeit {
    pub(crate) fault: Fault,
    /// The details, worded to follow the player's name: "gave no answer in 1 s".
    pub(crate) reason: String,
}

impl Forfeit {
    pub(crate) fn new(fault: Fault, reason: impl fmt::Display) -> Self {
        Self { fault, reason: reason.to_string() }
    }
}

/// The kinds of forfeit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fault {
    Crashed,
    Late,
    Illegal,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
