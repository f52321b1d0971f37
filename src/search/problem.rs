//! What a one-player search asks of a problem.

use std::hash::Hash;

/// A start, the actions that lead on from each state, and a goal.
///
/// A path costs the sum of its steps, and ends at the first goal on it.
///
/// ```
/// use weightsmith::search::{AStar, Budget, DepthFirst, IdaStar, Problem};
///
/// /// From 1, reach a number by doubling and by adding one.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Action = char;
///     type Key = u32;
///
///     fn start(&self) -> u32 {
///         1
///     }
///     fn actions(&self, &number: &u32) -> impl IntoIterator<Item = char> {
///         if number < self.0 { "*+" } else { "" }.chars()
///     }
///     fn result(&self, &number: &u32, &action: &char) -> u32 {
///         if action == '*' { number * 2 } else { number + 1 }
///     }
///     fn is_goal(&self, &number: &u32) -> bool {
///         number == self.0
///     }
///     fn key(&self, &number: &u32) -> Option<u32> {
///         Some(number)
///     }
/// }
///
/// let (problem, budget) = (Reach(100), Budget::default());
/// let any = DepthFirst::new(&problem).run(&budget);
/// assert_eq!(any.solution.unwrap().cost, 99.0);
///
/// // A step at most doubles the number, so this never overestimates.
/// let doublings = |&number: &u32| (100.0 / f64::from(number)).log2().max(0.0);
/// let best = AStar::new(&problem, doublings).admissible(true).drop_duplicates(true).run(&budget);
/// assert!(best.optimal);
/// assert_eq!(best.solution.unwrap().cost, 8.0);
///
/// let same = IdaStar::new(&problem, doublings).admissible(true).run(&budget);
/// assert_eq!(same.solution.unwrap().cost, 8.0);
/// ```
pub trait Problem {
    /// A situation that actions lead to.
    type State: Clone;
    /// One step of a solution.
    type Action: Clone;
    /// What [`key`](Self::key) returns. Use `()` if there is none.
    type Key: Hash + Eq;

    /// The state that a search begins from.
    fn start(&self) -> Self::State;

    /// The actions allowed in `state`. Their order breaks ties: the last is tried first.
    fn actions(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Action>;

    /// The state after `action`.
    fn result(&self, state: &Self::State, action: &Self::Action) -> Self::State;

    /// Whether `state` ends a solution.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// What a step adds to the path's cost: 1 unless overridden. It may be negative.
    fn step_cost(&self, _from: &Self::State, _action: &Self::Action, _to: &Self::State) -> f64 {
        1.0
    }

    /// What states with the same future share. A state with no key is never a duplicate.
    fn key(&self, _state: &Self::State) -> Option<Self::Key> {
        None
    }

    /// The bytes that `state` owns on the heap, which count against the memory budget.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Visits each action of `state`, in order, with its result and its step cost.
    ///
    /// The searches make children through this alone. Override it where making them all at once
    /// is cheaper.
    #[inline]
    fn successors(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::Action, Self::State, f64),
    ) {
        for action in self.actions(state) {
            let next = self.result(state, &action);
            let cost = self.step_cost(state, &action, &next);
            visit(action, next, cost);
        }
    }
}
