//! What the kernel finds out about each lane's placement.

use super::lanes::each;
use super::table::{Packed, SLOTS};
use crate::games::tetris::Board;

/// What some placements come to. Bit and index `i` are for `piece.actions()[i]`, or in a
/// [`Batch`](super::Batch) for its board `i`.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Ratings {
    /// The weighted sum of all features.
    pub(crate) sums: [f32; SLOTS],
    /// The weighted sum of the move features alone.
    pub(crate) rewards: [f32; SLOTS],
    pub(super) columns: [Packed; Board::COLUMNS],
    pub(super) lines: Packed,
    pub(super) bits: u32,
    /// The placements that do not lose. Nothing is known of the others.
    pub(crate) safe: u64,
    /// The safe placements that clear a row.
    pub(crate) clearing: u64,
    /// The safe placements whose sum reached the floor.
    pub(crate) chosen: u64,
    /// Empty until a heuristic with formulas has used it.
    pub(super) registers: Vec<Register>,
}

/// A formula's input or step, for each lane.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Register(pub(crate) [f32; SLOTS]);

impl AsRef<[f32]> for Register {
    #[inline(always)]
    fn as_ref(&self) -> &[f32] {
        &self.0
    }
}

impl AsMut<[f32]> for Register {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [f32] {
        &mut self.0
    }
}

impl Default for Ratings {
    fn default() -> Self {
        Self {
            sums: [0.0; SLOTS],
            rewards: [0.0; SLOTS],
            columns: [Packed::ZERO; Board::COLUMNS],
            lines: Packed::ZERO,
            bits: 32,
            safe: 0,
            clearing: 0,
            chosen: 0,
            registers: Vec::new(),
        }
    }
}

impl Ratings {
    /// The board after a placement.
    #[inline(always)]
    pub(crate) fn board(&self, index: usize) -> Board {
        Board { columns: each!(j in 0..10 => self.columns[j].get(self.bits, index)) }
    }

    #[inline(always)]
    pub(crate) fn lines(&self, index: usize) -> usize {
        self.lines.get(self.bits, index) as usize
    }
}
