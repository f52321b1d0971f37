//! Playing on a Dask cluster, through a Python bridge. Dask does the scheduling and the retries.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::process::Command;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::process::Child;
use crate::tune::{Episode, Evaluator, Job};
use crate::{json, limits, names};

/// The environment variable that names the Python to use.
const PYTHON_VARIABLE: &str = "WEIGHTSMITH_PYTHON";
/// The line that the bridge writes several times a second, so that no wait for it is long.
const HEARTBEAT: &str = ".";
/// How long the bridge has to release the workers.
const FAREWELL: Duration = Duration::from_secs(3);
/// A task costs Dask some milliseconds, and one that is lost is played again.
const SHORTEST_TASK: f64 = 0.25;
const LONGEST_TASK: f64 = 1.0;
const MOST_ITEMS_IN_TASK: usize = 5000;
/// Tasks for each of the cluster's threads that are handed over at once.
const TASKS_PER_SLOT: usize = 64;

/// A line for `weightsmith worker`: what to get ready, which it keeps, and what to play.
#[derive(Serialize, Deserialize)]
pub(crate) struct Batch<Setup, Work> {
    pub(crate) setup: Setup,
    pub(crate) work: Work,
}

/// Its answer.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reply<Item> {
    Played { items: Vec<Item>, seconds: f64 },
    Error(String),
}

/// A [`Job`] that can travel.
#[derive(Serialize, Deserialize)]
pub(crate) struct RemoteJob {
    pub(crate) weights: Vec<f64>,
    pub(crate) opponent: Option<Vec<f64>>,
    pub(crate) seeds: Vec<u64>,
}

pub(crate) struct Cluster {
    address: String,
    /// None after it has failed.
    bridge: RefCell<Option<Child>>,
    /// The workers' threads, when last counted.
    slots: Cell<usize>,
}

impl Cluster {
    /// Connects, and waits a little for a first worker.
    pub(crate) fn connect(address: &str, cancel: &Cancel) -> Result<Self> {
        let usual = if cfg!(windows) { "python" } else { "python3" };
        let python = std::env::var_os(PYTHON_VARIABLE).unwrap_or(usual.into());
        let mut command = Command::new(&python);
        // The first keeps the current folder's files from standing in for Python's own modules.
        command.env("PYTHONSAFEPATH", "1").env("PYTHONUTF8", "1");
        command.args(["-c", include_str!("bridge.py"), address, env!("CARGO_PKG_VERSION")]);
        let bridge = Child::start(command, None, 64 * limits::FILE_BYTES).map_err(|error| {
            Error::of_surroundings(format_args!(
                "--dask needs Python, and cannot start {}: {error}; install Python and run \
                 `pip install distributed`, or name another in {PYTHON_VARIABLE}",
                python.display()
            ))
        })?;
        let cluster =
            Self { address: address.into(), bridge: Some(bridge).into(), slots: Cell::new(1) };
        cluster.submit(String::new(), cancel).map(|()| cluster)
    }

    pub(crate) fn slots(&self) -> usize {
        self.slots.get()
    }

    fn exchange(&self, lines: &str, cancel: &Cancel) -> Result<String> {
        let mut bridge = self.bridge.borrow_mut();
        let patience = Duration::from_secs_f64(limits::SECONDS);
        let mut unsent = lines;
        // The bridge is not killed for `cancel`, as it has yet to end the games on the workers.
        while let Some(Ok(line)) = bridge
            .as_mut()
            .map(|bridge| bridge.ask(std::mem::take(&mut unsent), false, patience, &[]))
        {
            cancel.check()?;
            if line.trim() != HEARTBEAT {
                return Ok(line);
            }
        }
        let errors =
            bridge.take().map(|mut bridge| bridge.post_mortem().errors).unwrap_or_default();
        cancel.check()?;
        let reason = errors.lines().last().unwrap_or("the Python bridge ended");
        Err(Error::of_surroundings(reason)
            .at(format_args!("Dask at {}", names::excerpt(&self.address))))
    }

    fn submit(&self, tasks: String, cancel: &Cancel) -> Result<()> {
        let slots = self.exchange(&(tasks + "\n"), cancel)?;
        self.slots.set(slots.trim().parse().unwrap_or(1));
        Ok(())
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let (Some(bridge), since) = (self.bridge.get_mut(), Instant::now()) else { return };
        while since.elapsed() < FAREWELL && bridge.ask("", true, FAREWELL, &[]).is_ok() {}
    }
}

/// A cluster with one thing to play, and a running measure of how long its items take.
pub(crate) struct Remote<'a> {
    cluster: &'a Cluster,
    setup: Value,
    item_seconds: Cell<Option<f64>>,
}

impl<'a> Remote<'a> {
    pub(crate) fn new(cluster: &'a Cluster, setup: Value) -> Self {
        Self { cluster, setup, item_seconds: Cell::new(None) }
    }

    /// Plays `count` items in batches, and gives their results in order. `work` describes a batch.
    pub(crate) fn map<Item: DeserializeOwned>(
        &self,
        count: usize,
        work: impl Fn(Range<usize>) -> Value,
        cancel: &Cancel,
    ) -> Result<Vec<Item>> {
        let mut results = Vec::with_capacity(count);
        while results.len() < count {
            let batches =
                batches(results.len()..count, self.cluster.slots(), self.item_seconds.get());
            let line = |batch: &Range<usize>| {
                format!(
                    "{}\n",
                    json::value(Batch { setup: &self.setup, work: work(batch.clone()) })
                )
            };
            self.cluster.submit(batches.iter().map(line).collect(), cancel)?;
            let (before, mut total_seconds) = (results.len(), 0.0);
            for batch in batches {
                match serde_json::from_str(&self.cluster.exchange("", cancel)?) {
                    Ok(Reply::Played { items, seconds }) if items.len() == batch.len() => {
                        results.extend(items);
                        total_seconds += seconds;
                    }
                    Ok(Reply::Error(error)) => {
                        return Err(Error::failure(error).at("on a Dask worker"));
                    }
                    _ => {
                        return Err(Error::of_surroundings("a Dask worker's reply makes no sense"));
                    }
                }
            }
            self.item_seconds.set(Some(total_seconds / (results.len() - before) as f64));
        }
        Ok(results)
    }
}

/// The next batches of `items`, in waves of one for each slot. A wave's batches are equal and the
/// waves shrink, so that all slots finish together however Dask deals them out. While an item's
/// cost is unknown there is one wave of single items.
fn batches(mut items: Range<usize>, slots: usize, item_seconds: Option<f64>) -> Vec<Range<usize>> {
    let worth = |seconds: f64| {
        item_seconds.map_or(1, |each| (seconds / each) as usize).clamp(1, MOST_ITEMS_IN_TASK)
    };
    let mut batches = Vec::new();
    for _ in 0..if item_seconds.is_some() { TASKS_PER_SLOT } else { 1 } {
        let share = items.len().div_ceil(slots);
        let size = if share < 2 * worth(SHORTEST_TASK) { share } else { share * 2 / 3 }
            .min(worth(LONGEST_TASK));
        for _ in 0..slots {
            let batch = items.start..items.end.min(items.start + size);
            items.start = batch.end;
            batches.extend(Some(batch).filter(|batch| !batch.is_empty()));
        }
    }
    batches
}

impl Evaluator for Remote<'_> {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        // The episodes of all the jobs are numbered in a row, and a batch may span several jobs.
        let add = |total: &mut usize, job: &Job<'_>| {
            *total += job.seeds.len();
            Some(*total)
        };
        let ends: Vec<usize> = jobs.iter().scan(0, add).collect();
        let work = |batch: Range<usize>| {
            let first = ends.partition_point(|&end| end <= batch.start);
            let spans =
                jobs.iter().zip(&ends).skip(first).map(|(job, end)| (job, end - job.seeds.len()));
            let parts =
                spans.take_while(|&(_, start)| start < batch.end).map(|(job, start)| RemoteJob {
                    weights: job.weights.to_vec(),
                    opponent: job.opponent.map(<[f64]>::to_vec),
                    seeds: job.seeds
                        [batch.start.saturating_sub(start)..job.seeds.len().min(batch.end - start)]
                        .to_vec(),
                });
            json::value(parts.collect::<Vec<_>>())
        };
        let Some((job, &count)) = jobs.first().zip(ends.last()) else { return Ok(Vec::new()) };
        Ok(super::by_job(jobs, self.map(count, work, job.cancel)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(count: usize, item_seconds: Option<f64>) -> Vec<usize> {
        batches(0..count, 2, item_seconds).iter().map(Range::len).collect()
    }

    #[test]
    fn batches_probe_first_and_then_shrink_towards_the_end() {
        assert_eq!(sizes(100, None), [1, 1]);
        assert_eq!(sizes(100, Some(0.05)), [20, 20, 20, 20, 6, 6, 4, 4]);
        assert_eq!(sizes(100, Some(1e-6)), [50, 50]);
    }
}
