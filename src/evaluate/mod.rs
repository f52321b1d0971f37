//! Who plays the episodes: threads, child processes or a cluster.

mod child;
pub(crate) mod cluster;
mod program;
mod threads;

pub(crate) use program::{Program, ProgramSettings};
pub(crate) use threads::Threads;

use crate::tune::{Episode, Job};

/// Deals the episodes of all the jobs, in a row, back out to their jobs.
fn by_job(jobs: &[Job<'_>], episodes: impl IntoIterator<Item = Episode>) -> Vec<Vec<Episode>> {
    let mut episodes = episodes.into_iter();
    jobs.iter().map(|job| episodes.by_ref().take(job.seeds.len()).collect()).collect()
}
