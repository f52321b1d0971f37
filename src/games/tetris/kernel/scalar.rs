//! One placement at a time, for any machine.

use std::num::Wrapping;

use super::lanes::{Floats, Lanes, entries};

entries!(ENTRIES, run_wide: Wrapping<i32>, Wrapping<i32>, Wrapping<i32>);

impl Lanes for Wrapping<i32> {
    const COUNT: usize = 1;
    const BITS: u32 = 32;
    type Floats = f32;

    fn splat(value: u32) -> Self {
        Self(value as i32)
    }

    fn load(words: &[u32]) -> Self {
        Self::splat(words[0])
    }

    fn store(self, words: &mut [u32]) {
        words[0] = self.0 as u32;
    }

    fn shl(self, places: u32) -> Self {
        Self(self.0 << places)
    }

    fn shr(self, places: u32) -> Self {
        Self::splat(self.0 as u32 >> places)
    }

    fn min(self, other: Self) -> Self {
        Ord::min(self, other)
    }

    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }

    fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    fn bit(self) -> Self {
        Self(1i32.unbounded_shl(self.0 as u32))
    }

    fn count<const N: usize>(vectors: [Self; N]) -> Self {
        Self::splat(vectors.iter().map(|lane| lane.0.count_ones()).sum())
    }

    fn nonzero(self) -> u64 {
        u64::from(self.0 != 0)
    }

    fn floats(self) -> f32 {
        self.0 as f32
    }
}

impl Floats for f32 {
    const COUNT: usize = 1;

    fn splat(value: f32) -> Self {
        value
    }

    fn load(values: &[f32]) -> Self {
        values[0]
    }

    fn store(self, values: &mut [f32]) {
        values[0] = self;
    }

    fn max(self, other: Self) -> Self {
        f32::max(self, other)
    }

    fn greatest(self) -> f32 {
        self
    }

    fn at_least(self, floor: Self) -> u64 {
        u64::from(self >= floor)
    }
}
