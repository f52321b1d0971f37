//! What an optimizer is told of a generation.

use serde::{Deserialize, Serialize};

use super::ranks::Ranks;
use super::risk::Scores;
use crate::stats;

/// Every optimizer can learn from the ranks. Each uses as much of the detail as it can.
pub(super) struct Feedback {
    pub(super) ranks: Ranks,
    pub(super) detail: Detail,
}

/// What is known beyond the order of the candidates.
pub(super) enum Detail {
    /// Nothing that should be trusted.
    None,
    /// Those that neither failed nor might have, as they were played.
    Played(Vec<Played>),
    /// Their scores, whose mean the centre must follow.
    Scores(Scores),
    /// For each mirrored pair, the first one's score against the second, less a half.
    Margins(Vec<f64>),
}

/// A candidate, with its choices and its rounding, and its mean score. Higher is better.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Played {
    pub(super) genome: Vec<f64>,
    pub(super) score: f64,
}

impl Feedback {
    pub(super) fn of_ranks(ranks: Ranks) -> Self {
        Self { ranks, detail: Detail::None }
    }

    pub(super) fn of_margins(margins: Vec<f64>) -> Self {
        Self { ranks: Ranks::of(&leads(&margins)), detail: Detail::Margins(margins) }
    }

    /// The candidates whose scores a model may be fitted to.
    pub(super) fn played(&self) -> &[Played] {
        if let Detail::Played(played) = &self.detail { played } else { &[] }
    }

    pub(super) fn follows_mean(&self) -> bool {
        matches!(self.detail, Detail::Scores(_))
    }

    /// How well each candidate did, with a mean of 0 and a spread of about 1.
    pub(super) fn rewards(&self) -> Vec<f64> {
        match &self.detail {
            Detail::None | Detail::Played(_) => {
                stats::standardised(&self.ranks.weights(|place| -(place as f64)))
            }
            Detail::Scores(scores) => scores.standardised.clone(),
            Detail::Margins(margins) => stats::standardised(&leads(margins)),
        }
    }
}

/// Each candidate's lead over its mirror image.
fn leads(margins: &[f64]) -> Vec<f64> {
    margins.iter().flat_map(|&margin| [margin, -margin]).collect()
}
