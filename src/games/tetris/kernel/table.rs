//! Numbers for each placement, packed as vectors load them.

use crate::games::tetris::{Board, Piece};

/// Room for a piece's placements, or a batch's boards, in whole vectors of any length.
pub(crate) const SLOTS: usize = 64;
/// More rows than any board has.
pub(super) const FAR: u32 = 64;

/// An 8-bit, 16-bit or 32-bit number for each lane. The reader and the writer agree on the `bits`.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Packed([u32; SLOTS]);

impl Packed {
    pub(super) const ZERO: Self = Self([0; SLOTS]);

    /// The words from a vector's `first` lane on.
    #[inline(always)]
    pub(super) fn words(&self, bits: u32, first: usize) -> &[u32] {
        &self.0[first * bits as usize / 32..]
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self, bits: u32, first: usize) -> &mut [u32] {
        &mut self.0[first * bits as usize / 32..]
    }

    #[inline(always)]
    pub(super) fn get(&self, bits: u32, lane: usize) -> u32 {
        let place = lane * bits as usize;
        self.0[place / 32] >> (place % 32) & u32::MAX >> (32 - bits)
    }

    const fn set(&mut self, bits: u32, lane: usize, value: u32) {
        let place = lane * bits as usize;
        self.0[place / 32] |= value << (place % 32);
    }
}

/// One piece's placements, column by column.
#[derive(Clone, Copy)]
pub(super) struct Table {
    /// The piece's cells in this column, with its bottom at bit 0.
    pub(super) cells: [Packed; Board::COLUMNS],
    /// The empty rows of its box under those cells, or [`FAR`] if there are none.
    pub(super) clearance: [Packed; Board::COLUMNS],
    pub(super) height: Packed,
}

/// Each piece's placements in lanes of 8, 16 and 32 bits.
pub(super) static PLACEMENTS: [[Table; 7]; 3] = [table(8), table(16), table(32)];

const fn table(bits: u32) -> [Table; 7] {
    let columns = [Packed::ZERO; Board::COLUMNS];
    let mut table = [Table { cells: columns, clearance: columns, height: Packed::ZERO }; 7];
    let mut index = 0;
    while index < 7 * SLOTS {
        let (piece, lane) = (Piece::ALL[index / SLOTS], index % SLOTS);
        let (entry, actions) = (&mut table[piece as usize], piece.actions());
        // A spare lane holds a piece so tall that it always loses.
        let is_spare = lane >= actions.len();
        let action = actions[if is_spare { 0 } else { lane }];
        entry.height.set(bits, lane, if is_spare { FAR } else { action.shape().height as u32 });
        let mut column = 0usize;
        while column < Board::COLUMNS {
            let offset = column.wrapping_sub(action.column());
            let cells = if offset < 4 { action.shape().columns[offset] as u32 } else { 0 };
            entry.cells[column].set(bits, lane, cells);
            entry.clearance[column].set(
                bits,
                lane,
                if cells == 0 { FAR } else { cells.trailing_zeros() },
            );
            column += 1;
        }
        index += 1;
    }
    table
}
