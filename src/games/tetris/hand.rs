//! The pieces that a player has in sight.

use super::Piece;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hand {
    /// The held one if any, the one to place, and the preview.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) is_holding: bool,
}

impl Hand {
    pub(crate) fn held(&self) -> Option<Piece> {
        self.pieces.first().copied().filter(|_| self.is_holding)
    }

    /// The one to place, and the preview.
    pub(crate) fn queue(&self) -> &[Piece] {
        &self.pieces[usize::from(self.is_holding)..]
    }

    /// Takes `piece` from the first two. If that is the second, the first is then held.
    pub(crate) fn take(&mut self, piece: Piece) -> Option<Piece> {
        let index = self.pieces.iter().take(2).position(|&held| held == piece)?;
        self.is_holding = (self.is_holding || index == 1) && self.pieces.len() > 1;
        Some(self.pieces.remove(index))
    }
}
