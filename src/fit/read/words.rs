//! The words of a line, found eight bytes at a time.
//!
//! Words are short and differ in length, so a loop over their bytes spends its time on branches
//! that the processor guesses wrongly.

const EACH_BYTE: u64 = u64::MAX / 255;

/// The eight bytes from `start`, first in the lowest place, with zeros past the end.
#[inline(always)]
fn window(bytes: &[u8], start: usize) -> u64 {
    let rest = &bytes[start..];
    match rest.first_chunk() {
        Some(&eight) => u64::from_le_bytes(eight),
        None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// A word whose lowest bit is in the first byte of `window` that is below `limit`, if any is.
#[inline(always)]
fn below(window: u64, limit: u8) -> u64 {
    window.wrapping_sub(EACH_BYTE * u64::from(limit)) & !window & EACH_BYTE << 7
}

/// The place from `start` on of the first white space or `mark`, or else the end.
#[inline(always)]
fn find(bytes: &[u8], mut start: usize, mark: u8) -> usize {
    loop {
        let window = window(bytes, start);
        let found = below(window, b' ' + 1) | below(window ^ (EACH_BYTE * u64::from(mark)), 1);
        if found != 0 {
            return start + found.trailing_zeros() as usize / 8;
        }
        start += 8;
    }
}

pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    /// The bytes before its first colon. They are all of it, or more, if it has none.
    before_colon: usize,
    first_bytes: u64,
}

impl<'a> Word<'a> {
    /// What comes before its first colon and after it.
    #[inline(always)]
    pub(super) fn halves(&self) -> Option<(&'a str, &'a str)> {
        Some((self.text.get(..self.before_colon)?, self.text.get(self.before_colon + 1..)?))
    }

    /// Its first `length` bytes as one number, if they fit. No two texts give the same.
    #[inline(always)]
    pub(super) fn packed(&self, length: usize) -> Option<u64> {
        (1..=8).contains(&length).then(|| self.first_bytes & u64::MAX >> (64 - 8 * length))
    }
}

/// The words of `line` between white space and `separator`, up to any comment.
#[inline(always)]
pub(super) fn words(line: &str, separator: u8) -> impl Iterator<Item = Word<'_>> {
    let (bytes, mut start) = (line.as_bytes(), 0);
    std::iter::from_fn(move || {
        while *bytes.get(start)? <= b' ' || bytes[start] == separator {
            start += 1;
        }
        if bytes[start] == b'#' {
            return None;
        }
        let end = find(bytes, start, separator);
        let word = Word {
            text: &line[start..end],
            before_colon: find(bytes, start, b':') - start,
            first_bytes: window(bytes, start),
        };
        start = end + 1;
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seed::property_tests(2000))]

        #[test]
        fn they_are_those_of_a_plain_split(line in "([a!1:,é]{0,12}[ \t]?){0,6}") {
            let plain = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let plain: Vec<_> = plain.map(|word| (word, word.split_once(':'))).collect();
            let found: Vec<_> = words(&line, b',').map(|word| (word.text, word.halves())).collect();
            prop_assert_eq!(found, plain);
        }
    }
}
