//! A search that scores every column, for a viewer to show.

use serde::Serialize;

use super::board::{Board, CELLS, Column};
use super::heuristic::Heuristic;
use crate::error::{Error, Result};
use crate::limits::within;
use crate::search::Budget;
use crate::search::adversarial::{Depth, Effort, Options, Score, Searcher};
use crate::weights::Weights;

const TABLE_BYTES: usize = 4 << 20;

/// The best column, and the score of each that has room.
#[derive(Serialize)]
pub(crate) struct Scores {
    pub(crate) best: Column,
    score: Score,
    scores: Vec<(Column, Score)>,
    effort: Effort,
}

impl Scores {
    /// The same, for a player who has chosen `column` by a search of its own.
    pub(crate) fn playing(self, column: Column) -> Self {
        let score = self.scores.iter().find(|&&(scored, _)| scored == column);
        Self { best: column, score: score.map_or(self.score, |&(_, score)| score), ..self }
    }
}

/// Deepens to `depth`, or as far as `budget` allows.
pub(crate) fn score_columns(
    weights: &Weights,
    board: Board,
    depth: u32,
    budget: &Budget,
) -> Result<Scores> {
    let depth = Depth::UpTo(within("depth", depth, 1..=CELLS)?);
    let options = Options { depth, scores_every_move: true, ..Options::default() };
    let heuristic = Heuristic::new(weights)?;
    let decision =
        Searcher::new(TABLE_BYTES).search(&mut heuristic.judging(board), options, budget);
    let found = decision.ok_or_else(|| Error::input("the game is over"))?;
    Ok(Scores { best: found.best, score: found.score, scores: found.scores, effort: found.effort })
}
