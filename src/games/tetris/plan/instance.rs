//! One board and list to plan, and the positions along the way.

use super::ceiling::Ceiling;
use super::rows;
use super::score::Score;
use super::team::Team;
use crate::games::tetris::rater::Ratings;
use crate::games::tetris::{Action, Board, Piece, Rules, points_for};

pub(crate) struct Instance<'a> {
    pub(super) team: Team<'a>,
    pub(super) rules: Rules,
    pub(super) pieces: &'a [Piece],
    pub(super) start: Position,
    ceiling: Ceiling,
}

/// A board and the points scored on the way to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) board: Board,
    pub(super) points: u32,
    pub(super) cells: u32,
}

impl Position {
    pub(super) fn new(board: Board, points: u32) -> Self {
        Self { board, points, cells: board.cell_count() as u32 }
    }

    /// The position with `board`, after a piece that cleared `lines`.
    #[inline]
    fn then(&self, board: Board, lines: usize) -> Self {
        Self {
            board,
            points: self.points + points_for(lines),
            cells: self.cells + 4 - 10 * lines as u32,
        }
    }

    /// The position after the safe placement at `index` of this one's `ratings`.
    #[inline]
    pub(super) fn rated(&self, ratings: &Ratings, index: usize) -> Self {
        self.then(ratings.board(index), ratings.lines(index))
    }
}

impl<'a> Instance<'a> {
    pub(crate) fn new(team: Team<'a>, board: Board, pieces: &'a [Piece]) -> Self {
        let rules = team.own.rules();
        let ceiling = Ceiling::new(&board, pieces, rules);
        Self { team, rules, pieces, start: Position::new(board, 0), ceiling }
    }

    pub(super) fn is_lost_from_the_start(&self) -> bool {
        self.start.board.height() > self.rules.safe_rows
    }

    /// The position after a placement that does not lose.
    #[inline]
    pub(super) fn after(&self, position: &Position, action: Action) -> Position {
        let mut board = position.board;
        let lines = board.place(action, self.rules).lines;
        position.then(board, lines)
    }

    /// A quick bound on the final score through `position` at `depth`.
    #[inline]
    pub(super) fn ceiling(&self, depth: usize, position: &Position) -> Score {
        let to_come = self.ceiling.at(depth, position.cells as usize);
        to_come.map_or(Score::NoPlan, |points| Score::Points(position.points + points))
    }

    /// That bound for any child that clears `lines`.
    #[inline]
    pub(super) fn ceiling_after(&self, depth: usize, position: &Position, lines: usize) -> Score {
        self.ceiling(depth + 1, &position.then(position.board, lines))
    }

    /// The tightest bound on the final score through `position` at `depth`.
    pub(super) fn bound(&self, depth: usize, position: &Position) -> Score {
        let (ceiling, rest) = (self.ceiling(depth, position), &self.pieces[depth..]);
        if rest.len() > rows::HORIZON || position.board.full_rows() != 0 {
            return ceiling;
        }
        ceiling.min(Score::Points(position.points + rows::bound(&position.board, rest)))
    }

    /// Whether a plan through `position` might beat the score `to_beat`.
    #[inline]
    pub(super) fn might_beat(&self, depth: usize, position: &Position, to_beat: Score) -> bool {
        self.ceiling(depth, position) > to_beat
            && (Score::Points(position.points) > to_beat || self.bound(depth, position) > to_beat)
    }
}
