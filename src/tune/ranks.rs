//! The order of a generation's candidates.

use std::cmp::Ordering;

use crate::matrix::dot;

/// Candidates from best to worst, with ties kept as ties.
#[derive(Debug)]
pub(crate) struct Ranks {
    order: Vec<usize>,
    /// The size of each group of equals, in order.
    ties: Vec<usize>,
}

impl Ranks {
    /// Ranks `merits`, highest first.
    pub(crate) fn of<M: PartialOrd>(merits: &[M]) -> Self {
        let mut order: Vec<usize> = (0..merits.len()).collect();
        order.sort_by(|&a, &b| merits[b].partial_cmp(&merits[a]).unwrap_or(Ordering::Equal));
        let ties = order.chunk_by(|&a, &b| merits[a] == merits[b]).map(<[_]>::len).collect();
        Self { order, ties }
    }

    /// The candidates' indices, best first. Equals keep their own order.
    pub(crate) fn order(&self) -> &[usize] {
        &self.order
    }

    /// Whether all are equal, so that the generation tells nothing.
    pub(crate) fn is_flat(&self) -> bool {
        self.ties.len() <= 1
    }

    /// Each candidate's weight for its place, where 0 is the best. Equals share their weights.
    pub(crate) fn weights(&self, weight: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut weights = vec![0.0; self.order.len()];
        let mut place = 0;
        for &size in &self.ties {
            let share = (place..place + size).map(&weight).sum::<f64>() / size as f64;
            self.order[place..place + size].iter().for_each(|&index| weights[index] = share);
            place += size;
        }
        weights
    }

    /// Numbers that have these ranks: minus each candidate's place.
    pub(crate) fn merits(&self) -> Vec<f64> {
        self.weights(|place| -(place as f64))
    }

    /// Spearman's correlation with another ranking of the same candidates, or 0 if either is flat.
    pub(crate) fn agreement(&self, other: &Self) -> f64 {
        if self.is_flat() || other.is_flat() {
            return 0.0;
        }
        let middle = (self.order.len() - 1) as f64 / 2.0;
        let [a, b] = [self, other].map(|ranks| ranks.weights(|place| place as f64 - middle));
        dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_share_their_prizes() {
        let ranks = Ranks::of(&[1.0, 5.0, 1.0, 3.0]);
        assert_eq!(ranks.order(), [1, 3, 0, 2]);
        assert_eq!(ranks.weights(|place| place as f64), [2.5, 0.0, 2.5, 1.0]);
    }

    #[test]
    fn agreement_is_spearmans() {
        let rising = Ranks::of(&[1, 2, 3, 4, 5]);
        assert_eq!(rising.agreement(&Ranks::of(&[9, 7, 5, 3, 1])), -1.0);
        assert_eq!(rising.agreement(&Ranks::of(&[2, 1, 4, 3, 5])), 0.8);
    }
}
