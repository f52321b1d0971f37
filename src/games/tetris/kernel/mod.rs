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

use std::sync::LazyLock;

pub(super) use self::lanes::{Floats, Lanes, each};
use self::rate::Query;
pub(super) use self::rate::{Ratings, View};
use super::features::{Heuristic, Kind};
use super::{Board, Piece, Rules};
use crate::error::{At, Result};
use crate::names;

/// An instruction set that this machine is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VectorPath {
    pub(crate) name: &'static str,
    entry: unsafe fn(&Query<'_>, &mut Ratings),
}

impl VectorPath {
    /// The environment variable that names a path to use instead of the fastest.
    const VARIABLE: &str = "WEIGHTSMITH_VECTORS";

    /// This machine's paths, fastest first.
    pub(crate) fn available() -> Vec<Self> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            (
                avx512::has_popcount(),
                Self { name: "avx512-popcount", entry: avx512::entry_with_popcount },
            ),
            #[cfg(target_arch = "x86_64")]
            (avx512::is_available(), Self { name: "avx512", entry: avx512::entry }),
            #[cfg(target_arch = "x86_64")]
            (avx2::is_available(), Self { name: "avx2", entry: avx2::entry }),
            #[cfg(target_arch = "aarch64")]
            (neon::is_available(), Self { name: "neon", entry: neon::entry }),
            (true, Self { name: "scalar", entry: scalar::entry }),
        ];
        paths.into_iter().filter_map(|(is_available, path)| is_available.then_some(path)).collect()
    }

    pub(crate) fn in_use() -> Result<Self> {
        static IN_USE: LazyLock<Result<VectorPath>> = LazyLock::new(|| {
            let paths = VectorPath::available();
            let wanted = std::env::var(VectorPath::VARIABLE).ok().filter(|name| !name.is_empty());
            let names: Vec<&str> = paths.iter().map(|path| path.name).collect();
            let index =
                wanted.map_or(Ok(0), |name| names::position("path on this machine", &name, &names));
            Ok(paths[index.at(VectorPath::VARIABLE)?])
        });
        IN_USE.clone()
    }
}

/// A heuristic, ready to rate placements under some rules.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    pub(crate) rules: Rules,
    pub(crate) heuristic: Heuristic,
    path: VectorPath,
    reads_board: bool,
    reads_surface: bool,
}

impl Kernel {
    pub(crate) fn new(rules: Rules, heuristic: Heuristic) -> Result<Self> {
        Ok(Self::on(VectorPath::in_use()?, rules, heuristic))
    }

    pub(crate) fn on(path: VectorPath, rules: Rules, heuristic: Heuristic) -> Self {
        let reads_surface = heuristic.uses(Kind::Surface);
        let reads_board = reads_surface || heuristic.uses(Kind::Board);
        Self { rules, heuristic, path, reads_board, reads_surface }
    }

    /// The same rules with another heuristic.
    pub(super) fn with(&self, heuristic: Heuristic) -> Self {
        Self::on(self.path, self.rules, heuristic)
    }

    /// Rates each placement of `piece` on a board that is not lost, and chooses those whose sum
    /// reaches `floor`. Without a floor it chooses those with the highest sum.
    #[inline]
    pub(super) fn rate(
        &self,
        board: &Board,
        piece: Piece,
        floor: Option<f32>,
        ratings: &mut Ratings,
    ) {
        // SAFETY: a path comes only from `available`, which checked for its instructions.
        unsafe { (self.path.entry)(&Query { kernel: self, board, piece, floor }, ratings) }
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
