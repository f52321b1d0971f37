//! One board at a time: a lane for each placement of the piece.

use super::Kernel;
use super::lanes::{Floats, Lanes, each};
use super::rate::{LOSS, Placements, rate};
use super::ratings::{Ratings, Register};
use super::table::PLACEMENTS;
use super::view::{Landed, Origin, View};
use crate::formula::Formulas;
use crate::games::tetris::board::height_of;
use crate::games::tetris::features::Weighting;
use crate::games::tetris::piece::MOST_PLACEMENTS;
use crate::games::tetris::{Action, Board, Piece};

pub(super) struct Query<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) board: &'a Board,
    pub(super) piece: Piece,
    /// The least sum that is chosen. Without one, the highest is.
    pub(super) floor: Option<f32>,
}

impl Query<'_> {
    #[inline(always)]
    pub(super) fn answer<Narrow: Lanes, Wide: Lanes>(&self, ratings: &mut Ratings) {
        if self.kernel.fits_narrow_lanes(std::slice::from_ref(self.board), self.piece) {
            self.answer_in::<Narrow>(ratings);
        } else {
            self.answer_in::<Wide>(ratings);
        }
    }

    #[inline(always)]
    fn answer_in<V: Lanes>(&self, ratings: &mut Ratings) {
        let mut registers = std::mem::take(&mut ratings.registers);
        self.kernel.provide(&mut registers);
        rate::<V>(self.kernel, self, &mut registers, ratings);
        ratings.registers = registers;

        let floor = V::Floats::splat(match self.floor {
            Some(floor) => floor,
            None => self.highest::<V::Floats>(&ratings.sums),
        });
        let mut chosen = 0;
        for vector in 0..MOST_PLACEMENTS.div_ceil(V::COUNT) {
            let first = vector * V::COUNT;
            chosen |= V::Floats::load(&ratings.sums[first..]).at_least(floor) << first;
        }
        ratings.chosen = chosen & ratings.safe;
    }

    #[inline(always)]
    fn highest<F: Floats>(&self, sums: &[f32]) -> f32 {
        let (mut highest, mut first) = (F::splat(LOSS), 0);
        while first < self.count() {
            highest = highest.max(F::load(&sums[first..]));
            first += F::COUNT;
        }
        highest.greatest()
    }
}

impl Origin for Query<'_> {
    fn of_lane(&self, lane: usize) -> Option<(Board, Action)> {
        Some((*self.board, *self.piece.actions().get(lane)?))
    }
}

/// Drops each placement of `piece` from the `first` on.
#[inline(always)]
pub(super) fn land<V: Lanes>(board: &Board, piece: Piece, first: usize) -> Landed<V> {
    let table = &PLACEMENTS[V::BITS as usize / 16][piece as usize];
    let rests = each!(j in 0..10 => {
        V::splat(height_of(board.columns[j]) as u32) - V::load(table.clearance[j].words(V::BITS, first))
    });
    let bottom = V::greatest(rests);
    let top = bottom + V::load(table.height.words(V::BITS, first));
    // Multiplying by a power of two is the variable shift that every instruction set has.
    let lift = bottom.bit();
    let piece = each!(j in 0..10 => V::load(table.cells[j].words(V::BITS, first)) * lift);
    Landed { before: each!(j in 0..10 => V::splat(board.columns[j])), piece, rows: [bottom, top] }
}

impl Placements for Query<'_> {
    #[inline(always)]
    fn weights(&self) -> &impl Weighting {
        &self.kernel.heuristic
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.piece.actions().len().min(MOST_PLACEMENTS)
    }

    #[inline(always)]
    fn landed<V: Lanes>(&self, first: usize) -> View<'_, V> {
        View::new(self.kernel.rules, (self, first), land(self.board, self.piece, first))
    }

    #[inline(always)]
    fn run_formulas<F: Floats>(&self, formulas: &Formulas, registers: &mut [Register]) {
        // A piece has 9, 17 or 34 placements, which are rounded up to whole registers of floats.
        match (F::PER_REGISTER > 8, self.count() > 24) {
            (true, true) => formulas.run::<48>(registers),
            (true, false) => formulas.run::<32>(registers),
            (false, true) => formulas.run::<40>(registers),
            (false, false) => formulas.run::<24>(registers),
        }
    }
}
