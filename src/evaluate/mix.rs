//! Training on several tasks at once.

use crate::error::Result;
use crate::seed::{self, Purpose};
use crate::tune::{Episode, Evaluator, Job};

/// An episode plays every task, and scores the weighted sum of their mean scores.
pub(crate) struct Mix<'a>(pub(crate) Vec<Part<'a>>);

/// One task of a mix.
pub(crate) struct Part<'a> {
    pub(crate) weight: f64,
    /// Its games in one episode.
    pub(crate) games: usize,
    pub(crate) evaluator: Box<dyn Evaluator + 'a>,
}

impl Evaluator for Mix<'_> {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        let mut totals: Vec<_> =
            jobs.iter().map(|job| vec![Episode::default(); job.seeds.len()]).collect();
        for (number, part) in (0..).zip(&self.0) {
            let games = |&seed: &u64| {
                (0..part.games as u64)
                    .map(move |game| seed::derive(seed, Purpose::Task, number, game))
            };
            let seeds: Vec<Vec<u64>> =
                jobs.iter().map(|job| job.seeds.iter().flat_map(games).collect()).collect();
            let own: Vec<_> =
                jobs.iter().zip(&seeds).map(|(job, seeds)| Job { seeds, ..*job }).collect();
            let results = part.evaluator.play(&own)?;
            let episodes = results.iter().flat_map(|games| games.chunks(part.games));
            for (total, games) in totals.iter_mut().flatten().zip(episodes) {
                for game in games {
                    total.score += game.score * part.weight / part.games as f64;
                    total.work += game.work;
                    total.capped |= game.capped;
                    total.failed |= game.failed;
                    total.forfeits = total.forfeits + game.forfeits;
                }
            }
        }
        Ok(totals)
    }
}
