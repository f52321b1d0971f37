//! Connect Four, on seven columns of six.

mod bits;
mod board;
mod features;
mod heuristic;
mod lines;
mod notation;
mod player;
#[cfg(feature = "web")]
pub(crate) mod referee;
mod rules;
#[cfg(feature = "web")]
pub(crate) mod scores;
mod settings;
mod solver;
mod strongest;
mod teacher;
#[cfg(test)]
mod tests;
mod view;
pub(crate) mod wire;
mod zugzwang;

use serde_json::json;

pub(crate) use board::{Board, Column};
pub(crate) use notation::{Moves, draw, parse_column};
pub(crate) use player::{Choice, Connect4Player, PlayerSpec, Span};
#[cfg(feature = "web")]
pub(crate) use rules::Connect4Game;
pub(crate) use solver::{Book, Solver, positions_after};

use super::{BuiltIn, self_play, with_defaults};
use crate::arena::{Duel, Matchable};

const NAME: &str = "connect4";

pub(crate) const GAME: BuiltIn = BuiltIn {
    name: NAME,
    summary: "Connect Four: self-play with alpha-beta, scored as the share of the points",
    work_unit: "moves",
    score_unit: |_| self_play::SCORE_UNIT,
    features: || super::meanings(&features::FEATURES),
    formula_inputs: None,
    advice: super::Advice::NONE,
    settings: with_defaults::<settings::Connect4Settings>,
    objective: self_play::objective::<rules::Connect4>,
    file_settings: &[],
    matches: Some(&MATCH),
    teacher: Some(&teacher::TEACHER),
    preview: |weights, seed, budget| {
        MATCH.preview(weights, "si2", json!({"depth": 4, "opening": 2}), seed, budget)
    },
    next_steps: &[],
};

const MATCH: Matchable = Matchable {
    players: &player::NAMES,
    contest: Duel::<rules::Connect4>::contest,
    replay: rules::replay,
};
