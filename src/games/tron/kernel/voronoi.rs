//! Who reaches each cell first.

use super::{Bitboard, Cell, Layout};

/// The free cells, split by which head is nearer.
pub(super) struct Voronoi<L: Layout> {
    pub(super) territories: [Bitboard<L>; 2],
    /// The cells of each territory next to a free cell outside it.
    pub(super) fronts: [Bitboard<L>; 2],
    /// The steps from each head to the cells of its territory, added up.
    pub(super) steps: [i32; 2],
    /// The most of those steps.
    pub(super) depths: [i32; 2],
    /// Whether no cell is within reach of both players.
    pub(super) is_apart: bool,
}

impl<L: Layout> Voronoi<L> {
    /// Floods from both heads at the same pace. Cells reached together belong to neither.
    #[inline(always)]
    pub(super) fn of(free: Bitboard<L>, heads: [Cell; 2], counts_steps: bool) -> Self {
        let (mut first, mut second) = (Bitboard::of(heads[0]), Bitboard::of(heads[1]));
        let (mut dry, mut steps, mut depths) = (free, [0; 2], [0; 2]);
        for step in 1.. {
            let reached = [first.neighbours() & dry, second.neighbours() & dry];
            if (reached[0] | reached[1]).is_empty() {
                break;
            }
            if counts_steps {
                let won = [(reached[0] - reached[1]).count(), (reached[1] - reached[0]).count()];
                for side in 0..2 {
                    steps[side] += step * won[side];
                    // A territory has cells at every distance up to its furthest.
                    depths[side] += i32::from(won[side] > 0);
                }
            }
            dry = dry - (reached[0] | reached[1]);
            (first, second) = (first | reached[0], second | reached[1]);
        }
        let territories = [(first & free) - second, (second & free) - first];
        let fronts = [
            territories[0] & (free - territories[0]).neighbours(),
            territories[1] & (free - territories[1]).neighbours(),
        ];
        Self {
            territories,
            fronts,
            steps,
            depths,
            is_apart: (fronts[0] | (first & second)).is_empty(),
        }
    }
}

/// The steps from one head to the other by way of free cells, or 0 if there is no way.
#[inline(always)]
pub(super) fn distance<L: Layout>(free: Bitboard<L>, heads: [Cell; 2]) -> i32 {
    let doorstep = Bitboard::of(heads[1]).neighbours();
    let (mut front, mut dry) = (Bitboard::of(heads[0]), free);
    let mut steps = 1;
    while !front.is_empty() {
        front = front.neighbours() & dry;
        dry = dry - front;
        steps += 1;
        if !(front & doorstep).is_empty() {
            return steps;
        }
    }
    0
}
