//! How much say each weight of a sum has in the moves that are made.
//!
//! A weight's size does not show that, since features differ in how much they vary between moves.

use serde::{Deserialize, Serialize};

use crate::stats;

/// A feature stands in for another if their values go together this closely between moves, and it
/// decides this many times as many.
const LEAST_CORRELATION: f64 = 0.8;
const LEAST_RATIO: f64 = 2.0;

/// The moves on offer in one position: for each parameter, its feature's value after each move.
pub(crate) struct Moves(pub(crate) Vec<Vec<f64>>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Influence {
    /// The share of positions in which another move would have the highest sum without it.
    pub(crate) decides: f64,
    /// The parameter that does its work, if one does.
    pub(crate) stand_in: Option<usize>,
}

impl Influence {
    /// That of each of the `weights` in these `positions`, unless there are none.
    pub(crate) fn of_all(weights: &[f64], positions: &[Moves]) -> Vec<Self> {
        if positions.is_empty() {
            return Vec::new();
        }
        let decides = |index: usize| {
            let is_changed =
                |moves: &&Moves| moves.best(weights, None) != moves.best(weights, Some(index));
            positions.iter().filter(is_changed).count() as f64 / positions.len() as f64
        };
        let shares: Vec<f64> = (0..weights.len()).map(decides).collect();
        let deviations: Vec<Vec<f64>> =
            (0..weights.len()).map(|index| deviations(positions, index)).collect();
        let influence = |index: usize| {
            let stronger =
                (0..weights.len()).filter(|&other| shares[other] > LEAST_RATIO * shares[index]);
            let likeness =
                |other: usize| (other, correlation(&deviations[index], &deviations[other]).abs());
            let alike =
                stronger.map(likeness).filter(|&(_, likeness)| likeness >= LEAST_CORRELATION);
            let stand_in = alike.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| other);
            Self { decides: shares[index], stand_in }
        };
        (0..weights.len()).map(influence).collect()
    }
}

impl Moves {
    /// The first move with the highest sum, perhaps `without` one weight.
    fn best(&self, weights: &[f64], without: Option<usize>) -> Option<usize> {
        let kept = (0..weights.len()).filter(|&index| Some(index) != without);
        let terms = kept.map(|index| (weights[index], &self.0[index][..]));
        let sums = crate::matrix::weighted_sum(self.0[0].len(), terms);
        (0..sums.len()).min_by(|&a, &b| sums[b].total_cmp(&sums[a]))
    }
}

/// A feature's value after every move, less its mean in that position.
fn deviations(positions: &[Moves], index: usize) -> Vec<f64> {
    let mut all = Vec::new();
    for values in positions.iter().map(|moves| &moves.0[index]) {
        let mean = stats::mean(values);
        all.extend(values.iter().map(|value| value - mean));
    }
    all
}

fn correlation(a: &[f64], b: &[f64]) -> f64 {
    use crate::matrix::dot;
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_counts_by_the_moves_that_it_changes_and_a_twin_is_named() {
        // The second feature copies the first, and the third is the same after both moves.
        let position = |rival: f64| {
            Moves(vec![vec![0.0, 1.0], vec![0.0, 1.0], vec![9.0; 2], vec![rival, 0.0]])
        };
        let positions = [1.0, 1.0, -1.0, 20.0].map(position);
        let found = Influence::of_all(&[10.0, -0.5, 1000.0, 1.0], &positions);
        let found: Vec<_> = found.iter().map(|found| (found.decides, found.stand_in)).collect();
        assert_eq!(found, [(0.5, None), (0.0, Some(0)), (0.0, None), (0.25, None)]);
    }
}
