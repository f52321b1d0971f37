//! What an optimizer is told of a generation.

use serde::{Deserialize, Serialize};

use super::credit::Credit;
use super::optimizer::picked;
use super::ranks::Ranks;
use super::risk::Scores;
use crate::stats;

/// Every optimizer can learn from the ranks. Each uses as much of the detail as it can.
pub(super) struct Feedback {
    pub(super) ranks: Ranks,
    pub(super) detail: Detail,
    /// Which genes earned the scores, where that is needed and known.
    pub(super) credit: Option<Credit>,
}

/// What is known beyond the order of the candidates.
pub(super) enum Detail {
    /// Nothing that should be trusted.
    None,
    /// Each one as it was played, unless it failed or might have.
    Played(Vec<Option<Played>>),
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
    pub(super) fn new(ranks: Ranks, detail: Detail) -> Self {
        Self { ranks, detail, credit: None }
    }

    pub(super) fn of_ranks(ranks: Ranks) -> Self {
        Self::new(ranks, Detail::None)
    }

    pub(super) fn of_margins(margins: Vec<f64>) -> Self {
        Self::new(Ranks::of(&leads(&margins)), Detail::Margins(margins))
    }

    /// The candidates whose scores a model may be fitted to.
    pub(super) fn played(&self) -> Vec<Played> {
        match &self.detail {
            Detail::Played(played) => played.iter().flatten().cloned().collect(),
            _ => Vec::new(),
        }
    }

    /// Each candidate's score, unless it failed, if more is known than their order.
    pub(super) fn scores(&self) -> Option<Vec<Option<f64>>> {
        match &self.detail {
            Detail::Played(all) => {
                Some(all.iter().map(|played| Some(played.as_ref()?.score)).collect())
            }
            Detail::Scores(scores) => Some(scores.standardised.iter().copied().map(Some).collect()),
            Detail::None | Detail::Margins(_) => None,
        }
    }

    /// The same with an `amount` taken off each candidate's score, unless it holds no scores.
    pub(super) fn less(&self, amount: impl Fn(usize) -> f64) -> Option<Self> {
        let Detail::Played(played) = &self.detail else { return None };
        let mut played = played.clone();
        let mut merits: Vec<(bool, f64)> =
            self.ranks.merits().into_iter().map(|merit| (false, merit)).collect();
        for (candidate, played) in played.iter_mut().enumerate() {
            if let Some(Played { score, .. }) = played {
                *score -= amount(candidate);
                merits[candidate] = (true, *score);
            }
        }
        Some(Self::new(Ranks::of(&merits), Detail::Played(played)))
    }

    /// What it says of some `candidates`, as if they had only these `genes`.
    pub(super) fn of_part(&self, candidates: &[usize], genes: &[usize]) -> Self {
        let alone = self.credit.as_ref().and_then(|credit| {
            let of_others = |candidate: usize| credit.of_others(candidate, genes);
            // The fit changes from one generation to the next, and must not move them all with it.
            let usual =
                stats::mean(&candidates.iter().map(|&at| of_others(at)).collect::<Vec<_>>());
            self.less(|candidate| of_others(candidate) - usual)
        });
        alone.as_ref().unwrap_or(self).picked(candidates, genes)
    }

    fn picked(&self, candidates: &[usize], genes: &[usize]) -> Self {
        let merits = self.ranks.merits();
        let detail = match &self.detail {
            Detail::None | Detail::Margins(_) => Detail::None,
            Detail::Played(played) => {
                let part =
                    |Played { genome, score }| Played { genome: picked(&genome, genes), score };
                Detail::Played(
                    picked(played, candidates).into_iter().map(|p| p.map(part)).collect(),
                )
            }
            Detail::Scores(Scores { standardised, rate, disputed }) => {
                let scores = picked(standardised, candidates);
                let mean = stats::mean(&scores);
                Detail::Scores(Scores {
                    standardised: scores.iter().map(|score| score - mean).collect(),
                    // Fewer candidates have less to say.
                    rate: rate * candidates.len() as f64 / standardised.len() as f64,
                    disputed: picked(disputed, genes),
                })
            }
        };
        Self::new(Ranks::of(&picked(&merits, candidates)), detail)
    }

    pub(super) fn follows_mean(&self) -> bool {
        matches!(self.detail, Detail::Scores(_))
    }

    /// How well each candidate did, with a mean of 0 and a spread of about 1.
    pub(super) fn rewards(&self) -> Vec<f64> {
        match &self.detail {
            Detail::None | Detail::Played(_) => stats::standardised(&self.ranks.merits()),
            Detail::Scores(scores) => scores.standardised.clone(),
            Detail::Margins(margins) => stats::standardised(&leads(margins)),
        }
    }
}

/// Each candidate's lead over its mirror image.
fn leads(margins: &[f64]) -> Vec<f64> {
    margins.iter().flat_map(|&margin| [margin, -margin]).collect()
}
