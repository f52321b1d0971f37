//! Planning a known list of pieces for the most points.

mod beam;
mod best;
mod ceiling;
mod exact;
mod guided;
mod rescue;
mod rows;
mod shipped;
mod task;
#[cfg(test)]
mod tests;
mod textbook;

use serde::{Deserialize, Serialize};

use self::beam::{Goal, Style};
use self::task::Line;
pub(crate) use self::task::Task;
use super::features::Heuristic;
use super::kernel::{Kernel, VectorPath};
use super::{Action, Board, Cost, MOST_PIECES, Piece, Rules};
use crate::error::Result;
use crate::limits;
use crate::search::beam::Width;
use crate::search::{Budget, Meter, Stats, Stop};
use crate::weights::Weights;

/// A search's answer for a board and a list of pieces.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The points of `moves`, or 0 without any.
    pub points: u64,
    /// Whether it is proved that no plan scores more.
    pub optimal: bool,
    /// A score that no plan exceeds. None if it is proved that there is no plan.
    pub upper_bound: Option<u64>,
    /// Whether A* stopped short, and a narrow beam played its best node on to the end.
    pub completed: bool,
    /// A placement for each piece, if a way to place them all was found.
    pub moves: Option<Vec<Action>>,
    /// What the search spent, and why it ended.
    pub stats: Stats,
}

impl Plan {
    fn new(line: Option<Line>, bound: Option<u32>, stats: Stats) -> Self {
        let points = line.as_ref().map(Line::points);
        Self {
            points: points.unwrap_or(0).into(),
            optimal: points.is_some() && points == bound,
            upper_bound: bound.map(u64::from),
            completed: false,
            moves: line.map(|line| line.moves),
            stats,
        }
    }
}

/// The best plan that can be found within `budget`, on every core, with the shipped weights.
///
/// It stops early once it has a proof, which takes well under a second for up to six pieces. For a
/// longer list, give the budget a time or a number of nodes. Pieces past the millionth make it
/// stop at once, as out of memory.
pub fn procura_best(board: &Board, pieces: &[Piece], budget: &Budget) -> Plan {
    let path = VectorPath::in_use().unwrap_or_else(|_| VectorPath::available()[0]);
    let kernel = Kernel::on(path, Rules::COURSE, shipped::DEFAULT.clone());
    Method::default().solve(&kernel, board, pieces, budget).unwrap_or_else(|_| Plan {
        upper_bound: Some(800 * pieces.len() as u64),
        ..Plan::new(None, None, Meter::start(budget).finish(Stop::Memory))
    })
}

/// Like [`procura_best`], guided by other `weights`. It fails if they are not Tetris weights.
pub fn procura_best_with(
    board: &Board,
    pieces: &[Piece],
    weights: &Weights,
    budget: &Budget,
) -> Result<Plan> {
    Method::default().solve(
        &Kernel::new(Rules::COURSE, Heuristic::of(weights)?)?,
        board,
        pieces,
        budget,
    )
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Algorithm {
    /// Improve a plan on every core until it is proved or the budget ends
    #[default]
    #[value(alias = "procura_best", alias = "procura-best")]
    Best,
    /// A*
    #[value(name = "astar", alias = "procura-A*", alias = "a*", alias = "a-star")]
    AStar,
    /// Keep the best --width boards after each piece
    Beam,
    /// The course's depth-first search, which takes the first plan that it meets
    #[value(alias = "procura-pp")]
    Dfs,
    /// Take the best placement of each piece
    Greedy,
}

/// What A* takes for its heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Estimator {
    /// The weights
    #[default]
    Tuned,
    /// None, as in the course's tests
    Zero,
    /// An admissible bound, which proves its plan
    Bound,
}

/// An algorithm with its options.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Method {
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Estimator,
    pub(crate) cost: Cost,
    /// The beam's width, or the most expansions that A* makes at one depth.
    pub(crate) width: Option<usize>,
    pub(crate) drop_duplicates: Option<bool>,
}

impl Method {
    pub(crate) const WIDEST: usize = 10_000_000;

    fn width(&self) -> usize {
        self.width.unwrap_or(if self.algorithm == Algorithm::AStar { 32 } else { 400 })
    }

    /// The course's searches keep duplicates. Under a cap on expansions they would use it up.
    fn drops_duplicates(&self) -> bool {
        self.drop_duplicates
            .unwrap_or(self.algorithm == Algorithm::AStar && self.heuristic == Estimator::Tuned)
    }

    /// Whether the weights steer this search.
    pub(crate) fn uses_weights(&self) -> bool {
        match self.algorithm {
            Algorithm::Dfs => false,
            Algorithm::AStar => self.heuristic == Estimator::Tuned,
            _ => true,
        }
    }

    pub(crate) fn solve(
        &self,
        kernel: &Kernel,
        board: &Board,
        pieces: &[Piece],
        budget: &Budget,
    ) -> Result<Plan> {
        limits::within("the number of pieces", pieces.len(), 0..=MOST_PIECES)?;
        limits::within("the width", self.width(), 1..=Self::WIDEST)?;
        let mut meter = Meter::start(budget);
        let task = Task::new(kernel, *board, pieces);
        if task.is_lost_from_the_start() {
            return Ok(Plan::new(None, None, meter.finish(Stop::Exhausted)));
        }
        let (line, stopped) = match self.algorithm {
            Algorithm::Best => return Ok(best::plan(&task, meter)),
            Algorithm::AStar => return Ok(textbook::a_star(&task, self, &meter)),
            Algorithm::Dfs => return Ok(textbook::depth_first(&task, self, &meter)),
            Algorithm::Greedy => greedy(&task, &mut meter),
            Algorithm::Beam => {
                // A width that the user did not choose may narrow to fit the budget.
                let width = Width { most: self.width(), is_paced: self.width.is_none() };
                rescue::complete(&task, Style::tuned(kernel), Line::new(&task), width, &mut meter)
            }
        };
        Ok(Plan::new(line, task.bound(0, &task.start), meter.finish(stopped)))
    }

    /// As far as a beam or A* gets by its weights alone. This is what tuning scores.
    pub(crate) fn play(&self, task: &Task<'_>, budget: &Budget) -> (Line, Stop) {
        if self.algorithm == Algorithm::AStar {
            let found = textbook::guided(task, self, budget);
            let moves = found.solution.or(found.partial).into_iter().flat_map(|path| path.actions);
            return (Line::of(task, moves), found.stats.stopped);
        }
        let (mut line, width) = (Line::new(task), Width { most: self.width(), is_paced: false });
        let (goal, meter) = (Goal::end_of(task), &mut Meter::start(budget));
        let stopped = Style::tuned(task.kernel).extend(task, &mut line, goal, width, meter).stopped;
        (line, stopped)
    }
}

fn greedy(task: &Task<'_>, meter: &mut Meter) -> (Option<Line>, Stop) {
    let (mut game, mut line) =
        (super::greedy::Greedy::new(task.kernel, task.start.board), Line::new(task));
    for &piece in task.pieces {
        if let Err(stop) = meter.expand() {
            return (None, stop);
        }
        meter.stats.generated += piece.actions().len() as u64;
        let Some(action) = game.play(piece) else { return (None, Stop::Exhausted) };
        line.push(task, action);
    }
    (Some(line), Stop::Finished)
}
