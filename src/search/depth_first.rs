//! Depth-first search: always expand the newest node.

use super::memory::Ledger;
use super::stack::{Repeats, Walk};
use super::{Budget, Observer, Outcome, Problem, Stop};

/// Depth-first search for any solution. [`Problem`] has an example.
///
/// A state's last action is tried first, and a node is tested for the goal when it is taken. It
/// is a tree search unless asked to drop duplicates.
///
/// ```
/// use weightsmith::search::{Budget, DepthFirst};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// let found = DepthFirst::new(&course).run(&Budget::default());
/// assert!(found.solution.is_some() && !found.optimal);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct DepthFirst<'a, P> {
    problem: &'a P,
    drop_duplicates: bool,
}

impl<'a, P: Problem> DepthFirst<'a, P> {
    /// A search of `problem`.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, drop_duplicates: false }
    }

    /// Drops a state whose [key](Problem::key) was already expanded, so cycles end.
    pub fn drop_duplicates(self, drop_duplicates: bool) -> Self {
        Self { drop_duplicates, ..self }
    }

    /// Searches until a goal is taken, no node is left or the budget ends.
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
        let repeats = if self.drop_duplicates { Repeats::Drop } else { Repeats::Keep };
        let mut walk = Walk::new(self.problem, repeats);
        let found = walk.find_goal(0.0, |_, _| Some(0.0), &mut ledger, observer);
        let (lists, stop) = (walk.lists(), found.as_ref().err().copied());
        Outcome {
            // A dropped duplicate may have been the cheaper way.
            optimal: found.is_ok() && lists.open == 0 && !self.drop_duplicates,
            unsolvable: stop == Some(Stop::Exhausted),
            solution: found.ok(),
            ..Outcome::new(lists, ledger.meter.finish(stop.unwrap_or(Stop::Finished)))
        }
    }
}
