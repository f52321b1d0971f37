//! The average of an optimizer's late centres, in constant space.

use serde::{Deserialize, Serialize};

/// The centres so far, as the means of at most [`IterateAverage::BLOCKS`] equal spans.
///
/// Under noise the centre jitters about the optimum, and its average is far nearer than any one
/// position. While it still travels, the average lags. The marginal standard error rule (White,
/// 1997) finds where the travel ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct IterateAverage {
    blocks: Vec<Vec<f64>>,
    /// Each block holds 2 to this power of centres.
    doublings: u32,
    open_sum: Vec<f64>,
    open_count: u64,
}

impl IterateAverage {
    const BLOCKS: usize = 48;
    /// The settled part has at least one block in this many, and at least this many blocks (fitted).
    const BLOCKS_PER_SETTLED: usize = 6;
    const FEWEST_SETTLED: usize = 3;
    /// The unit of a gene that has no spread left.
    const LEAST_UNIT: f64 = 1e-12;

    pub(super) fn push(&mut self, centre: &[f64]) {
        self.open_sum.resize(centre.len(), 0.0);
        self.open_sum.iter_mut().zip(centre).for_each(|(sum, gene)| *sum += gene);
        self.open_count += 1;
        if self.open_count < 1 << self.doublings {
            return;
        }
        let count = std::mem::take(&mut self.open_count) as f64;
        self.blocks.push(self.open_sum.drain(..).map(|sum| sum / count).collect());
        if self.blocks.len() == Self::BLOCKS {
            let halfway =
                |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a + b) / 2.0).collect();
            self.blocks = self.blocks.chunks(2).map(|pair| halfway(&pair[0], &pair[1])).collect();
            self.doublings += 1;
        }
    }

    /// The mean of the settled part, if any centre was pushed. `spread` gives each gene's unit.
    pub(super) fn settled(&self, spread: &[f64]) -> Option<Vec<f64>> {
        let last = self.blocks.last()?;
        let fewest = (self.blocks.len() / Self::BLOCKS_PER_SETTLED)
            .max(Self::FEWEST_SETTLED)
            .min(self.blocks.len());
        // Offsets from the last block keep the sums exact when the centre has all but stopped.
        let (mut sums, mut squares) = (vec![0.0; last.len()], 0.0);
        let units: Vec<f64> =
            spread.iter().map(|spread| 1.0 / spread.max(Self::LEAST_UNIT)).collect();
        let (mut least_error, mut settled) = (f64::INFINITY, self.blocks.len());
        for (index, block) in self.blocks.iter().rev().enumerate() {
            for (gene, sum) in sums.iter_mut().enumerate() {
                let offset = (block[gene] - last[gene]) * units[gene];
                *sum += offset;
                squares += offset * offset;
            }
            let count = (index + 1) as f64;
            let scatter = squares - sums.iter().map(|sum| sum * sum).sum::<f64>() / count;
            // The rule divides by count², which suits independent samples. Neighbouring centres
            // are alike, so a short tail looks calmer than it is, and the cube makes up for that.
            // With the square, losses on the noise benchmark are up to twice as large.
            let error = scatter / (count * count * count);
            if index + 1 >= fewest && error <= least_error {
                (least_error, settled) = (error, index + 1);
            }
        }
        let tail = &self.blocks[self.blocks.len() - settled..];
        let per_block = (1u64 << self.doublings) as f64;
        let count = settled as f64 * per_block + self.open_count as f64;
        let total = |gene: usize| {
            tail.iter().map(|block| block[gene]).sum::<f64>() * per_block
                + self.open_sum.get(gene).unwrap_or(&0.0)
        };
        Some((0..last.len()).map(|gene| total(gene) / count).collect())
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_average_skips_the_travel_and_cancels_the_jitter() {
        let (mut average, mut stream) = (IterateAverage::default(), crate::seed::stream(1));
        for step in 0..10_000 {
            let travel = (3000.0 - f64::from(step)).max(0.0) / 300.0;
            average.push(&[travel + stream.random_range(-1.0..1.0)]);
        }
        assert!(average.settled(&[1.0]).unwrap()[0].abs() < 0.02);
        assert!(average.blocks.len() < IterateAverage::BLOCKS);
    }
}
