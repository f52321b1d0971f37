//! 64, 32 or 16 placements at a time. Ice Lake and Zen 4 count bits in one instruction; Skylake looks
//! them up.

use std::arch::x86_64::*;

use super::avx2::{NIBBLE_ONES, POWERS};
use super::lanes::{Floats, Lanes, Pair, each, entries, intrinsics, operators, shifts_by};

entries!(#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512vl,lzcnt")] ENTRIES, run_wide: Bytes<false>, Narrow<false>, Wide<false>);
entries!(#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512vl,avx512bitalg,lzcnt")]
    POPCOUNT_ENTRIES, run_wide_with_popcount: Bytes<true>, Narrow<true>, Wide<true>);

#[derive(Clone, Copy)]
struct Bytes<const POPCOUNT: bool>(__m512i);
#[derive(Clone, Copy)]
struct Narrow<const POPCOUNT: bool>(__m512i);
#[derive(Clone, Copy)]
struct Wide<const POPCOUNT: bool>(__m512i);
#[derive(Clone, Copy)]
struct Float(__m512);

operators!([const P: bool] Bytes<P>:
    Add add _mm512_add_epi8, Sub sub _mm512_sub_epi8, Mul by Narrow::<P>,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512, Not);
operators!([const P: bool] Narrow<P>:
    Add add _mm512_add_epi16, Sub sub _mm512_sub_epi16, Mul mul _mm512_mullo_epi16,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512, Not);
operators!([const P: bool] Wide<P>:
    Add add _mm512_add_epi32, Sub sub _mm512_sub_epi32, Mul mul _mm512_mullo_epi32,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512, Not);
operators!([] Float: Add add _mm512_add_ps, Mul mul _mm512_mul_ps);

impl<const POPCOUNT: bool> Lanes for Bytes<POPCOUNT> {
    const COUNT: usize = 64;
    const BITS: u32 = 8;
    const ROWS_PER_LOOK: usize = 2;
    type Floats = Pair<Pair<Float>>;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm512_set1_epi8(value as i8)) }
        fn load(words: &[u32]) -> Self { Self(_mm512_loadu_si512(words[..16].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epi8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epi8(self.0, other.0)) }
        fn abs(self) -> Self { Self(_mm512_abs_epi8(self.0)) }
        fn exceeds(self, other: Self) -> Self { Self(_mm512_maskz_set1_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0), 1)) }
        fn bit(self) -> Self { Self(_mm512_shuffle_epi8(_mm512_set4_epi64(0, POWERS, 0, POWERS), self.min(Self::splat(8)).0)) }
        fn nonzero(self) -> u64 { _mm512_test_epi8_mask(self.0, self.0) }

        fn count<const N: usize>(vectors: [Self; N]) -> Self {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(NIBBLE_ONES.as_ptr().cast()));
            let mut total = Self::splat(0);
            for vector in vectors {
                if POPCOUNT {
                    total = total + Self(_mm512_popcnt_epi8(vector.0));
                } else {
                    total = total + Self(_mm512_shuffle_epi8(table, (vector & Self::splat(0x0f)).0));
                    total = total + Self(_mm512_shuffle_epi8(table, vector.shr(4).0));
                }
            }
            total
        }

        fn floats(self) -> Self::Floats {
            let quarters: [__m128i; 4] = std::mem::transmute(self.0);
            let [a, b, c, d] = each!(j in 0..4 => Float(_mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(quarters[j]))));
            Pair(Pair(a, b), Pair(c, d))
        }
    }

    shifts_by!(Narrow::<POPCOUNT>);
}

impl<const POPCOUNT: bool> Lanes for Narrow<POPCOUNT> {
    const COUNT: usize = 32;
    const BITS: u32 = 16;
    const ROWS_PER_LOOK: usize = if POPCOUNT { 3 } else { 2 };
    type Floats = Pair<Float>;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm512_set1_epi16(value as i16)) }
        fn load(words: &[u32]) -> Self { Self(_mm512_loadu_si512(words[..16].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
        fn shl(self, places: u32) -> Self { Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(places as i32))) }
        fn shr(self, places: u32) -> Self { Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(places as i32))) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epi16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epi16(self.0, other.0)) }
        fn abs(self) -> Self { Self(_mm512_abs_epi16(self.0)) }
        fn bit(self) -> Self { Self(_mm512_sllv_epi16(_mm512_set1_epi16(1), self.0)) }
        fn nonzero(self) -> u64 { _mm512_test_epi16_mask(self.0, self.0).into() }

        fn count<const N: usize>(vectors: [Self; N]) -> Self {
            let mut total = Self::splat(0);
            for vector in vectors {
                total = total + Self(if POPCOUNT { _mm512_popcnt_epi16(vector.0) } else { Bytes::<false>(vector.0).ones().0 });
            }
            if POPCOUNT { total } else { Self(_mm512_maddubs_epi16(total.0, _mm512_set1_epi8(1))) }
        }

        fn floats(self) -> Pair<Float> {
            let low = _mm512_cvtepu16_epi32(_mm512_castsi512_si256(self.0));
            let high = _mm512_cvtepu16_epi32(_mm512_extracti64x4_epi64::<1>(self.0));
            Pair(Float(_mm512_cvtepi32_ps(low)), Float(_mm512_cvtepi32_ps(high)))
        }
    }
}

impl<const POPCOUNT: bool> Lanes for Wide<POPCOUNT> {
    const COUNT: usize = 16;
    const BITS: u32 = 32;
    const ROWS_PER_LOOK: usize = 2;
    type Floats = Float;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm512_set1_epi32(value as i32)) }
        fn load(words: &[u32]) -> Self { Self(_mm512_loadu_si512(words[..16].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
        fn shl(self, places: u32) -> Self { Self(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(places as i32))) }
        fn shr(self, places: u32) -> Self { Self(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(places as i32))) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epi32(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epi32(self.0, other.0)) }
        fn abs(self) -> Self { Self(_mm512_abs_epi32(self.0)) }
        fn bit(self) -> Self { Self(_mm512_sllv_epi32(_mm512_set1_epi32(1), self.0)) }
        fn nonzero(self) -> u64 { _mm512_test_epi32_mask(self.0, self.0).into() }
        fn floats(self) -> Float { Float(_mm512_cvtepi32_ps(self.0)) }

        fn count<const N: usize>(vectors: [Self; N]) -> Self {
            let mut halves = [Narrow::<POPCOUNT>::splat(0); N];
            for index in 0..N {
                halves[index] = Narrow(vectors[index].0);
            }
            Self(_mm512_madd_epi16(Narrow::count(halves).0, _mm512_set1_epi16(1)))
        }
    }
}

impl Floats for Float {
    const COUNT: usize = 16;

    intrinsics! {
        fn splat(value: f32) -> Self { Self(_mm512_set1_ps(value)) }
        fn load(values: &[f32]) -> Self { Self(_mm512_loadu_ps(values[..16].as_ptr())) }
        fn store(self, values: &mut [f32]) { _mm512_storeu_ps(values[..16].as_mut_ptr(), self.0) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_ps(self.0, other.0)) }
        fn greatest(self) -> f32 { _mm512_reduce_max_ps(self.0) }
        fn at_least(self, floor: Self) -> u64 { _mm512_cmp_ps_mask::<_CMP_GE_OQ>(self.0, floor.0).into() }
    }
}
