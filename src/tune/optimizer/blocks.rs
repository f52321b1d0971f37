//! An optimizer for each block of genes that count together, where parameters have conditions.
//!
//! Each is told only of the candidates in which its block counted. So a block that is seldom played
//! keeps its centre and its spread until it is, and no model has to span genes that never meet.

use serde::{Deserialize, Serialize};

use super::{AnyOptimizer, Feedback, Gene, Optimizer, Sample};
use crate::seed::Stream;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blocks(Vec<Block>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Block {
    /// Its genes' indices.
    genes: Vec<usize>,
    optimizer: AnyOptimizer,
}

/// Those of `all` at these `indices`.
pub(in crate::tune) fn picked<T: Clone>(all: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| all[index].clone()).collect()
}

impl Block {
    fn write(&self, part: &[f64], whole: &mut [f64]) {
        self.genes.iter().zip(part).for_each(|(&gene, &value)| whole[gene] = value);
    }

    /// The indices of the `samples` in which it counted. A mirrored pair is never parted.
    fn counted_in(&self, samples: &[Sample]) -> Vec<usize> {
        let counts = |&index: &usize| !samples[index].unused.contains(&self.genes[0]);
        let indices: Vec<usize> = (0..samples.len()).collect();
        indices.chunks(2).filter(|pair| pair.iter().all(counts)).flatten().copied().collect()
    }
}

impl Blocks {
    /// `optimizer` makes the one for a block's genes.
    pub(super) fn new(
        blocks: Vec<Vec<usize>>,
        all_genes: &[Gene],
        optimizer: impl Fn(&[Gene]) -> AnyOptimizer,
    ) -> Self {
        let block = |genes: Vec<usize>| {
            let mut optimizer = optimizer(&picked(all_genes, &genes));
            // To each block, what the others try is luck.
            optimizer.change(|optimizer| optimizer.allow_for_luck());
            Block { genes, optimizer }
        };
        Self(blocks.into_iter().map(block).collect())
    }

    fn blank(&self) -> Vec<f64> {
        vec![0.0; self.0.iter().map(|block| block.genes.len()).sum()]
    }

    /// One number for each gene, from each block's `part`.
    fn joined(&self, part: impl Fn(&dyn Optimizer) -> Vec<f64>) -> Vec<f64> {
        let mut whole = self.blank();
        self.0.iter().for_each(|block| block.write(&part(block.optimizer.get()), &mut whole));
        whole
    }
}

impl Optimizer for Blocks {
    fn ask(&self, population: usize, stream: &mut Stream) -> Vec<Sample> {
        let mut samples: Vec<Sample> =
            (0..population).map(|_| Sample::new(self.blank(), self.blank())).collect();
        for block in &self.0 {
            let parts = block.optimizer.get().ask(population, stream);
            for (sample, part) in samples.iter_mut().zip(parts) {
                block.write(&part.genome, &mut sample.genome);
                block.write(&part.draw, &mut sample.draw);
            }
        }
        samples
    }

    fn tell(&mut self, samples: &[Sample], feedback: &Feedback, stream: &mut Stream) {
        for block in &mut self.0 {
            let candidates = block.counted_in(samples);
            if candidates.len() < 2 {
                continue;
            }
            let part = |&index: &usize| {
                let Sample { genome, draw, .. } = &samples[index];
                Sample::new(picked(genome, &block.genes), picked(draw, &block.genes))
            };
            let parts: Vec<Sample> = candidates.iter().map(part).collect();
            let feedback = feedback.of_part(&candidates, &block.genes);
            block.optimizer.change(|optimizer| optimizer.tell(&parts, &feedback, stream));
        }
    }

    fn restart(&mut self, all_genes: &[Gene], stream: &mut Stream) {
        for Block { genes, optimizer } in &mut self.0 {
            optimizer.change(|optimizer| optimizer.restart(&picked(all_genes, genes), stream));
        }
    }

    fn forget_scores(&mut self) {
        for block in &mut self.0 {
            block.optimizer.change(|optimizer| optimizer.forget_scores());
        }
    }

    fn centre(&self) -> Vec<f64> {
        self.joined(|optimizer| optimizer.centre())
    }

    fn move_centre(&mut self, centre: &[f64]) {
        for Block { genes, optimizer } in &mut self.0 {
            optimizer.change(|optimizer| optimizer.move_centre(&picked(centre, genes)));
        }
    }

    fn spread(&self) -> Vec<f64> {
        self.joined(|optimizer| optimizer.spread())
    }
}
