//! Rates every placement of a piece at once, with the widest vectors that the machine has.
//!
//! Every path sums the same `f32`s in the same order, so all of them choose the same moves.

#![allow(unsafe_code, reason = "vector instructions; each use says why it is sound")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod rate;
mod scalar;
mod table;
#[cfg(test)]
mod tests;

pub(super) use self::lanes::{Floats, Lanes, each};
use self::rate::Query;
pub(crate) use self::rate::Ratings;
pub(super) use self::rate::{Register, View};
use super::evaluator::Evaluator;
use super::features::{Heuristic, Kind};
use super::{Board, Piece, Rules};
use crate::vectors::{InstructionSet, VectorPath};

type Entry = unsafe fn(&Query<'_>, &mut Ratings);

fn entry_of(path: VectorPath) -> Entry {
    match path.set() {
        InstructionSet::Scalar => scalar::entry,
        #[cfg(target_arch = "aarch64")]
        InstructionSet::Neon => neon::entry,
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2 => avx2::entry,
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512 => avx512::entry,
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512Popcount => avx512::entry_with_popcount,
    }
}

/// A heuristic, ready to rate placements under some rules.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    pub(crate) rules: Rules,
    pub(crate) heuristic: Heuristic,
    path: VectorPath,
    entry: Entry,
    reads_board: bool,
    reads_surface: bool,
}

impl Kernel {
    pub(crate) fn new(rules: Rules, heuristic: Heuristic) -> Self {
        Self::on(VectorPath::in_use(), rules, heuristic)
    }

    pub(crate) fn on(path: VectorPath, rules: Rules, heuristic: Heuristic) -> Self {
        let reads_surface = heuristic.uses(Kind::Surface);
        let reads_board = reads_surface || heuristic.uses(Kind::Board);
        Self { rules, heuristic, path, entry: entry_of(path), reads_board, reads_surface }
    }

    /// The same rules with another heuristic.
    pub(crate) fn with(&self, heuristic: Heuristic) -> Self {
        Self::on(self.path, self.rules, heuristic)
    }
}

impl Evaluator for Kernel {
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn rate(&self, board: &Board, piece: Piece, floor: Option<f32>, ratings: &mut Ratings) {
        // SAFETY: the entry is that of a `VectorPath`, whose instructions the machine has.
        unsafe { (self.entry)(&Query { kernel: self, board, piece, floor }, ratings) }
    }

    fn scale(&self) -> f64 {
        let formulas = self.heuristic.formulas.terms.iter().map(|term| term.weight.abs());
        self.heuristic.terms().map(|(_, weight)| f64::from(weight.abs())).chain(formulas).sum()
    }

    fn indifferent(&self) -> Box<dyn Evaluator> {
        Box::new(self.with(Heuristic::ZERO))
    }
}

/// The indices of a mask's bits, lowest first.
pub(super) fn indices(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
