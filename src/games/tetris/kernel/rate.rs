//! The kernel itself, written once for every instruction set and for each use of the lanes.

use super::Kernel;
use super::lanes::{Floats, Lanes, each};
use super::ratings::{Ratings, Register};
use super::view::View;
use crate::formula::Formulas;
use crate::games::tetris::features::{FEATURES, Kind, Weighting, is_reward, weigh};

/// Added to a losing placement's sum, to put it below every other.
pub(super) const LOSS: f32 = -1e37;

/// What fills the lanes: each placement on one board or a few, or one placement on each of many.
pub(super) trait Placements {
    fn weights(&self) -> &impl Weighting;

    fn count(&self) -> usize;

    /// Drops the piece in each lane from `first` on.
    fn landed<V: Lanes>(&self, first: usize) -> View<'_, V>;

    fn run_formulas<F: Floats>(&self, formulas: &Formulas, registers: &mut [Register]);
}

/// Fills in all of `ratings` but the choice.
///
/// It is one inlined whole, unless there is no optimisation. Inlined parts then share no stack, and
/// would overflow a thread's.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn rate<V: Lanes>(
    kernel: &Kernel,
    placements: &impl Placements,
    registers: &mut [Register],
    ratings: &mut Ratings,
) {
    let (heuristic, weights, count) = (&kernel.heuristic, placements.weights(), placements.count());
    let (mut losing, mut clearing, mut first) = (0, 0, 0);
    while first < count {
        let (mut view, zero) = (placements.landed::<V>(first), V::Floats::splat(0.0));
        let loses = view.top.exceeds(V::splat(kernel.rules.safe_rows as u32));
        losing |= loses.nonzero() << first;
        clearing |= view.full.nonzero() << first;
        view.full.ones().store(ratings.lines.words_mut(V::BITS, first));
        let reward = weigh(Kind::Move, &view, heuristic, weights, zero, (registers, first));
        reward.store(&mut ratings.rewards[first..]);

        view.clear_rows();
        each!(j in 0..10 => view.columns[j].store(ratings.columns[j].words_mut(V::BITS, first)));
        let mut sum = reward + loses.floats() * V::Floats::splat(LOSS);
        // Each kind's vectors are dead by the next, which keeps them all in registers.
        if kernel.reads_board {
            view.find_holes();
            sum = weigh(Kind::Board, &view, heuristic, weights, sum, (registers, first));
            if kernel.reads_surface {
                view.find_heights();
                sum = weigh(Kind::Surface, &view, heuristic, weights, sum, (registers, first));
                if heuristic.read >> FEATURES.len() != 0 {
                    each!(j in 0..10 => if heuristic.read >> (FEATURES.len() + j) & 1 == 1 {
                        view.heights[j].floats().store(&mut registers[FEATURES.len() + j].0[first..]);
                    });
                }
            }
        }
        sum.store(&mut ratings.sums[first..]);
        first += V::COUNT;
    }
    if !heuristic.formulas.terms.is_empty() {
        add_formulas::<V::Floats>(&heuristic.formulas, placements, registers, ratings);
    }
    let safe = !losing & !u64::MAX.unbounded_shl(count as u32);
    (ratings.bits, ratings.safe, ratings.clearing) = (V::BITS, safe, clearing & safe);
}

#[inline(always)]
fn add_formulas<F: Floats>(
    formulas: &Formulas,
    placements: &impl Placements,
    registers: &mut [Register],
    ratings: &mut Ratings,
) {
    placements.run_formulas::<F>(formulas, registers);
    let mut first = 0;
    while first < placements.count() {
        let mut sum = F::load(&ratings.sums[first..]);
        let mut reward = F::load(&ratings.rewards[first..]);
        for (index, term) in formulas.terms.iter().enumerate() {
            let values = F::load(&registers[term.register].0[first..]);
            let share = values * placements.weights().of_formula(index, first);
            sum = sum + share;
            if is_reward(term) {
                reward = reward + share;
            }
        }
        sum.store(&mut ratings.sums[first..]);
        reward.store(&mut ratings.rewards[first..]);
        first += F::COUNT;
    }
}
