//! The exact value of a position.

use serde::Serialize;

use crate::error::{Result, refuse};
use crate::games::connect4::{Column, Moves, Solver};
use crate::search::adversarial::Outcome;
use crate::search::{Budget, Meter, Stop};

/// Scores are for the player to move, in Pons's scoring: see [`Solver`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Analysis {
    pub(crate) moves: String,
    /// Absent if the budget ended first.
    pub(crate) score: Option<i32>,
    /// If asked for and found, the score of playing in each column that has room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) columns: Option<Vec<Option<i32>>>,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    pub(crate) stopped: Stop,
}

/// Solves the position after `moves`, and each of its columns if `each_column`.
pub(crate) fn analyse(
    solver: &mut Solver,
    moves: &Moves,
    each_column: bool,
    budget: &Budget,
) -> Result<Analysis> {
    let (board, mut meter) = (moves.board(), Meter::start(budget));
    if board.outcome() == Some(Outcome::Loss) {
        refuse!("move {}: the game is already won", moves.columns().len());
    }
    solver.move_on();
    let found = if each_column {
        let mut score = |column| solver.solve(board.after(column), &mut meter).map(|reply| -reply);
        let scores =
            Column::all().map(|each| board.has_room(each).then(|| score(each)).transpose());
        let scores: Result<Vec<_>, _> = scores.collect();
        scores.map(|scores| (scores.iter().flatten().copied().max().unwrap_or(0), Some(scores)))
    } else {
        solver.solve(board, &mut meter).map(|score| (score, None))
    };
    let stats = meter.finish(found.as_ref().err().copied().unwrap_or_default());
    let (score, columns) = found.ok().unzip();
    Ok(Analysis {
        moves: moves.to_string(),
        score,
        columns: columns.flatten(),
        nodes: stats.expanded,
        seconds: stats.seconds,
        stopped: stats.stopped,
    })
}
