//! CMA-ES for noisy scores.
//!
//! The covariance gets the active rank-μ and the rank-one update, applied to its square root as in MA-ES (Beyer
//! and Sendhoff, 2017), so nothing is ever decomposed. The learning rates adapt as in LRA-CMA-ES
//! (Nomura, Akimoto and Ono, 2023). The step size is our own: see [`StepSizeControl`].
//! "Tutorial" is Hansen's, arXiv 1604.00772. `docs/tuning.md` lists the differences from it.

use serde::{Deserialize, Serialize};

use super::gaussian::{Gaussian, speed_up};
use super::step_size::StepSizeControl;
use super::{Detail, Feedback, Gene, Matrix, Optimizer, Ranks, Sample, dot, weighted_sum};
use crate::seed::Stream;
use crate::stats;

/// The least learning rates, per unit of curvature and per candidate. Left alone, adaptation
/// freezes the mean; but its jitter is harmless, because the answer is its average (fitted).
const LEAST_MEAN_RATE: f64 = 0.2;
const LEAST_SHAPE_RATE: f64 = 0.03;
/// The log of the variance moves this share of the way that the curvature asks for. Below 1, it
/// does not overshoot on one generation's luck (fitted).
const STEP_SIZE_RATE: f64 = 0.7;
/// The rank-one update's rate, and how many times its squared length by luck the path must have.
/// With no such threshold, noise alone would keep stretching the spread (fitted).
const PATH_RATE: f64 = 0.5;
const PATH_THRESHOLD: f64 = 4.0;
/// β of the mean's and of the shape's learning rate, as in LRA-CMA-ES.
const FORGETTING: [f64; 2] = [0.1, 0.03];
/// The slope and the offset of a line through μ_eff (tutorial, eq. 8), for populations to 100.
const PARENTS_LINE: [f64; 2] = [0.27, 0.3];
/// Twice α_cov (tutorial, eq. 58), because the adapted rate only ever lowers the step.
const COVARIANCE_FACTOR: f64 = 4.0;
/// No entry of the root may change by more than this share, so that it stays invertible.
const MOST_STRETCH: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cma {
    gaussian: Gaussian,
    step_size: StepSizeControl,
    mean_rate: LearningRate,
    shape_rate: LearningRate,
}

impl Cma {
    pub(super) fn new(gaussian: Gaussian) -> Self {
        Self {
            step_size: StepSizeControl::new(gaussian.mean.len()),
            mean_rate: LearningRate::new(gaussian.mean.len(), FORGETTING[0]),
            shape_rate: LearningRate::new(gaussian.root.entries.len(), FORGETTING[1]),
            gaussian,
        }
    }

    /// c_μ (tutorial, eq. 58).
    fn shape_step(&self, population: f64) -> f64 {
        let [slope, offset] = PARENTS_LINE;
        let (genes, parents) = (self.gaussian.mean.len() as f64, slope * population + offset);
        let full = COVARIANCE_FACTOR * (parents - 2.0 + 1.0 / parents)
            / ((genes + 2.0) * (genes + 2.0) + parents);
        (full * speed_up(genes, self.gaussian.root.is_full())).min(1.0)
    }

    fn update(&mut self, samples: &[Sample], utilities: &[f64], fixed_rate: Option<f64>) {
        let (genes, count) = (self.gaussian.mean.len(), samples.len() as f64);
        let terms = || utilities.iter().zip(samples).map(|(u, s)| (u / count, s.draw.as_slice()));

        // The natural gradients of the mean and the covariance, in the draws' own coordinates
        // (tutorial, eqs. 41 and 47).
        let slope = self.gaussian.along_sphere(weighted_sum(genes, terms()));
        let mut stretch = Matrix::zero(genes);
        terms().for_each(|(weight, draw)| stretch.add_square(weight, draw));
        // An integer at its floor goes on costing ranks, and must not narrow the others for it.
        let free = self.gaussian.above_floor().into_iter().enumerate().filter(|&(_, is)| is);
        let curvature = -free.map(|(gene, _)| stretch.diagonal(gene)).sum::<f64>() / genes as f64;

        self.gaussian.seen += count;
        let wanted = self.step_size.wanted_curvature(self.gaussian.seen, self.gaussian.on_sphere);
        self.step_size.observe(curvature, samples, utilities, self.gaussian.seen);
        stretch.add_diagonal(|_| wanted);

        let shape_step = self.shape_step(count);
        let mean_rate =
            self.mean_rate.adapt(&slope, LEAST_MEAN_RATE * self.step_size.curvature() * count);
        let shape_rate =
            self.shape_rate.adapt(&stretch.entries, LEAST_SHAPE_RATE * wanted * count / shape_step);

        self.gaussian.shift(fixed_rate.unwrap_or(mean_rate), &slope);
        // Shape and size learn at their own rates, so the shape's update has its trace taken out.
        let growth = wanted - curvature;
        stretch.add_diagonal(|_| -growth);
        let largest = stats::largest_size(&stretch.entries);
        // The root changes by half as much as the covariance.
        stretch.scale((shape_step * shape_rate / 2.0).min(MOST_STRETCH / largest));
        // The mean's averaged steps are the evolution path (tutorial, eqs. 24 and 26).
        let path = &self.mean_rate.mean_update;
        let beyond_luck = 1.0 - PATH_THRESHOLD * self.mean_rate.luck() / dot(path, path);
        stretch.add_square(PATH_RATE * beyond_luck.max(0.0), path);
        stretch.add_diagonal(|_| 1.0);
        self.gaussian.root = self.gaussian.root.times_transpose(&stretch);
        self.gaussian.root.scale(libm::exp(STEP_SIZE_RATE * shape_rate.sqrt() * growth / 2.0));
        self.gaussian.confine(fixed_rate.is_some());
    }
}

/// CMA-ES's logarithmic weights (tutorial, eq. 49), negative half included,
/// with mean 0 and variance 1.
fn utilities(ranks: &Ranks) -> Vec<f64> {
    let weights = ranks.weights(|place| -libm::log(place as f64 + 1.0));
    let mean = stats::mean(&weights);
    let centred: Vec<f64> = weights.iter().map(|weight| weight - mean).collect();
    let size = (dot(&centred, &centred) / centred.len() as f64).sqrt();
    centred.iter().map(|weight| weight / size).collect()
}

impl Optimizer for Cma {
    fn ask(&self, population: usize, stream: &mut Stream) -> Vec<Sample> {
        self.gaussian.sample(population, stream)
    }

    fn tell(&mut self, samples: &[Sample], feedback: &Feedback, _: &mut Stream) {
        match &feedback.detail {
            // An adapted rate would leap at each outlier, and so overweigh it.
            Detail::Scores(scores) => self.update(samples, &scores.standardised, Some(scores.rate)),
            _ if feedback.ranks.is_flat() => {}
            _ => self.update(samples, &utilities(&feedback.ranks), None),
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

/// A rate that keeps its updates' signal-to-noise ratio in proportion to itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LearningRate {
    rate: f64,
    /// β: the weight of the newest update in the two moving averages.
    forgetting: f64,
    mean_update: Vec<f64>,
    mean_square: f64,
}

impl LearningRate {
    /// α and γ, as in the paper.
    const TARGET: f64 = 1.4;
    const DAMPING: f64 = 0.1;

    fn new(length: usize, forgetting: f64) -> Self {
        Self { rate: 1.0, forgetting, mean_update: vec![0.0; length], mean_square: 0.0 }
    }

    /// The squared length that the mean update would have by luck alone.
    fn luck(&self) -> f64 {
        self.forgetting / (2.0 - self.forgetting) * self.mean_square
    }

    fn adapt(&mut self, update: &[f64], least: f64) -> f64 {
        let beta = self.forgetting;
        self.mean_update
            .iter_mut()
            .zip(update)
            .for_each(|(mean, new)| *mean += beta * (new - *mean));
        self.mean_square += beta * (dot(update, update) - self.mean_square);
        let square = dot(&self.mean_update, &self.mean_update);
        let signal = square - self.luck();
        let noise = (self.mean_square - square).max(f64::MIN_POSITIVE);
        let excess = (signal / noise / (Self::TARGET * self.rate) - 1.0).clamp(-1.0, 1.0);
        let change = libm::exp((Self::DAMPING * self.rate).min(beta) * excess);
        self.rate = (self.rate * change).max(least).min(1.0);
        self.rate
    }
}
