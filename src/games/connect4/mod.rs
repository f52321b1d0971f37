//! Connect Four, on seven columns of six.

mod bits;
mod board;
mod contest;
mod features;
mod heuristic;
mod notation;
mod objective;
mod player;
#[cfg(feature = "web")]
pub(crate) mod referee;
#[cfg(feature = "web")]
pub(crate) mod scores;
mod settings;
mod solver;
mod strongest;
#[cfg(test)]
mod tests;
pub(crate) mod wire;
mod zugzwang;

pub(crate) use board::{Board, Column};
pub(crate) use notation::{Moves, draw, parse_column};
pub(crate) use player::{Choice, Player, Recipe, Span};
pub(crate) use solver::Solver;

use super::{BuiltIn, with_defaults};
use crate::arena::Matchable;

const NAME: &str = "connect4";

pub(crate) const GAME: BuiltIn = BuiltIn {
    name: NAME,
    summary: "Connect Four: self-play with alpha-beta, scored as the share of the points",
    work_unit: "moves",
    features: || features::FEATURES.iter().map(|each| (each.name, each.meaning)).collect(),
    settings: with_defaults::<settings::Settings>,
    objective: objective::objective,
};

pub(crate) const MATCH: Matchable = Matchable {
    name: NAME,
    players: &player::NAMES,
    contest: contest::contest,
    replay: contest::replay,
};
