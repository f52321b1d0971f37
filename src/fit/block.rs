//! A few thousand sparse rows, packed to fit in a core's cache.

use std::ops::Range;

/// A feature's index, and its value in a row.
pub(super) type Entry = (u32, f32);

/// Each entry's feature. Most fits have so few that two bytes hold one.
enum Indices {
    Narrow(Box<[u16]>),
    Wide(Box<[u32]>),
}

impl Default for Indices {
    fn default() -> Self {
        Self::Narrow(Box::default())
    }
}

/// Whole cases. A *case* is what has one loss: a row, or all the moves of one choice.
#[derive(Default)]
pub(super) struct Block {
    pub(super) labels: Vec<f64>,
    /// Each case's fold, if it is held out.
    pub(super) folds: Vec<u8>,
    /// The rows up to the end of each case.
    case_ends: Vec<u32>,
    /// The entries up to the end of each row.
    row_ends: Vec<u32>,
    indices: Indices,
    values: Box<[f32]>,
}

fn ranges(ends: &[u32]) -> impl Iterator<Item = Range<usize>> {
    ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end as usize)..end as usize))
}

impl Block {
    /// The rows of each case.
    pub(super) fn cases(&self) -> impl Iterator<Item = Range<usize>> {
        ranges(&self.case_ends)
    }

    pub(super) fn case_count(&self) -> usize {
        self.case_ends.len()
    }

    pub(super) fn entry_count(&self) -> usize {
        self.values.len()
    }

    /// The sum of the squares of the rows' lengths.
    pub(super) fn pair_count(&self) -> usize {
        ranges(&self.row_ends).map(|row| row.len() * row.len()).sum()
    }

    /// Gives `visit` the feature and the value of each entry of one row.
    #[inline(always)]
    pub(super) fn visit_row(&self, row: usize, visit: impl FnMut(usize, f64)) {
        let start = row.checked_sub(1).map_or(0, |before| self.row_ends[before]);
        self.visit(start as usize..self.row_ends[row] as usize, visit);
    }

    #[inline(always)]
    pub(super) fn visit(&self, entries: Range<usize>, mut visit: impl FnMut(usize, f64)) {
        let values = &self.values[entries.clone()];
        match &self.indices {
            Indices::Narrow(indices) => {
                for (&index, &value) in indices[entries].iter().zip(values) {
                    visit(index.into(), value.into());
                }
            }
            Indices::Wide(indices) => {
                for (&index, &value) in indices[entries].iter().zip(values) {
                    visit(index as usize, value.into());
                }
            }
        }
    }

    /// Each row's weighted sum.
    pub(super) fn sums(&self, weights: &[f64]) -> Vec<f64> {
        let mut sums = Vec::with_capacity(self.labels.len());
        for row in ranges(&self.row_ends) {
            let values = &self.values[row.clone()];
            sums.push(match &self.indices {
                Indices::Narrow(indices) => sparse_dot(&indices[row], values, weights),
                Indices::Wide(indices) => sparse_dot(&indices[row], values, weights),
            });
        }
        sums
    }

    /// Adds each row, times its factor, to `total`.
    pub(super) fn add_rows(&self, factors: &[f64], total: &mut [f64]) {
        for (row, factor) in ranges(&self.row_ends).zip(factors) {
            self.visit(row, |feature, value| total[feature] += factor * value);
        }
    }

    /// The same cases with a single feature, which is each row's weighted sum.
    pub(super) fn summed(&self, weights: &[f64]) -> Self {
        let rows = self.labels.len();
        Self {
            labels: self.labels.clone(),
            folds: self.folds.clone(),
            case_ends: self.case_ends.clone(),
            row_ends: (1..=rows as u32).collect(),
            indices: Indices::Narrow(vec![0; rows].into()),
            values: self.sums(weights).into_iter().map(|sum| sum as f32).collect(),
        }
    }
}

/// It sums in four lanes, so that no addition waits for the last.
#[inline(always)]
fn sparse_dot<I: Copy + Into<u32>>(indices: &[I], values: &[f32], weights: &[f64]) -> f64 {
    let term = |index: I, value: f32| weights[index.into() as usize] * f64::from(value);
    let (indices, last_indices) = indices.as_chunks::<4>();
    let (values, last_values) = values.as_chunks::<4>();
    let mut lanes = [0.0; 4];
    for (indices, values) in indices.iter().zip(values) {
        for lane in 0..4 {
            lanes[lane] += term(indices[lane], values[lane]);
        }
    }
    for (&index, &value) in last_indices.iter().zip(last_values) {
        lanes[0] += term(index, value);
    }
    (lanes[0] + lanes[1]) + (lanes[2] + lanes[3])
}

/// Packs cases into blocks. Where a block ends depends on the cases alone, and so does every sum.
#[derive(Default)]
pub(super) struct Packer {
    full: Vec<Block>,
    open: Block,
    entries: Vec<Entry>,
}

impl Packer {
    /// The entries and rows, together, that fill a block.
    const BLOCK_SIZE: usize = 1 << 16;

    pub(super) fn add_row(&mut self, label: f64, entries: &[Entry]) {
        self.entries.extend_from_slice(entries);
        self.open.labels.push(label);
        self.open.row_ends.push(self.entries.len() as u32);
    }

    pub(super) fn end_case(&mut self, fold: Option<u8>) {
        self.open.case_ends.push(self.open.labels.len() as u32);
        self.open.folds.extend(fold);
        if self.entries.len() + self.open.labels.len() >= Self::BLOCK_SIZE {
            self.close_block();
        }
    }

    fn close_block(&mut self) {
        let mut block = std::mem::take(&mut self.open);
        let indices = self.entries.iter().map(|&(index, _)| index);
        block.indices = if indices.clone().fold(0, u32::max) <= u16::MAX.into() {
            Indices::Narrow(indices.map(|index| index as u16).collect())
        } else {
            Indices::Wide(indices.collect())
        };
        block.values = self.entries.iter().map(|&(_, value)| value).collect();
        block.labels.shrink_to_fit();
        block.case_ends.shrink_to_fit();
        block.row_ends.shrink_to_fit();
        self.entries.clear();
        self.full.push(block);
    }

    pub(super) fn finish(mut self) -> Vec<Block> {
        if !self.open.labels.is_empty() {
            self.close_block();
        }
        self.full
    }
}
