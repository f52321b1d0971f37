//! A*: always expand the node with the lowest f = g + h.

use std::mem::needs_drop;

use super::memory::{Arena, Ledger};
use super::open_list::{Links, OpenList};
use super::seen::{HashIndex, fingerprint};
use super::{Budget, Lists, Node, Observer, Outcome, Path, Problem, Stop};

/// A* search. [`Problem`] has an example.
///
/// On equal f the node added last goes first, and a node is tested for the goal when it is taken.
/// Costs may be negative. It is a tree search unless asked to drop duplicates.
///
/// ```
/// use weightsmith::search::{AStar, Budget};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let course = Course::new(start, Cost::Opportunity);
/// let found = AStar::new(&course, |_: &State| 0.0).admissible(true).run(&Budget::default());
/// assert!(found.optimal && found.solution.unwrap().end.points() == 300);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AStar<'a, P, H> {
    problem: &'a P,
    heuristic: H,
    admissible: bool,
    drop_duplicates: bool,
    ties_to_lower_h: bool,
    expansions_per_depth: Option<u64>,
}

impl<'a, P: Problem, H: Fn(&P::State) -> f64> AStar<'a, P, H> {
    /// A search guided by `heuristic`, which estimates the cost from a state to a goal.
    pub fn new(problem: &'a P, heuristic: H) -> Self {
        Self {
            problem,
            heuristic,
            admissible: false,
            drop_duplicates: false,
            ties_to_lower_h: false,
            expansions_per_depth: None,
        }
    }

    /// Promises that the heuristic is a bound: never above the true cost, and 0 at a goal. The
    /// solution is then proved optimal. Where costs are negative, a constant 0 is no bound.
    pub fn admissible(self, admissible: bool) -> Self {
        Self { admissible, ..self }
    }

    /// Drops a node, when it is taken, if its [key](Problem::key) was already expanded at no
    /// higher cost.
    pub fn drop_duplicates(self, drop_duplicates: bool) -> Self {
        Self { drop_duplicates, ..self }
    }

    /// On equal f takes the lower h first, and only then the node added last. Where many nodes
    /// share the solution's f, this reaches the goal sooner.
    pub fn ties_to_lower_h(self, ties_to_lower_h: bool) -> Self {
        Self { ties_to_lower_h, ..self }
    }

    /// Expands at most `limit` nodes at each depth. Dropping a node for this forfeits all proofs.
    pub fn expansions_per_depth(self, limit: u64) -> Self {
        Self { expansions_per_depth: Some(limit), ..self }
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
        let mut tree = Tree {
            search: self,
            ledger: Ledger::start(budget),
            nodes: Arena::new(),
            open: OpenList::new(),
            index: HashIndex::default(),
            lists: Lists::default(),
            expansions_at_depth: Vec::new(),
            is_complete: true,
            highest_f: f64::NEG_INFINITY,
            deepest: Deepest { id: NONE, depth: 0, f: f64::INFINITY },
        };
        let found = tree.find_goal(observer);
        tree.into_outcome(found)
    }
}

/// The id of no node.
const NONE: u32 = u32::MAX;

struct Stored<State, Action> {
    state: State,
    action: Option<Action>,
    g: f64,
    parent: u32,
    depth: u32,
    link: u32,
}

impl<State, Action> Links for Arena<Stored<State, Action>> {
    #[inline]
    fn link(&self, id: u32) -> u32 {
        self[id].link
    }

    #[inline]
    fn set_link(&mut self, id: u32, link: u32) {
        self[id].link = link;
    }
}

struct Deepest {
    id: u32,
    depth: u32,
    f: f64,
}

/// One run of A*.
struct Tree<'a, P: Problem, H> {
    search: &'a AStar<'a, P, H>,
    ledger: Ledger,
    nodes: Arena<Stored<P::State, P::Action>>,
    open: OpenList,
    index: HashIndex,
    lists: Lists,
    expansions_at_depth: Vec<u64>,
    /// Whether no node was dropped for the limit on its depth.
    is_complete: bool,
    /// The highest f of the nodes taken.
    highest_f: f64,
    deepest: Deepest,
}

impl<P: Problem, H: Fn(&P::State) -> f64> Tree<'_, P, H> {
    /// The f and the id of the first goal taken.
    fn find_goal(
        &mut self,
        observer: &mut impl Observer<P::State, P::Action>,
    ) -> Result<(f64, u32), Stop> {
        let problem = self.search.problem;
        let mut children = vec![Self::child(NONE, 0, None, problem.start(), 0.0)];
        loop {
            self.ledger.meter.stats.generated += children.len() as u64;
            for child in children.drain(..) {
                self.add(child, observer)?;
            }
            let (f, id) = self.take()?;
            if problem.is_goal(&self.nodes[id].state) {
                observer.solved(self.view(id, f - self.nodes[id].g), self.lists);
                return Ok((f, id));
            }
            if !self.has_room_at(self.nodes[id].depth as usize)? {
                self.is_complete = false;
                self.ledger.skip()?;
                continue;
            }
            self.ledger.meter.expand().inspect_err(|_| self.lists.open += 1)?;
            self.lists.closed += 1;
            let node = &self.nodes[id];
            observer.expanded(self.view(id, f - node.g), self.lists);
            problem.successors(&node.state, |action, state, cost| {
                children.push(Self::child(id, node.depth + 1, Some(action), state, node.g + cost));
            });
        }
    }

    #[inline]
    fn child(
        parent: u32,
        depth: u32,
        action: Option<P::Action>,
        state: P::State,
        g: f64,
    ) -> Stored<P::State, P::Action> {
        Stored { state, action, g, parent, depth, link: NONE }
    }

    /// Takes the best node off OPEN, but for duplicates.
    #[inline]
    fn take(&mut self) -> Result<(f64, u32), Stop> {
        loop {
            let (f, id) = self.open.pop(&mut self.nodes).ok_or(Stop::Exhausted)?;
            self.lists.open -= 1;
            if !(self.search.drop_duplicates && self.is_duplicate(id)?) {
                self.highest_f = self.highest_f.max(f);
                return Ok((f, id));
            }
            self.ledger.skip()?;
        }
    }

    /// Whether a node with the same key and no higher cost was taken before. Most nodes are never
    /// taken, so asking only now spares them the table.
    #[inline]
    fn is_duplicate(&mut self, id: u32) -> Result<bool, Stop> {
        let (problem, node) = (self.search.problem, &self.nodes[id]);
        let Some(key) = problem.key(&node.state) else { return Ok(false) };
        self.index.reserve(1, &mut self.ledger)?;
        // A key that allocates costs more to make twice than the cache miss that this hides.
        if let Some(next) = self.open.peek(&self.nodes).filter(|_| !needs_drop::<P::Key>())
            && let Some(key) = problem.key(&self.nodes[next].state)
        {
            self.index.warm(fingerprint(&key));
        }
        let fingerprint = fingerprint(&key);
        let has_key = |id| problem.key(&self.nodes[id].state).as_ref() == Some(&key);
        let (place, twin) = self.index.find(fingerprint, has_key);
        if twin.is_some_and(|twin| self.nodes[twin].g <= node.g) {
            return Ok(true);
        }
        self.index.put(place, fingerprint, id);
        Ok(false)
    }

    /// Counts an expansion at `depth`, unless that depth has had its share.
    #[inline]
    fn has_room_at(&mut self, depth: usize) -> Result<bool, Stop> {
        let Some(limit) = self.search.expansions_per_depth else { return Ok(true) };
        if depth == self.expansions_at_depth.len() {
            self.ledger.reserve(&mut self.expansions_at_depth, 1)?;
            self.expansions_at_depth.push(0);
        }
        self.expansions_at_depth[depth] += 1;
        Ok(self.expansions_at_depth[depth] <= limit)
    }

    #[inline]
    fn add(
        &mut self,
        node: Stored<P::State, P::Action>,
        observer: &mut impl Observer<P::State, P::Action>,
    ) -> Result<(), Stop> {
        let h = (self.search.heuristic)(&node.state);
        let (f, depth) = (node.g + h, node.depth);
        self.ledger.claim(self.search.problem.heap_bytes(&node.state))?;
        let id = self.nodes.push(node, &mut self.ledger)?;
        let tie_break = if self.search.ties_to_lower_h { h } else { 0.0 };
        self.open.push((f, tie_break), id, &mut self.nodes, &mut self.ledger)?;
        self.lists.open += 1;
        observer.generated(self.view(id, h));
        if depth > self.deepest.depth {
            // The path that is returned grows by one action.
            self.ledger.claim(size_of::<P::Action>())?;
            self.deepest = Deepest { id, depth, f };
        } else if depth == self.deepest.depth && f <= self.deepest.f {
            self.deepest = Deepest { id, depth, f };
        }
        Ok(())
    }

    #[inline]
    fn view(&self, id: u32, h: f64) -> Node<'_, P::State, P::Action> {
        let Stored { state, action, g, parent, depth, .. } = &self.nodes[id];
        let parent = (*parent != NONE).then_some(u64::from(*parent));
        let (action, depth) = (action.as_ref(), *depth as usize);
        Node { id: id.into(), parent, state, action, depth, g: *g, h }
    }

    fn path_to(&self, id: u32) -> Path<P::State, P::Action> {
        let end = &self.nodes[id];
        let mut actions = Vec::with_capacity(end.depth as usize);
        let mut node = end;
        while let Some(action) = &node.action {
            actions.push(action.clone());
            node = &self.nodes[node.parent];
        }
        actions.reverse();
        Path { actions, cost: end.g, end: end.state.clone() }
    }

    fn into_outcome(mut self, found: Result<(f64, u32), Stop>) -> Outcome<P::State, P::Action> {
        self.ledger.meter.stats.peak_nodes = self.nodes.len().into();
        let stats = self.ledger.meter.finish(found.err().unwrap_or(Stop::Finished));
        let mut outcome = Outcome::new(self.lists, stats);
        let is_bounded = self.search.admissible && self.is_complete;
        outcome.lower_bound = Some(self.highest_f).filter(|f| is_bounded && f.is_finite());
        match found {
            Ok((f, id)) => {
                let is_last = self.is_complete && self.lists.open == 0;
                outcome.optimal = is_last || (is_bounded && f >= self.nodes[id].g);
                outcome.solution = Some(self.path_to(id));
            }
            Err(stop) => {
                outcome.unsolvable = stop == Stop::Exhausted && self.is_complete;
                outcome.partial = (self.deepest.id != NONE).then(|| self.path_to(self.deepest.id));
            }
        }
        outcome
    }
}
