//! What each feature and weight added to a move.

use serde::Serialize;

use super::features::Heuristic;
use super::reference::Grid;
use super::{Action, Board, Rules};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Share {
    pub(crate) feature: String,
    pub(crate) value: f32,
    pub(crate) weight: f32,
    /// The value times the weight.
    pub(crate) contribution: f32,
}

/// A share for each feature in use, or none if the move loses.
pub(crate) fn shares(
    heuristic: &Heuristic,
    rules: Rules,
    board: &Board,
    action: Action,
) -> Vec<Share> {
    let Some(placed) = Grid::new(board, rules).place(action) else { return Vec::new() };
    let share = |(name, value, weight): (&str, f32, f32)| Share {
        feature: name.into(),
        value,
        weight,
        contribution: value * weight + 0.0,
    };
    heuristic.parts(&placed).into_iter().map(share).collect()
}
