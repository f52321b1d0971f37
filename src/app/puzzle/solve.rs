//! One pair solved, and the account of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{Result, refuse};
use crate::games::puzzle::{
    self, Answer, Board, Mix, Pair, Resources, SearchKind, Shape, Solver, Step,
};
use crate::names::counted;
use crate::report::{Cell, Table};
use crate::search::{Budget, Stats, Stop};

/// How long a board beyond 4x4 is searched, when the budget limits neither time nor nodes.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// A way to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Algorithm {
    /// Optimal up to 4x4, and beyond that the shortest found in the budget
    Best,
    /// A*
    #[value(alias = "a*", alias = "a-star")]
    Astar,
    /// Iterative-deepening A*
    #[value(alias = "ida*", alias = "idastar", alias = "ida-star")]
    Ida,
    /// Breadth-first: A* with all weights 0
    #[value(alias = "breadth-first")]
    Bfs,
    /// Depth-first
    Dfs,
    /// Iterative deepening: IDA* with all weights 0
    #[value(alias = "ids", alias = "iterative-deepening")]
    Iddfs,
    /// Greedy best-first: always the lowest h
    Greedy,
}

impl Algorithm {
    pub(super) fn is_informed(self) -> bool {
        matches!(self, Self::Astar | Self::Ida | Self::Greedy)
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Astar => "A*",
            Self::Ida => "IDA*",
            Self::Bfs => "Breadth-first",
            Self::Dfs => "Depth-first",
            Self::Iddfs => "Iterative deepening",
            Self::Greedy => "Greedy",
        }
    }
}

/// What a user may choose. Whatever is left out follows from the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) algorithm: Option<Algorithm>,
    pub(crate) mix: Option<Mix>,
    pub(crate) drop_duplicates: Option<bool>,
    /// How many of the search's steps to record.
    pub(crate) trace: usize,
}

impl Options {
    fn algorithm(&self) -> Algorithm {
        let is_plain = self.mix.is_none() && self.drop_duplicates.is_none() && self.trace == 0;
        self.algorithm.unwrap_or(if is_plain { Algorithm::Best } else { Algorithm::Astar })
    }

    /// Whether such boards are best solved one after another, each on all threads.
    pub(crate) fn is_for_all_threads(&self, pairs: &[Pair], budget: &Budget) -> bool {
        self.algorithm() == Algorithm::Best
            && pairs.iter().all(|pair| puzzle::is_for_all_threads(pair.shape(), budget))
    }

    /// The generic search that these options ask for. `best` is none.
    pub(super) fn solver(&self) -> Result<Option<Solver>> {
        let (method, mix) = match (self.algorithm(), self.mix.clone()) {
            (Algorithm::Best, None) if self.drop_duplicates.is_none() && self.trace == 0 => {
                return Ok(None);
            }
            (Algorithm::Best, _) => {
                refuse!("`best` takes no heuristic, duplicates or trace; choose astar or ida")
            }
            (Algorithm::Bfs | Algorithm::Dfs | Algorithm::Iddfs, Some(_)) => {
                refuse!("bfs, dfs and iddfs take no heuristic; choose astar, ida or greedy")
            }
            (Algorithm::Astar, mix) => (SearchKind::AStar, mix.unwrap_or(Mix::PATTERNS)),
            (Algorithm::Ida, mix) => (SearchKind::Ida, mix.unwrap_or(Mix::PATTERNS)),
            (Algorithm::Greedy, mix) => (SearchKind::Greedy, mix.unwrap_or(Mix::PATTERNS)),
            (Algorithm::Iddfs, None) => (SearchKind::Ida, Mix::default()),
            (Algorithm::Bfs, None) => (SearchKind::AStar, Mix::default()),
            (Algorithm::Dfs, None) => (SearchKind::Dfs, Mix::default()),
        };
        let drop_duplicates = self.drop_duplicates.unwrap_or(method != SearchKind::Ida);
        Ok(Some(Solver { method, drop_duplicates, trace: self.trace, ..Solver::new(mix) }))
    }
}

/// What `puzzle solve` reports.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Solution {
    pub(crate) solvable: bool,
    pub(crate) length: Option<usize>,
    pub(crate) optimal: bool,
    /// A letter for each way that the blank goes.
    pub(crate) moves: Option<String>,
    pub(crate) solved: bool,
    /// Why there is no solution, or none yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<String>,
    /// A length that no solution is below.
    pub(crate) lower_bound: Option<usize>,
    pub(crate) size: Shape,
    #[serde(flatten)]
    pub(crate) pair: Pair,
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Option<Mix>,
    pub(crate) stats: Effort,
    /// The start, and the board after each move.
    pub(crate) boards: Vec<Board>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) trace: Vec<Step>,
}

impl Solution {
    /// The result in a sentence.
    pub(crate) fn verdict(&self) -> String {
        let reason = self.reason.as_deref().unwrap_or_default();
        let Some(moves) = &self.moves else {
            return if self.solvable {
                format!("Solvable, but no solution was found in the budget: {reason}.")
            } else {
                format!("Unsolvable: {reason}.")
            };
        };
        let proof = match (self.optimal, self.lower_bound) {
            (true, _) => "optimal".into(),
            (false, Some(bound)) => format!("not proved optimal (none is under {bound})"),
            (false, None) => "not proved optimal".into(),
        };
        match moves.len() {
            0 => "0 moves: the start is the goal".into(),
            length => format!("{}, {proof}: {moves}", counted(length, "move")),
        }
    }
}

/// A search's statistics, and the sizes of its lists at the end.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Effort {
    #[serde(flatten)]
    pub(crate) spent: Stats,
    pub(crate) open: usize,
    pub(crate) closed: usize,
}

/// Solves `pair`, or says why not.
pub(crate) fn solve(
    pair: &Pair,
    options: &Options,
    budget: &Budget,
    resources: Resources<'_>,
) -> Result<Solution> {
    let (solver, obstacle) = (options.solver()?, pair.obstacle());
    let is_endless = budget.time.is_none() && budget.nodes.is_none() && !pair.shape().is_small();
    let budget = if is_endless { budget.clone().time(DEFAULT_TIME) } else { budget.clone() };
    let answer = match (&obstacle, &solver) {
        (Some(_), _) => Answer::unsolved(Stats { stopped: Stop::Exhausted, ..Stats::default() }),
        (None, Some(solver)) => solver.solve(pair, &budget),
        (None, None) => puzzle::best(pair, &budget, resources),
    };
    let Answer { moves, optimal, lower_bound, open, closed, stats, trace } = answer;
    let unfinished = || match stats.stopped {
        Stop::Cancelled => "the search was interrupted".into(),
        limit => format!("the search ran out of {limit}"),
    };
    Ok(Solution {
        solvable: obstacle.is_none(),
        length: moves.as_ref().map(Vec::len),
        optimal,
        moves: moves.as_ref().map(|moves| moves.iter().map(|way| way.letter()).collect()),
        solved: moves.is_some(),
        reason: obstacle.or_else(|| moves.is_none().then(unfinished)),
        lower_bound: (optimal || lower_bound > 0).then_some(lower_bound),
        size: pair.shape(),
        pair: pair.clone(),
        algorithm: options.algorithm(),
        heuristic: solver.map(|solver| solver.mix),
        stats: Effort { spent: stats, open, closed },
        boards: moves.map_or(Vec::new(), |moves| pair.start.along(&moves)),
        trace,
    })
}

/// A row for each step of a trace.
pub(crate) fn trace_table(steps: &[Step]) -> Table {
    let mut table =
        Table::new(["step", "node", "parent", "move", "f", "g", "h", "open", "closed", "board"]);
    for (number, step) in (1u64..).zip(steps) {
        let letter = step.letter.map(String::from);
        let place = [number.into(), step.node.into(), step.parent.into(), letter.into()];
        let costs = [step.f, step.g, step.h].map(Cell::from);
        let rest = [step.open.into(), step.closed.into(), step.board.to_string().into()];
        table.push(place.into_iter().chain(costs).chain(rest));
    }
    table
}
