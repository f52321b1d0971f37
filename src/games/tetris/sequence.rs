//! Seeded piece sequences. A seed keeps its sequence in every version.

use serde::{Deserialize, Serialize};

use super::Piece;
use crate::seed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Randomizer {
    /// Each piece is drawn alone.
    #[default]
    Uniform,
    /// Each seven pieces are one of each, shuffled.
    #[serde(alias = "7-bag", alias = "7bag")]
    #[value(alias = "7-bag", alias = "7bag")]
    Bag,
}

/// An endless sequence of pieces. It uses no library's sampling, which could change.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    randomizer: Randomizer,
    counter: u64,
    /// The pieces left in the bag come first.
    bag: [Piece; 7],
    left: usize,
}

impl Sequence {
    pub(crate) fn new(randomizer: Randomizer, seed: u64) -> Self {
        Self { randomizer, counter: seed::mix(seed), bag: Piece::ALL, left: 7 }
    }

    #[inline]
    pub(super) fn draw(&mut self) -> Piece {
        self.counter = self.counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let index = ((u128::from(seed::mix(self.counter)) * self.left as u128) >> 64) as usize;
        let piece = self.bag[index];
        if self.randomizer == Randomizer::Bag {
            self.bag.swap(index, self.left - 1);
            self.left = if self.left == 1 { 7 } else { self.left - 1 };
        }
        piece
    }
}

impl Iterator for Sequence {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        Some(self.draw())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bag_holds_each_piece_once() {
        let pieces: Vec<Piece> = Sequence::new(Randomizer::Bag, 5).take(700).collect();
        assert!(pieces.chunks(7).all(|bag| Piece::ALL.iter().all(|piece| bag.contains(piece))));
        assert_ne!(pieces[..7], pieces[7..14]);
    }

    #[test]
    fn uniform_pairs_are_equally_likely() {
        let mut pairs = [[0u32; 7]; 7];
        let mut sequence = Sequence::new(Randomizer::Uniform, 5);
        (0..490_000).for_each(|_| pairs[sequence.draw() as usize][sequence.draw() as usize] += 1);
        assert!(pairs.as_flattened().iter().all(|count| count.abs_diff(10_000) < 400));
    }
}
