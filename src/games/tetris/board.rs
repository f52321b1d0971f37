//! The board, as a bitboard for each column.

use std::fmt;

use super::{Action, Rules};

/// The course's board of 18 rows and 10 columns. Row 0 is the bottom.
///
/// ```
/// let mut board = weightsmith::tetris::Board::new();
/// board.fill(2, 0);
/// assert_eq!(board.column_height(0), 3);
/// assert_eq!(board.to_string(), "#.........\n..........\n..........");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// Bit 0 is the bottom. Inside the crate a board may be as tall as its [`Rules`] say.
    pub(super) columns: [u32; Self::COLUMNS],
}

/// What a piece did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Landing {
    /// The row that its bottom came to rest in.
    pub(crate) row: usize,
    pub(crate) lines: usize,
    pub(crate) is_loss: bool,
}

impl Board {
    /// The board's height. A cell in the top row loses the game.
    pub const ROWS: usize = 18;
    /// The board's width.
    pub const COLUMNS: usize = 10;

    /// An empty board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a cell is filled. One outside the board is not.
    pub fn is_filled(&self, row: usize, column: usize) -> bool {
        row < Rules::MOST_ROWS && self.columns.get(column).is_some_and(|bits| bits >> row & 1 == 1)
    }

    /// One more than the row of the column's highest filled cell, or 0.
    pub fn column_height(&self, column: usize) -> usize {
        self.columns.get(column).map_or(0, |&bits| height_of(bits))
    }

    /// Whether every cell of a row is filled.
    pub fn is_row_full(&self, row: usize) -> bool {
        row < Self::ROWS && self.full_rows() >> row & 1 == 1
    }

    /// Whether the top row has a filled cell.
    pub fn is_top_filled(&self) -> bool {
        self.height() >= Self::ROWS
    }

    /// Fills a cell. Outside the board it does nothing.
    pub fn fill(&mut self, row: usize, column: usize) {
        if row < Self::ROWS && column < Self::COLUMNS {
            self.columns[column] |= 1 << row;
        }
    }

    /// Takes a row out, and moves those above it down.
    pub fn remove_row(&mut self, row: usize) {
        if row < Rules::MOST_ROWS {
            let below = (1 << row) - 1;
            self.columns = self.columns.map(|bits| bits & below | bits >> 1 & !below);
        }
    }

    /// The cells, bottom row first.
    pub fn to_array(&self) -> [[bool; Self::COLUMNS]; Self::ROWS] {
        std::array::from_fn(|row| std::array::from_fn(|column| self.is_filled(row, column)))
    }

    /// The board with these cells, bottom row first.
    pub fn from_array(cells: &[[bool; Self::COLUMNS]; Self::ROWS]) -> Self {
        Self::from_rows(cells)
    }

    pub(crate) fn from_rows(rows: &[[bool; Self::COLUMNS]]) -> Self {
        let column =
            |column| rows.iter().rev().fold(0, |bits, row| bits << 1 | u32::from(row[column]));
        Self {
            columns: std::array::from_fn::<_, { Self::COLUMNS }, _>(|index: usize| column(index)),
        }
    }

    /// The rows as text, top first, without the empty ones above.
    pub(crate) fn text_rows(&self) -> Vec<String> {
        let mark = |row, column| if self.is_filled(row, column) { '#' } else { '.' };
        let text = |row| (0..Self::COLUMNS).map(|column| mark(row, column)).collect();
        (0..self.height()).rev().map(text).collect()
    }

    /// The height of the tallest column.
    pub(crate) fn height(&self) -> usize {
        height_of(self.columns.iter().fold(0, |any, bits| any | bits))
    }

    pub(super) fn cell_count(&self) -> usize {
        self.columns.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    pub(super) fn full_rows(&self) -> u32 {
        self.columns.iter().fold(u32::MAX, |all, bits| all & bits)
    }

    /// Drops a piece and clears the full rows, unless it loses. Cells above the board are lost.
    pub(crate) fn place(&mut self, action: Action, rules: Rules) -> Landing {
        let shape = action.shape();
        // Always four columns, so that there is no branch. One with no cells holds nothing up.
        let under = |offset: usize| (action.column() + offset).min(Self::COLUMNS - 1);
        let rest = |offset: usize| {
            let clearance = u32::from(shape.columns[offset]).trailing_zeros() as usize;
            height_of(self.columns[under(offset)]).saturating_sub(clearance)
        };
        let row = (0..4).map(rest).fold(0, usize::max);
        for (offset, cells) in shape.columns.into_iter().enumerate() {
            self.columns[under(offset)] |=
                (u64::from(cells) << row & ((1 << rules.rows) - 1)) as u32;
        }
        let is_loss = row + shape.height > rules.safe_rows;
        Landing { row, lines: if is_loss { 0 } else { self.clear_rows() }, is_loss }
    }

    /// Takes out the full rows, and counts them.
    pub(super) fn clear_rows(&mut self) -> usize {
        let mut lines = 0;
        while self.full_rows() != 0 {
            self.remove_row(self.full_rows().trailing_zeros() as usize);
            lines += 1;
        }
        lines
    }
}

pub(super) fn height_of(column: u32) -> usize {
    (u32::BITS - column.leading_zeros()) as usize
}

/// `#` and `.`, top row first, without the empty rows above.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_rows().join("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text_rows().fmt(f)
    }
}
