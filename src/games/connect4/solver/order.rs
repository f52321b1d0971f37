//! Which move to try first.

use super::super::bits::{ACROSS, Cells};
use super::node::{Children, LANES};
use super::splits::Columns;
use crate::masks::indices;

/// Points for a move in each cell: central and high cells tend to be better.
const PLACE: [i32; 64] = {
    const COLUMN: [i32; 7] = [0, 20, 40, 60, 40, 20, 0];
    const ROW: [i32; 7] = [0, 14, 28, 38, 44, 70, 0];
    let (mut points, mut bit) = ([0; 64], 0);
    while bit < 49 {
        points[bit] = COLUMN[bit / 7] + ROW[bit % 7];
        bit += 1;
    }
    points
};

/// For one player, how often a move in each cell has lately been the one that worked.
#[derive(Clone, Copy)]
pub(super) struct History([i32; 64]);

impl History {
    pub(super) const EMPTY: Self = Self([0; 64]);
    /// The size that entries approach.
    const FULL: i32 = 1024;

    /// Notes that `best` worked after `failed` did not, in a search `horizon` moves deep.
    #[inline(always)]
    pub(super) fn learn(&mut self, best: Cells, failed: Cells, horizon: i32) {
        let step = 5 * horizon;
        for bit in indices(failed | best).filter(|_| failed != 0) {
            let points = &mut self.0[bit];
            *points += if best == 1 << bit { step } else { -step } - *points * step / Self::FULL;
        }
    }
}

/// Hands out a node's moves, best first. Most nodes need only one, so it does not sort.
pub(super) struct Order {
    /// For each column, its points over the six bits of its cell's number.
    ranks: [i32; LANES],
}

impl Order {
    const TAKEN: i32 = i32::MIN;

    #[inline(always)]
    pub(super) fn new(
        safe: Cells,
        children: &Children,
        history: &History,
        remembered: Option<usize>,
    ) -> Self {
        let mut ranks = [Self::TAKEN; LANES];
        for bit in indices(safe) {
            let column = column_of(bit);
            let points = children.promise[column] as i32 + PLACE[bit] + history.0[bit] / 14;
            let points = if remembered == Some(column) { points + 1000 } else { points };
            ranks[column] = points << 6 | bit as i32;
        }
        Self { ranks }
    }

    /// The best of these `columns`, or of the others once none of them is left.
    pub(super) fn next_among(&mut self, columns: Columns) -> Option<(usize, Cells)> {
        let rank =
            |lane: usize| if columns >> lane & 1 == 1 { self.ranks[lane] } else { Self::TAKEN };
        let Some((column, cell)) = (Self { ranks: std::array::from_fn(rank) }).next() else {
            return self.next();
        };
        self.ranks[column] = Self::TAKEN;
        Some((column, cell))
    }
}

impl Iterator for Order {
    /// A column, and the cell where its disc lands.
    type Item = (usize, Cells);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let top = self.ranks.into_iter().fold(Self::TAKEN, i32::max);
        let bit = (top & 63) as usize;
        self.ranks[column_of(bit)] = Self::TAKEN;
        (top != Self::TAKEN).then(|| (column_of(bit), 1 << bit))
    }
}

#[inline(always)]
fn column_of(bit: usize) -> usize {
    bit / ACROSS as usize % LANES
}
