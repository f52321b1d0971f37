//! Planning a known list of pieces for the most points.

mod astar;
mod beam;
mod best;
mod ceiling;
mod course;
mod exact;
mod fallback;
mod instance;
mod library;
mod partial;
mod rows;
mod score;
mod solver;
mod team;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub(crate) use self::instance::Instance;
pub(crate) use self::library::USUAL_FALLBACK;
pub use self::library::{a_star_with, procura_best, procura_best_with};
use self::partial::PartialPlan;
use self::score::Score;
pub(crate) use self::solver::{Algorithm, Estimator, Solver};
use self::team::Role;
pub(crate) use self::team::{Helper, Team};
use super::Action;
use crate::search::Stats;

/// A search's answer for a board and a list of pieces.
///
/// ```
/// use weightsmith::search::Budget;
/// use weightsmith::tetris::{State, procura_best};
///
/// let start = State::parse("########..\n########..\no")?;
/// let plan = procura_best(start.board(), start.remaining(), &Budget::default());
/// assert_eq!((plan.points, plan.upper_bound), (300, Some(300)));
/// assert_eq!(plan.moves.unwrap()[0].column(), 8);
/// # Ok::<(), weightsmith::Error>(())
/// ```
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
    /// The moves that other weights made, where the search's own would lose or had no budget left.
    pub fallback: Option<Help>,
    /// The moves of a second set of weights, if the search was given one.
    pub(crate) second_opinion: Option<Help>,
    /// A placement for each piece, if a way to place them all was found.
    pub moves: Option<Vec<Action>>,
    /// What the search spent, and why it ended.
    pub stats: Stats,
}

/// The part of a plan that other weights made.
///
/// ```
/// use weightsmith::search::Budget;
/// use weightsmith::tetris::{Board, Piece, procura_best};
///
/// // With no nodes to spend, every move is the fallback's.
/// let plan = procura_best(&Board::new(), &[Piece::T; 30], &Budget::default().nodes(0));
/// assert_eq!(plan.fallback.unwrap().weights, "dt20");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Help {
    /// Their name.
    pub weights: String,
    /// How many of the plan's moves are theirs.
    pub moves: usize,
}

impl Plan {
    fn new(instance: &Instance<'_>, plan: Option<PartialPlan>, bound: Score, stats: Stats) -> Self {
        let help = |role| {
            let (helper, moves) = (instance.team.helper(role)?, plan.as_ref()?.moves_by(role));
            (moves > 0).then(|| Help { weights: helper.name.into(), moves })
        };
        let score = PartialPlan::score(plan.as_ref());
        Self {
            points: score.points().unwrap_or(0).into(),
            optimal: plan.is_some() && score == bound,
            upper_bound: bound.points().map(u64::from),
            completed: false,
            fallback: help(Role::Fallback),
            second_opinion: help(Role::SecondOpinion),
            moves: plan.map(|plan| plan.moves),
            stats,
        }
    }

    /// The answer when every way to place the pieces loses.
    fn impossible(stats: Stats) -> Self {
        Self {
            points: 0,
            optimal: false,
            upper_bound: None,
            completed: false,
            fallback: None,
            second_opinion: None,
            moves: None,
            stats,
        }
    }
}
