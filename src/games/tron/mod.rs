//! Tron: two players move at once and leave walls behind them, until one crashes.

mod contest;
mod duel;
mod features;
mod field;
mod fill;
mod generate;
mod kernel;
mod maps;
mod notation;
mod objective;
mod player;
mod position;
mod settings;
#[cfg(test)]
mod tests;
pub(crate) mod wire;

pub(crate) use features::Heuristic;
pub(crate) use generate::{MIN_SIDE, generate};
pub(crate) use maps::read_map;
pub(crate) use notation::{caption, frame};
pub(crate) use player::{Choice, Player, Style};
pub(crate) use position::{Direction, MAX_SIDE, Position};
use position::{Point, Tile};

use super::{BuiltIn, with_defaults};
use crate::arena::Matchable;

const NAME: &str = "tron";

pub(crate) const GAME: BuiltIn = BuiltIn {
    name: NAME,
    summary: "Tron: self-play with alpha-beta on generated maps, scored as the share of the points",
    work_unit: "turns",
    features: || features::FEATURES.iter().map(|each| (each.name, each.meaning)).collect(),
    settings: with_defaults::<settings::Settings>,
    objective: objective::objective,
};

pub(crate) const MATCH: Matchable = Matchable {
    name: NAME,
    players: &["random"],
    contest: contest::contest,
    replay: notation::replay,
};
