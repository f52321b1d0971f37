//! The latest candidates and their scores, as a model is fitted to them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::stats;
use crate::tune::feedback::Played;

/// Gaps are rounded to this part of a usual one, so that the scores' unit cannot sway a last bit.
const GRID: f64 = (1u64 << 22) as f64;
/// Games have levels if these jump by this many times the spread within a game (fitted).
const LEVEL_JUMP: f64 = 1.5;
/// The share of scores above a good one (fitted). Where games have levels, it is the median.
const ABOVE_GOOD: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History {
    /// Oldest first. The candidates of one generation played the same games.
    generations: VecDeque<Vec<Played>>,
}

impl History {
    /// Adds a generation, and forgets the oldest until there are no more than `most` candidates.
    pub(super) fn add(&mut self, generation: &[Played], most: usize) {
        if !generation.is_empty() {
            self.generations.push_back(generation.to_vec());
        }
        while self.generations.len() > 1 && self.played().count() > most {
            self.generations.pop_front();
        }
    }

    /// Each candidate, after the number of its generation.
    pub(super) fn played(&self) -> impl Iterator<Item = (usize, &Played)> {
        let generations = self.generations.iter().enumerate();
        generations.flat_map(|(number, all)| all.iter().map(move |played| (number, played)))
    }

    /// The best of the last generation.
    pub(super) fn leader(&self) -> Option<&Played> {
        self.generations.back()?.iter().max_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// Whether the games' own levels differ by more than the candidates within a game do.
    pub(super) fn has_levels(&self) -> bool {
        let scores: Vec<Vec<f64>> = self.generations.iter().map(|all| scores_of(all)).collect();
        let levels: Vec<f64> = scores.iter().map(|scores| stats::median(scores)).collect();
        // A steady trend is progress, so a jump is measured from the middle of its neighbours.
        let jump = |three: &[f64]| (three[1] - (three[0] + three[2]) / 2.0).abs();
        let jumps: Vec<f64> = levels.windows(3).map(jump).collect();
        let spreads: Vec<f64> = scores.iter().map(|scores| stats::robust_spread(scores)).collect();
        !jumps.is_empty() && stats::median(&jumps) > LEVEL_JUMP * stats::median(&spreads)
    }

    /// Each score's gap to a good one, in usual gaps. There are none if all scores are equal.
    pub(super) fn gaps(&self, has_levels: bool) -> Option<Vec<f64>> {
        let mut scores = Vec::new();
        for generation in &self.generations {
            let raw = scores_of(generation);
            let level = if has_levels { stats::median(&raw) } else { 0.0 };
            scores.extend(raw.iter().map(|score| score - level));
        }
        let mut sorted = scores.clone();
        sorted.sort_by(|a, b| b.total_cmp(a));
        let share_above = if has_levels { 0.5 } else { ABOVE_GOOD };
        let good = *sorted.get((share_above * sorted.len() as f64) as usize)?;
        let sizes: Vec<f64> =
            scores.iter().map(|score| (score - good).abs()).filter(|&size| size > 0.0).collect();
        let usual = (!sizes.is_empty()).then(|| stats::median(&sizes))?;
        Some(scores.iter().map(|score| ((score - good) / usual * GRID).round() / GRID).collect())
    }
}

fn scores_of(generation: &[Played]) -> Vec<f64> {
    generation.iter().map(|played| played.score).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Generations that score 0, 1 and 2 above these levels, in this unit.
    fn history(levels: &[f64], unit: f64) -> History {
        let mut history = History::default();
        for level in levels {
            let played = |above| Played { genome: Vec::new(), score: unit * (level + above) };
            history.add(&[0.0, 1.0, 2.0].map(played), 12);
        }
        history
    }

    #[test]
    fn levels_are_told_from_progress_and_taken_out() {
        assert!(!history(&[0.0, 50.0, 100.0, 150.0], 1.0).has_levels());
        let uneven = history(&[7.0, 0.0, 90.0, 10.0, 60.0], 1.0);
        assert!(uneven.has_levels());
        assert_eq!(uneven.gaps(true).unwrap(), [-1.0, 0.0, 1.0].repeat(4));
    }

    #[test]
    fn gaps_have_no_unit() {
        let gaps = |unit| history(&[0.3, 1.7], unit).gaps(false);
        assert_eq!(gaps(1.0), gaps(1234.5));
        assert_eq!(gaps(0.0), None);
    }
}
