//! A line through the origin, fitted to duels' margins one at a time.

use serde::{Deserialize, Serialize};

/// The sums that fit a duel's margin as a multiple of one term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LeastSquares {
    pub(super) products: f64,
    pub(super) squares: f64,
}

impl LeastSquares {
    pub(super) fn add(&mut self, term: f64, margin: f64) {
        self.products += margin * term;
        self.squares += term * term;
    }

    /// Keeps this share of the evidence.
    pub(super) fn fade(&mut self, kept: f64) {
        self.products *= kept;
        self.squares *= kept;
    }

    /// The fit to those duels that are not in `part`.
    pub(super) fn without(self, part: Self) -> Self {
        Self { products: self.products - part.products, squares: self.squares - part.squares }
    }

    /// The multiple, once there is evidence.
    pub(super) fn multiple(&self) -> Option<f64> {
        (self.squares > 0.0).then(|| self.products / self.squares)
    }

    /// The multiple, less what this much `noise` could have added. It is never below 0.
    pub(super) fn at_least(&self, noise: f64) -> f64 {
        self.multiple().map_or(0.0, |multiple| (multiple - noise / self.squares.sqrt()).max(0.0))
    }
}
