//! A* with tuned weights as its heuristic.

use std::cell::RefCell;

use super::Solver;
use super::beam::Ranking;
use super::instance::{Instance, Position};
use super::score::Score;
use crate::games::tetris::rater::Ratings;
use crate::games::tetris::{Action, Board, points_for};
use crate::masks::indices;
use crate::search::{AStar, Budget, Outcome, Problem};

/// A board's worth grows with the pieces left to use it, up to about this many.
const FADE: f32 = 32.0;
/// What each piece still to place is hoped to add, in units of the weights' scale. Without it a
/// deeper node would nearly always look better, and A* would be greedy until it met a hole.
const OPTIMISM: f64 = 4.0;

/// The search, with a cap on the expansions at each depth.
pub(super) fn search(
    instance: &Instance<'_>,
    solver: &Solver,
    budget: &Budget,
) -> Outcome<Node, Action> {
    let problem = Weighted {
        instance,
        optimism: OPTIMISM * instance.team.own.scale(),
        // Duplicates take up some of the room.
        room: 2 * solver.width(),
        ratings: RefCell::default(),
        layers: RefCell::default(),
    };
    let mut found = AStar::new(&problem, |node| problem.estimate(node))
        .drop_duplicates(solver.drops_duplicates())
        .expansions_per_depth(solver.width() as u64)
        .run(budget);
    // The cost includes weights, so even the cheapest path of all need not score the most points.
    found.optimal = false;
    found.unsolvable &= problem.layers.borrow().iter().all(|layer| layer.floor.is_none());
    found
}

/// An instance as a search problem. A step costs minus its points and its move features' sum, and
/// losing placements are left out.
struct Weighted<'a> {
    instance: &'a Instance<'a>,
    optimism: f64,
    room: usize,
    ratings: RefCell<Ratings>,
    layers: RefCell<Vec<Layer>>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    position: Position,
    depth: u32,
    /// The board features' sum.
    value: f32,
    /// The move features' sum along the path.
    rewards: f64,
}

/// The best merits at one depth. Under the cap, a child below them would never be expanded, so it
/// need not be made.
#[derive(Default)]
struct Layer {
    merits: Vec<f64>,
    floor: Option<f64>,
}

impl Layer {
    fn admits(&mut self, merit: f64, room: usize) -> bool {
        if self.floor.is_some_and(|floor| merit < floor) {
            return false;
        }
        self.merits.push(merit);
        if self.merits.len() > room + room / 2 {
            self.floor = Some(*self.merits.select_nth_unstable_by(room, |a, b| b.total_cmp(a)).1);
            self.merits.truncate(room);
        }
        true
    }
}

impl Weighted<'_> {
    /// Minus all that `node` may still gain.
    fn estimate(&self, node: &Node) -> f64 {
        let (depth, position) = (node.depth as usize, &node.position);
        let ceiling = self.instance.ceiling(depth, position).points().unwrap_or(position.points);
        let hoped = self.optimism * (self.instance.pieces.len() - depth) as f64;
        -(f64::from(ceiling - position.points) + f64::from(node.value) + hoped)
    }

    /// Visits the children whose merit, which is minus f but for the optimism, `is_wanted`.
    fn children(
        &self,
        node: &Node,
        mut is_wanted: impl FnMut(f64) -> bool,
        mut visit: impl FnMut(Action, Node, f64),
    ) {
        let (instance, depth) = (self.instance, node.depth as usize);
        let Some((&piece, rest)) = instance.pieces[depth..].split_first() else { return };
        let factor = Ranking { fade: FADE, ..Ranking::TUNED }.factor(rest.len());
        let ratings = &mut *self.ratings.borrow_mut();
        instance.team.own.rate(&node.position.board, piece, None, ratings);
        let ceiling = |lines| instance.ceiling_after(depth, &node.position, lines);
        let quiet = ceiling(0);
        for index in indices(ratings.safe) {
            let lines = if ratings.clearing >> index & 1 == 0 { 0 } else { ratings.lines(index) };
            let Score::Points(most) = (if lines == 0 { quiet } else { ceiling(lines) }) else {
                continue;
            };
            let reward = f64::from(factor * ratings.rewards[index]);
            let value = factor * (ratings.sums[index] - ratings.rewards[index]);
            let rewards = node.rewards + reward;
            if is_wanted(f64::from(most) + rewards + f64::from(value)) {
                let position = node.position.rated(ratings, index);
                let child = Node { position, depth: node.depth + 1, value, rewards };
                visit(piece.actions()[index], child, -(f64::from(points_for(lines)) + reward));
            }
        }
    }

    fn all_children(&self, node: &Node) -> Vec<(Action, Node, f64)> {
        let mut all = Vec::new();
        self.children(node, |_| true, |action, child, cost| all.push((action, child, cost)));
        all
    }

    fn child(&self, node: &Node, action: &Action) -> (Node, f64) {
        let found = self.all_children(node).into_iter().find(|(played, ..)| played == action);
        found.map(|(_, child, cost)| (child, cost)).expect("the action is one of the node's")
    }
}

impl Problem for Weighted<'_> {
    type State = Node;
    type Action = Action;
    type Key = (Board, u32);

    fn start(&self) -> Node {
        Node { position: self.instance.start, depth: 0, value: 0.0, rewards: 0.0 }
    }

    fn actions(&self, node: &Node) -> impl IntoIterator<Item = Action> {
        self.all_children(node).into_iter().map(|(action, ..)| action)
    }

    fn result(&self, node: &Node, action: &Action) -> Node {
        self.child(node, action).0
    }

    fn step_cost(&self, node: &Node, action: &Action, _: &Node) -> f64 {
        self.child(node, action).1
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.depth as usize == self.instance.pieces.len()
    }

    fn key(&self, node: &Node) -> Option<Self::Key> {
        Some((node.position.board, node.depth))
    }

    /// Its merit's place in its [`Layer`].
    fn heap_bytes(&self, _: &Node) -> usize {
        2 * size_of::<f64>()
    }

    fn successors(&self, node: &Node, visit: impl FnMut(Action, Node, f64)) {
        let (layers, depth) = (&mut *self.layers.borrow_mut(), node.depth as usize);
        if layers.len() <= depth {
            layers.push(Layer::default());
        }
        self.children(node, |merit| layers[depth].admits(merit, self.room), visit);
    }
}
