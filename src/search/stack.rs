//! The last-in, first-out walk that depth-first search and IDA* share.

use super::memory::Ledger;
use super::seen::Seen;
use super::{Lists, Node, Observer, Path, Problem, Stop};

/// What becomes of a state whose key was expanded before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeats {
    Keep,
    Drop,
    DropUnlessCheaper,
}

struct Waiting<State, Action> {
    state: State,
    action: Option<Action>,
    id: u64,
    parent: u64,
    depth: usize,
    g: f64,
    h: f64,
}

impl<State, Action> Waiting<State, Action> {
    #[inline]
    fn view(&self) -> Node<'_, State, Action> {
        let Self { id, depth, g, h, .. } = *self;
        let parent = (depth > 0).then_some(self.parent);
        Node { id, parent, state: &self.state, action: self.action.as_ref(), depth, g, h }
    }
}

/// One depth-first walk. Its stack is on the heap, so only the budget limits its depth.
pub(super) struct Walk<'a, P: Problem> {
    problem: &'a P,
    repeats: Repeats,
    open: Vec<Waiting<P::State, P::Action>>,
    /// The actions that lead to the node last taken.
    actions: Vec<P::Action>,
    depth: usize,
    seen: Seen<P::Key>,
}

impl<'a, P: Problem> Walk<'a, P> {
    pub(super) fn new(problem: &'a P, repeats: Repeats) -> Self {
        Self {
            problem,
            repeats,
            open: Vec::new(),
            actions: Vec::new(),
            depth: 0,
            seen: Seen::new(),
        }
    }

    /// CLOSED is the keys that are remembered, or else the nodes on the current path.
    pub(super) fn lists(&self) -> Lists {
        Lists { open: self.open.len(), closed: self.seen.len().max(self.depth) }
    }

    /// Walks to the first goal. `admit` gives a child's h from its state and g, or cuts it off.
    pub(super) fn find_goal(
        &mut self,
        start_h: f64,
        mut admit: impl FnMut(&P::State, f64) -> Option<f64>,
        ledger: &mut Ledger,
        observer: &mut impl Observer<P::State, P::Action>,
    ) -> Result<Path<P::State, P::Action>, Stop> {
        let problem = self.problem;
        let (state, id) = (problem.start(), ledger.meter.stats.generated);
        let start = Waiting { state, action: None, id, parent: id, depth: 0, g: 0.0, h: start_h };
        ledger.meter.stats.generated += 1;
        self.push(start, ledger, observer)?;
        while let Some(node) = self.open.pop() {
            let heap_bytes = problem.heap_bytes(&node.state);
            ledger.release(heap_bytes);
            self.depth = node.depth;
            if let Some(action) = &node.action {
                self.actions.truncate(node.depth - 1);
                ledger.reserve(&mut self.actions, 1)?;
                self.actions.push(action.clone());
            }
            if problem.is_goal(&node.state) {
                observer.solved(node.view(), self.lists());
                let actions = std::mem::take(&mut self.actions);
                return Ok(Path { actions, cost: node.g, end: node.state });
            }
            if self.repeats != Repeats::Keep && self.is_repeat(&node, heap_bytes, ledger)? {
                ledger.skip()?;
                continue;
            }
            ledger.meter.expand()?;
            observer.expanded(node.view(), self.lists());
            let mut pushed = Ok(());
            problem.successors(&node.state, |action, state, cost| {
                let (id, g) = (ledger.meter.stats.generated, node.g + cost);
                ledger.meter.stats.generated += 1;
                if let (Some(h), Ok(())) = (admit(&state, g), pushed) {
                    let (action, parent, depth) = (Some(action), node.id, node.depth + 1);
                    let child = Waiting { state, action, id, parent, depth, g, h };
                    pushed = self.push(child, ledger, observer);
                }
            });
            pushed?;
            let (lists, peak) = (self.lists(), &mut ledger.meter.stats.peak_nodes);
            *peak = (*peak).max((lists.open + lists.closed) as u64);
        }
        Err(Stop::Exhausted)
    }

    #[inline]
    fn push(
        &mut self,
        node: Waiting<P::State, P::Action>,
        ledger: &mut Ledger,
        observer: &mut impl Observer<P::State, P::Action>,
    ) -> Result<(), Stop> {
        ledger.claim(self.problem.heap_bytes(&node.state))?;
        ledger.reserve(&mut self.open, 1)?;
        observer.generated(node.view());
        self.open.push(node);
        Ok(())
    }

    fn is_repeat(
        &mut self,
        node: &Waiting<P::State, P::Action>,
        heap_bytes: usize,
        ledger: &mut Ledger,
    ) -> Result<bool, Stop> {
        let Some(key) = self.problem.key(&node.state) else { return Ok(false) };
        let before = self.seen.visit(key, node.g, heap_bytes, ledger)?;
        Ok(before.is_some_and(|g| self.repeats == Repeats::Drop || g <= node.g))
    }
}
