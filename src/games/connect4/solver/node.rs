//! A position with its threats, and a look at all its moves at once.

use super::super::bits::{self, Cells, EVEN_ROWS};
use super::super::board::{Board, CELLS};
use super::super::zugzwang;

/// The seven columns, and one that is always full to make up a vector.
pub(super) const LANES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) board: Board,
    /// The free cells that would win for each side.
    mover_threats: Cells,
    waiting_threats: Cells,
}

/// What each column's move leads to.
pub(super) struct Children {
    threats_made: [Cells; LANES],
    /// The score that the move is sure to reach.
    pub(super) floors: [i64; LANES],
    /// How likely the move is to be the best.
    pub(super) promise: [i64; LANES],
}

impl Node {
    pub(super) fn new(board: Board) -> Self {
        let threats = |discs| bits::completions(discs) & !board.filled();
        Self { board, mover_threats: threats(board.mover), waiting_threats: threats(board.waiting) }
    }

    pub(super) fn can_win_now(&self) -> bool {
        self.mover_threats & bits::playable(self.board.filled()) != 0
    }

    /// The cells where the mover can play without losing to the reply.
    #[inline(always)]
    pub(super) fn safe_moves(&self) -> Cells {
        let playable = bits::playable(self.board.filled());
        let blocks = playable & self.waiting_threats;
        let only_block = if bits::has_several(blocks) { 0 } else { blocks };
        (if blocks == 0 { playable } else { only_block }) & !(self.waiting_threats >> 1)
    }

    /// A score that the mover cannot beat, found with no search.
    #[inline(always)]
    pub(super) fn ceiling(&self) -> i64 {
        let by_zugzwang = zugzwang::ceiling(&self.board, self.mover_threats, self.waiting_threats);
        if self.safe_moves() == 0 { -i64::from(self.cells_left() / 2) } else { by_zugzwang }
    }

    #[inline(always)]
    pub(super) fn cells_left(&self) -> i32 {
        (CELLS - self.board.discs) as i32
    }

    #[inline(always)]
    pub(super) fn after(&self, cell: Cells) -> Self {
        let threats = bits::completions(self.board.mover | cell) & !(self.board.filled() | cell);
        self.after_making(cell, threats)
    }

    #[inline(always)]
    pub(super) fn child(&self, children: &Children, column: usize, cell: Cells) -> Self {
        self.after_making(cell, children.threats_made[column])
    }

    #[inline(always)]
    fn after_making(&self, cell: Cells, threats: Cells) -> Self {
        Self {
            board: self.board.with(cell),
            mover_threats: self.waiting_threats & !cell,
            waiting_threats: threats,
        }
    }

    /// Looks at the `safe` moves. The loop has no branches, so the compiler makes vectors of it.
    #[inline(always)]
    pub(super) fn children(&self, safe: Cells) -> Children {
        let mut children =
            Children { threats_made: [0; LANES], floors: [0; LANES], promise: [0; LANES] };
        for lane in 0..LANES {
            let cell = safe & bits::column(lane as u32);
            let child = self.after(cell);
            children.threats_made[lane] = child.waiting_threats;
            children.floors[lane] = if cell == 0 { i64::MIN } else { -child.ceiling() };

            children.promise[lane] = child.promise(cell);
        }
        children
    }

    /// Points for the last move, at `cell`. They were fitted to random positions, by node count.
    #[inline(always)]
    fn promise(&self, cell: Cells) -> i64 {
        let (threats, own_rows) = (self.waiting_threats, EVEN_ROWS >> self.board.seat());
        // The game ends at a threat of both sides, or right after one of the opponent's.
        let ends = bits::and_above(threats & self.mover_threats) | self.mover_threats;
        let useful = threats & !(ends << 1);
        let count = |cells: Cells| i64::from(cells.count_ones());
        let when = |holds: bool, points: i64| if holds { points } else { 0 };
        100 * count(useful)
            + 25 * count(useful & own_rows)
            + when(cell & own_rows != 0, 12)
            + when(!bits::has_several(self.safe_moves()), 90)
            + when(threats & cell << 2 != 0, 90)
            // A threat that can be blocked at once is spent.
            - when(threats & bits::playable(self.board.filled()) != 0, 50)
            - when(threats & cell << 1 != 0, 50)
    }
}
