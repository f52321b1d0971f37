//! The default solver: optimal where that is within reach, and else the shortest in the budget.

use super::patterns::Patterns;
use super::{Answer, Mix, Pair, Shape, Solver, by_rows, exact};
use crate::search::{Budget, Meter, Stop};

/// Past this the groups are so small that linear conflict is the better guide.
const MOST_CELLS_FOR_PATTERNS: usize = 36;

/// Solves a solvable `pair`.
pub(crate) fn best(pair: &Pair, budget: &Budget) -> Answer {
    let mut effort = Effort { pair, meter: Meter::start(budget), answer: Answer::default() };
    let stop = effort.spend().err().unwrap_or(Stop::Finished);
    Answer { stats: effort.meter.finish(stop), ..effort.answer }
}

/// Several searches that share one budget, and the best of their answers.
struct Effort<'a> {
    pair: &'a Pair,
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
            if shape.cells() <= exact::MOST_CELLS {
                self.adopt(exact::solve(
                    self.pair,
                    patterns,
                    Meter::start(&self.meter.left().share(0.8)),
                ));
            }
        }
        if !self.answer.optimal {
            self.answer.moves = Some(by_rows::solve(self.pair, &mut self.meter)?);
        }
        self.widen(if patterns.is_some() { Mix::PATTERNS } else { Mix::LINEAR_CONFLICT })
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
