//! Ranking a generation with as few games as tell its candidates apart.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::stats;
use crate::tune::ranks::Ranks;
use crate::tune::{Episode, Goal, RunSettings, count_failed};

/// Heats are added while the ranks of two agree by less than this (fitted).
const ENOUGH_AGREEMENT: f64 = 0.4;
/// The change in the number of heats for a unit of disagreement (fitted).
const HEAT_RATE: f64 = 0.5;
/// A lone heat agrees with nothing. From this low, a second is tried every ten generations.
const FEWEST_HEATS: f64 = -2.0;

/// Successive halving: after each heat the better half plays as many games again.
///
/// The number of heats follows the noise. It rises when the last heat upset the order of those
/// in it, and falls when it only confirmed it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::tune) struct Heats {
    /// Heats after the first. It is fractional so that one odd generation moves it little.
    heats: f64,
}

/// How one candidate has done in this generation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    total: f64,
    games: usize,
    failures: usize,
    /// How far it is into the region where games fail.
    trespass: f64,
    /// Its mean in the first heat, which all candidates ran. Higher is better, here and below.
    pub(super) first_heat: Option<f64>,
    /// By how much it beat the mean of those that it ran beside, summed over the heats.
    pub(super) deviation: f64,
}

impl Standing {
    fn add(mut self, episodes: &[Episode]) -> Self {
        self.total += episodes.iter().map(|episode| episode.score).sum::<f64>();
        self.games += episodes.len();
        self.failures += count_failed(episodes);
        self
    }

    /// Its mean score, if it has played and never failed.
    pub(super) fn mean(&self) -> Option<f64> {
        (self.failures == 0 && self.games > 0).then(|| self.total / self.games as f64)
    }

    /// Its mean in the first heat, if it neither failed nor might have.
    pub(super) fn clear_score(&self) -> Option<f64> {
        self.first_heat.filter(|_| self.trespass == 0.0)
    }

    /// Whoever keeps clear of failures is ahead, and then whoever stayed in the race longer.
    fn merit(&self, goal: Goal) -> impl PartialOrd + use<> {
        let mean = self.mean().map(|mean| (self.games, mean * goal.sign()));
        (-self.trespass, Reverse(self.failures), mean)
    }
}

fn ranks_of(standings: impl Iterator<Item = Standing>, goal: Goal) -> Ranks {
    Ranks::of(&standings.map(|standing| standing.merit(goal)).collect::<Vec<_>>())
}

impl Heats {
    const FEWEST_RUNNERS: usize = 4;

    /// For each heat, how many run in it and the indices of their games.
    fn schedule(&self, settings: &RunSettings) -> impl Iterator<Item = (usize, Range<usize>)> {
        let RunSettings { population, games, max_games, .. } = *settings;
        let later = (1..=self.heats.ceil() as usize)
            .map(move |heat| {
                (population >> heat, games << (heat - 1)..max_games.min(games << heat))
            })
            .take_while(|(runners, games)| *runners >= Self::FEWEST_RUNNERS && !games.is_empty());
        std::iter::once((population, 0..games)).chain(later)
    }

    /// The episodes that the next generation takes.
    pub(super) fn episodes(&self, settings: &RunSettings) -> usize {
        self.schedule(settings).map(|(runners, games)| runners * games.len()).sum()
    }

    /// Runs a generation. `play` gives the episodes of some candidates in some games.
    pub(super) fn run(
        &mut self,
        settings: &RunSettings,
        goal: Goal,
        trespasses: &[f64],
        mut play: impl FnMut(&[usize], Range<usize>) -> Result<Vec<Vec<Episode>>>,
    ) -> Result<(Ranks, Vec<Standing>)> {
        let standing = |&trespass: &f64| Standing { trespass, ..Standing::default() };
        let mut standings: Vec<Standing> = trespasses.iter().map(standing).collect();
        let mut ranks = ranks_of(standings.iter().copied(), goal);
        let (mut agreement, mut heats_run) = (0.0, 0.0);
        for (runners, games) in self.schedule(settings) {
            let runners = &ranks.order()[..runners];
            let results = play(runners, games)?;
            let before = ranks_of(runners.iter().map(|&runner| standings[runner]), goal);
            let heat: Vec<Standing> =
                results.iter().map(|result| Standing::default().add(result)).collect();
            agreement = ranks_of(heat.iter().copied(), goal).agreement(&before);
            let means: Vec<_> =
                heat.iter().map(|standing| Some(goal.sign() * standing.mean()?)).collect();
            let field = stats::mean(&means.iter().flatten().copied().collect::<Vec<_>>());
            for ((&runner, result), mean) in runners.iter().zip(&results).zip(means) {
                let standing = &mut standings[runner];
                standing.first_heat = if standing.games == 0 { mean } else { standing.first_heat };
                let games = result.len() as f64 / settings.games as f64;
                standing.deviation += mean.map_or(0.0, |mean| games * (mean - field));
                *standing = standing.add(result);
            }
            ranks = ranks_of(standings.iter().copied(), goal);
            heats_run += 1.0;
        }
        self.heats += HEAT_RATE * (ENOUGH_AGREEMENT - agreement);
        self.heats = self.heats.clamp(FEWEST_HEATS, heats_run);
        Ok((ranks, standings))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::seed;
    use crate::tune::{Method, RunBudget};

    /// The episodes of the last of 30 generations whose candidate `i` scores `i` plus noise.
    fn late_episodes(noise: f64) -> usize {
        let settings = RunSettings {
            seed: 1,
            method: Method::Ga,
            budget: RunBudget::default(),
            population: 32,
            games: 1,
            max_games: 8,
            held_out: 2,
            clean_held_out: 1,
            ga: Default::default(),
            opponents: Default::default(),
            weighing: None,
            numbers_games: false,
        };
        let (mut race, mut stream, mut played) = (Heats::default(), seed::stream(1), 0);
        for _ in 0..30 {
            let promised = race.episodes(&settings);
            played = 0;
            let play = |runners: &[usize], games: Range<usize>| {
                played += runners.len() * games.len();
                let mut game = |i| Episode::new(i as f64 + noise * stream.random::<f64>());
                Ok(runners.iter().map(|&i| games.clone().map(|_| game(i)).collect()).collect())
            };
            let (ranks, _) = race.run(&settings, Goal::Maximize, &[0.0; 32], play).unwrap();
            assert!(noise > 0.0 || ranks.order().iter().copied().eq((0..32).rev()));
            assert_eq!(played, promised);
        }
        played
    }

    #[test]
    fn noise_buys_more_games() {
        assert!(late_episodes(0.0) <= 32 + 16);
        assert_eq!(late_episodes(1000.0), 32 + 16 + 8 * 2 + 4 * 4);
    }
}
