//! Who plays the episodes: threads or a cluster.

pub(crate) mod cluster;
mod mix;
mod threads;

pub(crate) use mix::{BesideTasks, Mix, Part};
pub(crate) use threads::Threads;

use crate::error::Result;
use crate::tune::{Episode, Evaluator, Job, Playable};

/// Whoever plays `objective` best on this machine.
pub(crate) fn local(objective: &dyn Playable) -> Box<dyn Evaluator + '_> {
    match objective.own_evaluator() {
        Some(evaluator) => Box::new(evaluator),
        None => Box::new(Threads(objective)),
    }
}

/// Deals the episodes of all the jobs, in a row, back out to their jobs.
pub(crate) fn by_job(
    jobs: &[Job<'_>],
    episodes: impl IntoIterator<Item = Episode>,
) -> Vec<Vec<Episode>> {
    let mut episodes = episodes.into_iter();
    jobs.iter().map(|job| episodes.by_ref().take(job.seeds.len()).collect()).collect()
}

impl<E: Evaluator + ?Sized> Evaluator for &E {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        (**self).play(jobs)
    }
}
