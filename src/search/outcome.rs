//! What a one-player search returns.

use super::{Lists, Stats};

/// Actions from the start, and where they lead.
///
/// ```
/// use weightsmith::search::{Budget, DepthFirst};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// let found = DepthFirst::new(&course).run(&Budget::default());
/// let path = found.solution.unwrap();
/// assert!(path.actions.len() == 1 && path.end.is_solution());
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<State, Action> {
    /// The actions, in order.
    pub actions: Vec<Action>,
    /// The sum of their step costs.
    pub cost: f64,
    /// The state after the last of them.
    pub end: State,
}

/// A search's answer, what it proved and what it spent.
///
/// ```
/// use weightsmith::search::{Budget, DepthFirst};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// // Running out of budget proves nothing.
/// let found = DepthFirst::new(&course).run(&Budget::default().nodes(0));
/// assert!(found.solution.is_none() && !found.unsolvable);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<State, Action> {
    /// The path to a goal, if one was found.
    pub solution: Option<Path<State, Action>>,
    /// Whether no solution is cheaper, as proved by an admissible heuristic or by exhaustion.
    pub optimal: bool,
    /// Whether there is proved to be no solution. Running out of budget proves nothing.
    pub unsolvable: bool,
    /// A cost that no solution is below. It needs an admissible heuristic.
    pub lower_bound: Option<f64>,
    /// When A* finds no solution: the path to its deepest node, and of those the lowest in f.
    pub partial: Option<Path<State, Action>>,
    /// The sizes of OPEN and CLOSED at the end.
    pub lists: Lists,
    /// What was spent, and why the search ended.
    pub stats: Stats,
}

impl<State, Action> Outcome<State, Action> {
    /// An outcome that claims nothing, for a search to fill in.
    pub(super) fn new(lists: Lists, stats: Stats) -> Self {
        Self {
            solution: None,
            optimal: false,
            unsolvable: false,
            lower_bound: None,
            partial: None,
            lists,
            stats,
        }
    }
}
