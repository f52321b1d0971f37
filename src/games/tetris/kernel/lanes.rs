//! What the kernel needs of an instruction set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

/// An array with `$entry` for each `$index`. It is written out in full, so that the index is a
/// constant and the vectors can stay in registers.
macro_rules! each {
    ($index:ident in 0..4 => $entry:expr) => { each!(@ $index, $entry, 0 1 2 3) };
    ($index:ident in 0..5 => $entry:expr) => { each!(@ $index, $entry, 0 1 2 3 4) };
    ($index:ident in 0..8 => $entry:expr) => { each!(@ $index, $entry, 0 1 2 3 4 5 6 7) };
    ($index:ident in 0..9 => $entry:expr) => { each!(@ $index, $entry, 0 1 2 3 4 5 6 7 8) };
    ($index:ident in 0..10 => $entry:expr) => { each!(@ $index, $entry, 0 1 2 3 4 5 6 7 8 9) };
    (@ $index:ident, $entry:expr, $($value:literal)*) => { [$({ let $index: usize = $value; $entry }),*] };
}
pub(crate) use each;

/// Defines a function that combines an array of vectors with one operator.
macro_rules! fold {
    ($name:ident, $operator:tt) => {
        #[inline(always)]
        fn $name<const N: usize>(vectors: [Self; N]) -> Self {
            let mut result = vectors[0];
            for &vector in &vectors[1..] {
                result = result $operator vector;
            }
            result
        }
    };
}

/// A vector of 8-bit, 16-bit or 32-bit lanes, each a column's bitboard or a small signed number.
/// Arithmetic wraps.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const COUNT: usize;
    const BITS: u32;
    /// How many rows of a well are counted between looks at whether any is deeper.
    const ROWS_PER_LOOK: usize = 1;
    /// As many floats as there are lanes.
    type Floats: Floats;

    /// The low bits of `value` in every lane.
    fn splat(value: u32) -> Self;
    /// The lanes packed at the start of `words`, lowest first.
    fn load(words: &[u32]) -> Self;
    fn store(self, words: &mut [u32]);
    fn shl(self, places: u32) -> Self;
    fn shr(self, places: u32) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn abs(self) -> Self;
    /// `1 << lane`, or 0 where that does not fit. A lane must be within ±127.
    fn bit(self) -> Self;
    /// The bits set in each lane, summed over up to 31 vectors.
    fn count<const N: usize>(vectors: [Self; N]) -> Self;
    /// A bit for each lane that is not 0.
    fn nonzero(self) -> u64;
    /// The lanes as floats, read without a sign.
    fn floats(self) -> Self::Floats;

    fold!(sum, +);
    fold!(any, |);
    fold!(all, &);

    /// The greatest of ten vectors, lane by lane.
    #[inline(always)]
    fn greatest([a, b, c, d, e, f, g, h, i, j]: [Self; 10]) -> Self {
        a.max(b).max(c.max(d)).max(e.max(f).max(g.max(h))).max(i.max(j))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        Self::count([self])
    }

    /// 1 where this is the greater, and 0 elsewhere.
    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        (other - self).shr(Self::BITS - 1)
    }

    /// Sets every bit below the highest.
    #[inline(always)]
    fn smeared_down(mut self) -> Self {
        for step in 0..Self::BITS.ilog2() {
            self = self | self.shr(1 << step);
        }
        self
    }
}

/// A vector of `f32`. Each operation rounds as the scalar one does, and none is fused.
pub(crate) trait Floats: Copy + Add<Output = Self> + Mul<Output = Self> {
    const COUNT: usize;
    const PER_REGISTER: usize = Self::COUNT;

    fn splat(value: f32) -> Self;
    fn load(values: &[f32]) -> Self;
    fn store(self, values: &mut [f32]);
    fn max(self, other: Self) -> Self;
    /// The greatest lane.
    fn greatest(self) -> f32;
    /// A bit for each lane that is at least `floor`'s.
    fn at_least(self, floor: Self) -> u64;
}

/// Twice as many floats, for lanes that are narrower than one.
#[derive(Clone, Copy)]
pub(crate) struct Pair<F>(pub(super) F, pub(super) F);

impl<F: Floats> Add for Pair<F> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<F: Floats> Mul for Pair<F> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1)
    }
}

impl<F: Floats> Floats for Pair<F> {
    const COUNT: usize = 2 * F::COUNT;
    const PER_REGISTER: usize = F::PER_REGISTER;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(F::splat(value), F::splat(value))
    }

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        Self(F::load(values), F::load(&values[F::COUNT..]))
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        self.0.store(values);
        self.1.store(&mut values[F::COUNT..]);
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    #[inline(always)]
    fn greatest(self) -> f32 {
        self.0.max(self.1).greatest()
    }

    #[inline(always)]
    fn at_least(self, floor: Self) -> u64 {
        self.0.at_least(floor.0) | self.1.at_least(floor.1) << F::COUNT
    }
}

/// Makes its caller's stack start on a cache line. The compiler may otherwise spill each vector
/// across two, which costs a pack about 4%.
#[inline(always)]
pub(super) fn align_stack() {
    #[repr(align(64))]
    struct Line(#[allow(dead_code, reason = "it gives the type a size")] u8);
    std::hint::black_box(&mut Line(0));
}

/// Defines the ways into the kernel for one instruction set, with its lanes from the narrowest.
macro_rules! entries {
    ($(#[$features:meta])? $name:ident, $run_wide:ident: $bytes:ty, $narrow:ty, $wide:ty) => {
        $(#[$features])?
        pub(super) fn $run_wide(work: impl super::WideWork) {
            super::lanes::align_stack();
            work.run::<$wide>();
        }

        pub(super) const $name: super::Entries = {
            use super::{Batch, Pack, Piece, Query, Ratings};

            $(#[$features])?
            fn query(query: &Query<'_>, ratings: &mut Ratings) {
                super::lanes::align_stack();
                query.answer::<$narrow, $wide>(ratings);
            }

            $(#[$features])?
            fn batch(batch: &mut Batch, piece: Piece, count: usize) {
                super::lanes::align_stack();
                batch.answer::<$bytes, $narrow, $wide>(piece, count);
            }

            $(#[$features])?
            fn pack(pack: &mut Pack) {
                super::lanes::align_stack();
                pack.answer::<$bytes, $narrow, $wide>();
            }

            $(#[$features])?
            fn choose(sums: &[f32], count: usize, floor: Option<f32>) -> u64 {
                super::rate::choose::<<$wide as Lanes>::Floats>(sums, count, floor)
            }

            super::Entries { query, batch, pack, choose }
        };
    };
}
pub(super) use entries;

/// Writes methods whose bodies are intrinsics.
///
/// A vector type is named only in its own file, where the one way in is a function compiled for
/// its instruction set. Pointers come from slices cut to the vector's length.
macro_rules! intrinsics {
    ($(fn $name:ident $(<const $n:ident: usize>)? ($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[cfg_attr(not(unoptimised), inline(always))]
        fn $name $(<const $n: usize>)? ($($arguments)*) $(-> $result)? {
            // SAFETY: see the macro's own comment.
            unsafe { $body }
        }
    )*};
}
pub(super) use intrinsics;

/// Implements operators on a vector type, each as one intrinsic.
macro_rules! operators {
    ([$($generics:tt)*] $type:ty:) => {};
    ([$($generics:tt)*] $type:ty: Not $(, $($rest:tt)*)?) => {
        impl<$($generics)*> std::ops::Not for $type {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u32::MAX)
            }
        }
    };
    // x86 cannot multiply bytes, so the even and the odd ones take turns in 16-bit lanes.
    ([$($generics:tt)*] $type:ty: Mul by $narrow:path, $($rest:tt)*) => {
        impl<$($generics)*> std::ops::Mul for $type {
            type Output = Self;

            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                let (a, b, even) = ($narrow(self.0), $narrow(other.0), Lanes::splat(0x00ff));
                Self((((a * b) & even) | ((a & !even) * b.shr(8))).0)
            }
        }
        operators!([$($generics)*] $type: $($rest)*);
    };
    ([$($generics:tt)*] $type:ty: $trait:ident $method:ident $intrinsic:ident $(, $($rest:tt)*)?) => {
        impl<$($generics)*> std::ops::$trait for $type {
            type Output = Self;

            intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        }
        operators!([$($generics)*] $type: $($($rest)*)?);
    };
}
pub(super) use operators;

/// Shifts bytes, which x86 cannot, by shifting 16-bit lanes and masking what crossed over.
#[cfg(target_arch = "x86_64")]
macro_rules! shifts_by {
    ($narrow:path) => {
        #[inline(always)]
        fn shl(self, places: u32) -> Self {
            Self($narrow(self.0).shl(places).0) & Self::splat(0xff << places)
        }

        #[inline(always)]
        fn shr(self, places: u32) -> Self {
            Self($narrow(self.0).shr(places).0) & Self::splat(0xff >> places)
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use shifts_by;
