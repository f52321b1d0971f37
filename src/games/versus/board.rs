//! The board of 40 rows, as a bitboard for each column.

use super::{COLUMNS, Placement, ROWS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// Bit 0 is the bottom.
    pub(super) columns: [u64; COLUMNS],
}

impl Board {
    /// The board with these cells, bottom row first. It has no rows past the fortieth.
    pub(crate) fn from_rows(rows: &[[bool; COLUMNS]]) -> Self {
        let mut board = Self::default();
        for (y, row) in rows.iter().take(ROWS).enumerate() {
            for (column, &is_filled) in board.columns.iter_mut().zip(row) {
                *column |= u64::from(is_filled) << y;
            }
        }
        board
    }

    pub(super) fn is_filled(&self, x: usize, y: usize) -> bool {
        self.columns[x] >> y & 1 == 1
    }

    /// The rows that have a block.
    #[inline(always)]
    pub(super) fn used_rows(&self) -> u64 {
        self.columns.iter().fold(0, |any, column| any | column)
    }

    /// Fills the piece's cells and clears the full rows, of which it gives a bit for each.
    #[inline]
    pub(super) fn place(&mut self, placement: Placement) -> u64 {
        let (left, cells) = placement.columns();
        for (offset, cells) in cells.into_iter().enumerate() {
            // Past the wall there are no cells, so it does not matter where they go.
            self.columns[(left + offset).min(COLUMNS - 1)] |= cells;
        }
        let full = self.columns.iter().fold(u64::MAX, |all, column| all & column);
        let mut left_to_clear = full;
        while left_to_clear != 0 {
            let below = (1 << left_to_clear.trailing_zeros()) - 1;
            self.columns = self.columns.map(|column| column & below | column >> 1 & !below);
            left_to_clear = left_to_clear >> 1 & !below;
        }
        full
    }

    /// Adds a row from below that is full but for its `hole`.
    pub(super) fn raise(&mut self, hole: usize) {
        for (x, column) in self.columns.iter_mut().enumerate() {
            *column = (*column << 1 | u64::from(x != hole)) & ((1 << ROWS) - 1);
        }
    }
}
