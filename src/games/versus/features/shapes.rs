//! What several features need to know of a board, for many boards at once.
//!
//! Everything here is inlined into the kernel, which is where the instruction set is known.

use crate::games::tetris::features::vector::{
    highest_of, how_many, min_height, neighbours, number, row_counts,
};
use crate::games::tetris::kernel::{Lanes, View, each};

/// 1 where `value` is `wanted`, and 0 elsewhere.
#[inline(always)]
pub(super) fn is<V: Lanes>(value: V, wanted: usize) -> V {
    how_many([value], wanted)
}

/// How far `value` is above `level`, or 0.
#[inline(always)]
pub(super) fn over<V: Lanes>(value: V, level: usize) -> V {
    (value - number(level)).max(number(0))
}

/// The rows with one, two and three empty cells.
#[inline(always)]
fn rows_by_gaps<V: Lanes>(view: &View<V>) -> [V; 3] {
    let [ones, twos, fours, eights] = row_counts(view);
    [eights & ones, eights & !(ones | twos), ones & twos & fours]
}

/// The places into which a T could spin. Each field has a bit for the row of its centre.
#[derive(Clone, Copy)]
pub(super) struct Slots<V> {
    /// Where it would point down, under an overhang, and where it would stand upright.
    pub(super) flat: V,
    pub(super) upright: V,
    /// Where an overhang is all that a flat slot lacks.
    pub(super) notches: V,
    /// The rows that it would clear, in each kind.
    pub(super) flat_rows: V,
    pub(super) upright_rows: V,
    /// Those in which it would clear every row.
    pub(super) doubles: V,
    pub(super) triples: V,
}

impl<V: Lanes> Slots<V> {
    #[inline(always)]
    pub(super) fn find(view: &View<V>) -> Self {
        let (blocks, zero) = (view.columns, number::<V>(0));
        let air = each!(j in 0..10 => !(blocks[j] | view.holes[j]));
        let surface = each!(j in 0..10 => air[j] & !air[j].shl(1));
        // An empty cell between a block below and a block above.
        let nook = each!(j in 0..10 => blocks[j].shl(1) & !blocks[j] & blocks[j].shr(1));

        let flat = V::any(each!(j in 0..8 => {
            air[j + 1].shl(1) & ((nook[j] & surface[j + 2]) | (surface[j] & nook[j + 2]))
        }));
        let notches = V::any(each!(j in 0..8 => air[j + 1].shl(1) & surface[j] & surface[j + 2]));

        // The T slides along a ledge until it is under a roof, and the fifth kick takes it two down.
        let shaft = each!(j in 0..10 => {
            let empty = !blocks[j];
            empty.shl(1) & empty & empty.shr(1) & empty.shr(2) & blocks[j].shr(3)
        });
        let ledge = each!(j in 0..10 => nook[j] & air[j].shr(2));
        let backs = neighbours(each!(j in 0..10 => blocks[j].shl(1) | blocks[j].shr(1)), !zero);
        let upright = V::any(each!(j in 0..8 => {
            let from_left = air[j].shr(2) & ledge[j + 1] & shaft[j + 2] & backs[j + 2].1;
            let from_right = air[j + 2].shr(2) & ledge[j + 1] & shaft[j] & backs[j].0;
            from_left | from_right
        }));

        let [one_gap, two_gaps, three_gaps] = rows_by_gaps(view);
        Self {
            flat,
            upright,
            notches,
            flat_rows: (flat & three_gaps) | (flat.shr(1) & one_gap),
            upright_rows: (upright & two_gaps) | ((upright.shl(1) | upright.shr(1)) & one_gap),
            doubles: flat & three_gaps & one_gap.shl(1),
            triples: upright & two_gaps & one_gap.shl(1) & one_gap.shr(1),
        }
    }

    /// The rows that a T would clear in a slot that is ready, and so take with it whole.
    #[inline(always)]
    pub(super) fn ready_rows(&self) -> V {
        self.doubles
            | self.doubles.shr(1)
            | self.triples.shl(1)
            | self.triples
            | self.triples.shr(1)
    }
}

/// The lowest column, in which an I would clear most.
#[derive(Clone, Copy)]
pub(super) struct Well<V> {
    /// The rows that are full but for it.
    pub(super) rows: V,
    /// For each column, 1 if none is lower.
    pub(super) is_lowest: [V; 10],
    /// The sizes of the steps between neighbours, with the well filled to its lower side.
    pub(super) rim: [V; 9],
}

impl<V: Lanes> Well<V> {
    #[inline(always)]
    pub(super) fn find(view: &View<V>) -> Self {
        let (heights, zero) = (view.heights, number::<V>(0));
        let lowest = min_height(view);
        let is_lowest = each!(j in 0..10 => (lowest + number(1)).exceeds(heights[j]));
        let sides = neighbours(heights, number(100));
        // Of several wells that are equally low, all but the first still count as steps.
        let (mut filled, mut unfilled) = (heights, !zero);
        for ((height, is_lowest), (left, right)) in filled.iter_mut().zip(is_lowest).zip(sides) {
            let is_well = (zero - is_lowest) & unfilled;
            *height = height.max(left.min(right) & is_well);
            unfilled = unfilled & !is_well;
        }
        Self {
            rows: (rows_by_gaps(view)[0] & !V::any(view.holes)).ones(),
            is_lowest,
            rim: each!(j in 0..9 => (filled[j + 1] - filled[j]).abs()),
        }
    }

    /// Of the two columns this far from a wall, how many are lowest.
    #[inline(always)]
    pub(super) fn at_distance(&self, distance: usize) -> V {
        self.is_lowest[distance] + self.is_lowest[9 - distance]
    }
}

/// The blocks that cover the highest holes, and then those over the next highest in other columns,
/// three times in all.
#[inline(always)]
pub(super) fn lids_in_turn<V: Lanes>(view: &View<V>) -> [V; 3] {
    let (mut holes, zero) = (view.holes, number::<V>(0));
    let mut lids = [zero; 3];
    for count in &mut lids {
        let top = highest_of(V::any(holes));
        // Negating the one bit of a column's hole sets all the bits above it, and so the sign.
        let above = each!(j in 0..10 => zero - (holes[j] & top));
        *count = V::count(each!(j in 0..10 => view.columns[j] & above[j]));
        holes = each!(j in 0..10 => holes[j] & (above[j].shr(V::BITS - 1) - number(1)));
    }
    lids
}

/// The holes that have open air beside them.
#[inline(always)]
pub(super) fn overhangs<V: Lanes>(view: &View<V>) -> V {
    let air = neighbours(each!(j in 0..10 => !(view.columns[j] | view.holes[j])), number(0));
    V::count(each!(j in 0..10 => view.holes[j] & (air[j].0 | air[j].1)))
}
