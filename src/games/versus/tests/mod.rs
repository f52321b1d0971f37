mod features;
mod rules;
mod search;

use serde_json::{Value, json};

use super::*;
use crate::games::tetris::hand::Hand;
use crate::games::tetris::notation::{board_alone, pieces_of};
use crate::seed::{self, Draws};
use crate::weights::Weights;

/// The board with these rows, top first.
pub(super) fn board(rows: &str) -> Board {
    Board::from_rows(&board_alone(rows, ROWS, &mut Default::default()).unwrap())
}

/// A ragged stack with caves in it. One in four reaches the spawn, and some the ceiling.
pub(super) fn random_board(seed: u64) -> Board {
    let mut stream = seed::stream(seed);
    let (base, roughness) = (stream.pick(&[0, 1, 3, 6, 10, 13, 15, 16]), stream.within(2..=7));
    let towers = if stream.below(8) == 0 { ROWS - base - roughness } else { 0 };
    let holes = stream.within(1..=5);
    let mut column = |x: usize| {
        let tower = if (2..8).contains(&x) { 0 } else { towers };
        let height = base + stream.within(0..=roughness) + stream.within(0..=tower);
        (0..height).map(|y| u64::from(stream.below(10) >= holes) << y).sum()
    };
    let mut board = Board { columns: std::array::from_fn(&mut column) };
    board.columns[0] &= !board.columns.iter().fold(u64::MAX, |all, column| all & column);
    board
}

/// A position with these pieces in sight, of which the first is held.
fn position(board: Board, pieces: &str) -> Position {
    let hand = Hand { pieces: pieces_of(pieces).unwrap(), is_holding: true };
    Position { board, hand, ..Position::default() }
}

fn settings(changes: Value) -> VersusSettings {
    VersusSettings::read(&crate::json::object(changes)).unwrap()
}

fn heuristic(weights: Value) -> Heuristic {
    Heuristic::of(&Weights::from_json(weights).unwrap()).unwrap()
}

fn tuned() -> Searcher {
    let weights = crate::shipped::built_in_weights(NAME).unwrap();
    Searcher::new(Heuristic::of(&weights).unwrap(), &settings(json!({})))
}

fn placement(word: &str) -> Placement {
    Placement::parse(word).unwrap()
}
