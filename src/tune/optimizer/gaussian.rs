//! The search distribution of CMA-ES and cross-entropy, kept within the genes' bounds.

use serde::{Deserialize, Serialize};

use super::{Matrix, Sample, dot, normal, restarted};
use crate::seed::Stream;
use crate::tune::space::Gene;

/// The mean's distance from all-zero weights, where only their direction matters.
const RADIUS: f64 = 0.3;
/// There, the length of a step of 1 in every gene, in radii. All these constants are fitted.
const STEPS_ON_SPHERE: f64 = 5.0;
/// A spread may grow to this many first steps, but not beyond this share of the range.
const MOST_GROWTH: f64 = 4.0;
const MOST_SPREAD: f64 = 0.2;
/// A gene holds too few digits for a narrower spread.
const LEAST_SPREAD: f64 = 1e-13;
/// The square of the normal quantile that is passed one time in ten.
const ONE_IN_TEN: f64 = 2.8;
/// A spread within this factor of its floor counts as being at it.
const NEAR_FLOOR: f64 = 1.1;
/// How far the spread may reach past a bound, once there has been a candidate for each gene.
const OVERHANG: f64 = 0.3;
/// A mean this near to all-zero weights has no direction.
const NO_LENGTH: f64 = 1e-9;

/// How much faster a covariance may learn. A diagonal has fewer entries, as in sep-CMA-ES (Ros and
/// Hansen, 2008).
pub(super) fn speed_up(genes: f64, is_full: bool) -> f64 {
    if is_full { 1.0 } else { (genes + 2.0) / 3.0 }
}

/// Genomes `mean + root · z` for standard normal `z`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gaussian {
    pub(super) mean: Vec<f64>,
    /// A square root of the covariance, step size included.
    pub(super) root: Matrix,
    /// The least and the greatest spread of each gene.
    limits: Vec<[f64; 2]>,
    /// Whether the mean keeps its distance from zero. Left free, it would run to the bounds,
    /// because a longer vector feels the same spread less.
    pub(super) on_sphere: bool,
    /// Candidates ranked so far.
    pub(super) seen: f64,
}

impl Gaussian {
    pub(super) fn new(genes: &[Gene], on_sphere: bool) -> Self {
        let unit =
            if on_sphere { STEPS_ON_SPHERE * RADIUS / (genes.len() as f64).sqrt() } else { 1.0 };
        let step = |gene: &Gene| gene.step * unit.min(1.0);
        // An integer's neighbours must keep turning up, or it could never move again. But only about
        // one candidate in ten should have any integer off, or the other genes would go unheard.
        let integers = genes.iter().filter(|gene| gene.grain > 0.0).count().max(1);
        let floor = 0.5 / (ONE_IN_TEN + 2.0 * libm::log(integers as f64)).sqrt();
        let limits = genes.iter().map(|gene| {
            let least = (floor * gene.grain).max(LEAST_SPREAD);
            [least, (MOST_GROWTH * step(gene)).min(MOST_SPREAD * unit).max(step(gene)).max(least)]
        });
        let mut root = Matrix::zero(genes.len());
        root.add_diagonal(|index| step(&genes[index]).max(0.5 * genes[index].grain));
        let mean = genes.iter().map(|gene| gene.start).collect();
        let mut gaussian = Self { mean, root, limits: limits.collect(), on_sphere, seen: 0.0 };
        gaussian.return_to_sphere();
        gaussian
    }

    /// The first spread again.
    pub(super) fn restarted(&self, genes: &[Gene]) -> Self {
        Self::new(&restarted(genes, &self.mean), self.on_sphere)
    }

    /// Samples in mirrored pairs, so that a pair's difference shows slope and its sum curvature.
    pub(super) fn sample(&self, count: usize, stream: &mut Stream) -> Vec<Sample> {
        let mut samples = Vec::with_capacity(count + 1);
        while samples.len() < count {
            let draw: Vec<f64> = self.mean.iter().map(|_| normal(stream)).collect();
            let step = self.root.times(&draw);
            samples.extend([1.0, -1.0].map(|side| {
                let genome = self.mean.iter().zip(&step).map(|(mean, step)| mean + side * step);
                Sample::new(genome.collect(), draw.iter().map(|z| side * z).collect())
            }));
        }
        samples.truncate(count);
        samples
    }

    /// The genome that a `draw` stands for.
    pub(super) fn genome_of(&self, draw: &[f64]) -> Vec<f64> {
        self.mean.iter().zip(self.root.times(draw)).map(|(mean, step)| mean + step).collect()
    }

    /// The inverse of that, for a root that is lower triangular.
    pub(super) fn draw_of(&self, genome: &[f64]) -> Vec<f64> {
        self.root
            .solve_lower(genome.iter().zip(&self.mean).map(|(gene, mean)| gene - mean).collect())
    }

    pub(super) fn spread(&self) -> Vec<f64> {
        (0..self.mean.len())
            .map(|gene| dot(self.root.row(gene), self.root.row(gene)).sqrt())
            .collect()
    }

    /// Whether each gene could still be narrowed. An integer soon cannot.
    pub(super) fn above_floor(&self) -> Vec<bool> {
        self.spread()
            .iter()
            .zip(&self.limits)
            .map(|(&spread, [least, _])| spread > NEAR_FLOOR * least)
            .collect()
    }

    /// `draw` without the part that would change the mean's length, if that is held. A longer
    /// vector always looks better, and under an uneven spread that pull would turn the mean too.
    pub(super) fn along_sphere(&self, mut draw: Vec<f64>) -> Vec<f64> {
        if self.on_sphere {
            let radius: Vec<f64> = self.mean.iter().map(|gene| gene - 0.5).collect();
            let outward = self.root.transpose_times(&radius);
            let share = dot(&draw, &outward) / dot(&outward, &outward).max(f64::MIN_POSITIVE);
            draw.iter_mut().zip(outward).for_each(|(z, outward)| *z -= share * outward);
        }
        draw
    }

    /// Moves the mean by `rate` times the step that `draw` stands for.
    pub(super) fn shift(&mut self, rate: f64, draw: &[f64]) {
        for (mean, step) in self.mean.iter_mut().zip(self.root.times(draw)) {
            *mean = (*mean + rate * step).clamp(0.0, 1.0);
        }
        self.return_to_sphere();
    }

    /// Holds each gene's spread within its limits. One that `stays_wide` can still tell where
    /// rare outcomes fall, and is not trapped by a bound that noise has carried it to.
    pub(super) fn confine(&mut self, stays_wide: bool) {
        // Past a bound the score is flat, which would draw the mean out to it. So the overhang
        // shrinks as evidence grows.
        let overhang = OVERHANG * (self.mean.len() as f64 / self.seen).sqrt();
        for (gene, spread) in self.spread().into_iter().enumerate() {
            let [least, greatest] = self.limits[gene];
            let room = self.mean[gene].min(1.0 - self.mean[gene]) + overhang;
            let wide = greatest.min(room + greatest) / 2.0;
            let least = if stays_wide { least.max(wide) } else { least };
            let factor = spread.min(greatest).min(room).max(least) / spread;
            self.root.row_mut(gene).iter_mut().for_each(|entry| *entry *= factor);
        }
    }

    /// Holds each gene's spread within its limits, wherever the mean is.
    pub(super) fn keep_spread_in_limits(&mut self) {
        for (gene, spread) in self.spread().into_iter().enumerate() {
            let [least, greatest] = self.limits[gene];
            let factor = spread.clamp(least, greatest) / spread;
            self.root.row_mut(gene).iter_mut().for_each(|entry| *entry *= factor);
        }
    }

    fn return_to_sphere(&mut self) {
        let length = self.mean.iter().map(|gene| (gene - 0.5) * (gene - 0.5)).sum::<f64>().sqrt();
        if self.on_sphere && length > NO_LENGTH {
            self.mean.iter_mut().for_each(|gene| *gene = 0.5 + (*gene - 0.5) * RADIUS / length);
        }
    }
}
