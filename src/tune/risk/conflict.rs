//! Whether outliers and ordinary scores pull some gene in opposite directions.

use serde::{Deserialize, Serialize};

use crate::stats;

/// What is left of a generation's evidence after one more: it lasts for about fifty (fitted).
const KEPT: f64 = 0.98;
/// The standard errors that make a pull clear, for one gene (fitted).
const CLEAR: f64 = 3.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Conflict {
    genes: Vec<Pulls>,
    outliers: f64,
    candidates: f64,
}

/// Sums of a gene's standard score times the sign of the candidate's gap to the median.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Pulls {
    ordinary: f64,
    outlying: f64,
    /// The variance of `outlying`, if outliers fall on any candidate alike.
    variance: f64,
}

impl Conflict {
    /// Counts a generation whose candidates are outliers where their `gaps` exceed `far`.
    pub(super) fn observe(&mut self, genomes: &[&[f64]], gaps: &[f64], far: f64) {
        let outliers = gaps.iter().filter(|gap| gap.abs() > far).count() as f64;
        self.outliers = KEPT * self.outliers + outliers;
        self.candidates = KEPT * self.candidates + gaps.len() as f64;
        self.genes.resize(genomes[0].len(), Pulls::default());
        for (gene, pulls) in self.genes.iter_mut().enumerate() {
            pulls.ordinary *= KEPT;
            pulls.outlying *= KEPT;
            pulls.variance *= KEPT * KEPT;
            let values: Vec<f64> = genomes.iter().map(|genome| genome[gene]).collect();
            for (z, gap) in stats::standardised(&values).into_iter().zip(gaps) {
                if gap.abs() > far {
                    pulls.outlying += z * gap.signum();
                    pulls.variance += z * z;
                } else if *gap != 0.0 {
                    pulls.ordinary += z * gap.signum();
                }
            }
        }
    }

    /// For each gene, whether the two clearly pull apart.
    pub(super) fn disputed(&self) -> impl Iterator<Item = bool> {
        // The largest of n normal numbers has a square of about 2 ln n.
        let needed = CLEAR * CLEAR + 2.0 * libm::log(self.genes.len() as f64);
        let is_opposed = move |pulls: &Pulls| {
            pulls.ordinary * pulls.outlying < 0.0
                && pulls.outlying * pulls.outlying > needed * pulls.variance
        };
        self.genes.iter().map(is_opposed)
    }

    /// The share of recent candidates that were outliers.
    pub(super) fn outlier_share(&self) -> f64 {
        self.outliers / self.candidates.max(1.0)
    }
}
