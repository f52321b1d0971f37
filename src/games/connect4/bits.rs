//! Sets of cells as bits.
//!
//! Each column has seven bits, bottom first. The seventh stays clear, so a line that is shifted
//! off the top of one column never arrives in the next.
//!
//! ```text
//!  5 12 19 26 33 40 47    even row
//!  4 11 18 25 32 39 46    odd
//!  3 10 17 24 31 38 45    even
//!  2  9 16 23 30 37 44    odd
//!  1  8 15 22 29 36 43    even
//!  0  7 14 21 28 35 42    odd
//! ```

/// A set of cells.
pub(super) type Cells = u64;

pub(super) const BOTTOM_ROW: Cells = 0x0408_1020_4081;
pub(super) const TOP_ROW: Cells = BOTTOM_ROW << 5;
pub(super) const ALL: Cells = BOTTOM_ROW * 0b11_1111;
/// Rows 1, 3 and 5, which fall to the starter when the board fills up.
pub(super) const ODD_ROWS: Cells = BOTTOM_ROW * 0b01_0101;
/// Rows 2, 4 and 6, which fall to the second player.
pub(super) const EVEN_ROWS: Cells = ODD_ROWS << 1;

/// The steps along a line: up, across, and the two diagonals.
pub(super) const UP: u32 = 1;
pub(super) const ACROSS: u32 = 7;
pub(super) const RISING: u32 = 8;
pub(super) const FALLING: u32 = 6;

#[inline(always)]
pub(super) const fn column(index: u32) -> Cells {
    0b11_1111 << (ACROSS * index)
}

/// The lowest free cell of each column.
#[inline(always)]
pub(super) fn playable(filled: Cells) -> Cells {
    (filled + BOTTOM_ROW) & ALL
}

#[inline(always)]
pub(super) fn count(cells: Cells) -> i32 {
    cells.count_ones() as i32
}

/// The first of `cells`, or none.
#[inline(always)]
pub(super) fn first(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

#[inline(always)]
pub(super) fn has_several(cells: Cells) -> bool {
    cells != first(cells)
}

/// `cells` and everything over them.
#[inline(always)]
pub(super) fn and_above(cells: Cells) -> Cells {
    let capped = cells | TOP_ROW << 1;
    (capped | !(capped - BOTTOM_ROW)) & ALL
}

/// The cells from which four of `cells` run along `step`.
#[inline(always)]
pub(super) const fn starts_of_fours(cells: Cells, step: u32) -> Cells {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

#[inline(always)]
pub(super) fn has_four(cells: Cells) -> bool {
    let starts = |step| starts_of_fours(cells, step);
    starts(UP) | starts(ACROSS) | starts(RISING) | starts(FALLING) != 0
}

/// Those of `cells` that lie in a line of four.
pub(super) fn in_fours(cells: Cells) -> Cells {
    let along =
        |step: u32| (0..4).fold(0, |all, at| all | starts_of_fours(cells, step) << (at * step));
    along(UP) | along(ACROSS) | along(RISING) | along(FALLING)
}

/// The cells, free or not, that would give `discs` four in a line.
#[inline(always)]
pub(super) fn completions(discs: Cells) -> Cells {
    let along = |step: u32| {
        let (behind, ahead) = (discs << step, discs >> step);
        let two_behind = behind & behind << step;
        let two_ahead = ahead & ahead >> step;
        two_behind & (discs << (3 * step) | ahead) | two_ahead & (discs >> (3 * step) | behind)
    };
    (discs << 1 & discs << 2 & discs << 3 | along(ACROSS) | along(RISING) | along(FALLING)) & ALL
}

/// Swaps left and right.
#[inline(always)]
pub(super) fn mirror(bits: u64) -> u64 {
    const FIRST: u64 = 0x7f;
    const OUTER: u64 = FIRST | FIRST << 28;
    const MIDDLES: u64 = OUTER << 7 | FIRST << 21;
    const LEFT: u64 = (1 << 21) - 1;
    let bits = bits & MIDDLES | (bits & OUTER) << 14 | bits >> 14 & OUTER;
    bits & FIRST << 21 | (bits & LEFT) << 28 | bits >> 28
}
