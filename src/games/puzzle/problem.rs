//! The puzzle as the generic searches see it.

use super::{Move, Pair};
use crate::search::Problem;

/// A board in `N` bytes, with each tile named by its home. Spare bytes are 0.
#[derive(Clone, Copy)]
pub(super) struct Position<const N: usize> {
    pub(super) homes: [u8; N],
    blank: u8,
    /// The move that would undo the last one. No shortest path makes it, so it is not offered.
    back: Option<Move>,
}

/// A pair whose boards have at most `N` cells.
pub(super) struct Sliding<const N: usize> {
    start: Position<N>,
    goal: [u8; N],
    /// By cell and move: where the blank arrives.
    steps: Vec<[Option<u8>; 4]>,
    move_cost: f64,
}

impl<const N: usize> Sliding<N> {
    pub(super) fn new(pair: &Pair, move_cost: f64) -> Self {
        let (shape, homes) = (pair.shape(), pair.homes());
        let steps = |cell| Move::ALL.map(|way| shape.step(cell, way).map(|next| next as u8));
        Self {
            start: Position {
                homes: std::array::from_fn(|cell| homes.get(cell).copied().unwrap_or(0)),
                blank: pair.start.cell_of(0) as u8,
                back: None,
            },
            goal: std::array::from_fn(|cell| if cell < homes.len() { cell as u8 } else { 0 }),
            steps: (0..homes.len()).map(steps).collect(),
            move_cost,
        }
    }

    fn step(&self, position: &Position<N>, way: Move) -> Option<u8> {
        self.steps[usize::from(position.blank)][way as usize]
    }
}

impl<const N: usize> Problem for Sliding<N> {
    type State = Position<N>;
    type Action = Move;
    type Key = [u8; N];

    fn start(&self) -> Position<N> {
        self.start
    }

    fn actions(&self, position: &Position<N>) -> impl IntoIterator<Item = Move> {
        let is_open = |way| Some(way) != position.back && self.step(position, way).is_some();
        Move::ALL.into_iter().filter(move |&way| is_open(way))
    }

    fn result(&self, position: &Position<N>, &way: &Move) -> Position<N> {
        let (mut homes, blank) = (position.homes, self.step(position, way).expect("a legal move"));
        homes.swap(position.blank.into(), blank.into());
        Position { homes, blank, back: Some(way.opposite()) }
    }

    fn is_goal(&self, position: &Position<N>) -> bool {
        position.homes == self.goal
    }

    fn step_cost(&self, _: &Position<N>, _: &Move, _: &Position<N>) -> f64 {
        self.move_cost
    }

    fn key(&self, position: &Position<N>) -> Option<[u8; N]> {
        Some(position.homes)
    }
}
