//! Noisy cross-entropy (Szita and Lőrincz, 2006), with a full covariance.

use serde::{Deserialize, Serialize};

use super::gaussian::Gaussian;
use super::{Optimizer, Ranks, Sample, weighted_sum};
use crate::seed::Stream;

/// The share of a generation that the next is fitted to.
const ELITE_SHARE: f64 = 0.2;
/// The noise at the start, as a share of each gene's first variance.
const FIRST_NOISE: f64 = 0.02;
/// The generations after which the noise has halved.
const NOISE_HALVES: f64 = 20.0;

/// Refits a Gaussian to each generation's elite, and adds fading noise so that it does not
/// collapse on an early lucky spot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CrossEntropy {
    gaussian: Gaussian,
    first_spread: Vec<f64>,
}

impl CrossEntropy {
    pub(super) fn new(gaussian: Gaussian) -> Self {
        Self { first_spread: gaussian.spread(), gaussian }
    }
}

impl Optimizer for CrossEntropy {
    fn ask(&self, population: usize, stream: &mut Stream) -> Vec<Sample> {
        self.gaussian.sample(population, stream)
    }

    fn tell(&mut self, samples: &[Sample], ranks: &Ranks, _: &mut Stream) {
        if ranks.is_flat() {
            return;
        }
        let (gaussian, genes) = (&mut self.gaussian, self.first_spread.len());
        let elite = (samples.len() as f64 * ELITE_SHARE).ceil().max(2.0);
        let shares = ranks.prizes(|place| if (place as f64) < elite { 1.0 / elite } else { 0.0 });
        let chosen = || shares.iter().zip(samples).filter(|(share, _)| **share > 0.0);

        // A few elite cannot fill a large covariance, so it remembers earlier generations too.
        let rate =
            elite / (elite + if gaussian.root.is_full() { 4.0 * genes as f64 } else { 16.0 });
        let mut covariance = gaussian.root.times_transpose(&gaussian.root);
        covariance.scale(1.0 - rate);
        for (share, sample) in chosen() {
            covariance.add_square(rate * share, &gaussian.root.times(&sample.draw));
        }
        let fade = 1.0 + gaussian.seen / samples.len() as f64 / NOISE_HALVES;
        let noise = rate * FIRST_NOISE / fade;
        covariance.add_diagonal(|gene| noise * self.first_spread[gene] * self.first_spread[gene]);

        let draws = chosen().map(|(&share, sample)| (share, sample.draw.as_slice()));
        gaussian.shift(1.0, &weighted_sum(genes, draws));
        gaussian.root = covariance.cholesky();
        gaussian.seen += samples.len() as f64;
        gaussian.confine();
    }

    fn centre(&self) -> Vec<f64> {
        self.gaussian.mean.clone()
    }

    fn spread(&self) -> Vec<f64> {
        self.gaussian.spread()
    }
}
