//! The whole tree of an A* search, OPEN included, for a viewer to replay.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::Serialize;

use super::features::Estimator;
use super::problem::{Position, Sliding};
use super::{Board, Mix, Move, Pair};
use crate::error::{Result, refuse};
use crate::search::open_list::ordered;
use crate::search::{AStar, Budget, Lists, Meter, Node, Observer};

/// The most cells in a board whose tree is recorded.
const CELLS: usize = 25;

/// Columns with a row for each node, in the order of birth. A step takes one node from OPEN.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Tree {
    /// The start is its own parent.
    parent: Vec<u64>,
    g: Vec<usize>,
    h: Vec<f32>,
    board: Vec<Board>,
    /// The step, from 1, at which it left OPEN: negative if it was dropped as a duplicate, and 0
    /// if it never left.
    left: Vec<i64>,
    /// The node that each step took.
    steps: Vec<u64>,
}

impl Tree {
    /// The tree of the search that [`Solver::new(mix)`](super::Solver::new) makes.
    pub(crate) fn grow(pair: &Pair, mix: &Mix, budget: &Budget) -> Result<Self> {
        if pair.shape().cells() > CELLS {
            refuse!("a tree is drawn for up to {CELLS} cells; use `weightsmith puzzle solve`");
        }
        let mut recorder = Recorder { pair, tree: Self::default(), open: BinaryHeap::new() };
        if let Ok(estimator) = Estimator::new(mix, pair, &mut Meter::start(budget)) {
            let problem = Sliding::<CELLS>::new(pair, 1.0);
            AStar::new(&problem, |position| estimator.estimate(&position.homes))
                .drop_duplicates(true)
                .ties_to_lower_h(true)
                .run_observed(budget, &mut recorder);
        }
        Ok(recorder.tree)
    }
}

struct Recorder<'a> {
    pair: &'a Pair,
    tree: Tree,
    /// OPEN in the search's order. Whatever lies ahead of a node that it takes, it has dropped.
    open: BinaryHeap<(Reverse<[i64; 2]>, u64)>,
}

impl Observer<Position<CELLS>, Move> for Recorder<'_> {
    fn generated(&mut self, node: Node<'_, Position<CELLS>, Move>) {
        self.open.push((Reverse([node.g + node.h, node.h].map(ordered)), node.id));
        self.tree.parent.push(node.parent.unwrap_or(node.id));
        self.tree.g.push(node.depth);
        self.tree.h.push(node.h as f32);
        self.tree.board.push(self.pair.board_of(&node.state.homes[..self.pair.shape().cells()]));
        self.tree.left.push(0);
    }

    fn expanded(&mut self, node: Node<'_, Position<CELLS>, Move>, _: Lists) {
        self.tree.steps.push(node.id);
        let step = self.tree.steps.len() as i64;
        while let Some((_, dropped)) = self.open.pop().filter(|&(_, id)| id != node.id) {
            self.tree.left[dropped as usize] = -step;
        }
        self.tree.left[node.id as usize] = step;
    }

    fn solved(&mut self, node: Node<'_, Position<CELLS>, Move>, lists: Lists) {
        self.expanded(node, lists);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::puzzle::{Dealer, Solver};

    #[test]
    fn the_tree_ends_with_the_solvers_own_lists() {
        let (dealer, budget) = (Dealer::new(None, "random", Some(18)).unwrap(), Budget::default());
        for (seed, mix) in (0..).zip(["manhattan", "euclidean=1.3,inversions=-0.2", "zero"]) {
            let (pair, mix) = (dealer.deal(seed), Mix::parse(mix).unwrap());
            let answer = Solver::new(mix.clone()).solve(&pair, &budget);
            let tree = Tree::grow(&pair, &mix, &budget).unwrap();
            assert_eq!(tree.left.iter().filter(|&&step| step == 0).count(), answer.open);
            assert_eq!(tree.steps.len(), answer.closed + 1);
            assert_eq!(tree.board[tree.steps[answer.closed] as usize], pair.goal);
        }
    }
}
