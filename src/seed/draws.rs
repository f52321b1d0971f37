//! Whole numbers from a stream. rand's own can change with the features that other crates turn on.

use std::ops::RangeInclusive;

use rand::Rng;

use super::Stream;

pub(crate) trait Draws {
    /// A number below `count`, which is from 1 to 2³² − 1.
    fn below(&mut self, count: usize) -> usize;

    fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Fisher and Yates's shuffle, where one draw gives as many places as 32 bits can hold.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut next = 1;
        while next < items.len() {
            let multiply = |product: &mut u32, places: u32| {
                product.checked_mul(places).inspect(|&larger| *product = larger)
            };
            let products: Vec<u32> = (next as u32 + 1..).scan(1, multiply).collect();
            let mut digits = self.below(products[products.len() - 1] as usize);
            for index in next..items.len().min(next + products.len()) {
                items.swap(index, digits % (index + 1));
                digits /= index + 1;
            }
            next += products.len();
        }
    }
}

impl Draws for Stream {
    /// Canon's method: a fraction times `count`, with 32 more bits only if those could matter.
    fn below(&mut self, count: usize) -> usize {
        let mut scaled = u64::from(self.next_u32()) * count as u64;
        if scaled as u32 > (count as u32).wrapping_neg() {
            scaled += (u64::from(self.next_u32()) * count as u64) >> 32;
        }
        (scaled >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::seed::stream;

    #[test]
    fn a_seed_gives_what_rand_gave_the_first_release() {
        for seed in 0..2000 {
            let (mut ours, mut theirs) = (stream(seed), stream(seed));
            for count in [1, 7, 3_000_000_000] {
                assert_eq!(ours.below(count), theirs.random_range(0..count));
            }
            let [mut our, mut their] = [(); 2].map(|()| (0..seed % 40).collect::<Vec<_>>());
            Draws::shuffle(&mut ours, &mut our);
            their.shuffle(&mut theirs);
            assert_eq!((our, ours.within(3..=9)), (their, theirs.random_range(3..=9)));
        }
    }
}
