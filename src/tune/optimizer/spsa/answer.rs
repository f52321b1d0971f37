//! From the average of SPSA's centres to its answer.

use super::axis::{Axis, Skew};
use crate::stats::{self, ELO};

/// How far wide steps lean from a peak, in widths, for each unit of its skew. It is 0.69 where two
/// parabolas meet, and less on a smoother peak.
const LEAN: f64 = 0.6;
/// The standard errors that are taken off the genes' pooled skew (fitted).
const CAUTION: f64 = 1.5;
/// The variance below which a gene's skew gains no more say in the pool (fitted).
const PRECISE: f64 = 0.05;
/// The median squared slope, in standard errors, up to which no gene seems to have had anywhere to
/// go. Luck alone gives 0.45 (fitted).
const IDLE_MEDIAN: f64 = 0.7;
/// The squared slope that a gene then needs to keep any of its move (fitted).
const CONVINCING: f64 = 5.0;
/// All steps are taken to cost at least this many Elo.
const LEAST_COST: f64 = 14.0;

/// Wide steps settle away from the steep side of a lopsided peak. This moves each gene back.
pub(super) fn without_lean(mut genome: Vec<f64>, axes: &[Axis], noise: f64) -> Vec<f64> {
    let skews: Vec<Option<Skew>> = axes.iter().map(|axis| axis.skew(noise)).collect();
    let usual = usual_square(skews.iter().flatten());
    for ((gene, axis), skew) in genome.iter_mut().zip(axes).zip(skews) {
        if let Some(Skew { share, variance }) = skew.filter(|_| usual > 0.0) {
            let trust = usual / (usual + variance);
            *gene += LEAN * trust * share.clamp(-1.0, 1.0) * axis.width();
        }
    }
    genome
}

/// The mean square of the true skews, at the least.
fn usual_square<'a>(skews: impl Iterator<Item = &'a Skew>) -> f64 {
    let (mut excess, mut weights, mut luck) = (0.0, f64::MIN_POSITIVE, 0.0);
    for Skew { share, variance } in skews {
        let weight = 1.0 / ((variance + PRECISE) * (variance + PRECISE));
        excess += weight * (share * share - variance);
        weights += weight;
        luck += 2.0 * (weight * variance) * (weight * variance);
    }
    (excess - CAUTION * f64::sqrt(luck)).max(0.0) / weights
}

/// From a good start most moves are noise, and together they cost more than the rest gain. So where
/// most genes show no slope at the start, each keeps only as much of its move as the games support
/// (Breiman's non-negative garrote, 1995).
pub(super) fn without_idle_moves(
    genome: Vec<f64>,
    axes: &[Axis],
    noise: f64,
    cost: f64,
) -> Vec<f64> {
    let usual_cost = cost.max(LEAST_COST * ELO) / axes.len() as f64;
    let slopes = axes.iter().map(|axis| axis.slope_at_start(noise, usual_cost));
    let Some(slopes) = slopes.collect::<Option<Vec<_>>>().filter(|_| noise > 0.0) else {
        return genome;
    };
    let squares: Vec<f64> = slopes.iter().map(|(_, slope)| slope * slope).collect();
    let idleness = (IDLE_MEDIAN / stats::median(&squares)).min(1.0);
    let threshold = CONVINCING * idleness * idleness;
    let kept = |(gene, (start, slope)): (f64, (f64, f64))| {
        start + (1.0 - threshold / (slope * slope)).max(0.0) * (gene - start)
    };
    genome.into_iter().zip(slopes).map(kept).collect()
}
