//! Numbers for each placement, packed as vectors load them.

use crate::games::tetris::{Board, Piece};

/// Room for a piece's placements in whole vectors of any length.
pub(super) const SLOTS: usize = 64;

/// A 16-bit or a 32-bit number for each placement. The reader and the writer agree on the `bits`.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Packed([u32; 48]);

impl Packed {
    pub(super) const ZERO: Self = Self([0; 48]);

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
pub(super) struct Placements {
    /// The piece's cells in this column, with its bottom at bit 0.
    pub(super) cells: [Packed; Board::COLUMNS],
    /// The empty rows of its box under those cells, or more than any board has if there are none.
    pub(super) clearance: [Packed; Board::COLUMNS],
    pub(super) height: Packed,
}

/// Each piece's placements in 16-bit lanes, and in 32-bit ones.
pub(super) static PLACEMENTS: [[Placements; 7]; 2] = [table(16), table(32)];

const fn table(bits: u32) -> [Placements; 7] {
    const FAR: u32 = 64;
    let columns = [Packed::ZERO; Board::COLUMNS];
    let mut table = [Placements { cells: columns, clearance: columns, height: Packed::ZERO }; 7];
    let slots = 48 * 32 / bits as usize;
    let mut index = 0;
    while index < 7 * slots {
        let (piece, lane) = (Piece::ALL[index / slots], index % slots);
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
