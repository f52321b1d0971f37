//! What a clear sends, and how long it takes.

use super::{Board, Placement, Spin};

/// What a player's last pieces have built up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Streak {
    /// The pieces in a row that cleared.
    pub(super) combo: u8,
    /// Whether the last clear was hard: four rows, or a spin.
    pub(super) back_to_back: bool,
}

/// What a placement did to the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clear {
    pub(super) rows: usize,
    pub(super) spin: Spin,
    /// Whether it left the board empty.
    pub(super) is_perfect: bool,
}

impl Clear {
    /// That of the rows with these bits, which left the board `after`.
    #[inline]
    pub(super) fn new(rows: u64, spin: Spin, after: &Board) -> Self {
        Self { rows: rows.count_ones() as usize, spin, is_perfect: after.used_rows() == 0 }
    }

    pub(super) fn is_hard(self) -> bool {
        self.rows >= 4 || self.spin != Spin::None
    }

    pub(super) fn frames(self) -> u32 {
        if self.is_perfect { 1 } else { [0, 36, 41, 41, 46][self.rows.min(4)] }
    }
}

impl Streak {
    /// Makes a `placement` on `board`, and goes on or ends by what it clears.
    #[inline]
    pub(super) fn play(&mut self, board: &mut Board, placement: Placement) -> Clear {
        let rows = board.place(placement);
        let clear = Clear::new(rows, placement.spin, board);
        *self = self.after(clear);
        clear
    }

    #[inline]
    pub(super) fn after(self, clear: Clear) -> Self {
        match clear.rows {
            0 => Self { combo: 0, ..self },
            _ => Self { combo: self.combo.saturating_add(1), back_to_back: clear.is_hard() },
        }
    }
}

/// The lines that each kind of clear sends.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct AttackTable {
    /// For each spin, by the rows cleared from one up.
    pub(super) clears: [Vec<u32>; 3],
    pub(super) back_to_back: u32,
    /// By the combo before the piece. The last holds for all longer ones.
    pub(super) combo: Vec<u32>,
    pub(super) perfect_clear: u32,
}

impl AttackTable {
    #[inline]
    pub(super) fn lines(&self, before: Streak, clear: Clear) -> u32 {
        let entry = |list: &[u32], index: usize| list[index.min(list.len() - 1)];
        if clear.rows == 0 {
            return 0;
        } else if clear.is_perfect {
            return self.perfect_clear;
        }
        let bonus = if before.back_to_back && clear.is_hard() { self.back_to_back } else { 0 };
        entry(&self.clears[clear.spin as usize], clear.rows - 1)
            + bonus
            + entry(&self.combo, before.combo.into())
    }
}
