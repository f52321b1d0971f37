//! The loss's second derivatives, estimated from a sample for less than the cost of one pass.

use super::Loss;
use super::block::Block;
use super::rows::{Part, Usage};
use crate::matrix::Matrix;
use crate::seed;

/// The most features whose every pair is kept. Their matrix then takes 32 MB.
pub(super) const MOST_PAIRED: usize = 2000;
/// Operations that are too few to be worth saving.
const CHEAP: usize = 50_000_000;
/// A sample has at least this many cases for each feature (fitted).
const CASES_PER_FEATURE: usize = 50;
/// The passes that one factorisation may cost (fitted).
const PASSES_PER_FACTORISATION: usize = 20;
/// Every feature has the curvature of this share of a row, even where all its rows are certain.
const SLIGHT: f64 = 1e-9;
/// Each span of a pass has a matrix of its own, so there are few.
const SPANS: usize = 4;

/// A case in every `stride`.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    stride: u64,
}

impl Sample {
    /// One whose pairs of entries are about half as many as all the entries of `rows`.
    pub(super) fn for_pairs(rows: Part<'_>, features: usize) -> Self {
        let pairs = rows.blocks.iter().map(Block::pair_count).sum::<usize>() / 2;
        let affordable = pairs / (rows.entries() / 2).max(CHEAP / 10);
        let widest = rows.cases() / (CASES_PER_FEATURE * features.max(1));
        Self { stride: affordable.min(widest).max(1) as u64 }
    }

    /// It goes by a hash, since rows often come in a pattern.
    pub(super) fn has(self, case: usize) -> bool {
        seed::mix(case as u64).is_multiple_of(self.stride)
    }
}

/// Adds `factor · row · rowᵀ` to a full matrix, but for the mirror image of each pair.
pub(super) fn add_half_square(entries: &mut [f64], size: usize, factor: f64, row: &[(usize, f64)]) {
    for (position, &(feature, value)) in row.iter().enumerate() {
        let (line, scaled) = (&mut entries[feature * size..][..size], factor * value);
        line[feature] += scaled * value / 2.0;
        for &(other, other_value) in &row[..position] {
            line[other] += scaled * other_value;
        }
    }
}

/// The sum over the blocks of what `add` makes with [`add_half_square`], and its mirror image.
pub(super) fn symmetric_total(
    rows: Part<'_>,
    size: usize,
    add: impl Fn(&Block, &mut [f64]) + Sync,
) -> Matrix {
    let mut matrix = Matrix::full(size);
    let half = rows.totals_in(SPANS, size * size, add);
    for row in 0..size {
        for (column, entry) in matrix.row_mut(row).iter_mut().enumerate() {
            *entry = half[row * size + column] + half[column * size + row];
        }
    }
    matrix
}

/// The Hessian at `weights`. It has only its diagonal if the rest would cost more than it saves.
pub(super) fn hessian(rows: Part<'_>, usage: &Usage, weights: &[f64]) -> Matrix {
    let size = rows.features;
    // A rare feature may be in rows that were `missed`, and must not then look free to move.
    let least = |at: usize, missed: f64| {
        usage.counts[at].min(missed + SLIGHT) * usage.squares[at] * rows.loss.curvature(0.5)
    };
    let affordable = (PASSES_PER_FACTORISATION * rows.entries()).max(CHEAP);
    if size > MOST_PAIRED || size * size * size / 6 > affordable {
        let mut diagonal = Matrix::diagonal_only(size);
        diagonal.entries = rows.totals(size, |block, totals| {
            for_each_square(rows, block, weights, Sample { stride: 1 }, |factor, row| {
                row.iter().for_each(|&(feature, value)| totals[feature] += factor * value * value);
            });
        });
        diagonal.add_diagonal(|at| least(at, 0.0));
        return diagonal;
    }
    let sample = Sample::for_pairs(rows, size);
    let mut matrix = symmetric_total(rows, size, |block, entries| {
        for_each_square(rows, block, weights, sample, |factor, row| {
            add_half_square(entries, size, factor, row);
        });
    });
    matrix.scale(sample.stride as f64);
    matrix.add_diagonal(|at| least(at, (sample.stride - 1) as f64));
    matrix
}

/// Gives `add` the sparse vectors whose squares, times their factors, add up to a block's Hessian.
fn for_each_square(
    rows: Part<'_>,
    block: &Block,
    weights: &[f64],
    sample: Sample,
    mut add: impl FnMut(f64, &[(usize, f64)]),
) {
    let mut predicted = vec![0.0; block.labels.len()];
    let sampled = || block.cases().enumerate().filter(|&(case, _)| sample.has(case));
    for row in sampled().flat_map(|(_, case)| case) {
        block.visit_row(row, |feature, value| predicted[row] += weights[feature] * value);
    }
    rows.loss.predict(block, &mut predicted, |_, _| ());

    let (mut entries, mut mean) = (Vec::new(), Vec::new());
    for (_, case) in sampled() {
        for row in case {
            entries.clear();
            block.visit_row(row, |feature, value| entries.push((feature, value)));
            add(rows.loss.curvature(predicted[row]), &entries);
            if rows.loss == Loss::Choice {
                mean.extend(entries.iter().map(|&(at, value)| (at, predicted[row] * value)));
            }
        }
        super::merge_entries(&mut mean);
        add(-1.0, &mean);
        mean.clear();
    }
}
