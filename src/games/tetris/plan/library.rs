//! The planners as the library offers them.

use super::{Algorithm, Helper, Plan, Solver, Team};
use crate::error::Result;
use crate::games::tetris::features::Heuristic;
use crate::games::tetris::kernel::Kernel;
use crate::games::tetris::{Board, Piece, Rules};
use crate::search::{Budget, Meter, Stop};
use crate::shipped;
use crate::weights::Weights;

/// Published weights that last for millions of lines: the fallback, unless another is named.
pub(crate) const USUAL_FALLBACK: &str = "dt20";

/// The best plan that can be found within `budget`, on every core, with the shipped weights.
///
/// It stops early once it has a proof, which takes well under a second for up to six pieces. For a
/// longer list, give the budget a time or a number of nodes. Pieces past the millionth make it
/// stop at once, as out of memory.
pub fn procura_best(board: &Board, pieces: &[Piece], budget: &Budget) -> Plan {
    let plan = shipped::built_in_weights("tetris")
        .and_then(|weights| solve(Algorithm::Best, board, pieces, &weights, budget));
    plan.unwrap_or_else(|_| Plan {
        upper_bound: Some(u64::from(Piece::I.most_points()) * pieces.len() as u64),
        ..Plan::impossible(Meter::start(budget).finish(Stop::Memory))
    })
}

/// Like [`procura_best`], guided by other `weights`. It fails if they are not Tetris weights.
///
/// Where they would lose, the published weights `dt20` play, and [`Plan::fallback`] says so.
pub fn procura_best_with(
    board: &Board,
    pieces: &[Piece],
    weights: &Weights,
    budget: &Budget,
) -> Result<Plan> {
    solve(Algorithm::Best, board, pieces, weights, budget)
}

/// A* with `weights` as its heuristic, as `solve --algorithm astar` runs it.
///
/// ```
/// use weightsmith::tetris::{State, a_star_with};
/// use weightsmith::{Weights, search::Budget};
///
/// let start = State::parse("########..\n########..\no")?;
/// let weights = Weights::from_iter([("holes", -100.0)]);
/// let plan = a_star_with(start.board(), start.remaining(), &weights, &Budget::default())?;
/// assert_eq!((plan.points, plan.fallback), (300, None));
/// # Ok::<(), weightsmith::Error>(())
/// ```
pub fn a_star_with(
    board: &Board,
    pieces: &[Piece],
    weights: &Weights,
    budget: &Budget,
) -> Result<Plan> {
    solve(Algorithm::AStar, board, pieces, weights, budget)
}

fn solve(
    algorithm: Algorithm,
    board: &Board,
    pieces: &[Piece],
    weights: &Weights,
    budget: &Budget,
) -> Result<Plan> {
    let kernel =
        |weights| Heuristic::of(weights).map(|heuristic| Kernel::new(Rules::COURSE, heuristic));
    let fallback = shipped::built_in_weights(USUAL_FALLBACK)?;
    let (tuned, rater) = (kernel(weights)?, &kernel(&fallback)?);
    let fallback = Some(Helper { name: USUAL_FALLBACK, rater });
    let team = Team { fallback, ..Team::alone(&tuned) };
    Solver { algorithm, ..Solver::default() }.solve(team, board, pieces, budget)
}
