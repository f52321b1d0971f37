//! Additive pattern databases, built on demand.
//!
//! The tiles are split into groups. A group's table holds the fewest moves of its own tiles that
//! bring them home, so the groups' entries add up to a bound. An entry also depends on the region
//! that the group confines the blank to, which raises it and makes it change by exactly 1 a move.

mod database;
mod groups;
mod layout;
mod table;

use std::sync::Arc;

use self::database::{Database, Purpose};
pub(super) use self::layout::MOST_MASKED_CELLS;
use self::layout::MOST_TILES;
pub(super) use self::table::{Cursor, PatternDatabase};
use super::Shape;
use super::shape::MOST_CELLS;
use crate::search::{Meter, Stop};

/// The tables for one goal, consulted on the board and on its transpose.
pub(super) struct Patterns {
    pub(super) views: [View; 2],
}

/// The board flipped so that the goal's blank is near the top left. Goals then share tables.
pub(super) struct View {
    /// For each cell of the board, its cell in the view.
    pub(super) cells: Vec<u8>,
    pub(super) database: Arc<Database>,
}

/// How much work goes into the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    /// Well under a second.
    Small,
    /// Several seconds. They are quick to follow move by move, but slow to look up afresh.
    Large,
}

/// Is told what share of some tables is built.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// A group's tiles on a board, in the terms of its [`Layout`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Arrangement {
    set: usize,
    order: usize,
    moves: u8,
}

impl Patterns {
    pub(super) fn new(shape: Shape, blank_home: usize, meter: &mut Meter) -> Result<Self, Stop> {
        Self::of_size(Size::Small, shape, blank_home, &|_| (), meter)
    }

    pub(super) fn of_size(
        size: Size,
        shape: Shape,
        blank_home: usize,
        progress: Progress<'_>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let Shape { rows, columns } = shape;
        let (blank_row, blank_column) = shape.place(blank_home);
        let flip = |at, blank_at, size| if 2 * blank_at < size { at } else { size - 1 - at };
        let flipped = (0..shape.cells())
            .map(|cell| shape.place(cell))
            .map(|(row, column)| (flip(row, blank_row, rows), flip(column, blank_column, columns)));
        let upright: Vec<u8> = flipped.clone().map(|(r, c)| (r * columns + c) as u8).collect();
        let turned: Vec<u8> = flipped.map(|(r, c)| (c * rows + r) as u8).collect();

        let purpose =
            |shape, cells: &[u8]| Purpose { shape, blank_home: cells[blank_home].into(), size };
        let first = Database::shared(purpose(shape, &upright), 0, progress, meter)?;
        let transpose = purpose(Shape { rows: columns, columns: rows }, &turned);
        let second = if transpose == first.purpose {
            first.clone()
        } else {
            Database::shared(transpose, first.bytes, progress, meter)?
        };
        let views = [(upright, first), (turned, second)];
        Ok(Self { views: views.map(|(cells, database)| View { cells, database }) })
    }

    pub(super) fn bytes(&self) -> usize {
        let [first, second] = self.views.each_ref().map(|view| &view.database);
        first.bytes + if Arc::ptr_eq(first, second) { 0 } else { second.bytes }
    }

    /// The higher of the two views' sums.
    pub(super) fn estimate(&self, homes: &[u8]) -> u32 {
        let [first, second] = self.views.each_ref().map(|view| {
            let mut sum = 0;
            view.look_up(homes, |_, arrangement| sum += u32::from(arrangement.moves));
            sum
        });
        first.max(second)
    }
}

impl View {
    /// Visits each group's number and its arrangement on the board with these `homes`.
    #[inline]
    pub(super) fn look_up(&self, homes: &[u8], mut visit: impl FnMut(usize, Arrangement)) {
        let mut cell_of_home = [0; MOST_CELLS];
        for (&cell, &home) in self.cells.iter().zip(homes) {
            cell_of_home[usize::from(self.cells[usize::from(home)])] = cell;
        }
        let blank = cell_of_home[self.database.purpose.blank_home].into();
        for (group, table) in self.database.tables.iter().enumerate() {
            let mut cells = [0; MOST_TILES];
            for (cell, &home) in cells.iter_mut().zip(&table.homes) {
                *cell = cell_of_home[usize::from(home)];
            }
            let (set, order) = table.layout.number(&cells[..table.homes.len()]);
            let moves = table.moves(table.layout.region(set, blank), order);
            visit(group, Arrangement { set, order, moves });
        }
    }
}
