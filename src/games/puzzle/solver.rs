//! Solving with a generic search and a mix of heuristics.

use serde::Serialize;

use super::features::Estimator;
use super::problem::{Position, Sliding};
use super::shape::MOST_CELLS;
use super::{Board, Mix, Move, Pair};
use crate::search::{AStar, Budget, DepthFirst, IdaStar, Lists, Meter, Node, Observer, Stats};

/// A generic search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchKind {
    AStar,
    /// A* where moves cost nothing.
    Greedy,
    Ida,
    Dfs,
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub(crate) moves: Option<Vec<Move>>,
    pub(crate) optimal: bool,
    /// A length that no solution is below.
    pub(crate) lower_bound: usize,
    pub(crate) open: usize,
    pub(crate) closed: usize,
    pub(crate) stats: Stats,
    pub(crate) trace: Vec<Step>,
}

impl Answer {
    pub(crate) fn unsolved(stats: Stats) -> Self {
        Self { stats, ..Self::default() }
    }
}

/// A node as the search took it from OPEN.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Step {
    pub(crate) node: u64,
    pub(crate) parent: Option<u64>,
    #[serde(rename = "move")]
    pub(crate) letter: Option<char>,
    pub(crate) f: f64,
    pub(crate) g: f64,
    pub(crate) h: f64,
    pub(crate) open: usize,
    pub(crate) closed: usize,
    pub(crate) board: Board,
}

/// A search and its settings.
#[derive(Clone, Debug)]
pub(crate) struct Solver {
    pub(crate) method: SearchKind,
    pub(crate) mix: Mix,
    pub(crate) drop_duplicates: bool,
    /// A limit on the nodes that A* expands at each depth.
    pub(crate) width: Option<u64>,
    /// How many steps to record.
    pub(crate) trace: usize,
}

impl Solver {
    /// A* with duplicates dropped.
    pub(crate) fn new(mix: Mix) -> Self {
        Self { method: SearchKind::AStar, mix, drop_duplicates: true, width: None, trace: 0 }
    }

    /// Builds the tables that `pair` needs, so that a later search's time is all its own.
    pub(crate) fn prepare(&self, pair: &Pair, budget: &Budget) {
        // The search meets the same limit, and reports it.
        let _ = Estimator::new(&self.mix, pair, &mut Meter::start(budget));
    }

    /// Solves a solvable `pair`. Tables that the mix needs count against the budget.
    pub(crate) fn solve(&self, pair: &Pair, budget: &Budget) -> Answer {
        let mut meter = Meter::start(budget);
        let estimator = match Estimator::new(&self.mix, pair, &mut meter) {
            Ok(estimator) => estimator,
            Err(stop) => return Answer::unsolved(meter.finish(stop)),
        };
        let rest = Budget { bytes: budget.bytes - estimator.bytes(), ..meter.left() };
        let mut answer = match pair.shape().cells() {
            ..=16 => self.search::<16>(pair, &estimator, &rest),
            17..=28 => self.search::<28>(pair, &estimator, &rest),
            _ => self.search::<MOST_CELLS>(pair, &estimator, &rest),
        };
        answer.stats.peak_bytes += estimator.bytes() as u64;
        answer.stats.seconds = meter.elapsed().as_secs_f64();
        answer
    }

    fn search<const N: usize>(
        &self,
        pair: &Pair,
        estimator: &Estimator,
        budget: &Budget,
    ) -> Answer {
        let is_greedy = self.method == SearchKind::Greedy;
        let problem = Sliding::<N>::new(pair, if is_greedy { 0.0 } else { 1.0 });
        let admissible = self.mix.is_admissible() && !is_greedy;
        let h = |position: &Position<N>| estimator.estimate(&position.homes);
        let mut tracer = Tracer { pair, room: self.trace, steps: Vec::new() };
        let outcome = match self.method {
            SearchKind::AStar | SearchKind::Greedy => {
                let search = AStar::new(&problem, h).admissible(admissible);
                let search = search.drop_duplicates(self.drop_duplicates).ties_to_lower_h(true);
                let search = self.width.into_iter().fold(search, AStar::expansions_per_depth);
                search.run_observed(budget, &mut tracer)
            }
            // Each value of f costs a pass, and a bound on whole moves may be rounded up.
            SearchKind::Ida => IdaStar::new(&problem, |position| h(position).ceil())
                .admissible(admissible)
                .drop_duplicates(self.drop_duplicates)
                .run_observed(budget, &mut tracer),
            SearchKind::Dfs => DepthFirst::new(&problem)
                .drop_duplicates(self.drop_duplicates)
                .run_observed(budget, &mut tracer),
        };
        Answer {
            moves: outcome.solution.map(|path| path.actions),
            optimal: outcome.optimal && admissible,
            lower_bound: outcome.lower_bound.map_or(0, |bound| bound.ceil() as usize),
            open: outcome.lists.open,
            closed: outcome.lists.closed,
            stats: outcome.stats,
            trace: tracer.steps,
        }
    }
}

struct Tracer<'a> {
    pair: &'a Pair,
    room: usize,
    steps: Vec<Step>,
}

impl<const N: usize> Observer<Position<N>, Move> for Tracer<'_> {
    #[inline]
    fn expanded(&mut self, node: Node<'_, Position<N>, Move>, lists: Lists) {
        if self.steps.len() < self.room {
            self.steps.push(Step {
                node: node.id,
                parent: node.parent,
                letter: node.action.map(|way| way.letter()),
                f: node.g + node.h,
                g: node.g,
                h: node.h,
                open: lists.open,
                closed: lists.closed,
                board: self.pair.board_of(&node.state.homes[..self.pair.shape().cells()]),
            });
        }
    }

    fn solved(&mut self, node: Node<'_, Position<N>, Move>, lists: Lists) {
        self.expanded(node, lists);
    }
}
