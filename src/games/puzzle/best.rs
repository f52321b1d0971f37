//! The default solver: optimal where that is within reach, and else the shortest in the budget.

use std::time::Duration;

use super::patterns::{Patterns, Progress, Size};
use super::{Answer, Mix, Pair, Shape, Solver, by_rows, exact};
use crate::search::{Budget, Meter, Stop};

/// Past this the groups are so small that linear conflict is the better guide.
const MOST_CELLS_FOR_PATTERNS: usize = 36;
/// Up to this, small tables prove nearly every board at once.
const MOST_CELLS_FOR_SMALL_PROOFS: usize = 16;
/// The least budget that is worth large tables.
const LONG_TIME: Duration = Duration::from_secs(20);
const MANY_NODES: u64 = 50_000_000;

/// What one board may use besides its budget.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub(crate) threads: usize,
    /// It follows the building of large tables.
    pub(crate) progress: Progress<'a>,
}

impl Default for Resources<'_> {
    fn default() -> Self {
        Self { threads: 1, progress: &|_| () }
    }
}

/// Solves a solvable `pair`.
pub(crate) fn best(pair: &Pair, budget: &Budget, resources: Resources<'_>) -> Answer {
    // A count of nodes is spent on one thread, so that it repeats.
    let threads = if budget.nodes.is_some() { 1 } else { resources.threads };
    let mut effort = Effort {
        pair,
        resources: Resources { threads, ..resources },
        meter: Meter::start(budget),
        answer: Answer::default(),
    };
    let stop = effort.spend().err().unwrap_or(Stop::Finished);
    Answer { stats: effort.meter.finish(stop), ..effort.answer }
}

/// Whether nearly all the time on such a board goes to a search that threads can share.
pub(crate) fn is_for_all_threads(shape: Shape, budget: &Budget) -> bool {
    let is_timed = budget.time.is_some() && budget.nodes.is_none();
    is_timed && shape.cells() > MOST_CELLS_FOR_SMALL_PROOFS && allows_large_tables(shape, budget)
}

fn allows_large_tables(shape: Shape, budget: &Budget) -> bool {
    (MOST_CELLS_FOR_SMALL_PROOFS..=exact::MOST_CELLS).contains(&shape.cells())
        && budget.time.is_none_or(|time| time >= LONG_TIME)
        && budget.nodes.is_none_or(|nodes| nodes >= MANY_NODES)
}

/// Several searches that share one budget, and the best of their answers.
struct Effort<'a> {
    pair: &'a Pair,
    resources: Resources<'a>,
    meter: Meter,
    answer: Answer,
}

impl Effort<'_> {
    /// Searches until the answer is proved optimal or the budget ends.
    fn spend(&mut self) -> Result<(), Stop> {
        let (shape, blank_home) = (self.pair.shape(), self.pair.goal.cell_of(0));
        // Each step leaves a share of the budget to those after it. An easy board needs no tables.
        if shape.cells() > Shape::CLASSIC.cells() || self.pair.start == self.pair.goal {
            let glance = self.meter.left().share(0.1).at_most(2000);
            self.adopt(Solver::new(Mix::LINEAR_CONFLICT).solve(self.pair, &glance));
            if self.answer.optimal {
                return Ok(());
            }
        }
        let mut half = Meter::start(&self.meter.left().share(0.5));
        let build = || Patterns::new(shape, blank_home, &mut half).ok();
        let patterns = (shape.cells() <= MOST_CELLS_FOR_PATTERNS).then(build).flatten();
        if let Some(patterns) = &patterns {
            self.meter.hold(0, patterns.bytes())?;
            self.prove(patterns);
        }
        if !self.answer.optimal {
            self.answer.moves = Some(by_rows::solve(self.pair, &mut self.meter)?);
        }
        self.widen(if patterns.is_some() { Mix::PATTERNS } else { Mix::LINEAR_CONFLICT })
    }

    /// Spends most of the budget on an optimal solution, where there is hope of one.
    fn prove(&mut self, small: &Patterns) {
        /// Shares of the budget that is left: for the only search, and for the first and the second
        /// of two. The rest is for a good answer, in case there is no proof.
        const ONLY: f64 = 0.8;
        const FIRST: f64 = 0.1;
        const SECOND: f64 = 0.9;
        let (shape, blank_home) = (self.pair.shape(), self.pair.goal.cell_of(0));
        let is_small = shape.cells() <= MOST_CELLS_FOR_SMALL_PROOFS;
        if !allows_large_tables(shape, self.meter.budget()) {
            if is_small {
                self.search_exactly(small, self.meter.left().share(ONLY));
            }
            return;
        }
        // Small tables get their chance first, for a fraction of what large ones take to build.
        let patience = if is_small { 50_000_000 } else { 2_000_000 };
        self.search_exactly(small, self.meter.left().share(FIRST).at_most(patience));
        if self.answer.optimal {
            return;
        }
        let budget = self.meter.left();
        let mut building = Meter::start(&Budget { bytes: budget.bytes - small.bytes(), ..budget });
        let progress = self.resources.progress;
        let large = Patterns::of_size(Size::Large, shape, blank_home, progress, &mut building);
        progress(1.0);
        self.search_exactly(large.as_ref().unwrap_or(small), self.meter.left().share(SECOND));
    }

    fn search_exactly(&mut self, patterns: &Patterns, budget: Budget) {
        let budget = Budget { bytes: budget.bytes - patterns.bytes(), ..budget };
        let (bound, threads) = (self.answer.lower_bound, self.resources.threads);
        self.adopt(exact::solve(self.pair, patterns, bound, threads, Meter::start(&budget)));
    }

    /// Runs A* with ever more nodes allowed at each depth. A run that drops none is a proof.
    fn widen(&mut self, mix: Mix) -> Result<(), Stop> {
        let mut width = 16;
        while let (Some(moves), false) = (&self.answer.moves, self.answer.optimal) {
            self.meter.look()?;
            // By then it is as deep as the solution in hand.
            let budget = self.meter.left().at_most(width * moves.len() as u64);
            let found =
                Solver { width: Some(width), ..Solver::new(mix.clone()) }.solve(self.pair, &budget);
            let stop = found.stats.stopped;
            self.adopt(found);
            if matches!(stop, Stop::Time | Stop::Memory) {
                return Err(stop);
            }
            width *= 3;
        }
        Ok(())
    }

    /// Counts a search's work, and keeps its solution if it is no longer than the one in hand.
    fn adopt(&mut self, found: Answer) {
        self.meter.charge(&[found.stats]);
        let length = |answer: &Answer| answer.moves.as_ref().map_or(usize::MAX, Vec::len);
        let lower_bound = self.answer.lower_bound.max(found.lower_bound);
        if length(&found) <= length(&self.answer) {
            self.answer = found;
        }
        self.answer.lower_bound = lower_bound;
        self.answer.optimal |= length(&self.answer) == lower_bound;
    }
}
