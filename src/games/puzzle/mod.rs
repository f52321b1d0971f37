//! Sliding puzzles: boards, heuristics, solvers and the objective that tunes a mix of heuristics.

mod best;
mod board;
mod by_rows;
mod exact;
mod features;
mod inversions;
pub(crate) mod notation;
mod objective;
mod patterns;
mod problem;
mod random;
mod shape;
mod solver;
#[cfg(test)]
mod tests;
mod threads;
#[cfg(feature = "web")]
pub(crate) mod tree;

use serde_json::{Value, json};

pub(crate) use best::{Resources, best, is_for_all_threads};
pub(crate) use board::{Board, Pair};
pub(crate) use features::{FEATURES, Mix};
pub(crate) use objective::{DEFAULT_PRICE, check_price, cost};
pub(crate) use random::Dealer;
pub(crate) use shape::{Move, Shape};
pub(crate) use solver::{Answer, SearchKind, Solver, Step};

use super::{BuiltIn, with_defaults};
use crate::error::Result;
use crate::search::Budget;
use crate::weights::Weights;

pub(crate) const GAME: BuiltIn = BuiltIn {
    name: "puzzle",
    summary: "Sliding puzzles: A* on a mix of heuristics, for few nodes and a short solution",
    work_unit: "nodes",
    score_unit: |_| "cost in nodes",
    features: || super::meanings(&FEATURES),
    formula_inputs: Some(|| features::names().into()),
    advice: super::Advice::NONE,
    settings: with_defaults::<objective::PuzzleSettings>,
    objective: objective::build,
    file_settings: &[],
    matches: None,
    teacher: None,
    preview,
    next_steps: &[],
};

fn preview(weights: &Weights, seed: u64, budget: &Budget) -> Result<Value> {
    let pair = Dealer::new(None, notation::GoalLayout::USUAL, None)?.deal(seed);
    let moves = Solver::new(Mix::from_weights(weights)?).solve(&pair, budget).moves;
    Ok(json!({"frames": moves.map_or(Vec::new(), |moves| pair.start.along(&moves))}))
}
