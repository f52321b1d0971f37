//! The kernel itself, written once for every instruction set.

use super::Kernel;
use super::lanes::{Floats, Lanes, each};
use super::table::{PLACEMENTS, Packed, SLOTS};
use crate::formula::Formulas;
use crate::games::tetris::board::height_of;
use crate::games::tetris::features::{FEATURES, INPUTS, Kind, is_reward, weigh};
use crate::games::tetris::piece::MOST_PLACEMENTS;
use crate::games::tetris::reference::{Grid, Placed};
use crate::games::tetris::{Action, Board, Piece, Rules};

/// Added to a losing placement's sum, to put it below every other.
const LOSS: f32 = -1e37;

pub(super) struct Query<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) board: &'a Board,
    pub(super) piece: Piece,
    /// The least sum that is chosen. Without one, the highest is.
    pub(super) floor: Option<f32>,
}

/// What each placement of a piece comes to. Bit and index `i` are for `piece.actions()[i]`.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Ratings {
    /// The weighted sum of all features.
    pub(crate) sums: [f32; SLOTS],
    /// The weighted sum of the move features alone.
    pub(crate) rewards: [f32; SLOTS],
    columns: [Packed; Board::COLUMNS],
    lines: Packed,
    bits: u32,
    /// The placements that do not lose. Nothing is known of the others.
    pub(crate) safe: u64,
    /// The safe placements that clear a row.
    pub(crate) clearing: u64,
    /// The safe placements whose sum reached the floor.
    pub(crate) chosen: u64,
    /// Empty until a heuristic with formulas has used it.
    registers: Vec<Register>,
}

/// A formula's input or step, for each placement.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Register(pub(crate) [f32; SLOTS]);

impl AsRef<[f32]> for Register {
    #[inline(always)]
    fn as_ref(&self) -> &[f32] {
        &self.0
    }
}

impl AsMut<[f32]> for Register {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [f32] {
        &mut self.0
    }
}

impl Default for Ratings {
    fn default() -> Self {
        Self {
            sums: [0.0; SLOTS],
            rewards: [0.0; SLOTS],
            columns: [Packed::ZERO; Board::COLUMNS],
            lines: Packed::ZERO,
            bits: 32,
            safe: 0,
            clearing: 0,
            chosen: 0,
            registers: Vec::new(),
        }
    }
}

impl Ratings {
    /// The board after a placement.
    #[inline(always)]
    pub(crate) fn board(&self, index: usize) -> Board {
        Board { columns: each!(j in 0..10 => self.columns[j].get(self.bits, index)) }
    }

    #[inline(always)]
    pub(crate) fn lines(&self, index: usize) -> usize {
        self.lines.get(self.bits, index) as usize
    }
}

/// What a feature's vector form sees: a vector for each column, with a lane for each placement.
pub(crate) struct View<'a, V> {
    pub(crate) rules: Rules,
    /// For move features: the columns before the move, and the landed piece's cells in them.
    pub(crate) before: [V; 10],
    pub(crate) piece: [V; 10],
    /// The piece's lowest row, and the row above its highest.
    pub(crate) bottom: V,
    pub(crate) top: V,
    /// The rows that the piece leaves full.
    pub(crate) full: V,
    /// For board features: the columns once those rows have cleared, and their holes.
    pub(crate) columns: [V; 10],
    pub(crate) holes: [V; 10],
    /// For surface features.
    pub(crate) heights: [V; 10],
    board: &'a Board,
    /// The placements from the first lane's on.
    actions: &'static [Action],
}

impl<V: Lanes> View<'_, V> {
    /// A feature that has no vector form.
    #[inline(always)]
    #[cfg_attr(not(test), allow(dead_code, reason = "today every feature has a vector form"))]
    pub(crate) fn lane_by_lane(&self, feature: fn(&Placed) -> i32) -> V::Floats {
        let (grid, mut counts) = (Grid::new(self.board, self.rules), [0.0; SLOTS]);
        for (count, &action) in counts[..V::COUNT].iter_mut().zip(self.actions) {
            *count = grid.place(action).map_or(0.0, |placed| feature(&placed) as f32);
        }
        V::Floats::load(&counts)
    }

    /// Drops the piece in each of the placements from `first` on.
    #[inline(always)]
    pub(super) fn landed<'a>(query: &Query<'a>, first: usize) -> View<'a, V> {
        let table = &PLACEMENTS[V::BITS as usize / 32][query.piece as usize];
        let (zero, board) = (V::splat(0), query.board);
        let rests = each!(j in 0..10 => {
            V::splat(height_of(board.columns[j]) as u32) - V::load(table.clearance[j].words(V::BITS, first))
        });
        let bottom = V::greatest(rests);
        // Multiplying by a power of two is the variable shift that every instruction set has.
        let lift = bottom.bit();
        let piece = each!(j in 0..10 => V::load(table.cells[j].words(V::BITS, first)) * lift);
        let before = each!(j in 0..10 => V::splat(board.columns[j]));
        let columns = each!(j in 0..10 => before[j] | piece[j]);
        View {
            rules: query.kernel.rules,
            before,
            piece,
            bottom,
            top: bottom + V::load(table.height.words(V::BITS, first)),
            full: V::all(columns),
            columns,
            holes: [zero; 10],
            heights: [zero; 10],
            board,
            actions: &query.piece.actions()[first..],
        }
    }

    /// Takes each lane's full rows out, lowest first. A lane with none is left as it is, so one
    /// pass costs less than asking whether it is needed.
    #[inline(always)]
    fn clear_rows(&mut self) {
        let mut full = self.full;
        loop {
            let below = (full - V::splat(1)) & !full;
            self.columns =
                each!(j in 0..10 => (self.columns[j] & below) | (self.columns[j].shr(1) & !below));
            full = full.shr(1) & !below;
            if full.nonzero() == 0 {
                return;
            }
        }
    }
}

/// Rates in 16-bit lanes when no safe placement can reach above them. A good player's stack is
/// low, so tall boards are mostly as quick as short ones.
#[inline(always)]
pub(super) fn rate_fitting<Narrow: Lanes, Wide: Lanes>(query: &Query<'_>, ratings: &mut Ratings) {
    if query.kernel.rules.safe_rows <= 16 || query.board.height() + 4 <= 16 {
        rate::<Narrow>(query, ratings);
    } else {
        rate::<Wide>(query, ratings);
    }
}

#[inline(always)]
pub(super) fn rate<V: Lanes>(query: &Query<'_>, ratings: &mut Ratings) {
    let (kernel, placements) = (query.kernel, query.piece.actions().len().min(MOST_PLACEMENTS));
    let (mut losing, mut clearing, mut highest) = (0, 0, V::Floats::splat(LOSS));
    let (heuristic, formulas) = (&kernel.heuristic, &kernel.heuristic.formulas);
    if !formulas.terms.is_empty() && ratings.registers.len() < formulas.registers().max(INPUTS) {
        ratings.registers.resize(formulas.registers().max(INPUTS), Register([0.0; SLOTS]));
    }
    let mut first = 0;
    while first < placements {
        let mut view = View::<V>::landed(query, first);
        let loses = view.top.exceeds(V::splat(kernel.rules.safe_rows as u32));
        losing |= loses.nonzero() << first;
        clearing |= view.full.nonzero() << first;
        view.full.ones().store(ratings.lines.words_mut(V::BITS, first));
        let reward = weigh(
            Kind::Move,
            &view,
            heuristic,
            V::Floats::splat(0.0),
            (&mut ratings.registers, first),
        );
        reward.store(&mut ratings.rewards[first..]);

        view.clear_rows();
        each!(j in 0..10 => view.columns[j].store(ratings.columns[j].words_mut(V::BITS, first)));
        let mut sum = reward + loses.floats() * V::Floats::splat(LOSS);
        // Each kind's vectors are dead by the next, which keeps them all in registers.
        if kernel.reads_board {
            view.holes = each!(j in 0..10 => view.columns[j].smeared_down() ^ view.columns[j]);
            sum = weigh(Kind::Board, &view, heuristic, sum, (&mut ratings.registers, first));
            if kernel.reads_surface {
                view.heights = each!(j in 0..10 => (view.columns[j] | view.holes[j]).ones());
                sum = weigh(Kind::Surface, &view, heuristic, sum, (&mut ratings.registers, first));
                if heuristic.read >> FEATURES.len() != 0 {
                    each!(j in 0..10 => if heuristic.read >> (FEATURES.len() + j) & 1 == 1 {
                        view.heights[j].floats().store(&mut ratings.registers[FEATURES.len() + j].0[first..]);
                    });
                }
            }
        }
        sum.store(&mut ratings.sums[first..]);
        highest = highest.max(sum);
        first += V::COUNT;
    }
    if !formulas.terms.is_empty() {
        highest = add_formulas::<V>(formulas, placements, ratings);
    }

    let floor = V::Floats::splat(match query.floor {
        Some(floor) => floor,
        None => highest.greatest(),
    });
    let mut chosen = 0;
    for vector in 0..MOST_PLACEMENTS.div_ceil(V::COUNT) {
        chosen |= V::Floats::load(&ratings.sums[vector * V::COUNT..]).at_least(floor)
            << (vector * V::COUNT);
    }
    let safe = !losing & ((1 << placements) - 1);
    (ratings.bits, ratings.safe) = (V::BITS, safe);
    (ratings.clearing, ratings.chosen) = (clearing & safe, chosen & safe);
}

/// Adds the weighted formulas to each placement's sums, and gives the highest.
#[inline(always)]
fn add_formulas<V: Lanes>(
    formulas: &Formulas,
    placements: usize,
    ratings: &mut Ratings,
) -> V::Floats {
    // A piece has 9, 17 or 34 placements, which are rounded up to whole registers of floats.
    match (V::Floats::PER_REGISTER > 8, placements > 24) {
        (true, true) => formulas.run::<48>(&mut ratings.registers),
        (true, false) => formulas.run::<32>(&mut ratings.registers),
        (false, true) => formulas.run::<40>(&mut ratings.registers),
        (false, false) => formulas.run::<24>(&mut ratings.registers),
    }
    let (mut highest, mut first) = (V::Floats::splat(LOSS), 0);
    while first < placements {
        let mut sum = V::Floats::load(&ratings.sums[first..]);
        let mut reward = V::Floats::load(&ratings.rewards[first..]);
        for term in &formulas.terms {
            let values = V::Floats::load(&ratings.registers[term.register].0[first..]);
            let share = values * V::Floats::splat(term.weight as f32);
            sum = sum + share;
            if is_reward(term) {
                reward = reward + share;
            }
        }
        sum.store(&mut ratings.sums[first..]);
        reward.store(&mut ratings.rewards[first..]);
        highest = highest.max(sum);
        first += V::COUNT;
    }
    highest
}
