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
    /// The last two games.
    recent: Vec<Summary>,
    /// The most that one game has stood out from its neighbours, for all who played it.
    shared: f64,
    /// The most that one candidate has stood out in a game: since the games last doubled, and in
    /// the span before. Older ones may have been cliffs that the search has left behind.
    single: [f64; 2],
}

/// The candidates' scores in one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Summary {
    median: f64,
    spread: f64,
    lowest: f64,
    highest: f64,
}

impl Summary {
    fn of(scores: &[Option<f64>]) -> Option<Self> {
        let scores: Vec<f64> = scores.iter().flatten().copied().collect();
        (scores.len() >= FEWEST_SCORES).then(|| Self {
            median: stats::median(&scores),
            spread: stats::robust_spread(&scores),
            lowest: scores.iter().copied().fold(f64::MAX, f64::min),
            highest: scores.iter().copied().fold(f64::MIN, f64::max),
        })
    }
}

impl Swings {
    /// Takes each candidate's episodes on the same seeds. `is_alike` says by a pair's index whether
    /// its two have the same choices and integers.
    pub(super) fn observe_games(
        &mut self,
        results: &[Vec<Episode>],
        is_alike: impl Fn(usize) -> bool,
    ) {
        let score = |episode: &Episode| (!episode.failed).then_some(episode.score);
        let of_game = |game: usize| results.iter().map(|all| score(&all[game])).collect();
        let mut games: Vec<Vec<Option<f64>>> = (0..results[0].len()).map(of_game).collect();
        if games.len() >= FEWEST_GAMES {
            take_off_usual_leads(&mut games);
        }
        games.iter().for_each(|scores| self.observe(scores, &is_alike));
    }

    /// Takes the `scores` of one game, in which some candidates may have failed.
    fn observe(&mut self, scores: &[Option<f64>], is_alike: impl Fn(usize) -> bool) {
        let Some(game) = Summary::of(scores) else { return };
        self.games += 1;
        if self.games.is_power_of_two() {
            self.single = [0.0, self.single[0]];
        }
        // A poor choice or a long step puts both of a pair far off. Luck strikes one.
        let gap = |score: Option<f64>| score.map_or(0.0, |score| (score - game.median).abs());
        let pairs = scores.chunks_exact(2).enumerate().filter(|&(index, _)| is_alike(index));
        let widest = pairs.map(|(_, pair)| (gap(pair[0]) - gap(pair[1])).abs()).fold(0.0, f64::max);
        if widest > FAR * game.spread {
            self.single[0] = self.single[0].max(widest);
        }

        self.recent.push(game);
        if let [before, middle, after] = self.recent[..] {
            let usual = stats::median(&[before.median, middle.median, after.median]);
            let jump = (middle.lowest - usual).max(usual - middle.highest);
            // While candidates differ widely, so do generations.
            if jump > FAR * stats::median(&[before.spread, middle.spread, after.spread]) {
                self.shared = self.shared.max(jump);
            }
            self.recent.remove(0);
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
        let missed = !is_flat && self.shared.max(self.single[0]).max(self.single[1]) > far;
        missed || stats::skewness(held_out).abs() > MOST_SKEW * (held_out.len() as f64).sqrt()
    }
}

/// A candidate who is always far off is only bad, so each is measured from its own usual lead.
fn take_off_usual_leads(games: &mut [Vec<Option<f64>>]) {
    let summaries: Vec<Option<Summary>> = games.iter().map(|scores| Summary::of(scores)).collect();
    for candidate in 0..games[0].len() {
        let lead = |(scores, game): (&Vec<Option<f64>>, &Option<Summary>)| {
            Some(scores[candidate]? - game.as_ref()?.median)
        };
        let leads: Vec<f64> = games.iter().zip(&summaries).filter_map(lead).collect();
        if leads.len() >= FEWEST_GAMES {
            let usual = stats::median(&leads);
            games
                .iter_mut()
                .filter_map(|scores| scores[candidate].as_mut())
                .for_each(|score| *score -= usual);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: [f64; 5] = [9.0, 10.0, 11.0, 10.5, 9.5];

    fn after(games: &[[f64; 5]]) -> Swings {
        let mut swings = Swings::default();
        games.iter().for_each(|scores| swings.observe(&scores.map(Some), |_| true));
        swings
    }

    #[test]
    fn a_disaster_that_the_held_out_games_missed_casts_doubt_on_them() {
        let (for_all, for_one) = (USUAL.map(|score| score - 50.0), [9.0, 10.0, -40.0, 10.5, 9.5]);
        assert!(after(&[USUAL, for_all, USUAL]).cast_doubt_on(&USUAL));
        assert!(after(&[USUAL, for_one, USUAL]).cast_doubt_on(&USUAL));
    }

    #[test]
    fn progress_casts_none_and_nor_does_a_poor_choice() {
        assert!(!after(&[USUAL, [9.0, 10.0, -40.0, -41.0, 9.5], USUAL]).cast_doubt_on(&USUAL));
        let [first, second] = [100.0, 50.0].map(|behind| USUAL.map(|score| score - behind));
        assert!(!after(&[first, second, USUAL, USUAL]).cast_doubt_on(&USUAL));
    }
}
