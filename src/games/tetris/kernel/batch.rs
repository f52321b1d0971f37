//! Many boards at a time: a lane for each board, with its own weights, and one piece for all.
//!
//! A piece's placements fill about half the lanes that they pay for. Boards can fill them all.

use super::Kernel;
use super::lanes::{Floats, Lanes, each};
use super::rate::{LOSS, Placements, rate};
use super::ratings::{Ratings, Register};
use super::table::{FAR, Packed, SLOTS};
use super::view::{Landed, Origin, View};
use crate::formula::Formulas;
use crate::games::tetris::features::{FEATURES, Heuristic, Weighting};
use crate::games::tetris::piece::MOST_PLACEMENTS;
use crate::games::tetris::{Action, Board, Piece};

/// A number for each board.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PerBoard([f32; Batch::MOST]);

pub(crate) struct Batch {
    /// Its heuristic has every feature and formula that any board's has.
    kernel: Kernel,
    /// Those of the features, and then of the kernel's formulas.
    weights: Vec<PerBoard>,
    pub(crate) boards: [Board; Self::MOST],
    /// The least sum that is chosen on each board. Without them, its highest is.
    pub(crate) floors: Option<[f32; Self::MOST]>,
    /// For each placement.
    ratings: Vec<Ratings>,
    registers: Vec<Register>,
}

impl Batch {
    /// The boards that it holds, on every path.
    pub(crate) const MOST: usize = SLOTS;
    /// Fewer are quicker to rate one by one.
    pub(crate) const FEWEST: usize = 14;

    /// A batch whose boards all have the kernel's own weights.
    pub(crate) fn new(kernel: Kernel) -> Self {
        let weights = kernel.heuristic.weights_within(&kernel.heuristic);
        Self {
            weights: weights.map(|weight| PerBoard([weight; Self::MOST])).collect(),
            kernel,
            boards: [Board::new(); Self::MOST],
            floors: None,
            ratings: vec![Ratings::default(); MOST_PLACEMENTS],
            registers: Vec::new(),
        }
    }

    /// Gives one board other weights, for no more features and formulas than the kernel has.
    pub(crate) fn set_weights(&mut self, board: usize, heuristic: &Heuristic) {
        let weights = heuristic.weights_within(&self.kernel.heuristic);
        self.weights.iter_mut().zip(weights).for_each(|(all, weight)| all.0[board] = weight);
    }

    /// Rates each placement of `piece` on the first `count` boards, none of which may be lost.
    #[inline]
    pub(crate) fn rate(&mut self, piece: Piece, count: usize) -> &[Ratings] {
        // SAFETY: the entry is that of a `VectorPath`, whose instructions the machine has.
        unsafe { (self.kernel.entries.batch)(self, piece, count) };
        &self.ratings[..piece.actions().len()]
    }

    #[inline(always)]
    pub(super) fn answer<Bytes: Lanes, Narrow: Lanes, Wide: Lanes>(
        &mut self,
        piece: Piece,
        count: usize,
    ) {
        // Tuning is mostly done on boards this low, where losses come soon. A width that is no
        // narrower than the next is left out, which spares compiling it.
        if Bytes::BITS < Narrow::BITS && self.kernel.rules.safe_rows <= 8 && count > Narrow::COUNT {
            self.answer_in::<Bytes>(piece, count);
        } else if Narrow::BITS < Wide::BITS
            && self.kernel.fits_narrow_lanes(&self.boards[..count], piece)
        {
            self.answer_in::<Narrow>(piece, count);
        } else {
            self.answer_in::<Wide>(piece, count);
        }
    }

    #[inline(always)]
    fn answer_in<V: Lanes>(&mut self, piece: Piece, count: usize) {
        let Self { kernel, weights, boards, floors, ratings, registers } = self;
        kernel.provide(registers);
        let weights = weights.split_first_chunk().expect("each feature has weights");
        let (columns, ratings) =
            (Columns::of::<V>(&boards[..count]), &mut ratings[..piece.actions().len()]);
        for (action, ratings) in piece.actions().iter().zip(&mut *ratings) {
            let placement = Placement { kernel, weights, boards, columns: &columns, count, action };
            rate::<V>(kernel, &placement, registers, ratings);
            ratings.chosen = 0;
        }
        let mut first = 0;
        while first < count {
            let floor = match floors {
                Some(floors) => V::Floats::load(&floors[first..]),
                None => highest(ratings, first),
            };
            for ratings in &mut *ratings {
                let reaching = V::Floats::load(&ratings.sums[first..]).at_least(floor) << first;
                ratings.chosen |= reaching & ratings.safe;
            }
            first += V::COUNT;
        }
    }
}

/// The highest sum on each board from `first` on.
#[inline(always)]
fn highest<F: Floats>(placements: &[Ratings], first: usize) -> F {
    let mut highest = F::splat(LOSS);
    for ratings in placements {
        highest = highest.max(F::load(&ratings.sums[first..]));
    }
    highest
}

/// The boards, column by column.
struct Columns {
    cells: [Packed; Board::COLUMNS],
    /// A piece's box is four wide, and so may reach three beyond the wall.
    heights: [Packed; Board::COLUMNS + 3],
}

impl Columns {
    #[inline(always)]
    fn of<V: Lanes>(boards: &[Board]) -> Self {
        let mut columns = Self { cells: [Packed::ZERO; _], heights: [Packed::ZERO; _] };
        for (word, boards) in boards.chunks(32 / V::BITS as usize).enumerate() {
            let mut words = [0; Board::COLUMNS];
            for (place, board) in (0..).step_by(V::BITS as usize).zip(boards) {
                words = each!(j in 0..10 => words[j] | board.columns[j] << place);
            }
            each!(j in 0..10 => columns.cells[j].words_mut(V::BITS, 0)[word] = words[j]);
        }
        for (cells, heights) in columns.cells.iter().zip(&mut columns.heights) {
            for first in (0..boards.len()).step_by(V::COUNT) {
                let height = V::load(cells.words(V::BITS, first)).smeared_down().ones();
                height.store(heights.words_mut(V::BITS, first));
            }
        }
        columns
    }
}

/// One placement on every board.
struct Placement<'a> {
    kernel: &'a Kernel,
    weights: (&'a [PerBoard; FEATURES.len()], &'a [PerBoard]),
    boards: &'a [Board],
    columns: &'a Columns,
    count: usize,
    action: &'a Action,
}

impl Weighting for Placement<'_> {
    #[inline(always)]
    fn of_feature<F: Floats>(&self, index: usize, first: usize) -> F {
        F::load(&self.weights.0[index].0[first..])
    }

    #[inline(always)]
    fn of_formula<F: Floats>(&self, index: usize, first: usize) -> F {
        F::load(&self.weights.1[index].0[first..])
    }
}

impl Origin for Placement<'_> {
    fn of_lane(&self, lane: usize) -> Option<(Board, Action)> {
        Some((*self.boards.get(lane)?, *self.action))
    }
}

impl Placements for Placement<'_> {
    #[inline(always)]
    fn weights(&self) -> &impl Weighting {
        self
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.count.min(Batch::MOST)
    }

    #[inline(always)]
    fn landed<V: Lanes>(&self, first: usize) -> View<'_, V> {
        let (shape, left) = (self.action.shape(), self.action.column());
        let mut bottom = V::splat(0);
        for (&cells, heights) in shape.columns.iter().zip(&self.columns.heights[left..][..4]) {
            let clearance = if cells == 0 { FAR } else { cells.trailing_zeros() };
            bottom = bottom.max(V::load(heights.words(V::BITS, first)) - V::splat(clearance));
        }
        let (lift, mut piece) = (bottom.bit(), [V::splat(0); Board::COLUMNS + 3]);
        for (&cells, column) in shape.columns.iter().zip(&mut piece[left..][..4]) {
            *column = V::splat(cells.into()) * lift;
        }
        let before = each!(j in 0..10 => V::load(self.columns.cells[j].words(V::BITS, first)));
        let piece = each!(j in 0..10 => piece[j]);
        let rows = [bottom, bottom + V::splat(shape.height as u32)];
        View::new(self.kernel.rules, (self, first), Landed { before, piece, rows })
    }

    #[inline(always)]
    fn run_formulas<F: Floats>(&self, formulas: &Formulas, registers: &mut [Register]) {
        if self.count > Batch::MOST / 2 {
            formulas.run::<{ Batch::MOST }>(registers)
        } else {
            formulas.run::<{ Batch::MOST / 2 }>(registers)
        }
    }
}
