//! Sets of small numbers, as the bits of a word.

/// The indices of a mask's bits, lowest first.
#[inline(always)]
pub(crate) fn indices(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        // The remainder is free, and spares the caller's bounds checks.
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize % 64)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The same for a mask of two words.
pub(crate) fn wide_indices(mask: u128) -> impl Iterator<Item = usize> {
    indices(mask as u64).chain(indices((mask >> 64) as u64).map(|index| index + 64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_words_are_walked_in_order() {
        assert!(wide_indices(1 << 127 | 1 << 64 | 1 << 63 | 0b101).eq([0, 2, 63, 64, 127]));
    }
}
