//! What is known of games that have shown no luck: the best candidate, and a score to doubt.

use serde::{Deserialize, Serialize};

use crate::tune::feedback::Played;

/// The generations whose lowest scores say what to expect. Both constants are fitted.
const MEMORY: usize = 4;
/// A score is doubted if it is this many times as far below the best as any of theirs.
const FALL: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::tune) struct Exact {
    best: Option<Played>,
    /// The lowest score of each of the latest generations.
    lows: Vec<f64>,
    doubted: Option<Played>,
}

impl Exact {
    /// The best candidate so far.
    pub(in crate::tune) fn best(&self) -> Option<&Played> {
        self.best.as_ref()
    }

    /// A candidate of the last generation who fell so far that it may have met a rare disaster.
    pub(in crate::tune) fn doubted(&self) -> Option<&Played> {
        self.doubted.as_ref()
    }

    pub(super) fn observe(&mut self, generation: &[Played]) {
        let by_score = |a: &&Played, b: &&Played| a.score.total_cmp(&b.score);
        // Of equals, `max_by` takes the last, and the record should stand.
        let best = generation.iter().chain(&self.best).max_by(by_score).cloned();
        let Some((best, worst)) = best.zip(generation.iter().min_by(by_score)) else { return };
        let usual_fall = self.lows.iter().map(|low| best.score - low).reduce(f64::max);
        let is_odd = usual_fall.is_some_and(|usual| best.score - worst.score > FALL * usual);
        self.doubted = is_odd.then(|| worst.clone());
        self.lows.push(worst.score);
        self.lows.drain(..self.lows.len().saturating_sub(MEMORY));
        self.best = Some(best);
    }

    /// Learns that the search has widened.
    pub(super) fn expect_lower_scores(&mut self) {
        self.lows.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_record_and_doubts_only_a_sudden_fall() {
        let mut exact = Exact::default();
        let mut observe = |scores: [f64; 2]| {
            exact.observe(&scores.map(|score| Played { genome: vec![score], score }));
            [exact.best(), exact.doubted()].map(|played| played.map(|played| played.score))
        };
        assert_eq!(observe([9.0, 7.0]), [Some(9.0), None]);
        assert_eq!(observe([8.0, 5.0]), [Some(9.0), None]);
        assert_eq!(observe([10.0, -50.0]), [Some(10.0), Some(-50.0)]);
        assert_eq!(observe([6.0, 7.0]), [Some(10.0), None]);
    }
}
