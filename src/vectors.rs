//! The choice of vector instructions, which every game's kernel obeys.

use std::sync::LazyLock;

use crate::error::{At, Result};
use crate::names;

/// The environment variable that names a path to use instead of the fastest.
const VARIABLE: &str = "WEIGHTSMITH_VECTORS";

/// Each of x86-64's includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum InstructionSet {
    Scalar,
    #[cfg(target_arch = "aarch64")]
    Neon,
    /// With LZCNT and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// F, BW, CD and VL.
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// BITALG and VPOPCNTDQ.
    #[cfg(target_arch = "x86_64")]
    Avx512Popcount,
}

/// An instruction set that this machine is known to have. Unsafe code relies on that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VectorPath {
    pub(crate) name: &'static str,
    set: InstructionSet,
}

static IN_USE: LazyLock<(VectorPath, Result<()>)> = LazyLock::new(|| {
    let paths = VectorPath::available();
    let wanted = std::env::var(VARIABLE).ok().filter(|name| !name.is_empty());
    let names: Vec<&str> = paths.iter().map(|path| path.name).collect();
    let index = wanted.map_or(Ok(0), |name| names::position("path on this machine", &name, &names));
    (paths[*index.as_ref().unwrap_or(&0)], index.map(drop).at(VARIABLE))
});

impl VectorPath {
    /// This machine's paths, fastest first.
    pub(crate) fn available() -> Vec<Self> {
        #[cfg(target_arch = "aarch64")]
        use std::arch::is_aarch64_feature_detected as has;
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        let sets = [
            ("scalar", InstructionSet::Scalar, true),
            #[cfg(target_arch = "aarch64")]
            ("neon", InstructionSet::Neon, cfg!(target_endian = "little") && has!("neon")),
            #[cfg(target_arch = "x86_64")]
            ("avx2", InstructionSet::Avx2, has!("avx2") && has!("lzcnt") && has!("popcnt")),
            #[cfg(target_arch = "x86_64")]
            (
                "avx512",
                InstructionSet::Avx512,
                has!("avx512f") && has!("avx512bw") && has!("avx512cd") && has!("avx512vl"),
            ),
            #[cfg(target_arch = "x86_64")]
            (
                "avx512-popcount",
                InstructionSet::Avx512Popcount,
                has!("avx512bitalg") && has!("avx512vpopcntdq"),
            ),
        ];
        let held = sets
            .into_iter()
            .map_while(|(name, set, is_held)| is_held.then_some(Self { name, set }));
        held.collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// The path that the environment names, or else the fastest.
    #[inline]
    pub(crate) fn in_use() -> Self {
        IN_USE.0
    }

    /// Refuses an environment that names no path of this machine's.
    pub(crate) fn check() -> Result<()> {
        IN_USE.1.clone()
    }

    #[inline]
    pub(crate) fn set(self) -> InstructionSet {
        self.set
    }
}
