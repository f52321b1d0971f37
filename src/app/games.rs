//! The list of built-in games.

use crate::error::Result;
use crate::games::{self, BuiltIn};
use crate::names;

pub(crate) const GAMES: &[&BuiltIn] =
    &[&games::tetris::GAME, &games::connect4::GAME, &games::tron::GAME, &games::puzzle::GAME];

pub(crate) fn names() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.name).collect()
}

pub(crate) fn named(name: &str) -> Result<&'static BuiltIn> {
    Ok(GAMES[names::position("game", name, &names())?])
}
