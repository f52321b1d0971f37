//! One board at a time: a lane for each placement of the piece.

use super::Kernel;
use super::lanes::{Floats, Lanes, each};
use super::rate::{Placements, choose, rate};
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
        if Narrow::BITS < Wide::BITS
            && self.kernel.fits_narrow_lanes(std::slice::from_ref(self.board), self.piece)
        {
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

        ratings.chosen =
            choose::<V::Floats>(&ratings.sums, self.count(), self.floor) & ratings.safe;
    }
}

impl Origin for Query<'_> {
    fn of_lane(&self, lane: usize) -> Option<(Board, Action)> {
        Some((*self.board, *self.piece.actions().get(lane)?))
    }
}

#[inline(always)]
pub(super) fn heights_of(board: &Board) -> [u32; 10] {
    each!(j in 0..10 => height_of(board.columns[j]) as u32)
}

/// Where each placement of `piece` from the `first` on comes to rest, on columns of these `heights`.
#[inline(always)]
pub(super) fn fall<V: Lanes>(heights: &[u32; 10], piece: Piece, first: usize) -> Fallen<V> {
    let table = &PLACEMENTS[V::BITS as usize / 16][piece as usize];
    let rests = each!(j in 0..10 => {
        V::splat(heights[j]) - V::load(table.clearance[j].words(V::BITS, first))
    });
    let bottom = V::greatest(rests);
    let top = bottom + V::load(table.height.words(V::BITS, first));
    let cells = each!(j in 0..10 => V::load(table.cells[j].words(V::BITS, first)));
    Fallen { cells, rows: [bottom, top] }
}

/// A piece's rows as in [`Landed`], with its cells still at bit 0. A pack lifts them to those rows
/// once its lanes are full, which takes fewer vectors.
pub(super) struct Fallen<V> {
    pub(super) cells: [V; 10],
    pub(super) rows: [V; 2],
}

impl<V: Lanes> Fallen<V> {
    #[inline(always)]
    pub(super) fn on(self, before: [V; 10]) -> Landed<V> {
        // Multiplying by a power of two is the variable shift that every instruction set has.
        let lift = self.rows[0].bit();
        Landed { before, piece: each!(j in 0..10 => self.cells[j] * lift), rows: self.rows }
    }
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
        let fallen = fall(&heights_of(self.board), self.piece, first);
        let landed = fallen.on(each!(j in 0..10 => V::splat(self.board.columns[j])));
        View::new(self.kernel.rules, (self, first), landed)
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
