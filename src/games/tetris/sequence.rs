//! Seeded piece sequences. A seed keeps its sequence in every version.

use serde::{Deserialize, Serialize};

use super::Piece;
use crate::seed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Randomizer {
    /// Each piece is drawn alone.
    #[default]
    Uniform,
    /// Each seven pieces are one of each, shuffled.
    #[serde(alias = "7-bag", alias = "7bag")]
    Bag,
    /// As the NES deals: a repeat is rare.
    Nes,
}

/// An endless sequence of pieces. It uses no library's sampling, which could change.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    randomizer: Randomizer,
    counter: u64,
    /// The pieces left in the bag come first.
    bag: [Piece; 7],
    left: usize,
    last: Option<Piece>,
}

impl Sequence {
    pub(crate) fn new(randomizer: Randomizer, seed: u64) -> Self {
        Self { randomizer, counter: seed::mix(seed), bag: Piece::ALL, left: 7, last: None }
    }

    #[inline]
    fn below(&mut self, count: usize) -> usize {
        self.counter = self.counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        ((u128::from(seed::mix(self.counter)) * count as u128) >> 64) as usize
    }

    #[inline]
    pub(crate) fn draw(&mut self) -> Piece {
        if self.randomizer == Randomizer::Nes {
            // One of eight. On the eighth, or on a repeat, once more from the seven.
            let first = Piece::ALL.get(self.below(8)).filter(|&&piece| Some(piece) != self.last);
            let piece = first.copied().unwrap_or_else(|| Piece::ALL[self.below(7)]);
            return *self.last.insert(piece);
        }
        let index = self.below(self.left);
        let piece = self.bag[index];
        if self.randomizer == Randomizer::Bag {
            self.bag.swap(index, self.left - 1);
            self.left = if self.left == 1 { 7 } else { self.left - 1 };
        }
        piece
    }

    /// A sequence that has dealt the same pieces so far, and will deal others.
    pub(super) fn with_other_future(&self, seed: u64) -> Self {
        Self { counter: seed::mix(!seed), ..self.clone() }
    }

    /// Each piece's chance of coming next, as anyone who has seen those so far can work out.
    pub(super) fn chances(&self) -> [f32; 7] {
        Piece::ALL.map(|piece| match self.last {
            Some(last) if last == piece => 1.0 / 28.0,
            Some(_) => 27.0 / 28.0 / 6.0,
            None => f32::from(self.bag[..self.left].contains(&piece)) / self.left as f32,
        })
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
    fn pieces_come_as_often_as_their_chances_say() {
        for randomizer in [Randomizer::Uniform, Randomizer::Bag, Randomizer::Nes] {
            // By the last piece and the next.
            let (mut sequence, mut last, mut surplus) =
                (Sequence::new(randomizer, 5), 0, [[0.0; 7]; 7]);
            for _ in 0..200_000 {
                (0..7)
                    .for_each(|piece| surplus[last][piece] -= f64::from(sequence.chances()[piece]));
                let next = sequence.draw() as usize;
                surplus[last][next] += 1.0;
                last = next;
            }
            assert!(
                surplus.as_flattened().iter().all(|surplus| surplus.abs() < 250.0),
                "{surplus:?}"
            );
        }
    }

    #[test]
    fn uniform_pairs_are_equally_likely() {
        let mut pairs = [[0u32; 7]; 7];
        let mut sequence = Sequence::new(Randomizer::Uniform, 5);
        (0..490_000).for_each(|_| pairs[sequence.draw() as usize][sequence.draw() as usize] += 1);
        assert!(pairs.as_flattened().iter().all(|count| count.abs_diff(10_000) < 400));
    }
}
