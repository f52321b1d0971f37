//! A board's rows and columns, and the blank's moves between its cells.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, refuse};
use crate::names;

/// The most cells that a board may have.
pub(super) const MOST_CELLS: usize = 100;

/// The way the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Up,
    Left,
    Right,
    Down,
}

impl Move {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    pub(super) fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }
}

/// A board's size, written `3x4` for three rows of four. Cells are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Shape {
    /// The 8-puzzle.
    pub(crate) const CLASSIC: Self = Self { rows: 3, columns: 3 };

    pub(super) fn new(rows: usize, columns: usize) -> Result<Self> {
        if rows < 2 || columns < 2 {
            refuse!("a board needs 2 or more rows and columns, and this is {rows}x{columns}");
        }
        if rows.saturating_mul(columns) > MOST_CELLS {
            refuse!("a board may have up to {MOST_CELLS} cells, and this is {rows}x{columns}");
        }
        Ok(Self { rows, columns })
    }

    pub(super) fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Whether every board of this shape can be solved optimally without a long wait.
    pub(crate) fn is_small(self) -> bool {
        self.cells() <= 12 || self.rows.max(self.columns) <= 4
    }

    /// The row and the column of `cell`.
    pub(super) fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// The rows and the columns between two cells.
    pub(super) fn offset(self, a: usize, b: usize) -> (usize, usize) {
        let (a, b) = (self.place(a), self.place(b));
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }

    pub(super) fn distance(self, a: usize, b: usize) -> usize {
        let (rows, columns) = self.offset(a, b);
        rows + columns
    }

    /// The cell next to `cell`, unless that is off the board.
    pub(super) fn step(self, cell: usize, way: Move) -> Option<usize> {
        let (row, column) = self.place(cell);
        match way {
            Move::Up => (row > 0).then(|| cell - self.columns),
            Move::Left => (column > 0).then(|| cell - 1),
            Move::Right => (column + 1 < self.columns).then_some(cell + 1),
            Move::Down => (row + 1 < self.rows).then_some(cell + self.columns),
        }
    }

    /// Each move from `cell`, with the cell that it leads to.
    pub(super) fn exits(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |way| Some((way, self.step(cell, way)?)))
    }

    /// The [`exits`](Self::exits) of every cell, for inner loops.
    pub(super) fn exit_table(self) -> Vec<Vec<(Move, usize)>> {
        (0..self.cells()).map(|cell| self.exits(cell).collect()).collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Shape {
    type Err = Error;

    /// Reads `3x4`, or `4` for `4x4`.
    fn from_str(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => refuse!("`{}` is no size; write rows and columns as 3x4", names::excerpt(text)),
        }
    }
}

impl TryFrom<String> for Shape {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shape> for String {
    fn from(shape: Shape) -> Self {
        shape.to_string()
    }
}
