//! The course's search problem: its state, its two costs, and both as a [`Problem`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, Board, Piece, Rules, notation, points_for};
use crate::error::Result;
use crate::search::Problem;
use crate::warnings;

/// The points, the pieces placed and to place, and the board. It is cheap to clone, however long
/// the list.
///
/// ```
/// use weightsmith::tetris::State;
///
/// let start = State::parse("########..\n########..\no")?;
/// let end = start.result(start.actions()[8]);
/// assert_eq!((end.points(), end.is_solution()), (300, true));
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    board: Board,
    /// Those placed, oldest first, and then those to place.
    pieces: Arc<[Piece]>,
    placed: usize,
    points: u64,
    /// The most that the placed pieces could have scored.
    potential: u64,
}

impl State {
    /// A state with no points and nothing placed.
    pub fn new(board: Board, pieces: &[Piece]) -> Self {
        Self { board, pieces: pieces.into(), placed: 0, points: 0, potential: 0 }
    }

    /// Reads a board and its pieces as JSON, as a text grid, as a fumen or as the course's Lisp.
    /// A title, or anything else that it skips, is named on standard error.
    pub fn parse(text: &str) -> Result<Self> {
        warnings::noting("the problem", |notes| notation::problem(text, notes))
    }

    /// This state as if the `placed` pieces, newest first, had scored `points`.
    pub fn with_history(self, points: u64, placed: &[Piece]) -> Self {
        let pieces = placed.iter().rev().chain(self.remaining()).copied().collect();
        let potential = placed.iter().map(|piece| u64::from(piece.most_points())).sum();
        Self { board: self.board, pieces, placed: placed.len(), points, potential }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The points scored.
    pub fn points(&self) -> u64 {
        self.points
    }

    /// The pieces to place, next first.
    pub fn remaining(&self) -> &[Piece] {
        &self.pieces[self.placed..]
    }

    /// The pieces placed, newest first.
    pub fn placed(&self) -> impl Iterator<Item = Piece> {
        self.pieces[..self.placed].iter().rev().copied()
    }

    /// Whether the top row has a cell or no piece is left.
    pub fn is_final(&self) -> bool {
        self.board.is_top_filled() || self.remaining().is_empty()
    }

    /// Whether no piece is left and the top row is empty.
    pub fn is_solution(&self) -> bool {
        self.remaining().is_empty() && !self.board.is_top_filled()
    }

    /// The next piece's placements, losing ones too. A final state has none.
    pub fn actions(&self) -> &'static [Action] {
        if self.is_final() { &[] } else { self.remaining()[0].actions() }
    }

    /// The state after `action`. As in the course, it drops the action's shape and uses up the
    /// next piece, without checking that they agree.
    pub fn result(&self, action: Action) -> Self {
        let mut next = self.clone();
        next.points += u64::from(points_for(next.board.place(action, Rules::COURSE).lines));
        if let Some(piece) = self.remaining().first() {
            next.placed += 1;
            next.potential += u64::from(piece.most_points());
        }
        next
    }

    /// Minus the points.
    pub fn quality(&self) -> i64 {
        -(self.points as i64)
    }

    /// The most that the placed pieces could have scored, minus the points.
    pub fn opportunity_cost(&self) -> i64 {
        self.potential as i64 - self.points as i64
    }
}

/// What a path costs.
///
/// ```
/// use weightsmith::search::{AStar, Budget};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// // An O could score 300, and does, so nothing is missed.
/// let course = Course::new(start, Cost::Opportunity);
/// let found = AStar::new(&course, |_: &State| 0.0).run(&Budget::default());
/// assert_eq!(found.solution.unwrap().cost, 0.0);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cost {
    /// [`State::quality`]. It is negative, so a heuristic of 0 proves nothing.
    #[default]
    #[serde(alias = "qualidade")]
    Quality,
    /// [`State::opportunity_cost`].
    #[serde(alias = "custo-oportunidade")]
    Opportunity,
}

impl Cost {
    fn of(self, state: &State) -> i64 {
        match self {
            Self::Quality => state.quality(),
            Self::Opportunity => state.opportunity_cost(),
        }
    }
}

/// The course's problem, for the searches in [`crate::search`].
///
/// ```
/// use weightsmith::search::{AStar, Budget};
/// use weightsmith::tetris::{Cost, Course, State};
///
/// let start = State::parse("########..\n########..\no")?;
/// let problem = Course::new(start, Cost::Opportunity);
/// let found = AStar::new(&problem, |_| 0.0).run(&Budget::default());
/// assert_eq!(found.solution.unwrap().end.points(), 300);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Course {
    start: State,
    cost: Cost,
}

impl Course {
    /// The problem of placing all the pieces of `start`.
    pub fn new(start: State, cost: Cost) -> Self {
        Self { start, cost }
    }
}

impl Problem for Course {
    type State = State;
    type Action = Action;
    type Key = (Board, usize);

    fn start(&self) -> State {
        self.start.clone()
    }

    fn actions(&self, state: &State) -> impl IntoIterator<Item = Action> {
        state.actions().iter().copied()
    }

    fn result(&self, state: &State, action: &Action) -> State {
        state.result(*action)
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_solution()
    }

    fn step_cost(&self, from: &State, _: &Action, to: &State) -> f64 {
        (self.cost.of(to) - self.cost.of(from)) as f64
    }

    fn key(&self, state: &State) -> Option<Self::Key> {
        Some((state.board, state.placed))
    }
}
