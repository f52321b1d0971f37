//! Watching a search at work.

/// Sees a search's steps, for a trace or a drawing. `()` ignores them and costs nothing.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lists {
    /// Nodes that wait to be expanded.
    pub open: usize,
    /// Expanded nodes that the search still holds.
    pub closed: usize,
}
