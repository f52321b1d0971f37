//! 256 bits, in four lanes.

/// Bit `i` is bit `i / 4` of lane `i % 4`, so a shift never carries from one lane to the next.
pub(crate) trait Word: Copy {
    fn from_lanes(lanes: [u64; 4]) -> Self;
    fn lanes(&self) -> &[u64; 4];
    /// The word with only bit `index` set.
    fn bit(index: usize) -> Self;
    fn is_zero(self) -> bool;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    /// Moves each bit `i` to `i + places`.
    fn forward(self, places: usize) -> Self;
    /// Moves each bit `i` to `i - places`.
    fn back(self, places: usize) -> Self;
}

/// The word that any processor has.
#[derive(Clone, Copy)]
pub(crate) struct Portable([u64; 4]);

impl Portable {
    #[inline]
    fn from_fn(lane: impl Fn(usize) -> u64) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3)])
    }
}

impl Word for Portable {
    #[inline]
    fn from_lanes(lanes: [u64; 4]) -> Self {
        Self(lanes)
    }

    #[inline]
    fn lanes(&self) -> &[u64; 4] {
        &self.0
    }

    #[inline]
    fn bit(index: usize) -> Self {
        Self::from_fn(|lane| u64::from(lane == index % 4) << (index / 4))
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] & other.0[lane])
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] | other.0[lane])
    }

    #[inline]
    fn and_not(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] & !other.0[lane])
    }

    #[inline]
    fn forward(self, places: usize) -> Self {
        Self::from_fn(|lane| self.0[lane.wrapping_sub(places) % 4] << ((places + 3 - lane) / 4))
    }

    #[inline]
    fn back(self, places: usize) -> Self {
        Self::from_fn(|lane| self.0[(lane + places) % 4] >> ((places + lane) / 4))
    }
}
