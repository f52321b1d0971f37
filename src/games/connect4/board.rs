//! The rules.

use std::fmt;

use serde::Serialize;

use super::bits::{self, Cells};
use crate::error::{Result, refuse};
use crate::search::adversarial::Outcome;
use crate::seed::{Draws, Stream};

pub(super) const WIDTH: usize = 7;
pub(super) const HEIGHT: usize = 6;
pub(super) const CELLS: u32 = 42;

/// A column. People and JSON see it counted from 1; only the course's protocol counts from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "u32")]
pub(crate) struct Column(u8);

impl Column {
    /// Central columns lie on the most lines.
    pub(super) const CENTRE_FIRST: [Self; WIDTH] =
        [Self(3), Self(2), Self(4), Self(1), Self(5), Self(0), Self(6)];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..WIDTH as u8).map(Self)
    }

    /// The column at `index`, counted from 0.
    pub(super) fn at(index: usize) -> Option<Self> {
        Self::all().nth(index)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn cells(self) -> Cells {
        bits::column(self.0.into())
    }
}

impl From<Column> for u32 {
    fn from(column: Column) -> Self {
        Self::from(column.0) + 1
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u32::from(*self).fmt(f)
    }
}

/// The seat that holds each cell, top row first. Seat 0 starts.
pub(super) type Grid = [[Option<usize>; WIDTH]; HEIGHT];

/// A position, from the side of the player to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    pub(super) mover: Cells,
    pub(super) waiting: Cells,
    pub(super) discs: u32,
}

impl Board {
    /// The board with these discs, if they rest on each other and the turns add up.
    pub(super) fn new(mover: Cells, waiting: Cells) -> Result<Self> {
        let (filled, counts) = (mover | waiting, [mover, waiting].map(Cells::count_ones));
        if filled & (filled + bits::BOTTOM_ROW) != 0 {
            refuse!("a disc hangs in the air; row 0 is the top");
        }
        if !(counts[0]..=counts[0] + 1).contains(&counts[1]) {
            refuse!("the player to move has {} discs and the other has {}", counts[0], counts[1]);
        }
        if bits::has_four(mover) {
            refuse!("the player to move has already won");
        }
        Ok(Self { mover, waiting, discs: counts[0] + counts[1] })
    }

    /// The seat to move: 0 for the starter.
    pub(crate) fn seat(&self) -> usize {
        self.discs as usize % 2
    }

    pub(super) fn filled(&self) -> Cells {
        self.mover | self.waiting
    }

    pub(crate) fn has_room(&self, column: Column) -> bool {
        column.cells() & !self.filled() != 0
    }

    /// The columns with room, left to right.
    pub(crate) fn open_columns(self) -> impl Iterator<Item = Column> {
        Column::all().filter(move |&column| self.has_room(column))
    }

    /// The cell where a disc would land.
    pub(super) fn landing(&self, column: Column) -> Cells {
        bits::playable(self.filled()) & column.cells()
    }

    /// The board after a move in `column`, which must have room.
    pub(crate) fn after(&self, column: Column) -> Self {
        debug_assert!(self.has_room(column));
        self.with(self.landing(column))
    }

    /// The board after a move whose disc lands in `cell`.
    #[inline(always)]
    pub(super) fn with(&self, cell: Cells) -> Self {
        Self { mover: self.waiting, waiting: self.mover | cell, discs: self.discs + 1 }
    }

    /// The board before the last move, which was in `column`.
    pub(super) fn before(&self, column: Column) -> Self {
        let top = ((self.filled() + bits::BOTTOM_ROW) >> 1) & column.cells();
        Self { mover: self.waiting ^ top, waiting: self.mover, discs: self.discs - 1 }
    }

    /// [`Self::after`] for a move that has yet to be checked.
    pub(crate) fn try_after(&self, column: Column) -> Result<Self> {
        if self.outcome() == Some(Outcome::Loss) {
            refuse!("the game was already won");
        }
        if !self.has_room(column) {
            refuse!("column {column} is full");
        }
        Ok(self.after(column))
    }

    /// How the game has ended for the player to move, if it has.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        if bits::has_four(self.waiting) {
            Some(Outcome::Loss)
        } else {
            (self.discs == CELLS).then_some(Outcome::Draw)
        }
    }

    /// A word below 2^49 that no other position has: the mover's discs, and a mark on top of
    /// each column.
    pub(super) fn key(&self) -> u64 {
        self.mover + self.filled() + bits::BOTTOM_ROW
    }

    pub(super) fn grid(&self) -> Grid {
        let holder = |cell: Cells| match cell {
            _ if cell & self.mover != 0 => Some(self.seat()),
            _ if cell & self.waiting != 0 => Some(1 - self.seat()),
            _ => None,
        };
        std::array::from_fn(|row| std::array::from_fn(|column| holder(cell_at(row, column))))
    }

    /// Any column with room. The game must not have ended.
    pub(super) fn random_column(&self, stream: &mut Stream) -> Column {
        stream.pick(&self.open_columns().collect::<Vec<_>>())
    }
}

/// The cell in a [`Grid`]'s row and column.
pub(super) fn cell_at(row: usize, column: usize) -> Cells {
    1 << (bits::ACROSS as usize * column + HEIGHT - 1 - row)
}
