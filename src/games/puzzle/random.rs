//! Random solvable pairs.

use super::notation::GoalLayout;
use super::{Board, Move, Pair, Shape};
use crate::error::Result;
use crate::seed::Draws;
use crate::{limits, seed};

/// Makes a solvable pair from each seed.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    shape: Shape,
    /// With none, each pair gets a random goal.
    goal: Option<Board>,
    scramble: Option<usize>,
}

impl Dealer {
    /// `goal` is as a user types it, or `random`. A start is `scramble` random moves from the
    /// goal, or else drawn evenly from all the solvable ones.
    pub(crate) fn new(shape: Option<Shape>, goal: &str, scramble: Option<usize>) -> Result<Self> {
        limits::within("scramble", scramble.unwrap_or(0), 0..=100_000)?;
        if crate::names::fold(goal) == "random" {
            return Ok(Self { shape: shape.unwrap_or(Shape::CLASSIC), goal: None, scramble });
        }
        let goal = GoalLayout::parse(goal)?;
        let goal = goal.board(shape.or(goal.shape()).unwrap_or(Shape::CLASSIC))?;
        Ok(Self { shape: goal.shape, goal: Some(goal), scramble })
    }

    pub(crate) fn deal(&self, seed: u64) -> Pair {
        let stream = &mut seed::stream(seed);
        let goal = self.goal.clone().unwrap_or_else(|| self.shuffled(stream));
        let mut pair = Pair { start: goal.clone(), goal };
        let Some(length) = self.scramble else {
            loop {
                pair.start = self.shuffled(stream);
                if pair.obstacle().is_none() {
                    return pair;
                }
            }
        };
        let mut back = None;
        for _ in 0..length {
            let exits = self.shape.exits(pair.start.cell_of(0));
            let ways: Vec<Move> = exits.map(|(way, _)| way).filter(|&w| Some(w) != back).collect();
            let way = stream.pick(&ways);
            pair.start.slide(way);
            back = Some(way.opposite());
        }
        pair
    }

    fn shuffled(&self, stream: &mut seed::Stream) -> Board {
        let mut board = Board::blank_first(self.shape);
        stream.shuffle(&mut board.tiles);
        board
    }
}
