//! The player that takes the best placement of each piece, and looks no further.

use super::evaluator::{Evaluator, Ratings};
use super::{Action, Board, Piece, points_for};

/// A greedy game in progress.
pub(crate) struct Greedy<'a, E: ?Sized> {
    evaluator: &'a E,
    ratings: Ratings,
    pub(crate) board: Board,
    pub(crate) lines: u64,
    pub(crate) points: u64,
}

impl<'a, E: Evaluator + ?Sized> Greedy<'a, E> {
    pub(crate) fn new(evaluator: &'a E, board: Board) -> Self {
        Self { evaluator, ratings: Ratings::default(), board, lines: 0, points: 0 }
    }

    /// Plays the placement with the highest weighted sum, the first on a tie, unless all lose.
    #[inline]
    pub(crate) fn play(&mut self, piece: Piece) -> Option<Action> {
        self.evaluator.rate(&self.board, piece, None, &mut self.ratings);
        let index = self.ratings.chosen.trailing_zeros() as usize;
        let action = *piece.actions().get(index)?;
        let lines = self.ratings.lines(index);
        self.board = self.ratings.board(index);
        self.lines += lines as u64;
        self.points += u64::from(points_for(lines));
        Some(action)
    }
}
