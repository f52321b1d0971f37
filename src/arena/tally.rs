//! Counting results, and the Elo that they show.

use serde::{Deserialize, Serialize};

use crate::stats::{self, Estimate, expected_score};

/// A pair's mean score for each count of half points.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The rating difference at which a player expects this score. It stops at ±1200.
fn elo(score: f64) -> f64 {
    stats::elo(score, expected_score(-1200.0))
}

/// Results from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    /// The pairs that gave 0, ½, 1, 1½ and 2 points.
    pub(crate) pairs: [u64; 5],
}

impl Tally {
    /// Counts a pair of games, each scored 1, 0.5 or 0.
    pub(crate) fn add(&mut self, scores: [f64; 2]) {
        let half_points = scores.map(|score| usize::from(score >= 0.5) + usize::from(score > 0.5));
        for half_points in half_points {
            match half_points {
                0 => self.losses += 1,
                1 => self.draws += 1,
                _ => self.wins += 1,
            }
        }
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points over one pair or more.
    pub(crate) fn score(&self) -> Estimate {
        Estimate::of_results(PAIR_SCORES.into_iter().zip(self.pairs.map(|count| count as f64)))
    }

    /// [`Self::score`] as a rating difference.
    pub(crate) fn elo(&self) -> Estimate {
        let score = self.score();
        Estimate { mean: elo(score.mean), ci95: score.ci95.map(|ends| ends.map(elo)) }
    }
}

/// A pair of games by a player who expects `score`, a fifth of them drawn.
#[cfg(test)]
pub(super) fn simulated_pair(score: f64, stream: &mut crate::seed::Stream) -> [f64; 2] {
    [(); 2].map(|()| match rand::RngExt::random::<f64>(stream) {
        luck if luck < score - 0.1 => 1.0,
        luck if luck < score + 0.1 => 0.5,
        _ => 0.0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pairs: impl IntoIterator<Item = [f64; 2]>) -> Tally {
        let mut tally = Tally::default();
        pairs.into_iter().for_each(|pair| tally.add(pair));
        tally
    }

    #[test]
    fn elo_matches_the_tables() {
        assert_eq!([0.0, 0.5, 0.75, 1.0].map(|s| elo(s).round()), [-1200.0, 0.0, 191.0, 1200.0]);
        assert!((expected_score(elo(0.64)) - 0.64).abs() < 1e-12);
    }

    #[test]
    fn games_and_pairs_are_both_counted() {
        let expected = Tally { wins: 2, draws: 3, losses: 1, pairs: [0, 0, 2, 1, 0] };
        assert_eq!(tally([[1.0, 0.0], [0.5, 0.5], [0.5, 1.0]]), expected);
    }

    #[test]
    fn a_clean_sweep_gets_wilsons_lower_bound() {
        let [low, high] = tally([[1.0, 1.0]; 10]).score().ci95.unwrap();
        assert!((low - 0.7225).abs() < 1e-4 && high > 0.9999, "{low} {high}");
    }

    #[test]
    fn openings_that_decide_the_game_add_no_noise() {
        let margin = |pairs: [[f64; 2]; 2]| tally(pairs.repeat(50)).elo().margin().unwrap();
        assert!(margin([[1.0, 0.0], [0.0, 1.0]]) < margin([[1.0, 1.0], [0.0, 0.0]]) / 5.0);
    }

    #[test]
    fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
        let mut stream = crate::seed::stream(1);
        for (truth, pairs) in [(0.5, 200), (0.7, 50), (0.88, 20)] {
            let holds = |_: &u32| {
                let played = (0..pairs).map(|_| simulated_pair(truth, &mut stream));
                let [low, high] = tally(played).score().ci95.unwrap();
                (low..=high).contains(&truth)
            };
            let held = (0..2000).filter(holds).count();
            assert!((1870..=1990).contains(&held), "{truth}: {held}");
        }
    }
}
