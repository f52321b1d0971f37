//! What a search may spend, and its account of what it spent.

use std::fmt;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::cancel::Cancel;
use crate::limits;

/// Limits on a search. The first one reached ends it.
///
/// The default has no limit on time or nodes, and 1 GB of memory.
///
/// ```
/// use std::time::Duration;
///
/// use weightsmith::search::Budget;
/// use weightsmith::tetris::{Board, Piece, procura_best};
///
/// let budget = Budget::default().nodes(5000).time(Duration::from_secs(10)).megabytes(100);
/// let plan = procura_best(&Board::new(), &[Piece::L; 40], &budget);
/// assert!(plan.stats.expanded <= 5000);
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) bytes: usize,
    pub(crate) cancel: Cancel,
}

impl Default for Budget {
    fn default() -> Self {
        let bytes = limits::DEFAULT_SEARCH_MEGABYTES << 20;
        Self { time: None, nodes: None, bytes, cancel: Cancel::new() }
    }
}

impl Budget {
    /// Limits the wall-clock time.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Limits the nodes expanded. Unlike time, this gives the same answer on every machine.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Limits the memory that the search holds.
    pub fn megabytes(self, megabytes: usize) -> Self {
        Self { bytes: megabytes.saturating_mul(1 << 20), ..self }
    }

    /// Ends the search when `cancel` is raised.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }
}

impl Budget {
    /// This share of its time and nodes.
    pub(crate) fn share(self, share: f64) -> Self {
        let nodes = self.nodes.map(|nodes| (nodes as f64 * share) as u64);
        Self { time: self.time.map(|time| time.mul_f64(share)), nodes, ..self }
    }

    /// Its part for one of `workers` that run at the same time.
    pub(crate) fn split(self, workers: usize) -> Self {
        let nodes = self.nodes.map(|nodes| nodes / workers as u64);
        Self { nodes, bytes: self.bytes / workers, ..self }
    }

    /// The same with no more than `nodes`.
    pub(crate) fn at_most(self, nodes: u64) -> Self {
        Self { nodes: Some(self.nodes.map_or(nodes, |limit| limit.min(nodes))), ..self }
    }
}

/// Why a search ended.
///
/// ```
/// use weightsmith::search::{Budget, DepthFirst, Stop};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// let stopped = DepthFirst::new(&course).run(&Budget::default().nodes(0)).stats.stopped;
/// assert!(stopped == Stop::Nodes && stopped.is_out_of_budget());
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stop {
    /// It ran to its own end, with an answer.
    #[default]
    Finished,
    /// It tried everything within its reach and found no answer.
    Exhausted,
    /// The time ran out.
    Time,
    /// The nodes ran out.
    Nodes,
    /// The memory ran out.
    Memory,
    /// It was cancelled.
    Cancelled,
}

impl Stop {
    /// Whether the budget ended the search, so that more of it might find more.
    pub fn is_out_of_budget(self) -> bool {
        !matches!(self, Self::Finished | Self::Exhausted)
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What a search spent, and why it ended.
///
/// ```
/// use weightsmith::search::{Budget, DepthFirst};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// let found = DepthFirst::new(&course).run(&Budget::default());
/// assert_eq!(found.stats.expanded, 1);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes made.
    pub generated: u64,
    /// Nodes whose children were made.
    pub expanded: u64,
    /// The most nodes held at once.
    pub peak_nodes: u64,
    /// The most bytes held at once, by the search's own count.
    pub peak_bytes: u64,
    /// Wall-clock time.
    pub seconds: f64,
    /// Why it ended.
    pub stopped: Stop,
}

/// Counts a search's work against its budget.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    budget: Budget,
    started: Instant,
    pub(crate) stats: Stats,
    /// The count of expansions at which the budget is next looked at.
    next_look: u64,
    last_look: Duration,
    stride: u64,
}

impl Meter {
    pub(crate) fn start(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            started: Instant::now(),
            stats: Stats::default(),
            next_look: 0,
            last_look: Duration::ZERO,
            stride: 1,
        }
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Goes on under another `budget`, against which all that is spent so far counts.
    pub(crate) fn limit_to(&mut self, budget: Budget) {
        (self.budget, self.next_look) = (budget, 0);
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time and the nodes that are not yet spent.
    pub(crate) fn left(&self) -> Budget {
        let time = self.budget.time.map(|time| time.saturating_sub(self.elapsed()));
        let nodes = self.budget.nodes.map(|nodes| nodes.saturating_sub(self.stats.expanded));
        Budget { time, nodes, ..self.budget.clone() }
    }

    /// Counts what searches that ran at the same time spent.
    pub(crate) fn charge(&mut self, spent: &[Stats]) {
        let total = |of: fn(&Stats) -> u64| spent.iter().map(of).sum::<u64>();
        self.stats.generated += total(|stats| stats.generated);
        self.stats.expanded += total(|stats| stats.expanded);
        self.stats.peak_nodes = self.stats.peak_nodes.max(total(|stats| stats.peak_nodes));
        self.stats.peak_bytes = self.stats.peak_bytes.max(total(|stats| stats.peak_bytes));
    }

    /// Counts one expansion, unless the budget has ended.
    #[inline]
    pub(crate) fn expand(&mut self) -> Result<(), Stop> {
        if self.stats.expanded >= self.next_look {
            self.look()?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// Records what the search holds or is about to, unless that is over the budget.
    #[inline]
    pub(crate) fn hold(&mut self, nodes: usize, bytes: usize) -> Result<(), Stop> {
        if bytes > self.budget.bytes {
            return Err(Stop::Memory);
        }
        self.stats.peak_nodes = self.stats.peak_nodes.max(nodes as u64);
        self.stats.peak_bytes = self.stats.peak_bytes.max(bytes as u64);
        Ok(())
    }

    /// Looks at the budget now.
    #[cold]
    pub(crate) fn look(&mut self) -> Result<(), Stop> {
        let (now, node_limit) = (self.elapsed(), self.budget.nodes.unwrap_or(u64::MAX));
        if self.budget.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        } else if self.stats.expanded >= node_limit {
            return Err(Stop::Nodes);
        } else if self.budget.time.is_some_and(|time| now >= time) {
            return Err(Stop::Time);
        }
        // The clock costs more than a cheap node, and a dear node must not overrun the deadline.
        let is_quick = now - self.last_look < Duration::from_micros(100);
        self.stride = if is_quick { self.stride * 2 } else { self.stride / 2 }.clamp(1, 4096);
        self.last_look = now;
        self.next_look = (self.stats.expanded + self.stride).min(node_limit);
        Ok(())
    }

    pub(crate) fn finish(&self, stopped: Stop) -> Stats {
        Stats { seconds: self.elapsed().as_secs_f64(), stopped, ..self.stats }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_budget_is_exact() {
        let mut meter = Meter::start(&Budget::default().nodes(12_345));
        let stop = std::iter::repeat_with(|| meter.expand()).find_map(Result::err);
        assert_eq!((stop, meter.stats.expanded), (Some(Stop::Nodes), 12_345));
    }

    #[test]
    fn each_limit_names_itself() {
        let cancel = Cancel::new();
        cancel.cancel();
        assert_eq!(Meter::start(&Budget::default().cancel(cancel)).expand(), Err(Stop::Cancelled));
        assert_eq!(Meter::start(&Budget::default().time(Duration::ZERO)).expand(), Err(Stop::Time));
        assert_eq!(
            Meter::start(&Budget::default().megabytes(1)).hold(1, 2 << 20),
            Err(Stop::Memory)
        );
    }
}
