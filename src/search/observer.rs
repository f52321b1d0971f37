//! Watching a search at work.

/// Sees a search's steps, for a trace or a drawing. `()` ignores them and costs nothing.
///
/// ```
/// use weightsmith::search::{AStar, Budget, Lists, Node, Observer};
/// use weightsmith::tetris::{Action, Cost, Course, State};
///
/// struct Expansions(u64);
///
/// impl Observer<State, Action> for Expansions {
///     fn expanded(&mut self, _: Node<'_, State, Action>, _: Lists) {
///         self.0 += 1;
///     }
/// }
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// let mut count = Expansions(0);
/// let found = AStar::new(&course, |_: &State| 0.0).run_observed(&Budget::default(), &mut count);
/// assert_eq!(count.0, found.stats.expanded);
/// # Ok::<(), weightsmith::Error>(())
/// ```
pub trait Observer<State, Action> {
    /// `node` joined OPEN.
    fn generated(&mut self, _node: Node<'_, State, Action>) {}

    /// `node` left OPEN for CLOSED, and its children come next.
    fn expanded(&mut self, _node: Node<'_, State, Action>, _lists: Lists) {}

    /// `node` left OPEN and is a goal, which ends the search.
    fn solved(&mut self, _node: Node<'_, State, Action>, _lists: Lists) {}

    /// IDA* begins a pass over the nodes whose f is at most `threshold`.
    fn deepened(&mut self, _threshold: f64) {}
}

impl<State, Action> Observer<State, Action> for () {}

/// A node of the search tree.
///
/// ```
/// use weightsmith::search::{AStar, Budget, Node, Observer};
/// use weightsmith::tetris::{Action, Cost, Course, State};
///
/// struct HighestF(f64);
///
/// impl Observer<State, Action> for HighestF {
///     fn generated(&mut self, node: Node<'_, State, Action>) {
///         self.0 = self.0.max(node.g + node.h);
///     }
/// }
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// let mut highest = HighestF(0.0);
/// AStar::new(&course, |_: &State| 0.0).run_observed(&Budget::default(), &mut highest);
/// assert_eq!(highest.0, 300.0);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Node<'a, State, Action> {
    /// Its number, which no other node of this search has.
    pub id: u64,
    /// The number of its parent. The start has none.
    pub parent: Option<u64>,
    /// Its state.
    pub state: &'a State,
    /// The action that led here from the parent.
    pub action: Option<&'a Action>,
    /// Steps from the start.
    pub depth: usize,
    /// The cost of the path from the start.
    pub g: f64,
    /// The heuristic's estimate of the cost to come.
    pub h: f64,
}

/// The sizes of a search's two lists.
///
/// ```
/// use weightsmith::search::{AStar, Budget};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// // Of the nine placements, one was the goal.
/// let found = AStar::new(&course, |_: &State| 0.0).run(&Budget::default());
/// assert_eq!(found.lists.open, 8);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lists {
    /// Nodes that wait to be expanded.
    pub open: usize,
    /// Expanded nodes that the search still holds.
    pub closed: usize,
}
