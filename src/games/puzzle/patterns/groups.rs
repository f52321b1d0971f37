//! Which tiles share a table.

use super::Size;
use crate::games::puzzle::Shape;

/// Korf and Felner's split of the 24-puzzle (2002): three blocks round a hook at the blank.
const OF_5X5: [[usize; 6]; 4] =
    [[1, 2, 5, 6, 7, 12], [3, 4, 8, 9, 13, 14], [10, 11, 15, 16, 20, 21], [17, 18, 19, 22, 23, 24]];

/// Splits the tiles' homes into compact groups. Those of one size are next to each other.
pub(super) fn groups(shape: Shape, blank_home: usize, size: Size) -> Vec<Vec<u8>> {
    let tiles = match (size, shape.cells()) {
        (Size::Small, 10..=16) | (Size::Large, 17..) => 6,
        (Size::Large, ..=16) => 8,
        (_, 17..=25) => 5,
        (_, ..=36) => 4,
        (_, 37..=64) => 3,
        _ => 2,
    };
    let cells = match (size, shape.rows, shape.columns) {
        (Size::Large, 5, 5) => OF_5X5.concat(),
        // The half without the blank, and then the half with it.
        (Size::Large, 4, 4) => (1..16).rev().collect(),
        _ => in_bands(shape),
    };
    let homes = cells.iter().map(|&cell| if cell == blank_home { 0 } else { cell as u8 });
    homes.collect::<Vec<u8>>().chunks(tiles).map(Vec::from).collect()
}

/// Snakes down and up bands of two columns, and ends with the bottom row. On 4x4 that gives the
/// best of eight splits that were measured: two blocks of six and a row of three.
fn in_bands(shape: Shape) -> Vec<usize> {
    let mut cells: Vec<usize> = (1..shape.cells()).collect();
    cells.sort_by_key(|&cell| match shape.place(cell) {
        (row, column) if shape.rows == 2 => (column, row),
        (row, column) if shape.columns == 2 => (row, column),
        (row, column) if row + 1 == shape.rows && column > 0 => (usize::MAX, column),
        (row, column) => (column / 2, if column / 2 % 2 == 0 { row } else { shape.rows - row }),
    });
    cells
}
