//! Weighted features, joined to the generic search.

use super::board::{Board, Column};
use super::features::FEATURES;
use super::view::View;
use crate::error::Result;
use crate::search::adversarial::{Game, Outcome, Score};
use crate::stats;
use crate::weights::Weights;

/// A weight for each feature, as a whole number so that sums are exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heuristic([i64; FEATURES.len()]);

impl Heuristic {
    pub(crate) fn new(weights: &Weights) -> Result<Self> {
        weights.check_game(super::NAME)?;
        let weights = weights.in_order(&FEATURES.map(|feature| feature.name))?;
        // Scaling by a power of two keeps whole weights in proportion, and so keeps their ties.
        let (_, exponent) = libm::frexp(stats::largest_size(&weights));
        Ok(Self(std::array::from_fn(|i| libm::ldexp(weights[i], 20 - exponent).round() as i64)))
    }

    /// The weights `connect4`.
    pub(super) fn tuned() -> Self {
        let weights = crate::shipped::built_in_weights("connect4");
        weights.and_then(|weights| Self::new(&weights)).expect("the shipped weights are valid")
    }

    /// `board` as a game for its mover to search.
    pub(super) fn judging(&self, board: Board) -> Judged<'_> {
        Judged { board, seat: board.seat(), heuristic: self }
    }
}

/// A board, and the heuristic of the player who is searching it.
pub(super) struct Judged<'a> {
    board: Board,
    seat: usize,
    heuristic: &'a Heuristic,
}

impl Game for Judged<'_> {
    type Move = Column;

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome()
    }

    fn moves(&self, offer: impl FnMut(Column)) {
        Column::CENTRE_FIRST.into_iter().filter(|&each| self.board.has_room(each)).for_each(offer);
    }

    fn play(&mut self, column: Column) {
        self.board = self.board.after(column);
    }

    fn undo(&mut self, column: Column) {
        self.board = self.board.before(column);
    }

    /// The weights treat the two sides differently, so a table that is kept between games must
    /// know which one was searching.
    fn key(&self) -> u64 {
        self.board.key() << 1 | self.seat as u64
    }

    fn evaluate(&mut self) -> Score {
        let view = View::new(self.board, self.seat);
        let used = FEATURES.iter().zip(self.heuristic.0).filter(|&(_, weight)| weight != 0);
        let value: i64 =
            used.map(|(each, weight)| weight * i64::from((each.definition)(&view))).sum();
        Score::estimate(if self.board.seat() == self.seat { value } else { -value })
    }
}
