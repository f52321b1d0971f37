//! 8 or 4 placements at a time, on 64-bit Arm.

use std::arch::aarch64::*;

use super::lanes::{Floats, Lanes, Pair, entries, intrinsics, operators};

entries!(#[target_feature(enable = "neon")] ENTRIES, run_wide: Narrow, Narrow, Wide);

#[derive(Clone, Copy)]
struct Narrow(int16x8_t);
#[derive(Clone, Copy)]
struct Wide(int32x4_t);
#[derive(Clone, Copy)]
struct Float(float32x4_t);

operators!([] Narrow: Add add vaddq_s16, Sub sub vsubq_s16, Mul mul vmulq_s16,
    BitAnd bitand vandq_s16, BitOr bitor vorrq_s16, BitXor bitxor veorq_s16, Not);
operators!([] Wide: Add add vaddq_s32, Sub sub vsubq_s32, Mul mul vmulq_s32,
    BitAnd bitand vandq_s32, BitOr bitor vorrq_s32, BitXor bitxor veorq_s32, Not);
operators!([] Float: Add add vaddq_f32, Mul mul vmulq_f32);

/// Each lane's own bit. Masked by a comparison and summed, they make a bit for each lane.
static NARROW_BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
static WIDE_BITS: [u32; 4] = [1, 2, 4, 8];

impl Lanes for Narrow {
    const COUNT: usize = 8;
    const BITS: u32 = 16;
    type Floats = Pair<Float>;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(vdupq_n_s16(value as i16)) }
        fn load(words: &[u32]) -> Self { Self(vld1q_s16(words[..4].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { vst1q_s16(words[..4].as_mut_ptr().cast(), self.0) }
        fn shl(self, places: u32) -> Self { Self(vshlq_s16(self.0, vdupq_n_s16(places as i16))) }
        fn min(self, other: Self) -> Self { Self(vminq_s16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(vmaxq_s16(self.0, other.0)) }
        fn abs(self) -> Self { Self(vabsq_s16(self.0)) }
        fn bit(self) -> Self { Self(vshlq_s16(vdupq_n_s16(1), self.0)) }

        fn shr(self, places: u32) -> Self {
            let shifted = vshlq_u16(vreinterpretq_u16_s16(self.0), vdupq_n_s16(-(places as i16)));
            Self(vreinterpretq_s16_u16(shifted))
        }

        fn count<const N: usize>(vectors: [Self; N]) -> Self {
            let mut bytes = vdupq_n_u8(0);
            for vector in vectors {
                bytes = vaddq_u8(bytes, vcntq_u8(vreinterpretq_u8_s16(vector.0)));
            }
            Self(vreinterpretq_s16_u16(vpaddlq_u8(bytes)))
        }

        fn nonzero(self) -> u64 {
            vaddvq_u16(vandq_u16(vtstq_s16(self.0, self.0), vld1q_u16(NARROW_BITS.as_ptr()))).into()
        }

        fn floats(self) -> Pair<Float> {
            Pair(Wide(vmovl_s16(vget_low_s16(self.0))).floats(), Wide(vmovl_high_s16(self.0)).floats())
        }
    }
}

impl Lanes for Wide {
    const COUNT: usize = 4;
    const BITS: u32 = 32;
    type Floats = Float;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(vdupq_n_s32(value as i32)) }
        fn load(words: &[u32]) -> Self { Self(vld1q_s32(words[..4].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { vst1q_s32(words[..4].as_mut_ptr().cast(), self.0) }
        fn shl(self, places: u32) -> Self { Self(vshlq_s32(self.0, vdupq_n_s32(places as i32))) }
        fn min(self, other: Self) -> Self { Self(vminq_s32(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(vmaxq_s32(self.0, other.0)) }
        fn abs(self) -> Self { Self(vabsq_s32(self.0)) }
        fn bit(self) -> Self { Self(vshlq_s32(vdupq_n_s32(1), self.0)) }
        fn floats(self) -> Float { Float(vcvtq_f32_s32(self.0)) }

        fn shr(self, places: u32) -> Self {
            let shifted = vshlq_u32(vreinterpretq_u32_s32(self.0), vdupq_n_s32(-(places as i32)));
            Self(vreinterpretq_s32_u32(shifted))
        }

        fn count<const N: usize>(vectors: [Self; N]) -> Self {
            let mut halves = [Narrow::splat(0); N];
            for index in 0..N {
                halves[index] = Narrow(vreinterpretq_s16_s32(vectors[index].0));
            }
            Self(vpaddlq_s16(Narrow::count(halves).0))
        }

        fn nonzero(self) -> u64 {
            vaddvq_u32(vandq_u32(vtstq_s32(self.0, self.0), vld1q_u32(WIDE_BITS.as_ptr()))).into()
        }
    }
}

impl Floats for Float {
    const COUNT: usize = 4;

    intrinsics! {
        fn splat(value: f32) -> Self { Self(vdupq_n_f32(value)) }
        fn load(values: &[f32]) -> Self { Self(vld1q_f32(values[..4].as_ptr())) }
        fn store(self, values: &mut [f32]) { vst1q_f32(values[..4].as_mut_ptr(), self.0) }
        fn max(self, other: Self) -> Self { Self(vmaxq_f32(self.0, other.0)) }
        fn greatest(self) -> f32 { vmaxvq_f32(self.0) }

        fn at_least(self, floor: Self) -> u64 {
            vaddvq_u32(vandq_u32(vcgeq_f32(self.0, floor.0), vld1q_u32(WIDE_BITS.as_ptr()))).into()
        }
    }
}
