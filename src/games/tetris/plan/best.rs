//! `procura_best`: a plan at once, better ones while the budget lasts, and a proof if it can.

use std::time::Duration;

use rayon::prelude::*;

use super::beam::{Goal, Style, Styles};
use super::exact::Frontier;
use super::task::{Line, Task};
use super::{Plan, rescue, shipped};
use crate::search::beam::Width;
use crate::search::{Budget, Meter, Stats, Stop};

/// Lists up to this long are worth an exact search, and up to the second are sure to yield to it.
const PROVABLE: usize = 12;
const SURELY_PROVABLE: usize = 6;
/// Lists longer than this are planned without regard to the best plan so far.
const LONG: usize = 2000;
/// How many last moves of the best plan are planned again, in turn.
const TAILS: [usize; 4] = [16, 28, 22, 40];
/// Nodes in each beam of the first round, and their growth from round to round.
const FIRST_EFFORT: u64 = 4000;
const GROWTH: u64 = 8;
/// Beams in a round when nodes are counted. It must not depend on the machine.
const COUNTED_BEAMS: usize = 2;

pub(super) fn plan(task: &Task<'_>, meter: Meter) -> Plan {
    let frontier = (task.pieces.len() <= PROVABLE).then(|| Frontier::new(task));
    let best = rescue::hurry(task, Line::new(task));
    let bound = task.bound(0, &task.start);
    let second_opinion = shipped::second_opinion(task.kernel);
    let styles = Styles {
        own: task.kernel,
        second_opinion: second_opinion.as_ref(),
        length: task.pieces.len(),
    };
    let mut planner = Planner { task, styles, meter, best, bound, frontier, beams_run: 0 };
    let stopped = planner.improve().err().unwrap_or(Stop::Finished);
    let bound = planner.bound.max(planner.score());
    Plan::new(planner.best, bound, planner.meter.finish(stopped))
}

struct Planner<'a> {
    task: &'a Task<'a>,
    styles: Styles<'a>,
    meter: Meter,
    best: Option<Line>,
    /// The most that a plan better than `best` could score. None once there can be none.
    bound: Option<u32>,
    frontier: Option<Frontier>,
    beams_run: usize,
}

/// One beam of a round.
struct Attempt<'a> {
    style: Style<'a>,
    /// The moves of the best plan that it keeps.
    kept: usize,
}

struct Attempted {
    /// A complete line, if it found one.
    line: Option<Line>,
    /// Whether it left no better plan untried.
    missed_nothing: bool,
    stats: Stats,
}

impl Planner<'_> {
    fn score(&self) -> Option<u32> {
        self.best.as_ref().map(Line::points)
    }

    /// Fails when the work is over: with a proof, or with the budget spent.
    fn go_on(&mut self) -> Result<(), Stop> {
        if let Some(frontier) = &self.frontier {
            self.bound = self.bound.min(frontier.bound());
        }
        match self.best {
            _ if self.bound > self.score() => self.meter.look(),
            Some(_) => Err(Stop::Finished),
            None => Err(Stop::Exhausted),
        }
    }

    fn improve(&mut self) -> Result<(), Stop> {
        let length = self.task.pieces.len();
        let mut effort = FIRST_EFFORT.max(8 * length as u64);
        loop {
            self.go_on()?;
            // One wide beam beats several narrow ones, so the last round takes all that is left.
            let left = self.nodes_left();
            let is_last = left / GROWTH < effort;
            self.round(if is_last { u64::MAX } else { effort }, 0.85, |_| 0)?;
            if length > 2 * PROVABLE {
                let tails = if is_last { effort.min(left / 16) } else { effort / 8 };
                let kept = |index: usize| length.saturating_sub(TAILS[index % TAILS.len()]);
                (0..2).try_for_each(|_| self.round(tails, 1.0, kept))?;
            }
            self.prove(if length <= SURELY_PROVABLE { u64::MAX } else { effort })?;

            let budget = self.meter.budget();
            if budget.time.is_none()
                && budget.nodes.is_none()
                && effort / length as u64 > budget.bytes as u64 / 64
            {
                return Err(Stop::Memory);
            }
            effort = effort.saturating_mul(GROWTH);
        }
    }

    fn beams(&self) -> usize {
        if self.meter.budget().time.is_some() {
            rayon::current_num_threads()
        } else {
            COUNTED_BEAMS
        }
    }

    /// About how many nodes each beam could still expand.
    fn nodes_left(&self) -> u64 {
        const NODES_PER_SECOND: f64 = 2.5e6;
        let left = self.share(1.0, self.beams());
        let by_time = left.time.map(|time| (time.as_secs_f64() * NODES_PER_SECOND) as u64);
        by_time.into_iter().chain(left.nodes).min().unwrap_or(u64::MAX)
    }

    /// A `share` of what is left of the budget, for one of `workers` that run at the same time.
    fn share(&self, share: f64, workers: usize) -> Budget {
        let (budget, spent) = (self.meter.budget(), self.meter.stats.expanded);
        let nodes = |nodes: u64| ((nodes - spent) as f64 * share) as u64 / workers as u64;
        let time = |time: Duration| time.saturating_sub(self.meter.elapsed()).mul_f64(share);
        // Each worker also holds a line of its own.
        let bytes = (budget.bytes / workers).saturating_sub(16 * self.task.pieces.len());
        Budget {
            time: budget.time.map(time),
            nodes: budget.nodes.map(nodes),
            bytes,
            ..budget.clone()
        }
    }

    /// Runs a beam on each core, each of `effort` nodes at most, and all in a `share` of the budget.
    fn round(
        &mut self,
        effort: u64,
        share: f64,
        kept: impl Fn(usize) -> usize,
    ) -> Result<(), Stop> {
        let (task, budget) = (self.task, self.share(share, self.beams()));
        let indices = self.beams_run..self.beams_run + self.beams();
        self.beams_run = indices.end;
        let attempt = |index| Attempt { kept: kept(index), style: self.styles.nth(index) };
        let attempts: Vec<Attempt<'_>> = indices.map(attempt).collect();
        let run = |attempt: &Attempt<'_>| attempt.run(task, self.best.as_ref(), effort, &budget);
        let results: Vec<_> = attempts.par_iter().with_max_len(1).map(run).collect();

        let spent: Vec<Stats> = results.iter().map(|result| result.stats).collect();
        self.charge(&spent);
        for Attempted { line, missed_nothing, .. } in results {
            if line.as_ref().map(Line::points) > self.score() {
                self.best = line;
            }
            self.bound.take_if(|_| missed_nothing);
        }
        self.go_on()?;
        // What is left may be too little for a beam to start on, and no later round gets more.
        if spent.iter().all(|stats| stats.expanded == 0) { Err(spent[0].stopped) } else { Ok(()) }
    }

    /// Gives the exact search about `effort` nodes.
    fn prove(&mut self, effort: u64) -> Result<(), Stop> {
        let until = self.meter.stats.expanded.saturating_add(effort);
        while self.meter.stats.expanded < until {
            let left = self.share(1.0, 1);
            let allowed = left.nodes.unwrap_or(u64::MAX).min(until - self.meter.stats.expanded);
            let Some(frontier) = &mut self.frontier else { break };
            let spent = frontier.advance(self.task, &mut self.best, &left.nodes(allowed));
            self.charge(&spent);
            self.go_on()?;
            if spent.iter().all(|stats| stats.stopped.is_out_of_budget()) {
                break;
            }
        }
        Ok(())
    }

    /// Adds up what workers that ran together spent.
    fn charge(&mut self, spent: &[Stats]) {
        let total = |of: fn(&Stats) -> u64| spent.iter().map(of).sum::<u64>();
        let stats = &mut self.meter.stats;
        stats.generated += total(|stats| stats.generated);
        stats.expanded += total(|stats| stats.expanded);
        stats.peak_nodes = stats.peak_nodes.max(total(|stats| stats.peak_nodes));
        stats.peak_bytes = stats.peak_bytes.max(total(|stats| stats.peak_bytes));
    }
}

impl Attempt<'_> {
    fn run(&self, task: &Task<'_>, best: Option<&Line>, effort: u64, budget: &Budget) -> Attempted {
        let mut meter = Meter::start(budget);
        let mut line = best.filter(|_| self.kept > 0).cloned().unwrap_or_else(|| Line::new(task));
        line.truncate(task, self.kept);
        let (from, length) = (line.moves.len(), task.pieces.len());
        let most = usize::try_from(effort / (length - from) as u64).unwrap_or(usize::MAX);
        let width = Width { most, is_paced: true };

        // Far from the end the bounds prune nothing, and a dead end is danger to be got round.
        if length - from > LONG {
            let (line, stopped) = rescue::complete(task, self.style, line, width, &mut meter);
            return Attempted { line, missed_nothing: false, stats: meter.finish(stopped) };
        }
        let goal = Goal { length, to_beat: best.map(Line::points) };
        let sweep = self.style.extend(task, &mut line, goal, width, &mut meter);
        let line =
            if sweep.stopped.is_out_of_budget() { rescue::hurry(task, line) } else { Some(line) };
        Attempted {
            line: line.filter(|line| line.is_complete(task)),
            missed_nothing: from == 0 && sweep.is_exhaustive,
            stats: meter.finish(sweep.stopped),
        }
    }
}
