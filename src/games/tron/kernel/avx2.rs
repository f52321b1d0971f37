//! A word in one AVX2 register. Left to the compiler, the lanes end up split between registers.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::word::Word;
use super::{Bitboard, Layout, Query};
use crate::vectors::{InstructionSet, VectorPath};

/// Only [`run`] makes these, so wherever one exists the processor has AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Runs `query` with AVX2, or hands it back if that is not in use.
#[inline]
pub(super) fn run<L: Layout, T: Query>(query: T, free: &Bitboard<L>) -> Result<T::Output, T> {
    #[target_feature(enable = "avx2,popcnt")]
    fn with_avx2<L: Layout, T: Query>(query: T, free: &Bitboard<L>) -> T::Output {
        query.run(free.convert::<L::With<Avx2>>())
    }

    if VectorPath::in_use().set() >= InstructionSet::Avx2 {
        // SAFETY: the processor has both features.
        return Ok(unsafe { with_avx2(query, free) });
    }
    Err(query)
}

/// Calls intrinsics that need AVX2 and touch no memory.
macro_rules! avx2 {
    ($calls:expr) => {
        // SAFETY: see `Avx2`.
        unsafe { $calls }
    };
}

impl Avx2 {
    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> usize) -> __m256i {
        Self::from_lanes([lane(0) as u64, lane(1) as u64, lane(2) as u64, lane(3) as u64]).0
    }

    /// Fills each lane `i` from lane `(i + lanes) % 4`.
    #[inline(always)]
    fn rotated(self, lanes: usize) -> __m256i {
        let halves = Self::from_fn(|lane| (lane + lanes) % 4 * 0x2_0000_0002 + 0x1_0000_0000);
        avx2!(_mm256_permutevar8x32_epi32(self.0, halves))
    }
}

impl Word for Avx2 {
    #[inline(always)]
    fn from_lanes(lanes: [u64; 4]) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid in each.
        Self(unsafe { std::mem::transmute::<[u64; 4], __m256i>(lanes) })
    }

    #[inline(always)]
    fn lanes(&self) -> &[u64; 4] {
        // SAFETY: as in `from_lanes`, and the vector is the more strictly aligned.
        unsafe { &*(&raw const self.0).cast() }
    }

    #[inline(always)]
    fn bit(index: usize) -> Self {
        let (lane, bit) = (Self::from_fn(|_| index % 4), Self::from_fn(|_| 1 << (index / 4)));
        Self(avx2!(_mm256_and_si256(_mm256_cmpeq_epi64(lane, Self::from_fn(|lane| lane)), bit)))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 1
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(avx2!(_mm256_and_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(avx2!(_mm256_or_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn forward(self, places: usize) -> Self {
        let bits = Self::from_fn(|lane| (places + 3 - lane) / 4);
        Self(avx2!(_mm256_sllv_epi64(self.rotated(4 - places % 4), bits)))
    }

    #[inline(always)]
    fn back(self, places: usize) -> Self {
        let bits = Self::from_fn(|lane| (places + lane) / 4);
        Self(avx2!(_mm256_srlv_epi64(self.rotated(places), bits)))
    }
}
