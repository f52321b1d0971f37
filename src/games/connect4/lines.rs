//! Sets of the 69 lines of four, as bits.

use super::bits::{self, ACROSS, ALL, Cells, FALLING, RISING, UP};

pub(super) type Lines = u128;

/// Those that stand in one column.
pub(super) const UPRIGHT: Lines = pack(ALL, 0, 0, 0);

pub(super) fn count(lines: Lines) -> i32 {
    lines.count_ones() as i32
}

/// Moves a set of starting cells for each direction into one word. The diagonals start in
/// different rows, so they can share bits.
const fn pack(up: Cells, across: Cells, rising: Cells, falling: Cells) -> Lines {
    const fn starts(cells: Cells, step: u32) -> Cells {
        cells & bits::starts_of_fours(ALL, step)
    }
    let slanted = starts(rising, RISING) | starts(falling, FALLING);
    (starts(up, UP) as Lines) << 64 | (starts(across, ACROSS) << 28 | slanted) as Lines
}

/// For each of a line's four places, the lines that have one of `cells` there.
#[inline(always)]
fn places(cells: Cells) -> [Lines; 4] {
    let place = |nth: u32| {
        let back = |step: u32| cells >> (nth * step);
        pack(back(UP), back(ACROSS), back(RISING), back(FALLING))
    };
    [place(0), place(1), place(2), place(3)]
}

#[inline(always)]
pub(super) fn within(cells: Cells) -> Lines {
    let starts = |step| bits::starts_of_fours(cells, step);
    pack(starts(UP), starts(ACROSS), starts(RISING), starts(FALLING))
}

/// The lines with one, two and three of these `discs`, whose other cells are `free`.
#[inline(always)]
pub(super) fn windows(discs: Cells, free: Cells) -> [Lines; 3] {
    let ([a, b, c, d], open) = (places(discs), within(discs | free));
    // Adds the four places of every line at once, in binary.
    let units = (a ^ b ^ c ^ d) & open;
    let twos = ((a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d))) & open;
    [units & !twos, twos & !units, units & twos]
}
