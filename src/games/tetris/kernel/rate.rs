//! The kernel itself, written once for every instruction set and for each use of the lanes.

use super::Kernel;
use super::lanes::{Floats, Lanes, each};
use super::ratings::{Ratings, Register};
use super::table::SLOTS;
use super::view::View;
use crate::formula::{Factor, Formulas, Term};
use crate::games::tetris::features::{FEATURES, Kind, Weighting, is_reward, weigh};
use crate::games::tetris::piece::MOST_PLACEMENTS;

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
            let values = values_of::<F>(term, registers, first);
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

/// A formula's values in the lanes from `first` on, once its steps have run.
#[inline(always)]
pub(crate) fn values_of<F: Floats>(term: &Term, registers: &[Register], first: usize) -> F {
    let values = shifted::<F>(term.factor, registers, first);
    match term.other_factor {
        Some(other) => values * shifted(other, registers, first),
        None => values,
    }
}

#[inline(always)]
fn shifted<F: Floats>(factor: Factor, registers: &[Register], first: usize) -> F {
    F::load(&registers[factor.register].0[first..]) + F::splat(factor.shift)
}

/// A bit for each of the first `count` sums that reaches `floor`, or without one is their highest.
/// The bits beyond them mean nothing.
#[inline(always)]
pub(super) fn choose<F: Floats>(sums: &[f32], count: usize, floor: Option<f32>) -> u64 {
    /// Read from the right place, it sinks all the sums beyond the first `count`.
    static PENALTIES: [f32; 2 * SLOTS] = {
        let (mut penalties, mut lane) = ([0.0; _], SLOTS);
        while lane < 2 * SLOTS {
            penalties[lane] = 4.0 * LOSS;
            lane += 1;
        }
        penalties
    };
    let vectors = MOST_PLACEMENTS.div_ceil(F::COUNT);
    let (sums, penalties) = (&sums[..SLOTS], &PENALTIES[SLOTS - count..][..SLOTS]);
    let floor = F::splat(match floor {
        Some(floor) => floor,
        None => {
            let mut highest = F::splat(LOSS);
            for first in (0..vectors).map(|vector| vector * F::COUNT) {
                highest = highest.max(F::load(&sums[first..]) + F::load(&penalties[first..]));
            }
            highest.greatest()
        }
    });
    let mut reaching = 0;
    for first in (0..vectors).map(|vector| vector * F::COUNT) {
        reaching |= F::load(&sums[first..]).at_least(floor) << first;
    }
    reaching
}
