//! A* with tuned weights as its heuristic.

use std::cell::RefCell;

use super::beam::Style;
use super::task::{Position, Task};
use crate::games::tetris::kernel::{Ratings, indices};
use crate::games::tetris::{Action, Board};
use crate::search::Problem;

/// A task as a search problem. A step costs minus its points and its move features' sum, and
/// losing placements are left out.
pub(super) struct Guided<'a> {
    task: &'a Task<'a>,
    /// What each piece still to place is hoped to add, beyond points.
    optimism: f64,
    ratings: RefCell<Ratings>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    position: Position,
    depth: u32,
    /// The board features' sum.
    value: f32,
}

impl<'a> Guided<'a> {
    pub(super) fn new(task: &'a Task<'a>) -> Self {
        let size = task.kernel.heuristic.terms().map(|(_, weight)| f64::from(weight.abs()));
        Self { task, optimism: 4.0 * size.sum::<f64>(), ratings: RefCell::default() }
    }

    /// Minus all that `node` may still gain. Without the optimism a deeper node would nearly always
    /// look better, and A* would be greedy until it met a hole that it could not avoid.
    pub(super) fn estimate(&self, node: &Node) -> f64 {
        let (depth, position) = (node.depth as usize, &node.position);
        let points = self.task.ceiling(depth, position).map_or(0, |most| most - position.points);
        let hoped = self.optimism * (self.task.pieces.len() - depth) as f64;
        -(f64::from(points) + f64::from(node.value) + hoped)
    }

    fn children(&self, node: &Node) -> Vec<(Action, Node, f64)> {
        let mut children = Vec::new();
        self.successors(node, |action, child, cost| children.push((action, child, cost)));
        children
    }

    fn child(&self, node: &Node, action: &Action) -> (Node, f64) {
        let found = self.children(node).into_iter().find(|(own, ..)| own == action);
        found.map(|(_, child, cost)| (child, cost)).expect("the action is one of the node's")
    }
}

impl Problem for Guided<'_> {
    type State = Node;
    type Action = Action;
    type Key = (Board, u32);

    fn start(&self) -> Node {
        Node { position: self.task.start, depth: 0, value: 0.0 }
    }

    fn actions(&self, node: &Node) -> impl IntoIterator<Item = Action> {
        self.children(node).into_iter().map(|(action, ..)| action)
    }

    fn result(&self, node: &Node, action: &Action) -> Node {
        self.child(node, action).0
    }

    fn step_cost(&self, node: &Node, action: &Action, _: &Node) -> f64 {
        self.child(node, action).1
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.depth as usize == self.task.pieces.len()
    }

    fn key(&self, node: &Node) -> Option<Self::Key> {
        Some((node.position.board, node.depth))
    }

    fn successors(&self, node: &Node, mut visit: impl FnMut(Action, Node, f64)) {
        let Some((&piece, rest)) = self.task.pieces[node.depth as usize..].split_first() else {
            return;
        };
        let (kernel, ratings) = (self.task.kernel, &mut *self.ratings.borrow_mut());
        let factor = Style::tuned(kernel).factor(rest.len());
        kernel.rate(&node.position.board, piece, None, ratings);
        for index in indices(ratings.safe) {
            let (position, reward) = (node.position.rated(ratings, index), ratings.rewards[index]);
            let value = factor * (ratings.sums[index] - reward);
            let gain =
                f64::from(position.points - node.position.points) + f64::from(factor * reward);
            visit(piece.actions()[index], Node { position, depth: node.depth + 1, value }, -gain);
        }
    }
}
