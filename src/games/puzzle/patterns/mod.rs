//! Additive pattern databases, built on demand.
//!
//! The tiles are split into groups. A group's table holds the fewest moves of its own tiles that
//! bring them home, so the groups' entries add up to a bound. An entry also depends on the region
//! that the group confines the blank to, which raises it and makes it change by exactly 1 a move.

mod layout;
mod table;

use std::sync::{Arc, Mutex, PoisonError};

use self::layout::{Layout, MOST_TILES};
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

/// The tables of every group, for one shape and one home of the blank.
pub(super) struct Database {
    shape: Shape,
    blank_home: usize,
    pub(super) tables: Vec<PatternDatabase>,
    bytes: usize,
}

/// A group's tiles on a board, in the terms of its [`Layout`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Arrangement {
    set: usize,
    order: usize,
    moves: u8,
}

impl Patterns {
    pub(super) fn new(shape: Shape, blank_home: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let Shape { rows, columns } = shape;
        let (blank_row, blank_column) = shape.place(blank_home);
        let flip = |at, blank_at, size| if 2 * blank_at < size { at } else { size - 1 - at };
        let flipped = (0..shape.cells())
            .map(|cell| shape.place(cell))
            .map(|(row, column)| (flip(row, blank_row, rows), flip(column, blank_column, columns)));
        let upright: Vec<u8> = flipped.clone().map(|(r, c)| (r * columns + c) as u8).collect();
        let turned: Vec<u8> = flipped.map(|(r, c)| (c * rows + r) as u8).collect();

        let first = Database::shared(shape, upright[blank_home].into(), 0, meter)?;
        let transpose = (Shape { rows: columns, columns: rows }, turned[blank_home].into());
        let second = match transpose == (first.shape, first.blank_home) {
            true => first.clone(),
            false => Database::shared(transpose.0, transpose.1, first.bytes, meter)?,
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
        let blank = cell_of_home[self.database.blank_home].into();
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

impl Database {
    /// The database from a small store that lasts as long as the process, or else a new one.
    fn shared(
        shape: Shape,
        blank_home: usize,
        bytes_held: usize,
        meter: &mut Meter,
    ) -> Result<Arc<Self>, Stop> {
        /// Enough for every goal of a 5x5 board.
        const KEPT: usize = 9;
        static STORE: Mutex<Vec<Arc<Database>>> = Mutex::new(Vec::new());
        let mut store = STORE.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            store.iter().find(|known| (known.shape, known.blank_home) == (shape, blank_home));
        if let Some(known) = known {
            return meter.hold(0, bytes_held + known.bytes).map(|()| known.clone());
        }
        let built = Arc::new(Self::build(shape, blank_home, bytes_held, meter)?);
        store.insert(0, built.clone());
        store.truncate(KEPT);
        Ok(built)
    }

    fn build(
        shape: Shape,
        blank_home: usize,
        bytes_held: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut database = Self { shape, blank_home, tables: Vec::new(), bytes: 0 };
        for same_size in groups(shape, blank_home).chunk_by(|a, b| a.len() == b.len()) {
            let layout = Arc::new(Layout::new(shape, same_size[0].len(), meter)?);
            database.bytes += layout.bytes() + same_size.len() * PatternDatabase::bytes(&layout);
            meter.hold(0, bytes_held + database.bytes)?;
            for homes in same_size {
                database.tables.push(PatternDatabase::build(&layout, homes, blank_home, meter)?);
            }
        }
        Ok(database)
    }
}

/// Splits the tiles' homes into compact groups, as large as builds in well under a second.
fn groups(shape: Shape, blank_home: usize) -> Vec<Vec<u8>> {
    let size = match shape.cells() {
        10..=16 => MOST_TILES,
        17..=25 => 5,
        ..=36 => 4,
        37..=64 => 3,
        _ => 2,
    };
    // Snake down and up bands of two columns, and end with the bottom row. On 4x4 that gives the
    // best of eight splits that were measured: two blocks of six and a row of three.
    let mut cells: Vec<usize> = (1..shape.cells()).collect();
    cells.sort_by_key(|&cell| match shape.place(cell) {
        (row, column) if shape.rows == 2 => (column, row),
        (row, column) if shape.columns == 2 => (row, column),
        (row, column) if row + 1 == shape.rows && column > 0 => (usize::MAX, column),
        (row, column) => (column / 2, if column / 2 % 2 == 0 { row } else { shape.rows - row }),
    });
    let homes = cells.iter().map(|&cell| if cell == blank_home { 0 } else { cell as u8 });
    homes.collect::<Vec<u8>>().chunks(size).map(Vec::from).collect()
}
