//! How much of a region one path can fill.
//!
//! A region is a tree of chambers, joined by corridors and by single cells that a path can pass
//! only once. So a path fills one chain of chambers, and within each it must alternate between
//! dark and light cells.
//!
//! Chambers are found by flooding, with no depth-first search. A *square* is the gap between four
//! cells, numbered as its top left cell. Water poured in from outside the map flows between the
//! squares wherever no edge of the region bars it. The patches that stay dry are the chambers.
//! A pocket that opens onto an island of wall stays dry too, and counts as part of the chamber.

use super::{Bitboard, Cell, Layout};

/// What a chain of chambers holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Haul {
    /// No path along the chain has more steps.
    pub(crate) cells: i32,
    /// The pairs of cells that are side by side.
    pub(crate) edges: i32,
}

/// A chain's haul, by two ways of playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chains {
    pub(crate) filled: Haul,
    /// A player who must hold a chamber at the front has no time to fill those before it.
    pub(crate) rushed: Haul,
}

impl Chains {
    #[inline(always)]
    fn plus(self, cells: i32, edges: i32) -> Self {
        let plus = |haul: Haul| Haul { cells: haul.cells + cells, edges: haul.edges + edges };
        Self { filled: plus(self.filled), rushed: plus(self.rushed) }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        let max =
            |a: Haul, b: Haul| Haul { cells: a.cells.max(b.cells), edges: a.edges.max(b.edges) };
        Self { filled: max(self.filled, other.filled), rushed: max(self.rushed, other.rushed) }
    }
}

/// A cell whose far side is still to be explored.
#[derive(Clone, Copy, Debug)]
struct Door {
    cell: Cell,
    /// The steps to it from the head, as the crow flies within each chamber.
    steps: i32,
    /// The chain that ends here.
    chains: Chains,
}

/// Room to work in, kept to save allocating it at every position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chambers {
    doors: Vec<Door>,
}

impl Chambers {
    /// The most that chains from `head` hold. It must be able to reach all of `region`.
    #[inline(always)]
    pub(super) fn best_chains<L: Layout>(
        &mut self,
        region: Bitboard<L>,
        head: Cell,
        front: Bitboard<L>,
    ) -> Chains {
        let mut squares = dry_squares(region | Bitboard::of(head));
        let (mut unseen, mut best) = (region, Chains::default());
        self.doors.push(Door { cell: head, steps: 0, chains: best });
        while let Some(door) = self.doors.pop() {
            let (cell, row) = (door.cell, L::STRIDE);
            best = best.max(door.chains);
            for square in those_in(&squares, [cell - row - 1, cell - row, cell - 1, cell]) {
                // Two squares at one door may be of one patch.
                if squares.contains(square) {
                    let patch = Bitboard::of(square).flood(squares);
                    let top_corners = patch | patch.right();
                    let chamber = (top_corners | top_corners.down()) & unseen;
                    (squares, unseen) = (squares - patch, unseen - chamber);
                    let is_at_front = !(chamber & front).is_empty();
                    let exits = chamber & unseen.neighbours();
                    best = best.max(self.enter(door, chamber, exits, is_at_front));
                }
            }
            for cell in those_in(&unseen, [cell - row, cell - 1, cell + 1, cell + row]) {
                unseen.remove(cell);
                self.doors.push(Door {
                    cell,
                    steps: door.steps + 1,
                    chains: door.chains.plus(1, 1),
                });
            }
        }
        best
    }

    /// Notes the chamber's exits as doors, and gives the chain that ends in it.
    #[inline(always)]
    fn enter<L: Layout>(
        &mut self,
        door: Door,
        chamber: Bitboard<L>,
        exits: Bitboard<L>,
        is_at_front: bool,
    ) -> Chains {
        let (cells, dark) = (chamber.count(), (chamber & Bitboard::dark()).count());
        let is_door_dark = (door.cell / L::STRIDE + door.cell % L::STRIDE) % 2 == 1;
        let like_door = if is_door_dark { dark } else { cells - dark };
        let (even, odd) = longest_alternations(like_door, cells - like_door);
        // At least two edges lead in from the door.
        let edges = chamber.edges() + 2;

        let mut before = door.chains;
        if is_at_front {
            before.rushed = Haul { cells: door.steps, edges: door.steps };
        }
        if !exits.is_empty() {
            exits.for_each(|cell| {
                let rows = (cell / L::STRIDE).abs_diff(door.cell / L::STRIDE);
                let across = (rows + (cell % L::STRIDE).abs_diff(door.cell % L::STRIDE)) as i32;
                let chains = before.plus(if across % 2 == 0 { even } else { odd }, edges);
                self.doors.push(Door { cell, steps: door.steps + across, chains });
            });
        }
        before.plus(even.max(odd), edges)
    }
}

/// The longest even and odd walks from a door among cells of its colour and of the other.
#[inline(always)]
fn longest_alternations(like_door: i32, unlike_door: i32) -> (i32, i32) {
    (2 * like_door.min(unlike_door), 2 * (like_door + 1).min(unlike_door) - 1)
}

/// The squares that the edges of a connected `region` enclose.
#[inline(always)]
fn dry_squares<L: Layout>(region: Bitboard<L>) -> Bitboard<L> {
    // The squares whose top side is an edge, and those whose left side is.
    let (tops, lefts) = (region & region.left(), region & region.up());
    let solid = tops & tops.up();
    // By Euler's formula, there is no island for other squares to lie on.
    if tops.count() + lefts.count() + 1 == region.count() + solid.count() {
        return solid;
    }
    let mut dry = tops.spanned();
    loop {
        let kept = dry
            & (tops | dry.down())
            & (tops | dry).up()
            & (lefts | dry.right())
            & (lefts | dry).left();
        if (dry - kept).is_empty() {
            return dry;
        }
        dry = kept;
    }
}

/// Those of `cells` that are in `set`, found with one branch for the processor to guess, not four.
#[inline(always)]
fn those_in<L: Layout>(set: &Bitboard<L>, cells: [Cell; 4]) -> impl Iterator<Item = Cell> + use<L> {
    let mut found = 0_u32;
    for (index, cell) in cells.into_iter().enumerate() {
        found |= u32::from(set.contains(cell)) << index;
    }
    std::iter::from_fn(move || {
        let index = found.trailing_zeros() as usize;
        found &= found.wrapping_sub(1);
        cells.get(index).copied()
    })
}
