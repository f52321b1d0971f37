//! The course's random boards and piece lists.

use rand::RngExt;
use serde::Deserialize;

use super::sequence::{Randomizer, Sequence};
use super::{Board, MOST_PIECES, Piece, State, procura_best};
use crate::error::{Result, refuse};
use crate::limits::within;
use crate::search::Budget;
use crate::seed::{self, Draws, Purpose, Stream};

/// In each row one random column stays empty, and every other cell fills with the chance
/// `fill − decay × row`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Rubble {
    pub(crate) fill: f64,
    pub(crate) decay: f64,
}

impl Rubble {
    fn board(self, rows: usize, stream: &mut Stream) -> Board {
        let row = |row: usize| {
            let (gap, chance) = (stream.below(Board::COLUMNS), self.fill - self.decay * row as f64);
            std::array::from_fn(|column| stream.random::<f64>() < chance && column != gap)
        };
        Board::from_rows(&(0..rows).map(row).collect::<Vec<_>>())
    }

    /// A board that thins out from full to nothing over a random number of rows, `most` at most.
    pub(super) fn up_to(most: usize, stream: &mut Stream) -> Board {
        let rows = stream.within(0..=most);
        Self { fill: 1.0, decay: 1.0 / rows.max(1) as f64 }.board(rows, stream)
    }
}

/// A kind of random problem.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Recipe {
    #[serde(flatten)]
    pub(crate) rubble: Rubble,
    pub(crate) pieces: usize,
    #[serde(default)]
    pub(crate) randomizer: Randomizer,
    /// Whether to draw again until a plan is found.
    #[serde(default)]
    pub(crate) solvable: bool,
}

impl Recipe {
    /// The problem at `index` of this seed's endless set.
    pub(crate) fn problem(&self, seed: u64, index: u64) -> Result<State> {
        const TRIES: u64 = 1000;
        within("fill", self.rubble.fill, 0.0..=1.0)?;
        within("decay", self.rubble.decay, 0.0..=1.0)?;
        within("the number of pieces", self.pieces, 0..=MOST_PIECES)?;
        for attempt in 0..TRIES {
            let seed = seed::derive(seed, Purpose::Generate, attempt, index);
            let board = self.rubble.board(Board::ROWS, &mut seed::stream(seed));
            if self.solvable && board.is_top_filled() {
                continue;
            }
            let pieces: Vec<Piece> =
                Sequence::new(self.randomizer, seed).take(self.pieces).collect();
            if !self.solvable
                || procura_best(&board, &pieces, &Budget::default().nodes(2000)).moves.is_some()
            {
                return Ok(State::new(board, &pieces));
            }
        }
        refuse!("none of {TRIES} such boards could be solved; lower the fill or raise the decay")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_courses_defaults_lose_77_percent_at_once_unless_asked_not_to() {
        let rubble = Rubble { fill: 1.0, decay: 0.05 };
        let recipe = Recipe { rubble, pieces: 3, randomizer: Randomizer::Uniform, solvable: false };
        let lost = |recipe: Recipe, count| {
            (0..count).filter(|&i| recipe.problem(1, i).unwrap().is_final()).count()
        };
        assert!((1480..1600).contains(&lost(recipe, 2000)));
        assert_eq!(lost(Recipe { solvable: true, ..recipe }, 10), 0);
    }
}
