//! The solver's two uses of the processor that plain Rust cannot express.

#![allow(unsafe_code)]

/// Runs `work`, and all that is inlined into it, with the widest vectors in use.
#[inline(always)]
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f,avx512vpopcntdq")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use crate::vectors::{InstructionSet, VectorPath};
        let set = VectorPath::in_use().set();
        if set == InstructionSet::Avx512Popcount {
            // SAFETY: the processor has both features.
            return unsafe { with_avx512(work) };
        } else if set >= InstructionSet::Avx2 {
            // SAFETY: the processor has the feature.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// Starts to bring `place` into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(#[allow(unused_variables)] place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
}
