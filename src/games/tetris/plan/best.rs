//! `procura_best`: better and better plans while the budget lasts, and a proof if it can.

use super::beam::{Ranking, Target};
use super::exact::{OFTEN_PROVABLE, Prover, SURELY_PROVABLE, USUALLY_PROVABLE};
use super::instance::Instance;
use super::partial::PartialPlan;
use super::score::Score;
use super::{Plan, fallback, rows};
use crate::parallel;
use crate::search::beam::Width;
use crate::search::{Budget, Meter, Stats, Stop};

/// Lists longer than this are planned without regard to the best plan so far.
const LONG: usize = 2000;
/// How many last moves of the best plan are planned again, in turn.
const TAILS: [usize; 4] = [16, 28, 22, 40];
/// Nodes in each beam of the first round, and their growth from round to round.
const FIRST_EFFORT: u64 = 4000;
const GROWTH: u64 = 8;
/// With fewer nodes than this for each beam, a longer list's exact search would only cost points.
const AMPLE_NODES: u64 = 1_000_000;
/// Beams in a round when nodes are counted. It must not depend on the machine.
const COUNTED_BEAMS: usize = 2;

pub(super) fn plan(instance: &Instance<'_>, meter: Meter) -> Plan {
    let is_ample = nodes_for_each_beam(&meter) >= AMPLE_NODES;
    let prover = Prover::new(instance, if is_ample { usize::MAX } else { USUALLY_PROVABLE });
    let bound = instance.bound(0, &instance.start);
    let best = Some(PartialPlan::new(instance)).filter(|empty| empty.is_complete(instance));
    let mut planner = Planner { instance, meter, best, bound, prover, beams_run: 0 };
    let stopped = planner.improve().err().unwrap_or(Stop::Finished);
    let bound = planner.bound.max(planner.score());
    let best =
        planner.best.or_else(|| fallback::finish_greedily(instance, PartialPlan::new(instance)));
    Plan::new(instance, best, bound, planner.meter.finish(stopped))
}

/// Those in a round.
fn beams(meter: &Meter) -> usize {
    if meter.budget().time.is_some() { rayon::current_num_threads() } else { COUNTED_BEAMS }
}

/// About how many nodes each beam could still expand.
fn nodes_for_each_beam(meter: &Meter) -> u64 {
    const NODES_PER_SECOND: f64 = 2.5e6;
    let left = meter.left().split(beams(meter));
    let by_time = left.time.map(|time| (time.as_secs_f64() * NODES_PER_SECOND) as u64);
    by_time.into_iter().chain(left.nodes).min().unwrap_or(u64::MAX)
}

struct Planner<'a> {
    instance: &'a Instance<'a>,
    meter: Meter,
    best: Option<PartialPlan>,
    /// The most that a plan better than `best` could score.
    bound: Score,
    prover: Prover,
    beams_run: usize,
}

/// One beam of a round.
struct Attempt {
    ranking: Ranking,
    /// The moves of the best plan that it keeps.
    kept: usize,
    /// Whether the weights have died in every beam so far.
    has_lost: bool,
}

struct Attempted {
    /// A complete plan, if it found one.
    plan: Option<PartialPlan>,
    /// Whether it left no better plan untried.
    missed_nothing: bool,
    stats: Stats,
}

impl Planner<'_> {
    fn score(&self) -> Score {
        PartialPlan::score(self.best.as_ref())
    }

    /// Fails when the work is over: with a proof, or with the budget spent.
    fn go_on(&mut self) -> Result<(), Stop> {
        if let Some(bound) = self.prover.bound() {
            self.bound = self.bound.min(bound);
        }
        match self.best {
            _ if self.bound > self.score() => self.meter.look(),
            Some(_) => Err(Stop::Finished),
            None => Err(Stop::Exhausted),
        }
    }

    fn improve(&mut self) -> Result<(), Stop> {
        let length = self.instance.pieces.len();
        let mut effort = FIRST_EFFORT.max(8 * length as u64);
        loop {
            self.go_on()?;
            // One wide beam beats several narrow ones, so the last round takes all that is left.
            let left = nodes_for_each_beam(&self.meter);
            let is_last = left / GROWTH < effort;
            let (share, proof_effort) = self.division(effort);
            self.round(if is_last { u64::MAX } else { effort }, share, |_| 0)?;
            if length > rows::HORIZON {
                let tails = if is_last { effort.min(left / 16) } else { effort / 8 };
                let kept = |index: usize| length.saturating_sub(TAILS[index % TAILS.len()]);
                for _ in 0..2 {
                    self.round(tails, 1.0, kept)?;
                }
            }
            let has_no_limit = is_last || length <= SURELY_PROVABLE;
            self.prove(if has_no_limit { u64::MAX } else { proof_effort })?;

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

    /// The beams' share of what is left of the budget, and the exact search's nodes in a round whose
    /// beams have this `effort` (fitted).
    fn division(&self, effort: u64) -> (f64, u64) {
        const MOSTLY_BEAMS: f64 = 0.85;
        const MOSTLY_PROOF: f64 = 0.2;
        const PROOF_FIRST: f64 = 0.3;
        match self.instance.pieces.len() {
            _ if !self.prover.has_hope() => (MOSTLY_BEAMS, 0),
            // Where a proof is likely, it also finds better plans sooner than the beams do.
            ..=USUALLY_PROVABLE => (MOSTLY_PROOF, effort.saturating_mul(32)),
            length if length <= OFTEN_PROVABLE => (PROOF_FIRST, effort),
            _ => (MOSTLY_BEAMS, effort / 10),
        }
    }

    /// A `share` of what is left of the budget, for one of `workers` that run at the same time.
    fn share(&self, share: f64, workers: usize) -> Budget {
        let part = self.meter.left().share(share).split(workers);
        // Each worker also holds a plan of its own.
        Budget { bytes: part.bytes.saturating_sub(16 * self.instance.pieces.len()), ..part }
    }

    /// Runs a beam on each core, each of `effort` nodes at most, and all in a `share` of the budget.
    fn round(
        &mut self,
        effort: u64,
        share: f64,
        kept: impl Fn(usize) -> usize,
    ) -> Result<(), Stop> {
        let (instance, budget) = (self.instance, self.share(share, beams(&self.meter)));
        let indices = self.beams_run..self.beams_run + beams(&self.meter);
        self.beams_run = indices.end;
        let has_lost =
            self.best.is_none() && indices.start > 0 && instance.pieces.len() > USUALLY_PROVABLE;
        let attempt = |index| Attempt { kept: kept(index), has_lost, ranking: Ranking::nth(index) };
        let attempts: Vec<Attempt> = indices.map(attempt).collect();
        let run = |attempt: &Attempt| attempt.run(instance, self.best.as_ref(), effort, &budget);
        let results = parallel::map(&attempts, run);

        let spent: Vec<Stats> = results.iter().map(|result| result.stats).collect();
        self.meter.charge(&spent);
        for Attempted { plan, missed_nothing, .. } in results {
            if PartialPlan::score(plan.as_ref()) > self.score() {
                self.best = plan;
            }
            if missed_nothing {
                // That beam tried every plan that might have been better, which is a proof.
                self.bound = Score::NoPlan;
            }
        }
        self.go_on()?;
        // What is left may be too little for a beam to start on, and no later round gets more.
        if spent.iter().all(|stats| stats.expanded == 0) { Err(spent[0].stopped) } else { Ok(()) }
    }

    /// Gives the exact search about `effort` nodes.
    fn prove(&mut self, effort: u64) -> Result<(), Stop> {
        let until = self.meter.stats.expanded.saturating_add(effort);
        while self.meter.stats.expanded < until {
            let allowed = self.share(1.0, 1).at_most(until - self.meter.stats.expanded);
            let spent = self.prover.advance(self.instance, &mut self.best, &allowed);
            self.meter.charge(&spent);
            self.go_on()?;
            if spent.iter().all(|stats| stats.stopped.is_out_of_budget()) {
                break;
            }
        }
        Ok(())
    }
}

impl Attempt {
    fn run(
        &self,
        instance: &Instance<'_>,
        best: Option<&PartialPlan>,
        effort: u64,
        budget: &Budget,
    ) -> Attempted {
        let mut meter = Meter::start(budget);
        let mut plan =
            best.filter(|_| self.kept > 0).cloned().unwrap_or_else(|| PartialPlan::new(instance));
        plan.truncate(instance, self.kept);
        let (from, length) = (plan.moves.len(), instance.pieces.len());
        let most = usize::try_from(effort / (length - from) as u64).unwrap_or(usize::MAX);
        let width = Width { most, is_paced: true };

        // Far from the end, or with no plan to beat, the bounds prune nothing, and
        // a dead end is danger to be got round.
        if length - from > LONG || self.has_lost {
            let (plan, stopped) =
                fallback::complete(instance, self.ranking, plan, width, &mut meter);
            return Attempted { plan, missed_nothing: false, stats: meter.finish(stopped) };
        }
        let target = Target { length, to_beat: PartialPlan::score(best) };
        let sweep = self.ranking.extend(instance, &mut plan, target, width, &mut meter);
        let plan = if sweep.stopped.is_out_of_budget() {
            fallback::finish_greedily(instance, plan)
        } else {
            Some(plan)
        };
        Attempted {
            plan: plan.filter(|plan| plan.is_complete(instance)),
            missed_nothing: from == 0 && sweep.is_exhaustive,
            stats: meter.finish(sweep.stopped),
        }
    }
}
