//! What each feature and weight added to a move.

use serde::Serialize;

use super::kernel::Kernel;
use super::rater::{Rater, Ratings};
use super::referee::{self, Frame};
use super::reference::Grid;
use super::{Action, Board};
use crate::masks::indices;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Share {
    pub(crate) feature: String,
    pub(crate) value: f32,
    pub(crate) weight: f32,
    /// The value times the weight.
    pub(crate) contribution: f32,
}

/// Why the weights like a move, judged by that move alone.
#[derive(Default)]
pub(crate) struct Explanation {
    /// One for each feature in use, or none if the move loses.
    pub(crate) shares: Vec<Share>,
    pub(crate) runner_up: Option<RunnerUp>,
}

/// Of the piece's other placements, the one with the highest sum. A search looks further, so this
/// may be higher than that of the move made.
#[derive(Serialize)]
pub(crate) struct RunnerUp {
    #[serde(flatten)]
    pub(crate) action: Action,
    pub(crate) sum: f64,
    cells: Vec<(usize, usize)>,
}

/// The explanations of many moves, as columns of a plan's JSON.
#[derive(Serialize)]
pub(crate) struct Explanations {
    explanation: Vec<Vec<Share>>,
    sums: Vec<Option<f64>>,
    runners_up: Vec<Option<RunnerUp>>,
}

impl Explanation {
    pub(crate) fn of(kernel: &Kernel, frame: &Frame) -> Self {
        let Frame { before, action, .. } = frame;
        let (mut ratings, placements) = (Ratings::default(), action.piece().actions());
        kernel.rate(before, action.piece(), None, &mut ratings);
        let others = indices(ratings.safe).filter(|&index| placements[index] != *action);
        // The first of equals, as in play.
        let best = others.min_by(|&a, &b| ratings.sums[b].total_cmp(&ratings.sums[a]));
        let runner_up = best.map(|index| placements[index]).and_then(|action| {
            let cells = referee::frames(kernel.rules(), *before, [action]).next()?.cells;
            Some(RunnerUp { action, sum: sum(&shares(kernel, before, action)), cells })
        });
        Self { shares: shares(kernel, before, *action), runner_up }
    }

    pub(crate) fn sum(&self) -> Option<f64> {
        (!self.shares.is_empty()).then(|| sum(&self.shares))
    }
}

impl FromIterator<Explanation> for Explanations {
    fn from_iter<I: IntoIterator<Item = Explanation>>(moves: I) -> Self {
        let columns = |explanation: Explanation| {
            (explanation.sum(), explanation.shares, explanation.runner_up)
        };
        let (sums, explanation, runners_up) = moves.into_iter().map(columns).collect();
        Self { explanation, sums, runners_up }
    }
}

fn sum(shares: &[Share]) -> f64 {
    shares.iter().fold(0.0, |sum, share| sum + f64::from(share.contribution))
}

fn shares(kernel: &Kernel, board: &Board, action: Action) -> Vec<Share> {
    let Some(placed) = Grid::new(board, kernel.rules()).place(action) else { return Vec::new() };
    let share = |(name, value, weight): (&str, f32, f32)| Share {
        feature: name.into(),
        value,
        weight,
        contribution: value * weight + 0.0,
    };
    kernel.heuristic.parts(&placed).into_iter().map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tetris::guide::Guide;
    use crate::games::tetris::{Piece, Rules};

    #[test]
    fn the_runner_up_is_the_best_of_the_other_placements() {
        let kernel = Kernel::new(Rules::COURSE, Guide::load("dellacherie").unwrap().heuristic);
        let moves = Piece::ALL.map(|piece| piece.actions()[piece as usize]);
        for frame in referee::frames(Rules::COURSE, Board::new(), moves) {
            let others =
                frame.action.piece().actions().iter().filter(|&&other| other != frame.action);
            let best =
                others.map(|&other| sum(&shares(&kernel, &frame.before, other))).reduce(f64::max);
            assert_eq!(Explanation::of(&kernel, &frame).runner_up.map(|other| other.sum), best);
        }
    }
}
