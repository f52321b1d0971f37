//! Each feature for many placements at once: a lane for each placement, a vector for each column.
//!
//! Everything here is inlined into the kernel, which is where the instruction set is known. A
//! closure might not be, so there are none. On up to 8 rows a lane may be one byte.

use crate::games::tetris::kernel::{Floats, Lanes, View, each};

#[inline(always)]
pub(crate) fn number<V: Lanes>(value: usize) -> V {
    V::splat(value as u32)
}

/// The rows that hold a hole.
#[inline(always)]
fn hole_rows<V: Lanes>(view: &View<V>) -> V {
    V::any(view.holes)
}

#[inline(always)]
fn steps<V: Lanes>(view: &View<V>) -> [V; 9] {
    each!(j in 0..9 => view.heights[j + 1] - view.heights[j])
}

#[inline(always)]
fn step_sizes<V: Lanes>(view: &View<V>) -> [V; 9] {
    let steps = steps(view);
    each!(j in 0..9 => steps[j].abs())
}

/// For each column, its left and its right neighbour's entry in `inner`, or else `wall`.
#[inline(always)]
pub(crate) fn neighbours<V: Lanes>(inner: [V; 10], wall: V) -> [(V, V); 10] {
    each!(j in 0..10 => (*inner.get(j.wrapping_sub(1)).unwrap_or(&wall), *inner.get(j + 1).unwrap_or(&wall)))
}

#[inline(always)]
fn well_depths<V: Lanes>(view: &View<V>) -> [V; 10] {
    let sides = neighbours(view.heights, number(100));
    each!(j in 0..10 => sides[j].0.min(sides[j].1) - view.heights[j])
}

/// How many of `values` equal `wanted`.
#[inline(always)]
pub(crate) fn how_many<V: Lanes, const N: usize>(values: [V; N], wanted: usize) -> V {
    let mut others = number::<V>(0);
    for value in values {
        others = others + (value - number(wanted)).abs().min(number(1));
    }
    number::<V>(N) - others
}

/// The rows' counts of filled cells in binary: ones, twos, fours and eights.
#[inline(always)]
pub(crate) fn row_counts<V: Lanes>(view: &View<V>) -> [V; 4] {
    let [a, b, c, d, e, f, g, h, i, j] = view.columns;
    let (ones, twos_a) = add_three(a, b, c);
    let (ones, twos_b) = add_three(ones, d, e);
    let (ones, twos_c) = add_three(ones, f, g);
    let (ones, twos_d) = add_three(ones, h, i);
    let (twos, fours_a) = add_three(twos_a, twos_b, twos_c);
    let (twos, fours_b) = add_three(twos, twos_d, ones & j);
    [ones ^ j, twos, fours_a ^ fours_b, fours_a & fours_b]
}

/// A full adder on every bit: the sum and the carry.
#[inline(always)]
fn add_three<V: Lanes>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// The sum of (row + 1) over some `rows`.
#[inline(always)]
fn sum_of_rows<V: Lanes>(rows: V) -> V {
    /// For each bit of (row + 1), the rows that have it.
    const ROWS_WITH_BIT: [u32; 5] =
        [0x5555_5555, 0x6666_6666, 0x7878_7878, 0x7f80_7f80, 0x7fff_8000];
    let mut total = rows.shr(V::BITS - 1);
    for &mask in ROWS_WITH_BIT[..V::BITS.ilog2() as usize].iter().rev() {
        total = total + total + (rows & V::splat(mask)).ones();
    }
    total
}

/// The row transitions in all but the `skipped` rows.
#[inline(always)]
fn transitions_outside<V: Lanes>(view: &View<V>, skipped: V) -> V {
    let columns = view.columns;
    let inner = V::count(each!(j in 0..9 => (columns[j] ^ columns[j + 1]) & !skipped));
    // Counted as the rows less the blocks at each wall, since a lane may be lower than the board.
    inner + number(2 * view.rules.rows) - V::count([columns[0] | skipped, columns[9] | skipped])
}

/// The highest of some `rows`.
#[inline(always)]
pub(crate) fn highest_of<V: Lanes>(rows: V) -> V {
    let up_to_top = rows.smeared_down();
    up_to_top ^ up_to_top.shr(1)
}

/// The rows with a block above one of the holes in the highest row that has any.
#[inline(always)]
fn top_lids<V: Lanes>(view: &View<V>) -> V {
    let top = highest_of(hole_rows(view));
    // Negating the one bit of a column's hole sets all the bits above it.
    V::any(each!(j in 0..10 => view.columns[j] & (number::<V>(0) - (top & !view.columns[j]))))
}

/// For each pair of neighbours, bit (step + 2), if two safe rows are above the higher one.
#[inline(always)]
fn roomy_step_bits<V: Lanes>(view: &View<V>) -> [V; 9] {
    let (steps, heights) = (steps(view), view.heights);
    let highest = number(view.rules.safe_rows - 2);
    each!(j in 0..9 => (steps[j] + number(2)).bit() & (heights[j].max(heights[j + 1]).exceeds(highest) - number(1)))
}

#[inline(always)]
pub(super) fn height<V: Lanes>(view: &View<V>) -> V::Floats {
    let [ones, twos, fours, eights] = row_counts(view);
    let low = sum_of_rows(ones) + sum_of_rows(twos).shl(1);
    // No row has both, so the eights count once among the fours and once alone.
    let high = sum_of_rows(fours | eights) + sum_of_rows(eights);
    low.floats() + high.floats() * V::Floats::splat(4.0)
}

#[inline(always)]
pub(super) fn lines<V: Lanes>(view: &View<V>) -> V {
    view.full.ones()
}

#[inline(always)]
pub(super) fn holes<V: Lanes>(view: &View<V>) -> V {
    V::count(view.holes)
}

#[inline(always)]
pub(super) fn lids<V: Lanes>(view: &View<V>) -> V {
    // Adding 1 clears the run of blocks that stands on the floor.
    V::count(each!(j in 0..10 => view.columns[j] & (view.columns[j] + number(1))))
}

#[inline(always)]
pub(super) fn piece_contact<V: Lanes>(view: &View<V>) -> V {
    let (piece, before) = (view.piece, view.before);
    // A row of the piece has one left edge and one right edge, so the columns can be merged.
    let left = V::any(each!(j in 0..9 => piece[j + 1] & before[j]));
    let right = V::any(each!(j in 0..9 => piece[j] & before[j + 1]));
    V::count([left, right]) + V::count(each!(j in 0..10 => piece[j].shr(1) & before[j]))
}

#[inline(always)]
pub(super) fn floor_contact<V: Lanes>(view: &View<V>) -> V {
    V::sum(each!(j in 0..10 => view.piece[j] & number(1)))
}

#[inline(always)]
pub(super) fn wall_contact<V: Lanes>(view: &View<V>) -> V {
    (view.piece[0] | view.piece[9]).ones()
}

#[inline(always)]
pub(super) fn landing_height<V: Lanes>(view: &View<V>) -> V {
    view.bottom + view.top - number(1)
}

#[inline(always)]
pub(super) fn eroded_cells<V: Lanes>(view: &View<V>) -> V {
    view.full.ones() * V::count(each!(j in 0..10 => view.piece[j] & view.full))
}

#[inline(always)]
pub(super) fn row_transitions<V: Lanes>(view: &View<V>) -> V {
    transitions_outside(view, number(0))
}

#[inline(always)]
pub(super) fn column_transitions<V: Lanes>(view: &View<V>) -> V {
    // A column changes once at its top, and twice more for each block with a gap right below.
    let overhangs = V::count(each!(j in 0..10 => view.columns[j].shr(1) & view.holes[j]));
    overhangs.shl(1) + number(10)
}

#[inline(always)]
pub(super) fn wells<V: Lanes>(view: &View<V>) -> V {
    let (columns, sides) = (view.columns, neighbours(view.columns, !number::<V>(0)));
    // Each walled cell sinks until it meets a block, and is counted at every row on the way.
    let mut sinking = each!(j in 0..10 => sides[j].0 & sides[j].1 & !columns[j]);
    let mut total = number::<V>(0);
    loop {
        // Looking only every few rows makes the branch easy to predict.
        for _ in 0..V::ROWS_PER_LOOK {
            // Neighbours are never wells in one row, and sink in step, so they can be merged.
            total = total + V::count(each!(j in 0..5 => sinking[2 * j] | sinking[2 * j + 1]));
            sinking = each!(j in 0..10 => sinking[j].shr(1) & !columns[j]);
        }
        if V::any(sinking).nonzero() == 0 {
            return total;
        }
    }
}

#[inline(always)]
pub(super) fn rows_with_holes<V: Lanes>(view: &View<V>) -> V {
    hole_rows(view).ones()
}

#[inline(always)]
pub(super) fn diversity<V: Lanes>(view: &View<V>) -> V {
    let steps = steps(view);
    (V::any(each!(j in 0..9 => (steps[j] + number(2)).bit())) & number(0b11111)).ones()
}

#[inline(always)]
pub(super) fn column_heights<V: Lanes>(view: &View<V>) -> V {
    V::sum(view.heights)
}

#[inline(always)]
pub(super) fn bumpiness<V: Lanes>(view: &View<V>) -> V {
    V::sum(step_sizes(view))
}

#[inline(always)]
pub(super) fn flat_steps<V: Lanes>(view: &View<V>) -> V {
    how_many(steps(view), 0)
}

#[inline(always)]
pub(super) fn single_steps<V: Lanes>(view: &View<V>) -> V {
    how_many(step_sizes(view), 1)
}

#[inline(always)]
pub(super) fn double_steps<V: Lanes>(view: &View<V>) -> V {
    how_many(step_sizes(view), 2)
}

#[inline(always)]
pub(super) fn single_wells<V: Lanes>(view: &View<V>) -> V {
    how_many(well_depths(view), 1)
}

#[inline(always)]
pub(super) fn double_wells<V: Lanes>(view: &View<V>) -> V {
    how_many(well_depths(view), 2)
}

#[inline(always)]
pub(super) fn deep_wells<V: Lanes>(view: &View<V>) -> V {
    let depths = well_depths(view);
    V::sum(each!(j in 0..10 => depths[j].exceeds(number(2))))
}

#[inline(always)]
pub(super) fn peaks<V: Lanes>(view: &View<V>) -> V {
    let heights = view.heights;
    V::sum(each!(j in 0..8 => heights[j + 1].exceeds(heights[j].max(heights[j + 2]))))
}

#[inline(always)]
pub(super) fn edge_drop<V: Lanes>(view: &View<V>) -> V {
    let [a, b, .., y, z] = view.heights;
    (b - a).max(number(0)) + (y - z).max(number(0))
}

#[inline(always)]
pub(super) fn max_height<V: Lanes>(view: &View<V>) -> V {
    V::greatest(view.heights)
}

#[inline(always)]
pub(crate) fn min_height<V: Lanes>(view: &View<V>) -> V {
    let heights = view.heights;
    number::<V>(0) - V::greatest(each!(j in 0..10 => number::<V>(0) - heights[j]))
}

#[inline(always)]
pub(super) fn crowding<V: Lanes>(view: &View<V>) -> V {
    let below = number::<V>(view.rules.safe_rows) - number(4);
    V::sum(each!(j in 0..10 => (view.heights[j] - below).max(number(0))))
}

#[inline(always)]
pub(super) fn top_columns<V: Lanes>(view: &View<V>) -> V {
    V::sum(each!(j in 0..10 => view.heights[j].exceeds(number(view.rules.safe_rows - 2))))
}

#[inline(always)]
pub(super) fn square_spots<V: Lanes>(view: &View<V>) -> V {
    let bits = roomy_step_bits(view);
    V::sum(each!(j in 0..9 => bits[j] & number(0b100))).shr(2).min(number(2))
}

#[inline(always)]
pub(super) fn snake_spots<V: Lanes>(view: &View<V>) -> V {
    // Upright, S needs a step down (bit 1) and Z a step up (bit 3). Lying, S needs a roomy flat
    // (bit 2) and then a step up, and Z a step down and then a roomy flat.
    let (roomy, steps) = (roomy_step_bits(view), steps(view));
    let any_step = each!(j in 0..9 => (steps[j] + number(2)).bit());
    let lying_s = V::any(each!(j in 0..8 => roomy[j] & any_step[j + 1].shr(1))) & number(0b100);
    let lying_z = V::any(each!(j in 0..8 => roomy[j + 1] & any_step[j].shl(1))) & number(0b100);
    ((V::any(roomy) & number(0b1010)) | lying_s.shr(1) | lying_z.shl(1)).ones()
}

#[inline(always)]
pub(super) fn parity<V: Lanes>(view: &View<V>) -> V {
    let odd = each!(j in 0..10 => view.heights[j] & number(1));
    V::sum(each!(j in 0..5 => odd[2 * j] - odd[2 * j + 1])).abs()
}

#[inline(always)]
pub(super) fn highest_hole<V: Lanes>(view: &View<V>) -> V {
    hole_rows(view).smeared_down().ones()
}

#[inline(always)]
pub(super) fn top_lid_rows<V: Lanes>(view: &View<V>) -> V {
    top_lids(view).ones()
}

#[inline(always)]
pub(super) fn top_lid_gaps<V: Lanes>(view: &View<V>) -> V {
    let rows = top_lids(view);
    V::count(each!(j in 0..10 => rows & !view.columns[j]))
}

#[inline(always)]
pub(super) fn ready_rows<V: Lanes>(view: &View<V>) -> V {
    let [.., eights] = row_counts(view);
    (eights & !hole_rows(view)).ones()
}

#[inline(always)]
pub(super) fn open_transitions<V: Lanes>(view: &View<V>) -> V {
    transitions_outside(view, hole_rows(view).smeared_down())
}

#[inline(always)]
pub(super) fn hole_rows_squared<V: Lanes>(view: &View<V>) -> V {
    let rows = rows_with_holes(view);
    rows * rows
}

#[inline(always)]
pub(super) fn top_holes<V: Lanes>(view: &View<V>) -> V {
    let top = highest_of(hole_rows(view));
    V::count(each!(j in 0..10 => view.holes[j] & top))
}

#[inline(always)]
pub(super) fn deepest_well<V: Lanes>(view: &View<V>) -> V {
    // The lowest column's depth is never negative.
    V::greatest(well_depths(view))
}

#[inline(always)]
pub(super) fn slopes<V: Lanes>(view: &View<V>) -> V {
    let heights = view.heights;
    V::sum(each!(j in 0..8 => {
        let (left, middle, right) = (heights[j], heights[j + 1], heights[j + 2]);
        (middle - left.min(right)).min(left.max(right) - middle).exceeds(number(0))
    }))
}
