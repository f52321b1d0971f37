//! Random streams derived from counters, so that no generator state is ever stored or shared.

mod draws;

use rand::SeedableRng;

pub(crate) use self::draws::Draws;

/// The generator behind every stream. Unlike `StdRng`, its output is fixed for good.
pub(crate) type Stream = rand::rngs::Xoshiro256PlusPlus;

/// What a stream is for. Different purposes never share seeds. The numbers are part of the
/// run format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// An optimizer's own draws.
    Propose = 1,
    /// The games that rank a generation.
    Rank = 2,
    /// The games that choose `best.json`.
    Choose = 3,
    /// The games behind a run's reported score.
    Report = 4,
    /// The games that chart progress while a run goes on.
    Monitor = 5,
    /// The games of `eval`, `match` and the studies.
    Evaluate = 6,
    /// Problems made for a user.
    Generate = 7,
    /// The games of each task in an episode of a mix.
    Task = 8,
    /// The games whose positions are labelled for `fit`.
    Label = 9,
    /// The games that show each weight's say in the moves.
    Influence = 10,
}

/// The seed at these counters. It stays below 2^53, so that JavaScript reads it whole.
pub(crate) fn derive(run: u64, purpose: Purpose, generation: u64, index: u64) -> u64 {
    [purpose as u64, generation, index].into_iter().fold(mix(run), |hash, word| mix(hash ^ word))
        >> 11
}

/// The seed for generators that take no more than a signed 32-bit number.
pub(crate) fn short(seed: u64) -> u64 {
    seed >> 22
}

/// The seed with a game's `number` in its low bits, which [`short`] leaves out.
pub(crate) fn numbered(seed: u64, number: u64) -> u64 {
    seed - number_of(seed) + number_of(number)
}

pub(crate) fn number_of(seed: u64) -> u64 {
    seed % (1 << 22)
}

/// The random stream of a seed.
pub(crate) fn stream(seed: u64) -> Stream {
    Stream::seed_from_u64(seed)
}

/// One step of SplitMix64: a bijection that spreads each bit over the word.
pub(crate) const fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// A hash that is the same in every version.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |hash, &byte| mix(hash ^ u64::from(byte)))
}

/// Settings for a property test that tries the same `cases` on every run.
#[cfg(test)]
pub(crate) fn property_tests(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn mix_is_splitmix64() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn neighbouring_counters_give_distinct_seeds_that_javascript_can_hold() {
        let mut seen = HashSet::new();
        for purpose in [Purpose::Rank, Purpose::Choose, Purpose::Report] {
            for counters in 0..8000 {
                let seed = derive(counters % 20, purpose, counters / 20 % 20, counters / 400);
                assert!(seed < 1 << 53 && seen.insert(seed));
            }
        }
    }
}
