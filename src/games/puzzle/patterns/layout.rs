//! How the arrangements of a group of tiles are numbered.
//!
//! An arrangement is the *set* of cells that the group covers, and the *order* of its tiles on
//! those cells. The cells that a set leaves free fall into *regions*, in one of which is the
//! blank. A move changes the region in a way that does not depend on the order, and the order in
//! a way that hardly depends on the set, so small tables give both.

use crate::games::puzzle::Shape;
use crate::masks::wide_indices;
use crate::search::{Meter, Stop};

/// The most tiles in a group.
pub(super) const MOST_TILES: usize = 8;
/// The most cells on which a set can be found from a bit mask.
pub(crate) const MOST_MASKED_CELLS: usize = 25;
const FACTORIALS: [usize; MOST_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40_320];

/// A move of one of the group's tiles into the blank's region.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// The region that the blank is left in.
    pub(super) region: u32,
    /// The tile's rank in reading order, before and after.
    pub(super) from: u8,
    pub(super) to: u8,
}

/// The numbering for groups of one size on one shape.
pub(super) struct Layout {
    cells: usize,
    tiles: usize,
    pub(super) orders: usize,
    /// By cell and k: the ways to choose k + 1 of the cells before it.
    binomials: Vec<[u32; MOST_TILES]>,
    /// By set and cell: a covered cell's rank in reading order, or a free cell's region.
    labels: Vec<u32>,
    /// By ranks from and to, and order: the order after a tile goes from one rank to the other.
    reorders: Vec<u16>,
    /// By region.
    pub(super) exits: Vec<Box<[Exit]>>,
    /// By the low and the high half of a set's bit mask: two parts that add up to its number.
    halves: [Vec<u32>; 2],
    low_bits: usize,
}

impl Layout {
    pub(super) fn new(shape: Shape, tiles: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let cells = shape.cells();
        let choose = |n: usize, k: usize| (0..k).fold(1, |c, i| c * n.saturating_sub(i) / (i + 1));
        // Labels and exits, roughly. The exact count follows once they exist.
        meter.hold(0, choose(cells, tiles) * (cells + 6 * tiles) * 4)?;
        let mut layout = Self {
            cells,
            tiles,
            orders: FACTORIALS[tiles],
            binomials: (0..cells)
                .map(|n| std::array::from_fn(|k| choose(n, k + 1) as u32))
                .collect(),
            labels: Vec::with_capacity(choose(cells, tiles) * cells),
            reorders: reorders(tiles),
            exits: Vec::new(),
            halves: Default::default(),
            low_bits: cells / 2,
        };
        if cells <= MOST_MASKED_CELLS {
            layout.halves = layout.halves();
        }
        let neighbours: Vec<Vec<usize>> =
            (0..cells).map(|cell| shape.exits(cell).map(|(_, next)| next).collect()).collect();
        let masks = || std::iter::successors(Some((1 << tiles) - 1), |&mask| Some(next_mask(mask)));
        let masks = || masks().take(choose(cells, tiles)).enumerate();
        let mut regions = 0;
        for (set, mask) in masks() {
            pause(set, meter)?;
            layout.label(mask, &neighbours, &mut regions);
        }
        let mut exits = Vec::new();
        for (set, mask) in masks() {
            pause(set, meter)?;
            layout.add_exits(set, mask, &neighbours, &mut exits);
        }
        Ok(layout)
    }

    fn halves(&self) -> [Vec<u32>; 2] {
        let part = |mask: u128, first_rank: usize| -> u32 {
            let ranks = first_rank..self.tiles;
            wide_indices(mask).zip(ranks).map(|(cell, rank)| self.binomials[cell][rank]).sum()
        };
        // Every set has as many cells, so its high half tells how many come before that.
        let high_part = |mask: u128| {
            part(mask << self.low_bits, self.tiles.saturating_sub(mask.count_ones() as usize))
        };
        [
            (0..1 << self.low_bits).map(|mask| part(mask, 0)).collect(),
            (0..1 << (self.cells - self.low_bits)).map(high_part).collect(),
        ]
    }

    /// Labels the cells of the next set, and numbers its regions from `regions` on.
    fn label(&mut self, mask: u128, neighbours: &[Vec<usize>], regions: &mut u32) {
        const UNSEEN: u32 = u32::MAX;
        let first = self.labels.len();
        self.labels.resize(first + self.cells, UNSEEN);
        let labels = &mut self.labels[first..];
        (0..).zip(wide_indices(mask)).for_each(|(rank, cell)| labels[cell] = rank);
        let mut waiting = Vec::with_capacity(self.cells);
        while let Some(seed) = labels.iter().position(|&label| label == UNSEEN) {
            labels[seed] = *regions;
            waiting.push(seed);
            while let Some(cell) = waiting.pop() {
                for &next in &neighbours[cell] {
                    if labels[next] == UNSEEN {
                        labels[next] = *regions;
                        waiting.push(next);
                    }
                }
            }
            *regions += 1;
        }
    }

    /// Adds the exits of each region of `set`. `found` is room to gather them in.
    fn add_exits(
        &mut self,
        set: usize,
        mask: u128,
        neighbours: &[Vec<usize>],
        found: &mut Vec<(usize, Exit)>,
    ) {
        found.clear();
        for from in wide_indices(mask) {
            for &to in neighbours[from].iter().filter(|&&to| mask >> to & 1 == 0) {
                let moved = wide_indices(mask ^ (1 << from | 1 << to)).enumerate();
                let next = moved.map(|(rank, cell)| self.binomials[cell][rank] as usize).sum();
                let region = self.region(next, from) as u32;
                let (from, rank) = (self.rank_of(set, from) as u8, self.rank_of(next, to) as u8);
                found.push((self.region(set, to), Exit { region, from, to: rank }));
            }
        }
        // Every region touches a tile, so none is skipped.
        found.sort_by_key(|(region, _)| *region);
        let by_region = found.chunk_by(|a, b| a.0 == b.0);
        self.exits.extend(by_region.map(|exits| exits.iter().map(|(_, exit)| *exit).collect()));
    }

    pub(super) fn bytes(&self) -> usize {
        let exits = self.exits.iter().map(|exits| 32 + size_of_val(&**exits)).sum::<usize>();
        size_of_val(&*self.labels) + size_of_val(&*self.reorders) + exits
    }

    /// The set and the order of tiles that stand on these `cells`.
    #[inline]
    pub(super) fn number(&self, cells: &[u8]) -> (usize, usize) {
        let (mut set, mut order) = (0, 0);
        for (tile, &cell) in cells.iter().enumerate() {
            let before = |others: &[u8]| others.iter().filter(|&&other| other < cell).count();
            let earlier_tiles = before(&cells[..tile]);
            set += self.binomials[usize::from(cell)][earlier_tiles + before(&cells[tile + 1..])];
            order += earlier_tiles * FACTORIALS[tile];
        }
        (set as usize, order)
    }

    /// How many cells of `set` come before `cell`, which is one of them.
    #[inline]
    pub(super) fn rank_of(&self, set: usize, cell: usize) -> usize {
        self.region(set, cell)
    }

    /// The region of a `cell` that `set` leaves free.
    #[inline]
    pub(super) fn region(&self, set: usize, cell: usize) -> usize {
        self.labels[set * self.cells + cell] as usize
    }

    /// For each order, the order after a tile goes from one rank to another.
    #[inline]
    pub(super) fn reorder(&self, from: usize, to: usize) -> &[u16] {
        &self.reorders[(from * self.tiles + to) * self.orders..][..self.orders]
    }

    /// The set with this mask, on a board of up to [`MOST_MASKED_CELLS`].
    #[inline]
    pub(super) fn set_of(&self, mask: u32) -> usize {
        let (low, high) = (mask as usize & ((1 << self.low_bits) - 1), mask >> self.low_bits);
        (self.halves[0][low] + self.halves[1][high as usize]) as usize
    }
}

/// Looks at the budget now and then. Building expands no node, so a limit on those is not its own.
pub(super) fn pause(step: usize, meter: &mut Meter) -> Result<(), Stop> {
    match step.is_multiple_of(1024).then(|| meter.look()) {
        Some(Err(stop)) if stop != Stop::Nodes => Err(stop),
        _ => Ok(()),
    }
}

/// The next larger number with as many bits set. Sets are numbered in this order.
fn next_mask(mask: u128) -> u128 {
    let carried = mask + (1 << mask.trailing_zeros());
    carried | (carried ^ mask) >> (mask.trailing_zeros() + 2)
}

fn reorders(tiles: usize) -> Vec<u16> {
    // Digit t of an order, in the factorial base, counts the lower-numbered tiles before tile t.
    let digit = |order: usize, tile: usize| order / FACTORIALS[tile] % (tile + 1);
    let encode = |line: &[usize]| -> usize {
        let lower = |at: usize| line[..at].iter().filter(|&&other| other < line[at]).count();
        (0..tiles).map(|at| lower(at) * FACTORIALS[line[at]]).sum()
    };
    let mut table = vec![0; tiles * tiles * FACTORIALS[tiles]];
    for order in 0..FACTORIALS[tiles] {
        let mut line = Vec::new();
        (0..tiles).for_each(|tile| line.insert(digit(order, tile), tile));
        for pair in 0..tiles * tiles {
            let mut moved = line.clone();
            let tile = moved.remove(pair / tiles);
            moved.insert(pair % tiles, tile);
            table[pair * FACTORIALS[tiles] + order] = encode(&moved) as u16;
        }
    }
    table
}
