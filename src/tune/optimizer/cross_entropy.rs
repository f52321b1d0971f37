//! Noisy cross-entropy (Szita and Lőrincz, 2006), with a full covariance.

use serde::{Deserialize, Serialize};

use super::gaussian::Gaussian;
use super::{Detail, Feedback, Gene, Matrix, Optimizer, Ranks, Sample, Scores, weighted_sum};
use crate::seed::Stream;

/// The share of a generation that the next is fitted to. All these constants are fitted too.
const ELITE_SHARE: f64 = 0.2;
/// The noise at the start, as a share of each gene's first variance.
const FIRST_NOISE: f64 = 0.02;
/// The generations after which the noise has halved.
const NOISE_HALVES: f64 = 20.0;
/// How a candidate's share of the covariance grows with its standardised score. It is low enough
/// that few disasters would call for a share below zero.
const SHARE_SLOPE: f64 = 0.1;
/// A few elite cannot fill a large covariance, so the last one counts as this many samples: for
/// each gene if it is full, and in all if it is diagonal.
const MEMORY_PER_GENE: f64 = 4.0;
const DIAGONAL_MEMORY: f64 = 16.0;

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

    /// Fits the covariance to the samples by their `shares`, and adds the noise.
    fn refit(&mut self, samples: &[Sample], shares: &[f64]) -> Matrix {
        let (gaussian, elite) = (&self.gaussian, elite_of(samples));
        let genes = self.first_spread.len() as f64;
        let memory =
            if gaussian.root.is_full() { MEMORY_PER_GENE * genes } else { DIAGONAL_MEMORY };
        let rate = elite / (elite + memory);
        let mut covariance = gaussian.root.times_transpose(&gaussian.root);
        covariance.scale(1.0 - rate);
        for (share, sample) in shares.iter().zip(samples).filter(|(share, _)| **share > 0.0) {
            covariance.add_square(rate * share, &gaussian.root.times(&sample.draw));
        }
        let fade = 1.0 + gaussian.seen / samples.len() as f64 / NOISE_HALVES;
        let noise = rate * FIRST_NOISE / fade;
        covariance.add_diagonal(|gene| noise * self.first_spread[gene] * self.first_spread[gene]);
        self.gaussian.seen += samples.len() as f64;
        covariance.cholesky()
    }

    /// Moves the mean by the samples' `pulls`, and refits the covariance by their `shares`.
    fn update(&mut self, samples: &[Sample], pulls: &[f64], shares: &[f64]) {
        let root = self.refit(samples, shares);
        let draws = pulls.iter().zip(samples).map(|(&pull, sample)| (pull, sample.draw.as_slice()));
        let step = self.gaussian.along_sphere(weighted_sum(self.first_spread.len(), draws));
        self.gaussian.shift(1.0, &step);
        self.gaussian.root = root;
    }

    fn follow_elite(&mut self, samples: &[Sample], ranks: &Ranks) {
        let elite = elite_of(samples);
        let shares = ranks.weights(|place| if (place as f64) < elite { 1.0 / elite } else { 0.0 });
        self.update(samples, &shares, &shares);
        self.gaussian.confine(false);
    }

    /// Every candidate gets a share that is linear in its score, as no elite's could be.
    fn follow_mean(&mut self, samples: &[Sample], scores: &Scores) {
        let share = |score: &f64| (1.0 + SHARE_SLOPE * score).max(0.0);
        let total: f64 = scores.standardised.iter().map(share).sum();
        let shares: Vec<f64> = scores.standardised.iter().map(|s| share(s) / total).collect();
        self.update(samples, &scores.pulls(), &shares);
        self.gaussian.confine(true);
    }
}

fn elite_of(samples: &[Sample]) -> f64 {
    (samples.len() as f64 * ELITE_SHARE).ceil().max(2.0)
}

impl Optimizer for CrossEntropy {
    fn ask(&self, population: usize, stream: &mut Stream) -> Vec<Sample> {
        self.gaussian.sample(population, stream)
    }

    fn tell(&mut self, samples: &[Sample], feedback: &Feedback, _: &mut Stream) {
        match &feedback.detail {
            Detail::Scores(scores) => self.follow_mean(samples, scores),
            _ if feedback.ranks.is_flat() => {}
            _ => self.follow_elite(samples, &feedback.ranks),
        }
    }

    fn restart(&mut self, genes: &[Gene], _: &mut Stream) {
        *self = Self::new(self.gaussian.restarted(genes));
    }

    fn centre(&self) -> Vec<f64> {
        self.gaussian.mean.clone()
    }

    fn move_centre(&mut self, centre: &[f64]) {
        self.gaussian.mean = centre.into();
    }

    fn spread(&self) -> Vec<f64> {
        self.gaussian.spread()
    }
}
