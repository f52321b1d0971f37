//! All that a player knows: no waiting garbage, no clock, and nothing of the opponent.

use super::attack::{Clear, Streak};
use super::{Board, Placement, moves};
use crate::games::tetris::Piece;
use crate::games::tetris::hand::Hand;
use crate::seed::{Draws, Stream};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Position {
    pub(super) board: Board,
    pub(super) hand: Hand,
    pub(super) streak: Streak,
    /// As it stands after the last piece in sight.
    pub(super) bag: Bag,
}

impl Position {
    /// The one or two kinds of piece that may be placed now.
    pub(super) fn choices(&self) -> &[Piece] {
        match &self.hand.pieces[..] {
            [first, second, ..] if first != second => &self.hand.pieces[..2],
            pieces => &pieces[..pieces.len().min(1)],
        }
    }

    pub(super) fn placements(&self) -> Vec<Placement> {
        self.choices().iter().flat_map(|&piece| moves::list(&self.board, piece)).collect()
    }

    pub(super) fn is_blocked(&self) -> bool {
        !self.choices().iter().any(|&piece| moves::can_spawn(&self.board, piece))
    }

    /// The frames of the path to a placement, if it is legal.
    pub(super) fn frames_to(&self, placement: Placement) -> Option<u32> {
        let has_piece = self.choices().contains(&placement.piece);
        has_piece.then(|| moves::frames_to(&self.board, placement)).flatten()
    }

    pub(super) fn receive(&mut self, piece: Piece) {
        self.hand.pieces.push(piece);
        self.bag.take(piece);
    }

    /// Places one of the [choices](Self::choices).
    pub(super) fn play(&mut self, placement: Placement) -> Clear {
        // Of two that are alike, the second is played and the first is held.
        self.hand.is_holding |= self.choices().len() < self.hand.pieces.len().min(2);
        self.hand.take(placement.piece);
        self.streak.play(&mut self.board, placement)
    }
}

/// The pieces that may come next.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bag {
    /// In the order of [`Piece::ALL`].
    pub(super) left: Vec<Piece>,
    /// Whether each seven pieces are one of each. If not, all are always left.
    is_seven_bag: bool,
}

impl Default for Bag {
    fn default() -> Self {
        Self::holding(&[])
    }
}

impl Bag {
    /// A 7-bag with these left. One that is empty is filled again.
    pub(super) fn holding(pieces: &[Piece]) -> Self {
        let is_left = |piece: &Piece| pieces.is_empty() || pieces.contains(piece);
        Self { left: Piece::ALL.into_iter().filter(is_left).collect(), is_seven_bag: true }
    }

    /// For a deal of which nothing is known.
    pub(super) fn bottomless() -> Self {
        Self { is_seven_bag: false, ..Self::default() }
    }

    pub(super) fn take(&mut self, piece: Piece) {
        if self.is_seven_bag {
            self.left.retain(|&other| other != piece);
        }
        if self.left.is_empty() {
            self.left.extend(Piece::ALL);
        }
    }

    pub(super) fn draw(&mut self, stream: &mut Stream) -> Piece {
        let piece = stream.pick(&self.left);
        self.take(piece);
        piece
    }

    /// About how many pieces come before the next T.
    pub(super) fn wait_for_t(&self) -> usize {
        if self.left.contains(&Piece::T) { self.left.len() / 2 } else { self.left.len() + 3 }
    }
}
