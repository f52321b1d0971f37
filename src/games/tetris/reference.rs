//! The rules on a plain grid, written to be read. The kernel is tested against this.

use std::ops::Range;

use super::piece::DRAWINGS;
use super::{Action, Board, Rules};

pub(super) const COLUMNS: Range<i32> = 0..Board::COLUMNS as i32;

/// Cells by row and column, from the bottom left.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Grid {
    cells: Vec<[bool; Board::COLUMNS]>,
    /// The rows that a piece may rest in without losing.
    pub(super) safe_rows: i32,
}

/// All that a feature may know of a placement.
#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub(super) before: Grid,
    /// The piece's cells where it came to rest, as (row, column).
    pub(super) piece: Vec<(i32, i32)>,
    /// The rows that it cleared.
    pub(super) cleared: Vec<i32>,
    pub(super) after: Grid,
}

impl Grid {
    pub(super) fn new(board: &Board, rules: Rules) -> Self {
        let row = |row| std::array::from_fn(|column| board.is_filled(row, column));
        Self { cells: (0..rules.rows).map(row).collect(), safe_rows: rules.safe_rows as i32 }
    }

    pub(super) fn rows(&self) -> Range<i32> {
        0..self.cells.len() as i32
    }

    /// Every cell's row and column.
    pub(super) fn cells(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        self.rows().flat_map(|row| COLUMNS.map(move |column| (row, column)))
    }

    /// Whether a block is here. The walls and the floor are not blocks.
    pub(super) fn has_block(&self, row: i32, column: i32) -> bool {
        self.rows().contains(&row)
            && COLUMNS.contains(&column)
            && self.cells[row as usize][column as usize]
    }

    /// Whether a block, a wall or the floor is here.
    pub(super) fn is_solid(&self, row: i32, column: i32) -> bool {
        row < 0 || !COLUMNS.contains(&column) || self.has_block(row, column)
    }

    pub(super) fn height(&self, column: i32) -> i32 {
        self.rows().rev().find(|&row| self.has_block(row, column)).map_or(0, |row| row + 1)
    }

    /// Whether this cell is empty, with a block anywhere above it.
    pub(super) fn is_hole(&self, row: i32, column: i32) -> bool {
        !self.has_block(row, column) && row < self.height(column)
    }

    /// Drops a piece from above the board, unless it would lose the game.
    pub(super) fn place(&self, action: Action) -> Option<Placed> {
        let mut piece = Vec::new();
        let drawing = DRAWINGS[action.piece() as usize][action.rotation()];
        for (row, marks) in (self.rows().end..).zip(drawing.rsplit('/')) {
            let columns = (action.column() as i32..).zip(marks.chars());
            piece.extend(columns.filter(|&(_, mark)| mark == '#').map(|(column, _)| (row, column)));
        }
        while piece.iter().all(|&(row, column)| !self.is_solid(row - 1, column)) {
            piece.iter_mut().for_each(|(row, _)| *row -= 1);
        }
        if piece.iter().any(|&(row, _)| row >= self.safe_rows) {
            return None;
        }

        let mut after = self.clone();
        piece.iter().for_each(|&(row, column)| after.cells[row as usize][column as usize] = true);
        let cleared =
            self.rows().filter(|&row| !after.cells[row as usize].contains(&false)).collect();
        after.cells.retain(|row| row.contains(&false));
        after.cells.resize(self.cells.len(), [false; Board::COLUMNS]);
        Some(Placed { before: self.clone(), piece, cleared, after })
    }
}
