//! How weights do on the rows that were held out.

use serde::{Deserialize, Serialize};

use super::Loss;
use super::block::Block;
use super::rows::Part;
use crate::parallel;
use crate::stats::Estimate;

/// Held-out groups are dealt into this many folds, which are independent where rows are not.
pub(super) const FOLDS: usize = 100;
/// The points of a calibration plot.
const BINS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HeldOut {
    pub(crate) rows: usize,
    pub(crate) fitted: Showing,
    pub(crate) start: Showing,
    /// The fitted weights' mean loss minus the start's.
    pub(crate) change: Estimate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Showing {
    /// The mean loss of a case.
    pub(crate) loss: f64,
    /// The share of choices in which the highest sum is a best move's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) agreement: Option<f64>,
    /// The mean prediction and the mean label of each tenth of the rows, by prediction.
    pub(crate) calibration: Vec<[f64; 2]>,
}

impl HeldOut {
    pub(super) fn measure(rows: Part<'_>, fitted: &[f64], start: &[f64]) -> Self {
        let sizes = rows.totals(FOLDS, |block, sizes| {
            block.folds.iter().for_each(|&fold| sizes[usize::from(fold)] += 1.0);
        });
        let [fitted_losses, start_losses] = [fitted, start].map(|weights| {
            rows.totals(FOLDS, |block, losses| {
                let add = |case: usize, loss| losses[usize::from(block.folds[case])] += loss;
                rows.loss.predict(block, &mut block.sums(weights), add);
            })
        });
        let fitted = Showing::of(rows, fitted, &fitted_losses);
        let start = Showing::of(rows, start, &start_losses);

        // Folds differ in size, so the change is a ratio of sums. Its variance is the delta method's.
        let folds: Vec<usize> = (0..FOLDS).filter(|&fold| sizes[fold] > 0.0).collect();
        let change = fitted.loss - start.loss;
        let mean_size = rows.cases() as f64 / folds.len() as f64;
        let linearised = |&fold: &usize| {
            change + (fitted_losses[fold] - start_losses[fold] - change * sizes[fold]) / mean_size
        };
        let samples: Vec<f64> = folds.iter().map(linearised).collect();
        Self { rows: rows.rows(), fitted, start, change: Estimate::of(&samples) }
    }
}

impl Showing {
    fn of(rows: Part<'_>, weights: &[f64], losses: &[f64]) -> Self {
        let cases = rows.cases() as f64;
        let agreement = (rows.loss == Loss::Choice).then(|| {
            rows.totals(1, |block, total| total[0] += agreements(block, weights))[0] / cases
        });
        let loss = losses.iter().sum::<f64>() / cases;
        Self { loss, agreement, calibration: calibration(rows, weights) }
    }
}

/// The choices in which the highest sum is a best move's. A tie is broken at random.
fn agreements(block: &Block, weights: &[f64]) -> f64 {
    let sums = block.sums(weights);
    let mut total = 0.0;
    for case in block.cases() {
        let highest = sums[case.clone()].iter().copied().fold(f64::MIN, f64::max);
        let best = block.labels[case.clone()].iter().copied().fold(0.0, f64::max);
        let picked = case.filter(|&row| sums[row] == highest);
        let right = picked.clone().filter(|&row| block.labels[row] == best);
        total += right.count() as f64 / picked.count() as f64;
    }
    total
}

fn calibration(rows: Part<'_>, weights: &[f64]) -> Vec<[f64; 2]> {
    let of_block = |block: &Block| {
        let mut predicted = block.sums(weights);
        rows.loss.predict(block, &mut predicted, |_, _| ());
        let pairs = predicted.into_iter().zip(&block.labels);
        pairs.map(|(predicted, &label)| [predicted as f32, label as f32]).collect::<Vec<_>>()
    };
    let mut pairs: Vec<[f32; 2]> = parallel::map(rows.blocks, of_block).concat();
    pairs.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));

    let (mut rest, mut points) = (&pairs[..], Vec::new());
    while !rest.is_empty() {
        // Equal predictions stay in one bin, or the order of their labels would show.
        let edge = rest[pairs.len().div_ceil(BINS).min(rest.len()) - 1][0];
        let bin;
        (bin, rest) = rest.split_at(rest.partition_point(|pair| pair[0].total_cmp(&edge).is_le()));
        let total = |side: usize| bin.iter().map(|pair| f64::from(pair[side])).sum::<f64>();
        points.push([0, 1].map(|side| total(side) / bin.len() as f64));
    }
    points
}
