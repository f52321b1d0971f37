//! How widely CMA-ES should sample.

use serde::{Deserialize, Serialize};

use super::{Sample, dot};

/// The signal to keep while the peak looks symmetric. With more, the spread grows until the bounds
/// and the far slopes bias the answer. This and the next three were chosen on `benches/noise.rs`.
const MOST_SIGNAL: f64 = 0.4;
/// Below this, a generation cannot tell signal from luck.
const LEAST_SIGNAL: f64 = 0.05;
/// Candidates per gene after which the signal asked for starts to fall.
const PATIENCE: f64 = 30.0;
/// The blur's bias that is accepted, in standard errors of the answer.
const BIAS_ACCEPTED: f64 = 0.6;
/// The most signal for weights that only rank moves. Play falls off a cliff where one changes sign,
/// which no skew shows in time. It was chosen on Tetris boards of 6 and 7 rows.
const MOST_SIGNAL_ON_SPHERE: f64 = 0.2;
/// The least signal that sets the mean's learning rate, and that weighs a generation's skew (fitted).
const LEAST_MOVING_SIGNAL: f64 = 0.1;
const LEAST_WEIGHING_SIGNAL: f64 = 0.02;
/// Luck alone gives the skews a χ². This many of its standard deviations are let pass too (fitted).
const SKEW_ERRORS: f64 = 0.5;
/// The generations that the signal is averaged over (fitted).
const SIGNAL_MEMORY: f64 = 10.0;
/// The first generations are far from the peak, and say little of its shape (fitted).
const DISTANT_GENERATIONS: f64 = 5.0;
/// Keeps a divisor above zero.
const TINY: f64 = 1e-9;

/// Chooses how much of the ranking should come from the candidates' spread rather than from luck.
///
/// The *signal* is the correlation between a candidate's rank and its distance from the mean.
/// Without noise it stays high, and the spread shrinks for ever. With noise it fades as the spread
/// shrinks, so holding it at a target holds the spread where ranks still teach something.
///
/// A wide spread finds the optimum of a blurred objective, which is off centre if the peak is
/// lopsided. So the peak's skew is measured too, and the target is lowered until the bias is no
/// larger than the answer's own error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StepSizeControl {
    /// A moving average of the signal.
    signal: f64,
    /// For each axis, the weighted sum of utility × the third Hermite polynomial of the draw.
    skew: Vec<f64>,
    /// What `skew` would be for a bias of one spread, and its squared length by luck alone.
    skew_unit: f64,
    skew_luck: f64,
}

impl StepSizeControl {
    pub(super) fn new(genes: usize) -> Self {
        Self { signal: 0.0, skew: vec![0.0; genes], skew_unit: TINY, skew_luck: 0.0 }
    }

    /// The curvature along each axis, in spreads and utilities, that gives a signal of 1.
    fn full_curvature(&self) -> f64 {
        (2.0 / self.skew.len() as f64).sqrt()
    }

    /// The curvature of late, with a floor that keeps the mean moving.
    pub(super) fn curvature(&self) -> f64 {
        self.signal.max(LEAST_MOVING_SIGNAL) * self.full_curvature()
    }

    /// The curvature to steer for, after `seen` candidates.
    pub(super) fn wanted_curvature(&self, seen: f64, on_sphere: bool) -> f64 {
        let genes = self.skew.len() as f64;
        let beyond_luck = dot(&self.skew, &self.skew)
            - self.skew_luck * (1.0 + SKEW_ERRORS * self.full_curvature());
        let bias = (beyond_luck.max(0.0) / genes).sqrt() / self.skew_unit;
        // The answer's error is about √(genes / 2·seen) / signal spreads on each axis.
        let balanced = BIAS_ACCEPTED * (genes / (2.0 * seen)).sqrt() / (bias + TINY);
        // A low, flat peak can never give the full signal, and must not hold the spread open.
        let most = if on_sphere { MOST_SIGNAL_ON_SPHERE } else { MOST_SIGNAL };
        let ceiling = most * (PATIENCE * genes / seen).sqrt().sqrt().min(1.0);
        balanced.max(LEAST_SIGNAL).min(ceiling) * self.full_curvature()
    }

    pub(super) fn observe(
        &mut self,
        curvature: f64,
        samples: &[Sample],
        utilities: &[f64],
        seen: f64,
    ) {
        let generation = seen / samples.len() as f64;
        self.signal +=
            (curvature / self.full_curvature() - self.signal) / generation.min(SIGNAL_MEMORY);
        let trust = (generation / DISTANT_GENERATIONS).min(1.0);
        let weight = self.signal.max(LEAST_WEIGHING_SIGNAL) * self.full_curvature() * trust * trust;
        for (pair, utility) in samples.chunks_exact(2).zip(utilities.chunks_exact(2)) {
            for (skew, z) in self.skew.iter_mut().zip(&pair[0].draw) {
                let term = weight * (utility[0] - utility[1]) / 2.0 * z * (z * z - 3.0);
                *skew += term;
                self.skew_luck += term * term;
            }
            self.skew_unit += weight * weight;
        }
    }
}
