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

impl Part<'_> {
    /// Its games in each episode of the `jobs`, one episode after another, if it is task `number`.
    fn play(&self, number: u64, jobs: &[Job<'_>]) -> Result<Vec<Episode>> {
        let games = |&seed: &u64| {
            (0..self.games as u64).map(move |game| seed::derive(seed, Purpose::Task, number, game))
        };
        let seeds: Vec<Vec<u64>> =
            jobs.iter().map(|job| job.seeds.iter().flat_map(games).collect()).collect();
        let jobs: Vec<_> =
            jobs.iter().zip(&seeds).map(|(job, seeds)| Job { seeds, ..*job }).collect();
        Ok(self.evaluator.play(&jobs)?.into_iter().flatten().collect())
    }
}

impl Evaluator for Mix<'_> {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        let mut totals: Vec<_> =
            jobs.iter().map(|job| vec![Episode::default(); job.seeds.len()]).collect();
        for (number, part) in (0..).zip(&self.0) {
            let games = part.play(number, jobs)?;
            for (total, games) in totals.iter_mut().flatten().zip(games.chunks(part.games)) {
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

/// Plays the game that is scored, and notes in each episode how the same weights do on each task.
pub(crate) struct BesideTasks<'a> {
    pub(crate) scored: Box<dyn Evaluator + 'a>,
    pub(crate) tasks: Vec<Part<'a>>,
}

impl Evaluator for BesideTasks<'_> {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        let mut results = self.scored.play(jobs)?;
        for (number, part) in (0..).zip(&self.tasks) {
            let games = part.play(number, jobs)?;
            for (episode, games) in results.iter_mut().flatten().zip(games.chunks(part.games)) {
                let total: Option<f64> =
                    games.iter().map(|game| (!game.failed).then_some(game.score)).sum();
                episode.tasks.push(total.map(|total| total / part.games as f64));
                episode.work += games.iter().map(|game| game.work).sum::<u64>();
            }
        }
        Ok(results)
    }
}
