//! Rare scores that tuning has met, which a few held-out games may all miss.

use serde::{Deserialize, Serialize};

use super::Episode;
use crate::stats;

/// Standard deviations from the usual score at which one is a swing (fitted).
const FAR: f64 = 6.0;
/// The skewness, over the root of the games, beyond which no interval can be trusted (fitted).
const MOST_SKEW: f64 = 0.5;
/// Fewer candidates than this have no usual score.
const FEWEST_SCORES: usize = 4;
/// A candidate with fewer games than this has no usual lead.
const FEWEST_GAMES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Swings {
    games: u64,
    /// The median scores of the last two games.
    levels: Vec<f64>,
    /// The most that one game has stood out from its neighbours, for all who played it.
    shared: f64,
    /// The most that one candidate has stood out in a game: since the games last doubled, and in
    /// the span before. Older ones may have been cliffs that the search has left behind.
    single: [f64; 2],
}

impl Swings {
    /// Takes each candidate's episodes on the same seeds. One who is always far off is only bad, so
    /// where there are enough games, each is measured from its own usual lead.
    pub(super) fn observe_games(&mut self, results: &[Vec<Episode>]) {
        let sound = |game: usize| {
            let episodes = results.iter().enumerate().filter(move |(_, all)| !all[game].failed);
            episodes.map(move |(candidate, all)| (candidate, all[game].score))
        };
        let games = 0..results[0].len();
        let mut leads = vec![Vec::new(); results.len()];
        for game in games.clone().filter(|_| games.len() >= FEWEST_GAMES) {
            let scores: Vec<f64> = sound(game).map(|(_, score)| score).collect();
            let level = if scores.is_empty() { 0.0 } else { stats::median(&scores) };
            sound(game).for_each(|(candidate, score)| leads[candidate].push(score - level));
        }
        let usual =
            |leads: &Vec<f64>| if leads.len() < FEWEST_GAMES { 0.0 } else { stats::median(leads) };
        let usual: Vec<f64> = leads.iter().map(usual).collect();
        for game in games {
            self.observe(&sound(game).map(|(at, score)| score - usual[at]).collect::<Vec<_>>());
        }
    }

    /// Takes the candidates' `scores` in one game.
    fn observe(&mut self, scores: &[f64]) {
        if scores.len() < FEWEST_SCORES {
            return;
        }
        self.games += 1;
        if self.games.is_power_of_two() {
            self.single = [0.0, self.single[0]];
        }
        let level = stats::median(scores);
        let widest =
            scores.iter().fold(0.0, |widest: f64, score| widest.max((score - level).abs()));
        if widest > FAR * stats::robust_spread(scores) {
            self.single[0] = self.single[0].max(widest);
        }
        self.levels.push(level);
        if self.levels.len() == 3 {
            self.shared = self.shared.max((self.levels[1] - stats::median(&self.levels)).abs());
            self.levels.remove(0);
        }
    }

    /// Takes one player's `scores` on several seeds.
    pub(super) fn observe_look(&mut self, scores: &[f64]) {
        let usual = if scores.is_empty() { 0.0 } else { stats::median(scores) };
        self.shared =
            scores.iter().fold(self.shared, |most, score| most.max((score - usual).abs()));
    }

    /// Whether a few rare scores decide the mean of these `held_out` ones, or were met in tuning
    /// and are missing from them.
    pub(super) fn cast_doubt_on(&self, held_out: &[f64]) -> bool {
        if held_out.len() < 2 {
            return false;
        }
        let spread = stats::variance(held_out).sqrt();
        // A few games may lie close together by chance.
        let doubt = stats::t_975(held_out.len() - 1) / stats::Z_975;
        let far = FAR * spread * doubt * doubt;
        let is_flat = held_out.iter().all(|&score| score == held_out[0]);
        // Where no luck shows, a candidate that stood out was only a bad one.
        let missed = match is_flat {
            true => false,
            false => self.shared.max(self.single[0]).max(self.single[1]) > far,
        };
        missed || stats::skewness(held_out).abs() > MOST_SKEW * (held_out.len() as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: [f64; 5] = [9.0, 10.0, 11.0, 10.5, 9.5];

    fn after(games: &[[f64; 5]]) -> Swings {
        let mut swings = Swings::default();
        games.iter().for_each(|scores| swings.observe(scores));
        swings
    }

    #[test]
    fn a_disaster_that_the_held_out_games_missed_casts_doubt_on_them() {
        let (for_all, for_one) = (USUAL.map(|score| score - 50.0), [9.0, 10.0, -40.0, 10.5, 9.5]);
        assert!(after(&[USUAL, for_all, USUAL]).cast_doubt_on(&USUAL));
        assert!(after(&[USUAL, for_one, USUAL]).cast_doubt_on(&USUAL));
    }

    #[test]
    fn progress_casts_none() {
        let [first, second] = [100.0, 50.0].map(|behind| USUAL.map(|score| score - behind));
        assert!(!after(&[first, second, USUAL, USUAL]).cast_doubt_on(&USUAL));
    }
}
