//! 32, 16 or 8 placements at a time, on x86-64 since Haswell.

use std::arch::x86_64::*;

use super::lanes::{Floats, Lanes, Pair, each, entries, intrinsics, operators, shifts_by};

entries!(#[target_feature(enable = "avx2,lzcnt")] ENTRIES, run_wide: Bytes, Narrow, Wide);

#[derive(Clone, Copy)]
struct Bytes(__m256i);
#[derive(Clone, Copy)]
struct Narrow(__m256i);
#[derive(Clone, Copy)]
struct Wide(__m256i);
#[derive(Clone, Copy)]
struct Float(__m256);

operators!([] Bytes: Add add _mm256_add_epi8, Sub sub _mm256_sub_epi8, Mul by Narrow,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256, Not);
operators!([] Narrow: Add add _mm256_add_epi16, Sub sub _mm256_sub_epi16, Mul mul _mm256_mullo_epi16,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256, Not);
operators!([] Wide: Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256, Not);
operators!([] Float: Add add _mm256_add_ps, Mul mul _mm256_mul_ps);

impl Lanes for Bytes {
    const COUNT: usize = 32;
    const BITS: u32 = 8;
    type Floats = Pair<Pair<Float>>;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi8(value as i8)) }
        fn load(words: &[u32]) -> Self { Self(_mm256_loadu_si256(words[..8].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epi8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epi8(self.0, other.0)) }
        fn abs(self) -> Self { Self(_mm256_abs_epi8(self.0)) }
        fn exceeds(self, other: Self) -> Self { Self::splat(0) - Self(_mm256_cmpgt_epi8(self.0, other.0)) }
        fn bit(self) -> Self { Self(_mm256_shuffle_epi8(_mm256_setr_epi64x(POWERS, 0, POWERS, 0), self.min(Self::splat(8)).0)) }

        fn count<const N: usize>(vectors: [Self; N]) -> Self {
            let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(NIBBLE_ONES.as_ptr().cast()));
            let mut total = Self::splat(0);
            for vector in vectors {
                total = total + Self(_mm256_shuffle_epi8(table, (vector & Self::splat(0x0f)).0));
                total = total + Self(_mm256_shuffle_epi8(table, vector.shr(4).0));
            }
            total
        }

        fn nonzero(self) -> u64 {
            u64::from(!_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) as u32)
        }

        fn floats(self) -> Self::Floats {
            let (low, high) = (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            let quarters = [low, _mm_unpackhi_epi64(low, low), high, _mm_unpackhi_epi64(high, high)];
            let [a, b, c, d] = each!(j in 0..4 => Wide(_mm256_cvtepu8_epi32(quarters[j])).floats());
            Pair(Pair(a, b), Pair(c, d))
        }
    }

    shifts_by!(Narrow);
}

impl Lanes for Narrow {
    const COUNT: usize = 16;
    const BITS: u32 = 16;
    type Floats = Pair<Float>;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi16(value as i16)) }
        fn load(words: &[u32]) -> Self { Self(_mm256_loadu_si256(words[..8].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0) }
        fn shl(self, places: u32) -> Self { Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(places as i32))) }
        fn shr(self, places: u32) -> Self { Self(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(places as i32))) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epi16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epi16(self.0, other.0)) }
        fn abs(self) -> Self { Self(_mm256_abs_epi16(self.0)) }

        fn bit(self) -> Self {
            // There is no 16-bit variable shift, so each byte is looked up. The offsets send a
            // byte that should be 0 to the table's empty half, or set its top bit.
            let powers = _mm256_setr_epi64x(POWERS, 0, POWERS, 0);
            let places = Self(_mm256_min_epu16(self.0, _mm256_set1_epi16(16)));
            Self(_mm256_shuffle_epi8(powers, (places * Self::splat(0x0101) + Self::splat(0x6870)).0))
        }

        fn count<const N: usize>(vectors: [Self; N]) -> Self {
            let mut bytes = Bytes::splat(0);
            for vector in vectors {
                bytes = bytes + Bytes(vector.0).ones();
            }
            Self(_mm256_maddubs_epi16(bytes.0, _mm256_set1_epi8(1)))
        }

        fn nonzero(self) -> u64 {
            let zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let bytes = _mm_packs_epi16(_mm256_castsi256_si128(zero), _mm256_extracti128_si256::<1>(zero));
            u64::from(!_mm_movemask_epi8(bytes) as u16)
        }

        fn floats(self) -> Pair<Float> {
            let low = Wide(_mm256_cvtepu16_epi32(_mm256_castsi256_si128(self.0)));
            let high = Wide(_mm256_cvtepu16_epi32(_mm256_extracti128_si256::<1>(self.0)));
            Pair(low.floats(), high.floats())
        }
    }
}

pub(super) const POWERS: i64 = i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
/// The bits set in each number below 16.
pub(super) static NIBBLE_ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl Lanes for Wide {
    const COUNT: usize = 8;
    const BITS: u32 = 32;
    type Floats = Float;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi32(value as i32)) }
        fn load(words: &[u32]) -> Self { Self(_mm256_loadu_si256(words[..8].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0) }
        fn shl(self, places: u32) -> Self { Self(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(places as i32))) }
        fn shr(self, places: u32) -> Self { Self(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(places as i32))) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epi32(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epi32(self.0, other.0)) }
        fn abs(self) -> Self { Self(_mm256_abs_epi32(self.0)) }
        fn bit(self) -> Self { Self(_mm256_sllv_epi32(_mm256_set1_epi32(1), self.0)) }
        fn floats(self) -> Float { Float(_mm256_cvtepi32_ps(self.0)) }

        fn count<const N: usize>(vectors: [Self; N]) -> Self {
            let mut halves = [Narrow::splat(0); N];
            for index in 0..N {
                halves[index] = Narrow(vectors[index].0);
            }
            Self(_mm256_madd_epi16(Narrow::count(halves).0, _mm256_set1_epi16(1)))
        }

        fn nonzero(self) -> u64 {
            let zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            u64::from(!_mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u8)
        }
    }
}

impl Floats for Float {
    const COUNT: usize = 8;

    intrinsics! {
        fn splat(value: f32) -> Self { Self(_mm256_set1_ps(value)) }
        fn load(values: &[f32]) -> Self { Self(_mm256_loadu_ps(values[..8].as_ptr())) }
        fn store(self, values: &mut [f32]) { _mm256_storeu_ps(values[..8].as_mut_ptr(), self.0) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_ps(self.0, other.0)) }

        fn greatest(self) -> f32 {
            let four = _mm_max_ps(_mm256_castps256_ps128(self.0), _mm256_extractf128_ps::<1>(self.0));
            let two = _mm_max_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_max_ss(two, _mm_movehdup_ps(two)))
        }

        fn at_least(self, floor: Self) -> u64 {
            _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GE_OQ>(self.0, floor.0)) as u64
        }
    }
}
