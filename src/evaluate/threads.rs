//! Playing on rayon's threads.

use crate::error::{Error, Result};
use crate::parallel;
use crate::tune::{Episode, Evaluator, Job, Objective};

/// Plays an objective in this process.
pub(crate) struct Threads<'a>(pub(crate) &'a dyn Objective);

impl Threads<'_> {
    /// Games differ a hundredfold in length, so each thread needs many tasks to end together.
    const TASKS_PER_THREAD: usize = 256;

    fn play_checked(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        job.cancel.check()?;
        let episodes = self.0.play(job)?;
        let fault = if episodes.len() != job.seeds.len() {
            format!("gave {} episodes for {} seeds", episodes.len(), job.seeds.len())
        } else if let Some(index) = episodes.iter().position(|e| !e.score.is_finite()) {
            format!("scored {} on seed {}", episodes[index].score, job.seeds[index])
        } else {
            return Ok(episodes);
        };
        let weights = self.0.space().named(job.weights).to_table();
        Err(Error::failure(format_args!("the objective {fault} with the weights {weights}")))
    }
}

impl Evaluator for Threads<'_> {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        let seeds: usize = jobs.iter().map(|job| job.seeds.len()).sum();
        let per_task = seeds.div_ceil(Self::TASKS_PER_THREAD * rayon::current_num_threads()).max(1);
        let tasks: Vec<Job<'_>> = jobs
            .iter()
            .flat_map(|job| job.seeds.chunks(per_task).map(|seeds| Job { seeds, ..*job }))
            .collect();
        let played = parallel::try_map(&tasks, |task| self.play_checked(task))?;
        Ok(super::by_job(jobs, played.into_iter().flatten()))
    }
}
