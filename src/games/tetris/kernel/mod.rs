//! Rates many placements at once, with the widest vectors that the machine has.
//!
//! Every path sums the same `f32`s in the same order, so all of them choose the same moves.

#![allow(unsafe_code, reason = "vector instructions; each use says why it is sound")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod pack;
mod query;
mod rate;
mod ratings;
mod scalar;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::batch::Batch;
pub(crate) use self::lanes::{Floats, Lanes, each};
pub(crate) use self::pack::Pack;
use self::query::Query;
pub(crate) use self::rate::values_of;
pub(crate) use self::ratings::{Ratings, Register};
pub(crate) use self::table::SLOTS;
pub(crate) use self::view::{Landed, Origin, View};
use super::features::{Heuristic, INPUTS, Kind};
use super::rater::Rater;
use super::{Board, Piece, Rules};
use crate::vectors::{InstructionSet, VectorPath};

/// The kernel, compiled for one instruction set.
#[derive(Clone, Copy, Debug)]
struct Entries {
    query: unsafe fn(&Query<'_>, &mut Ratings),
    batch: unsafe fn(&mut Batch, Piece, usize),
    pack: unsafe fn(&mut Pack),
    choose: unsafe fn(&[f32], usize, Option<f32>) -> u64,
}

fn entries_of(path: VectorPath) -> Entries {
    match path.set() {
        InstructionSet::Scalar => scalar::ENTRIES,
        #[cfg(target_arch = "aarch64")]
        InstructionSet::Neon => neon::ENTRIES,
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2 => avx2::ENTRIES,
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512 => avx512::ENTRIES,
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512Popcount => avx512::POPCOUNT_ENTRIES,
    }
}

/// Work in lanes of 32 bits, for a game that has its own kernel.
pub(crate) trait WideWork {
    /// It must be inlined, with all that it calls, to be compiled for the instruction set.
    fn run<V: Lanes>(self);
}

pub(crate) fn run_wide(path: VectorPath, work: impl WideWork) {
    // SAFETY: the machine has the instructions of a `VectorPath`.
    unsafe {
        match path.set() {
            InstructionSet::Scalar => scalar::run_wide(work),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => neon::run_wide(work),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => avx2::run_wide(work),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => avx512::run_wide(work),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Popcount => avx512::run_wide_with_popcount(work),
        }
    }
}

/// A heuristic, ready to rate placements under some rules.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    pub(crate) rules: Rules,
    pub(crate) heuristic: Heuristic,
    path: VectorPath,
    entries: Entries,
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
        Self { rules, heuristic, path, entries: entries_of(path), reads_board, reads_surface }
    }

    /// The same rules with another heuristic.
    pub(crate) fn with(&self, heuristic: Heuristic) -> Self {
        Self::on(self.path, self.rules, heuristic)
    }

    /// Whether no safe placement can reach above 16 rows. A good player's stack is low, so tall
    /// boards are mostly as quick as short ones.
    #[inline(always)]
    fn fits_narrow_lanes(&self, boards: &[Board], piece: Piece) -> bool {
        self.rules.safe_rows <= 16
            || boards.iter().all(|board| board.height() + piece.length() <= 16)
    }

    /// Adds any `registers` that its formulas need.
    #[inline(always)]
    fn provide(&self, registers: &mut Vec<Register>) {
        let formulas = &self.heuristic.formulas;
        if !formulas.terms.is_empty() && registers.len() < formulas.registers().max(INPUTS) {
            registers.resize(formulas.registers().max(INPUTS), Register([0.0; SLOTS]));
        }
    }
}

impl Rater for Kernel {
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn rate(&self, board: &Board, piece: Piece, floor: Option<f32>, ratings: &mut Ratings) {
        // SAFETY: the entry is that of a `VectorPath`, whose instructions the machine has.
        unsafe { (self.entries.query)(&Query { kernel: self, board, piece, floor }, ratings) }
    }

    fn batch(&self) -> Batch {
        Batch::new(self.clone())
    }

    fn pack(&self) -> Pack {
        Pack::new(self.clone())
    }

    fn scale(&self) -> f64 {
        let formulas = self.heuristic.formulas.terms.iter().map(|term| term.weight.abs());
        self.heuristic.terms().map(|(_, weight)| f64::from(weight.abs())).chain(formulas).sum()
    }

    fn indifferent(&self) -> Box<dyn Rater> {
        Box::new(self.with(Heuristic::ZERO))
    }
}
