//! What outliers add to the mean of one player's scores.

use serde::{Deserialize, Serialize};

use super::FAR;
use crate::stats;

/// Fewer games than this cannot tell an outlier from the rest.
pub(in crate::tune) const FEWEST_GAMES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct OutlierEffect {
    /// The mean score, and the part of it that outliers add. Each has its squared standard error.
    means: [(f64, f64); 2],
    share: f64,
    size: Option<f64>,
}

impl OutlierEffect {
    pub(super) fn of(scores: &[f64]) -> Option<Self> {
        if scores.len() < FEWEST_GAMES {
            return None;
        }
        let (median, far) = (stats::median(scores), FAR * stats::robust_spread(scores));
        let excess = |score: &f64| if (score - median).abs() > far { score - median } else { 0.0 };
        let excesses: Vec<f64> = scores.iter().map(excess).collect();
        let mut sizes: Vec<f64> = excesses.iter().map(|e| e.abs()).filter(|&e| e > 0.0).collect();
        sizes.sort_by(|a, b| b.total_cmp(a));
        let count = scores.len() as f64;
        Some(Self {
            means: [scores, &excesses].map(|all| (stats::mean(all), stats::variance(all) / count)),
            share: sizes.len() as f64 / count,
            size: sizes.get(1).copied(),
        })
    }

    /// The share of the games that were outliers.
    pub(super) fn share(&self) -> f64 {
        self.share
    }

    /// The size of the second largest outlier. The largest may be a freak.
    pub(super) fn size(&self) -> Option<f64> {
        self.size
    }

    /// Whether the mean, or the outliers' part of it, is this many standard errors below `other`'s.
    /// Outliers of `other` that are smaller than the gain over it no longer matter.
    pub(super) fn is_below(&self, other: &Self, errors: f64) -> bool {
        let gain = self.means[0].0 - other.means[0].0;
        let mut pairs = self.means.iter().zip(other.means);
        other.size.is_some_and(|size| gain < size)
            && pairs.any(|((mean, variance), (other, its_variance))| {
                other - mean > errors * (variance + its_variance).sqrt()
            })
    }
}
