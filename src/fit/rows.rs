//! All the rows of a fit, and passes over them that give one result on any number of threads.

use super::block::Block;
use super::{Loss, Term};
use crate::parallel;

/// A pass is cut into this many spans, whose totals are added in order.
const SPANS: usize = 32;

pub(crate) struct Rows {
    pub(super) loss: Loss,
    /// Each feature's name.
    pub(crate) names: Vec<String>,
    /// How many groups they name. It is 0 if they name none.
    pub(crate) groups: usize,
    /// Those for training come first, and then those that are held out.
    pub(super) blocks: Vec<Block>,
    pub(super) training_blocks: usize,
}

impl Rows {
    pub(super) fn all(&self) -> Part<'_> {
        Part { loss: self.loss, features: self.names.len(), blocks: &self.blocks }
    }

    pub(super) fn training(&self) -> Part<'_> {
        Part { blocks: &self.blocks[..self.training_blocks], ..self.all() }
    }

    pub(super) fn held_out(&self) -> Option<Part<'_>> {
        let blocks = &self.blocks[self.training_blocks..];
        (!blocks.is_empty()).then_some(Part { blocks, ..self.all() })
    }

    pub(crate) fn count(&self) -> usize {
        self.all().rows()
    }
}

/// Some of the rows.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub(super) loss: Loss,
    pub(super) features: usize,
    pub(super) blocks: &'a [Block],
}

/// How each feature is used.
pub(super) struct Usage {
    /// The rows in which it is not 0.
    pub(super) counts: Vec<f64>,
    /// Its mean square in those, or 0 if there are none.
    pub(super) squares: Vec<f64>,
}

impl Usage {
    /// The features that occur and whose `terms` are free.
    pub(super) fn fitted(&self, terms: &[Term]) -> Vec<usize> {
        (0..terms.len()).filter(|&at| self.counts[at] > 0.0 && !terms[at].is_frozen()).collect()
    }
}

impl Part<'_> {
    pub(super) fn rows(self) -> usize {
        self.blocks.iter().map(|block| block.labels.len()).sum()
    }

    pub(super) fn cases(self) -> usize {
        self.blocks.iter().map(Block::case_count).sum()
    }

    pub(super) fn entries(self) -> usize {
        self.blocks.iter().map(Block::entry_count).sum()
    }

    /// The `length` totals that `add` makes of every block, in at most this many `spans`.
    pub(super) fn totals_in(
        self,
        spans: usize,
        length: usize,
        add: impl Fn(&Block, &mut [f64]) + Sync,
    ) -> Vec<f64> {
        let of_span = |blocks: &[Block]| {
            let mut totals = vec![0.0; length];
            blocks.iter().for_each(|block| add(block, &mut totals));
            totals
        };
        let span_length = self.blocks.len().div_ceil(spans);
        let mut spans = parallel::map(self.blocks.chunks(span_length), of_span);
        let mut totals = spans.remove(0);
        for span in spans {
            totals.iter_mut().zip(span).for_each(|(total, part)| *total += part);
        }
        totals
    }

    pub(super) fn totals(self, length: usize, add: impl Fn(&Block, &mut [f64]) + Sync) -> Vec<f64> {
        self.totals_in(SPANS, length, add)
    }

    /// The loss of all cases together.
    pub(super) fn total_loss(self, weights: &[f64]) -> f64 {
        self.totals(1, |block, total| {
            self.loss.predict(block, &mut block.sums(weights), |_, loss| total[0] += loss);
        })[0]
    }

    /// The same, with its gradient.
    pub(super) fn loss_and_gradient(self, weights: &[f64]) -> (f64, Vec<f64>) {
        let mut totals = self.totals(self.features + 1, |block, totals| {
            let (mut slopes, mut block_loss) = (block.sums(weights), 0.0);
            self.loss.predict(block, &mut slopes, |_, loss| block_loss += loss);
            for (slope, &label) in slopes.iter_mut().zip(&block.labels) {
                *slope = self.loss.slope(*slope, label);
            }
            block.add_rows(&slopes, totals);
            totals[self.features] += block_loss;
        });
        (totals.remove(self.features), totals)
    }

    /// The mean over the rows of their sum under `a` times their sum under `b`.
    pub(super) fn mean_product(self, a: &[f64], b: &[f64]) -> f64 {
        let totals = self.totals(1, |block, total| {
            total[0] += crate::matrix::dot(&block.sums(a), &block.sums(b));
        });
        totals[0] / self.rows() as f64
    }

    pub(super) fn mean_square(self, weights: &[f64]) -> f64 {
        self.mean_product(weights, weights)
    }

    pub(super) fn usage(self) -> Usage {
        let totals = self.totals(2 * self.features, |block, totals| {
            let (pairs, _) = totals.as_chunks_mut::<2>();
            block.visit(0..block.entry_count(), |feature, value| {
                pairs[feature][0] += 1.0;
                pairs[feature][1] += value * value;
            });
        });
        let (pairs, _) = totals.as_chunks::<2>();
        Usage {
            counts: pairs.iter().map(|&[count, _]| count).collect(),
            squares: pairs.iter().map(|&[count, squares]| squares / count.max(1.0)).collect(),
        }
    }
}
