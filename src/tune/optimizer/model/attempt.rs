//! One attempt of a search without luck. When it has no more to find, the next begins with twice
//! the population, as in IPOP-CMA-ES (Auger and Hansen, 2005).

use serde::{Deserialize, Serialize};

use crate::stats;

/// The most times that the population doubles.
const MOST_DOUBLINGS: u32 = 5;
/// The updates without progress that end an attempt: this many, and this many more for each gene
/// per candidate (Hansen's tutorial, appendix B.3).
const PATIENCE: [f64; 2] = [10.0, 30.0];
/// An attempt has settled if the scores of this many updates lie within this share of its distance
/// from the record (both fitted), or within rounding of each other.
const SETTLED_UPDATES: usize = 5;
const SETTLED_SHARE: f64 = 0.01;
const ROUNDING: f64 = 1e-13;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Attempt {
    /// The attempts before it.
    number: u32,
    /// The best score of each of its latest updates.
    bests: Vec<f64>,
    /// The candidates that wait for the next update.
    genomes: Vec<Vec<f64>>,
    scores: Vec<f64>,
}

impl Attempt {
    pub(super) fn next(&self) -> Self {
        Self { number: self.number + 1, ..Self::default() }
    }

    /// Adds a generation, and returns all that have waited once they fill the population. The run's
    /// own generations keep their size.
    pub(super) fn gather(
        &mut self,
        genomes: &[Vec<f64>],
        scores: Vec<f64>,
    ) -> Option<(Vec<Vec<f64>>, Vec<f64>)> {
        self.genomes.extend_from_slice(genomes);
        self.scores.extend(scores);
        let is_full = self.genomes.len() >= genomes.len() << self.number.min(MOST_DOUBLINGS);
        is_full.then(|| (std::mem::take(&mut self.genomes), std::mem::take(&mut self.scores)))
    }

    /// Notes the `scores` of an update, and says whether the attempt is over. `record` is the best
    /// of all attempts.
    pub(super) fn is_over(&mut self, scores: &[f64], record: f64, genes: usize) -> bool {
        let patience = (PATIENCE[0] + PATIENCE[1] * genes as f64 / scores.len() as f64) as usize;
        self.bests.push(highest(scores));
        self.bests.drain(..self.bests.len().saturating_sub(2 * patience));
        self.has_stalled(patience) || self.has_settled(scores, record)
    }

    fn has_stalled(&self, patience: usize) -> bool {
        let (earlier, later) = self.bests.split_at(self.bests.len() / 2);
        earlier.len() == patience && stats::median(later) <= stats::median(earlier)
    }

    fn has_settled(&self, scores: &[f64], record: f64) -> bool {
        let Some(recent) = self.bests.last_chunk::<SETTLED_UPDATES>() else { return false };
        let (all, best) = ([recent, scores].concat(), highest(scores));
        let range = highest(&all) - all.iter().copied().fold(f64::MAX, f64::min);
        range <= SETTLED_SHARE * (record - best) + ROUNDING * best.abs()
    }
}

fn highest(scores: &[f64]) -> f64 {
    scores.iter().copied().fold(f64::MIN, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The update that ends an attempt whose scores close in on 0.
    fn last_update(record: f64) -> Option<i32> {
        let mut attempt = Attempt::default();
        (1..100).find(|&update| {
            let gap = libm::exp2(-f64::from(update));
            attempt.is_over(&[-gap, -2.0 * gap], record.max(-gap), 1)
        })
    }

    #[test]
    fn a_climb_goes_on_to_a_new_record_but_not_to_a_lower_peak() {
        assert_eq!(last_update(f64::MIN), None);
        assert_eq!(last_update(1.0), Some(11));
    }

    #[test]
    fn each_attempt_waits_for_twice_the_candidates() {
        let mut third = Attempt::default().next().next();
        let mut gathered = || third.gather(&[vec![0.5]], vec![1.0]).map(|(_, all)| all.len());
        assert_eq!([(); 5].map(|()| gathered()), [None, None, None, Some(4), None]);
    }
}
