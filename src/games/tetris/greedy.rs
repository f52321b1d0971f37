//! The player that takes the best placement of each piece, and looks no further.

use super::rater::{Rater, Ratings};
use super::{Action, Board, Piece};

/// A greedy game in progress.
pub(crate) struct Greedy<'a, E: ?Sized> {
    rater: &'a E,
    ratings: Ratings,
    pub(crate) board: Board,
}

impl<'a, E: Rater + ?Sized> Greedy<'a, E> {
    pub(crate) fn new(rater: &'a E, board: Board) -> Self {
        Self { rater, ratings: Ratings::default(), board }
    }

    #[inline]
    pub(crate) fn play(&mut self, piece: Piece) -> Option<Action> {
        place_best(self.rater, &mut self.board, piece, &mut self.ratings).map(|(action, _)| action)
    }
}

/// Plays the placement with the highest weighted sum, the first on a tie, unless all lose. Gives
/// it with the rows that it cleared.
#[inline]
pub(super) fn place_best(
    rater: &(impl Rater + ?Sized),
    board: &mut Board,
    piece: Piece,
    ratings: &mut Ratings,
) -> Option<(Action, usize)> {
    rater.rate(board, piece, None, ratings);
    let index = ratings.chosen.trailing_zeros() as usize;
    let action = *piece.actions().get(index)?;
    *board = ratings.board(index);
    Some((action, ratings.lines(index)))
}
