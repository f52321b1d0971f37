//! Bit-parallel flood fills, with vector instructions where the processor has them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bitboard;
mod chambers;
mod layout;
mod voronoi;
mod word;

pub(super) use bitboard::Bitboard;
use chambers::Chains;
pub(super) use chambers::Chambers;
pub(super) use layout::{Cell, Layout, Size};
use voronoi::Voronoi;

/// A question about the free cells, which any kind of word answers alike.
pub(super) trait Query: Sized {
    type Output;

    fn run<L: Layout>(self, free: Bitboard<L>) -> Self::Output;

    /// Runs with the fastest word.
    fn on<L: Layout>(self, free: &Bitboard<L>) -> Self::Output {
        #[cfg(target_arch = "x86_64")]
        return avx2::run(self, free).unwrap_or_else(|query| query.portably(free));
        #[cfg(not(target_arch = "x86_64"))]
        self.portably(free)
    }

    #[inline(never)]
    fn portably<L: Layout>(self, free: &Bitboard<L>) -> Self::Output {
        self.run(*free)
    }
}

/// Measures each player's territory, and says whether the players are apart.
pub(super) struct Survey<'a> {
    pub(super) heads: [Cell; 2],
    pub(super) chambers: &'a mut Chambers,
    pub(super) needs_steps: bool,
    pub(super) needs_chambers_in_contact: bool,
    pub(super) needs_chambers_apart: bool,
}

/// The cells that one player can reach before the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Territory {
    pub(super) cells: i32,
    pub(super) edges: i32,
    /// Its cells next to a free cell outside it.
    pub(super) front: i32,
    /// Its cells within two steps of those.
    pub(super) border: i32,
    /// Its cells with at most one free neighbour.
    pub(super) dead_ends: i32,
    /// Its cells with at most two free neighbours.
    pub(super) narrow: i32,
    /// Its cells whose only two free neighbours are on opposite sides.
    pub(super) corridors: i32,
    /// Its cells with four free neighbours, and those of them with a wall on a diagonal.
    pub(super) open: i32,
    pub(super) corners: i32,
    /// The steps from the head to each of its cells, added up, and the most of them.
    pub(super) steps: i32,
    pub(super) depth: i32,
    pub(super) chains: Chains,
}

impl Query for Survey<'_> {
    type Output = ([Territory; 2], bool);

    #[inline(always)]
    fn run<L: Layout>(self, free: Bitboard<L>) -> Self::Output {
        let Voronoi { territories, fronts, steps, depths, is_apart } =
            Voronoi::of(free, self.heads, self.needs_steps);
        let needs_chambers =
            if is_apart { self.needs_chambers_apart } else { self.needs_chambers_in_contact };
        let (mut sides, junctions) = ([Territory::default(); 2], free.junctions());
        let passages = free.passages();
        let (across, along) = (free.left() & free.right(), free.up() & free.down());
        let (corridors, open) = ((across | along) - junctions, across & along);
        let corners = open - (across.up() & across.down());
        for (side, found) in sides.iter_mut().enumerate() {
            let cells = territories[side];
            (found.cells, found.edges) = (cells.count(), cells.edges());
            (found.front, found.narrow) = (fronts[side].count(), (cells - junctions).count());
            let beside = (fronts[side] | fronts[side].neighbours()) & cells;
            found.border = ((beside | beside.neighbours()) & cells).count();
            found.dead_ends = (cells - passages).count();
            found.corridors = (cells & corridors).count();
            (found.open, found.corners) = ((cells & open).count(), (cells & corners).count());
            (found.steps, found.depth) = (steps[side], depths[side]);
            if needs_chambers {
                found.chains = self.chambers.best_chains(cells, self.heads[side], fronts[side]);
            }
        }
        (sides, is_apart)
    }
}

/// Counts the steps from one head to the other by way of free cells: 0 if there is no way.
pub(super) struct Distance(pub(super) [Cell; 2]);

impl Query for Distance {
    type Output = i32;

    #[inline(always)]
    fn run<L: Layout>(self, free: Bitboard<L>) -> i32 {
        voronoi::distance(free, self.0)
    }
}

/// Bounds the steps in any path from `head`, which may itself be free.
pub(super) struct FillBound<'a> {
    pub(super) head: Cell,
    pub(super) chambers: &'a mut Chambers,
}

impl Query for FillBound<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Layout>(self, free: Bitboard<L>) -> usize {
        let head = Bitboard::of(self.head);
        let region = head.flood(free - head);
        self.chambers.best_chains(region, self.head, Bitboard::empty()).filled.cells as usize
    }
}
