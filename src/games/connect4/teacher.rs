//! Positions like those at a search's horizon, labelled by the exact solver.

use super::board::{Board, CELLS};
use super::features::FEATURES;
use super::heuristic::Heuristic;
use super::rules::random_opening;
use super::settings::Connect4Settings;
use super::solver::Solver;
use super::view::View;
use crate::error::Result;
use crate::games::{Example, Teacher};
use crate::json::Object;
use crate::search::adversarial::Searcher;
use crate::search::{Budget, Meter};
use crate::seed::{self, Draws, Stream};
use crate::weights::Weights;

pub(super) const TEACHER: Teacher = Teacher { games: 10_000, examples };

/// Earlier positions take the solver too long, and a search seldom has to judge them.
const FEWEST_DISCS: u32 = 12;
/// A position that takes more nodes than this is left out.
const MOST_NODES: u64 = 1_000_000;
/// The random moves from the game to a position, at most.
const LONGEST_DETOUR: usize = 3;
const SOLVER_BYTES: usize = 4 << 20;
const SEARCHER_BYTES: usize = 1 << 15;

fn examples(settings: &Object, weights: &Weights, seed: u64) -> Result<Vec<Example>> {
    let (settings, heuristic) = (Connect4Settings::read(settings)?, Heuristic::new(weights)?);
    let (mut stream, mut searcher) = (seed::stream(seed), Searcher::new(SEARCHER_BYTES));
    let mut board = random_opening(settings.opening, &mut stream).board();
    let mut positions = Vec::new();
    while let Some(decision) =
        searcher.search(&mut heuristic.judging(board), settings.options(), &settings.budget())
    {
        positions.extend(detour(board, &mut stream));
        board = board.after(decision.best);
    }

    // The last come first, since what the solver proves of them helps with the earlier ones.
    let mut solver = Solver::new(SOLVER_BYTES);
    let label = |board: Board| {
        let mut meter = Meter::start(&Budget::default().nodes(MOST_NODES));
        let outcome = solver.outcome(board, &mut meter).ok()?;
        Some(Example { result: outcome.first_seats_score(0), features: features_of(board) })
    };
    Ok(positions.into_iter().rev().filter_map(label).collect())
}

/// The position a few random moves on, if it is one to learn from.
fn detour(mut board: Board, stream: &mut Stream) -> Option<Board> {
    for _ in 0..stream.within(0..=LONGEST_DETOUR) {
        board = board.after(board.random_column(stream));
        if board.outcome().is_some() {
            return None;
        }
    }
    (FEWEST_DISCS..CELLS).contains(&board.discs).then_some(board)
}

/// From the side of the player to move.
fn features_of(board: Board) -> Vec<f64> {
    let view = View::new(board, board.seat());
    FEATURES.iter().map(|feature| (feature.definition)(&view).into()).collect()
}
