//! Connect Four for both front ends: players by name, exact scores and the table study.

mod compare;
mod solve;

pub(crate) use compare::{Comparison, Cost, TABLES, compare};
pub(crate) use solve::{Analysis, analyse};

use super::matches::Roster;
use crate::error::{At, Result};
use crate::games::connect4::{GAME, PlayerSpec};
use crate::json::Object;

/// The built-in player for a word such as `strongest`, `si2@depth=4` or `runs/3`, under these
/// game settings.
pub(crate) fn player_spec(word: &str, settings: &Object) -> Result<PlayerSpec> {
    PlayerSpec::of(
        &Roster { game: Some(&GAME), takes_bots: true, settings, start: None }.entrant(word)?,
    )
    .at(word)
}
