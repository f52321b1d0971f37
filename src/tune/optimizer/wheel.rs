//! A roulette wheel, on which each candidate has a slice.

use rand::RngExt;

use crate::seed::Stream;

/// Where each slice ends, from the best candidate's on.
pub(super) struct Wheel(Vec<f64>);

impl Wheel {
    fn of_slices(slices: impl Iterator<Item = f64>) -> Self {
        let mut total = 0.0;
        let end_of = |slice| {
            total += slice;
            total
        };
        Self(slices.map(end_of).collect())
    }

    /// The last of `count` candidates has a slice of 1, the one before it 2, and so on.
    pub(super) fn of_ranks(count: usize) -> Self {
        Self::of_slices((1..=count).rev().map(|slice| slice as f64))
    }

    /// Each slice is a score, or none for a failure. If any is below 0, they count from the lowest.
    pub(super) fn of_scores(scores: &[Option<f64>]) -> Self {
        let floor = scores.iter().flatten().copied().fold(0.0, f64::min);
        let wheel =
            Self::of_slices(scores.iter().map(|score| score.map_or(0.0, |score| score - floor)));
        if wheel.total().is_normal() { wheel } else { Self::of_ranks(scores.len()) }
    }

    fn total(&self) -> f64 {
        self.0[self.0.len() - 1]
    }

    /// The index of the slice that it stops at.
    pub(super) fn spin(&self, stream: &mut Stream) -> usize {
        let stop = stream.random::<f64>() * self.total();
        self.0.partition_point(|&end| end <= stop).min(self.0.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slice_is_chosen_in_proportion_to_its_size() {
        for (wheel, tenths) in [
            (Wheel::of_ranks(4), [4, 3, 2, 1]),
            (Wheel::of_scores(&[Some(70.0), Some(20.0), Some(10.0), None]), [7, 2, 1, 0]),
            (Wheel::of_scores(&[Some(-1.0), Some(-3.0), Some(-7.0), None]), [6, 4, 0, 0]),
            (Wheel::of_scores(&[Some(0.0); 4]), [4, 3, 2, 1]),
        ] {
            let (mut stream, mut counts) = (crate::seed::stream(1), [0; 4]);
            (0..10_000).for_each(|_| counts[wheel.spin(&mut stream)] += 1);
            assert_eq!(counts.map(|count| (count + 500) / 1000), tenths);
        }
    }
}
