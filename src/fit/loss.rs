//! What it costs to be wrong about a row.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::block::Block;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Loss {
    /// The label is a game's result, and the chance of a win is a logistic of the sum
    Result,
    /// The label is a score, such as a deeper search's, and the sum should equal it
    Value,
    /// The rows of a group are moves, and the one labelled 1 should have the highest sum
    Choice,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Loss {
    /// The name of a case's mean loss.
    pub(crate) fn measure(self) -> &'static str {
        match self {
            Self::Result | Self::Choice => "log loss",
            Self::Value => "squared error",
        }
    }

    /// Turns each row's weighted sum into the label that it predicts, and gives each case's index
    /// and loss to `on_case`.
    #[inline(always)]
    pub(super) fn predict(
        self,
        block: &Block,
        sums: &mut [f64],
        mut on_case: impl FnMut(usize, f64),
    ) {
        match self {
            Self::Result => {
                for (case, (sum, label)) in sums.iter_mut().zip(&block.labels).enumerate() {
                    // The odds of the less likely side, which cannot overflow.
                    let odds = libm::exp(-sum.abs());
                    on_case(case, libm::log(1.0 + odds) + sum.max(0.0) - label * *sum);
                    *sum = [odds, 1.0][usize::from(*sum >= 0.0)] / (1.0 + odds);
                }
            }
            Self::Value => {
                for (case, (sum, label)) in sums.iter().zip(&block.labels).enumerate() {
                    on_case(case, (sum - label) * (sum - label));
                }
            }
            Self::Choice => {
                for (case, rows) in block.cases().enumerate() {
                    on_case(case, softmax(&mut sums[rows.clone()], &block.labels[rows]));
                }
            }
        }
    }

    /// The loss's derivative by a row's sum.
    pub(super) fn slope(self, predicted: f64, label: f64) -> f64 {
        match self {
            Self::Result | Self::Choice => predicted - label,
            Self::Value => 2.0 * (predicted - label),
        }
    }

    /// Its second derivative. For a choice, that of the case's mean row is yet to be taken off.
    pub(super) fn curvature(self, predicted: f64) -> f64 {
        match self {
            Self::Result => predicted * (1.0 - predicted),
            Self::Value => 2.0,
            Self::Choice => predicted,
        }
    }
}

/// Turns `sums` into chances, and gives their cross-entropy with `labels` that add up to 1.
fn softmax(sums: &mut [f64], labels: &[f64]) -> f64 {
    let highest = sums.iter().copied().fold(f64::MIN, f64::max);
    let shortfall: f64 = sums.iter().zip(labels).map(|(sum, label)| label * (highest - sum)).sum();
    sums.iter_mut().for_each(|sum| *sum = libm::exp(*sum - highest));
    let total: f64 = sums.iter().sum();
    sums.iter_mut().for_each(|sum| *sum /= total);
    libm::log(total) + shortfall
}
