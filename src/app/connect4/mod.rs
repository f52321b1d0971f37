//! Connect Four for both front ends: players by name, exact scores and the table study.

mod compare;
mod solve;

pub(crate) use compare::{Comparison, Cost, TABLES, compare};
pub(crate) use solve::{Analysis, analyse};

use super::matches::Roster;
use crate::error::Result;
use crate::games::connect4::{MATCH, Recipe};
use crate::json::Table;

/// The built-in player for a word such as `strongest`, `si2@depth=4` or `runs/3`, under these
/// game settings.
pub(crate) fn recipe(word: &str, settings: &Table) -> Result<Recipe> {
    Recipe::of(&Roster { game: Some(&MATCH), settings, start: None }.entrant(word)?)
}
