//! IDA*: depth-first passes under a rising threshold on f = g + h.

use super::memory::Ledger;
use super::stack::{Repeats, Walk};
use super::{Budget, Observer, Outcome, Problem, Stop};

/// Iterative-deepening A*, which holds little more than one path. [`Problem`] has an example.
///
/// Each pass raises the threshold to the lowest f that the last one cut off, so it suits
/// problems with few distinct values of f. Within a pass the order is that of
/// [`DepthFirst`](super::DepthFirst).
///
/// ```
/// use weightsmith::search::{Budget, IdaStar};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// let found = IdaStar::new(&course, |_: &State| 0.0).admissible(true).run(&Budget::default());
/// assert!(found.optimal && found.solution.unwrap().end.points() == 300);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct IdaStar<'a, P, H> {
    problem: &'a P,
    heuristic: H,
    admissible: bool,
    drop_duplicates: bool,
}

impl<'a, P: Problem, H: Fn(&P::State) -> f64> IdaStar<'a, P, H> {
    /// A search guided by `heuristic`, which estimates the cost from a state to a goal.
    pub fn new(problem: &'a P, heuristic: H) -> Self {
        Self { problem, heuristic, admissible: false, drop_duplicates: false }
    }

    /// Promises that the heuristic is a bound, as in [`AStar::admissible`](super::AStar).
    pub fn admissible(self, admissible: bool) -> Self {
        Self { admissible, ..self }
    }

    /// Drops a state whose [key](Problem::key) this pass already expanded at no higher cost.
    /// Cycles then end, and the memory grows with the states of one pass.
    pub fn drop_duplicates(self, drop_duplicates: bool) -> Self {
        Self { drop_duplicates, ..self }
    }

    /// Searches until a goal is taken, a pass cuts nothing off or the budget ends.
    pub fn run(&self, budget: &Budget) -> Outcome<P::State, P::Action> {
        self.run_observed(budget, &mut ())
    }

    /// Like [`run`](Self::run), and shows each step to `observer`.
    pub fn run_observed(
        &self,
        budget: &Budget,
        observer: &mut impl Observer<P::State, P::Action>,
    ) -> Outcome<P::State, P::Action> {
        let mut ledger = Ledger::start(budget);
        let repeats = if self.drop_duplicates { Repeats::DropUnlessCheaper } else { Repeats::Keep };
        let start_h = (self.heuristic)(&self.problem.start());
        let mut threshold = start_h;
        loop {
            observer.deepened(threshold);
            // NaN stands for "nothing was cut off", since `min` prefers any number to it.
            let mut lowest_cut = f64::NAN;
            let admit = |state: &P::State, g: f64| {
                let h = (self.heuristic)(state);
                if g + h > threshold {
                    lowest_cut = lowest_cut.min(g + h);
                    return None;
                }
                Some(h)
            };
            let mut walk = Walk::new(self.problem, repeats);
            let found = walk.find_goal(start_h, admit, &mut ledger, observer);
            let stop = found.as_ref().err().copied();
            if stop != Some(Stop::Exhausted) || lowest_cut.is_nan() {
                let stats = ledger.meter.finish(stop.unwrap_or(Stop::Finished));
                return Outcome {
                    optimal: self.admissible && found.as_ref().is_ok_and(|p| p.cost <= threshold),
                    unsolvable: stop == Some(Stop::Exhausted),
                    lower_bound: Some(threshold).filter(|f| self.admissible && f.is_finite()),
                    solution: found.ok(),
                    ..Outcome::new(walk.lists(), stats)
                };
            }
            threshold = lowest_cut;
            ledger.release_all();
        }
    }
}
