//! Each feature as a plain function: its definition. `mod.rs` says what each means.

use crate::games::tetris::reference::{COLUMNS, Grid, Placed};

fn count<T>(items: impl Iterator<Item = T>, test: impl Fn(T) -> bool) -> i32 {
    items.map(|item| i32::from(test(item))).sum()
}

fn heights(grid: &Grid) -> Vec<i32> {
    COLUMNS.map(|column| grid.height(column)).collect()
}

/// Each column's height minus its left neighbour's.
fn steps(grid: &Grid) -> impl Iterator<Item = i32> {
    (1..COLUMNS.end).map(|column| grid.height(column) - grid.height(column - 1))
}

/// How far each column lies below its lower neighbour.
fn well_depths(grid: &Grid) -> impl Iterator<Item = i32> {
    let side = |column| if COLUMNS.contains(&column) { grid.height(column) } else { i32::MAX };
    COLUMNS.map(move |column| side(column - 1).min(side(column + 1)) - grid.height(column))
}

fn hole_rows(grid: &Grid) -> impl Iterator<Item = i32> {
    grid.rows().filter(|&row| COLUMNS.into_iter().any(|column| grid.is_hole(row, column)))
}

fn gaps_in(grid: &Grid, row: i32) -> i32 {
    count(COLUMNS, |column| !grid.has_block(row, column))
}

fn transitions_in(grid: &Grid, row: i32) -> i32 {
    count(0..=COLUMNS.end, |column| grid.is_solid(row, column - 1) != grid.is_solid(row, column))
}

/// The rows with a block above one of the holes in the highest row that has any.
fn top_lids(grid: &Grid) -> impl Iterator<Item = i32> {
    hole_rows(grid).last().into_iter().flat_map(move |top| {
        let covers = move |row, column| grid.is_hole(top, column) && grid.has_block(row, column);
        (top + 1..grid.rows().end).filter(move |&row| COLUMNS.into_iter().any(|c| covers(row, c)))
    })
}

/// How many places have columns that stand at `profile`, with `rows` safe rows from its base.
fn spots(grid: &Grid, profile: &[i32], rows: i32) -> i32 {
    count(heights(grid).windows(profile.len()), |heights| {
        let base = heights[0] - profile[0];
        base + rows <= grid.safe_rows && heights.iter().zip(profile).all(|(h, p)| *h == base + p)
    })
}

pub(super) fn height(Placed { after, .. }: &Placed) -> i32 {
    after
        .cells()
        .filter(|&(row, column)| after.has_block(row, column))
        .map(|(row, _)| row + 1)
        .sum()
}

pub(super) fn lines(placed: &Placed) -> i32 {
    placed.cleared.len() as i32
}

pub(super) fn holes(Placed { after, .. }: &Placed) -> i32 {
    count(after.cells(), |(row, column)| after.is_hole(row, column))
}

pub(super) fn lids(Placed { after, .. }: &Placed) -> i32 {
    let has_hole_below = |row, column| (0..row).any(|below| after.is_hole(below, column));
    count(after.cells(), |(row, column)| {
        after.has_block(row, column) && has_hole_below(row, column)
    })
}

pub(super) fn piece_contact(Placed { before, piece, .. }: &Placed) -> i32 {
    let beside = piece.iter().flat_map(|&(row, c)| [(row, c - 1), (row, c + 1), (row - 1, c)]);
    count(beside, |(row, column)| before.has_block(row, column))
}

pub(super) fn floor_contact(placed: &Placed) -> i32 {
    count(placed.piece.iter(), |&(row, _)| row == 0)
}

pub(super) fn wall_contact(placed: &Placed) -> i32 {
    count(placed.piece.iter(), |&(_, column)| column == 0 || column == COLUMNS.end - 1)
}

/// In half rows.
pub(super) fn landing_height(placed: &Placed) -> i32 {
    let rows = || placed.piece.iter().map(|&(row, _)| row);
    rows().min().unwrap_or(0) + rows().max().unwrap_or(0)
}

pub(super) fn eroded_cells(placed: &Placed) -> i32 {
    lines(placed) * count(placed.piece.iter(), |(row, _)| placed.cleared.contains(row))
}

pub(super) fn row_transitions(Placed { after, .. }: &Placed) -> i32 {
    after.rows().map(|row| transitions_in(after, row)).sum()
}

pub(super) fn column_transitions(Placed { after, .. }: &Placed) -> i32 {
    let cells = after.cells().chain(COLUMNS.map(|column| (after.rows().end, column)));
    count(cells, |(row, column)| after.is_solid(row - 1, column) != after.is_solid(row, column))
}

pub(super) fn wells(Placed { after, .. }: &Placed) -> i32 {
    let is_walled =
        |&(row, c): &(i32, i32)| after.is_solid(row, c - 1) && after.is_solid(row, c + 1);
    let empty_run = |(row, c)| (0..=row).rev().take_while(|&row| !after.has_block(row, c)).count();
    after.cells().filter(is_walled).map(empty_run).sum::<usize>() as i32
}

pub(super) fn rows_with_holes(placed: &Placed) -> i32 {
    hole_rows(&placed.after).count() as i32
}

pub(super) fn diversity(placed: &Placed) -> i32 {
    count(-2..=2, |size| steps(&placed.after).any(|step| step == size))
}

pub(super) fn column_heights(placed: &Placed) -> i32 {
    heights(&placed.after).into_iter().sum()
}

pub(super) fn bumpiness(placed: &Placed) -> i32 {
    steps(&placed.after).map(i32::abs).sum()
}

pub(super) fn flat_steps(placed: &Placed) -> i32 {
    count(steps(&placed.after), |step| step == 0)
}

pub(super) fn single_steps(placed: &Placed) -> i32 {
    count(steps(&placed.after), |step| step.abs() == 1)
}

pub(super) fn double_steps(placed: &Placed) -> i32 {
    count(steps(&placed.after), |step| step.abs() == 2)
}

pub(super) fn single_wells(placed: &Placed) -> i32 {
    count(well_depths(&placed.after), |depth| depth == 1)
}

pub(super) fn double_wells(placed: &Placed) -> i32 {
    count(well_depths(&placed.after), |depth| depth == 2)
}

pub(super) fn deep_wells(placed: &Placed) -> i32 {
    count(well_depths(&placed.after), |depth| depth >= 3)
}

pub(super) fn peaks(placed: &Placed) -> i32 {
    count(heights(&placed.after).windows(3), |three| three[1] > three[0].max(three[2]))
}

pub(super) fn edge_drop(Placed { after, .. }: &Placed) -> i32 {
    (after.height(1) - after.height(0)).max(0) + (after.height(8) - after.height(9)).max(0)
}

pub(super) fn max_height(placed: &Placed) -> i32 {
    heights(&placed.after).into_iter().fold(0, i32::max)
}

pub(super) fn min_height(placed: &Placed) -> i32 {
    heights(&placed.after).into_iter().fold(i32::MAX, i32::min)
}

pub(super) fn crowding(Placed { after, .. }: &Placed) -> i32 {
    heights(after).into_iter().map(|height| (height + 4 - after.safe_rows).max(0)).sum()
}

pub(super) fn top_columns(Placed { after, .. }: &Placed) -> i32 {
    count(heights(after).into_iter(), |height| height + 2 > after.safe_rows)
}

pub(super) fn square_spots(placed: &Placed) -> i32 {
    spots(&placed.after, &[0, 0], 2).min(2)
}

pub(super) fn snake_spots(Placed { after, .. }: &Placed) -> i32 {
    let fits_s = spots(after, &[0, 0, 1], 2) + spots(after, &[1, 0], 3) > 0;
    let fits_z = spots(after, &[1, 0, 0], 2) + spots(after, &[0, 1], 3) > 0;
    i32::from(fits_s) + i32::from(fits_z)
}

pub(super) fn parity(Placed { after, .. }: &Placed) -> i32 {
    let under = after.cells().filter(|&(row, column)| row < after.height(column));
    under.map(|(row, column)| if (row + column) % 2 == 0 { 1 } else { -1 }).sum::<i32>().abs()
}

pub(super) fn highest_hole(placed: &Placed) -> i32 {
    hole_rows(&placed.after).last().map_or(0, |row| row + 1)
}

pub(super) fn top_lid_rows(placed: &Placed) -> i32 {
    top_lids(&placed.after).count() as i32
}

pub(super) fn top_lid_gaps(Placed { after, .. }: &Placed) -> i32 {
    top_lids(after).map(|row| gaps_in(after, row)).sum()
}

pub(super) fn ready_rows(Placed { after, .. }: &Placed) -> i32 {
    count(after.rows(), |row| {
        gaps_in(after, row) <= 2 && !hole_rows(after).any(|holed| holed == row)
    })
}

pub(super) fn open_transitions(placed: &Placed) -> i32 {
    (highest_hole(placed)..placed.after.rows().end)
        .map(|row| transitions_in(&placed.after, row))
        .sum()
}

pub(super) fn hole_rows_squared(placed: &Placed) -> i32 {
    rows_with_holes(placed).pow(2)
}

pub(super) fn top_holes(Placed { after, .. }: &Placed) -> i32 {
    hole_rows(after).last().map_or(0, |row| count(COLUMNS, |column| after.is_hole(row, column)))
}

pub(super) fn deepest_well(placed: &Placed) -> i32 {
    well_depths(&placed.after).fold(0, i32::max)
}

pub(super) fn slopes(placed: &Placed) -> i32 {
    count(heights(&placed.after).windows(3), |three| {
        (three[1] - three[0]) * (three[2] - three[1]) > 0
    })
}
