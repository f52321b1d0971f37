//! One board and list to plan, and the positions along the way.

use super::ceiling::Ceiling;
use super::rows;
use crate::games::tetris::kernel::{Kernel, Ratings};
use crate::games::tetris::{Action, Board, Piece, points_for};

pub(crate) struct Task<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) pieces: &'a [Piece],
    pub(super) start: Position,
    ceiling: Ceiling,
}

/// A board and the points scored on the way to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) board: Board,
    pub(super) points: u32,
    cells: u32,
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

impl<'a> Task<'a> {
    pub(crate) fn new(kernel: &'a Kernel, board: Board, pieces: &'a [Piece]) -> Self {
        let ceiling = Ceiling::new(&board, pieces, kernel.rules);
        Self { kernel, pieces, start: Position::new(board, 0), ceiling }
    }

    pub(super) fn is_lost_from_the_start(&self) -> bool {
        self.start.board.height() > self.kernel.rules.safe_rows
    }

    /// The position after a placement that does not lose.
    #[inline]
    pub(super) fn after(&self, position: &Position, action: Action) -> Position {
        let mut board = position.board;
        let lines = board.place(action, self.kernel.rules).lines;
        position.then(board, lines)
    }

    /// A quick bound on the final score through `position` at `depth`. None if there is no way on.
    #[inline]
    pub(super) fn ceiling(&self, depth: usize, position: &Position) -> Option<u32> {
        Some(position.points + self.ceiling.at(depth, position.cells as usize)?)
    }

    /// That bound for any child that clears `lines`.
    #[inline]
    pub(super) fn ceiling_after(
        &self,
        depth: usize,
        position: &Position,
        lines: usize,
    ) -> Option<u32> {
        self.ceiling(depth + 1, &position.then(position.board, lines))
    }

    /// The tightest bound on the final score through `position` at `depth`.
    pub(super) fn bound(&self, depth: usize, position: &Position) -> Option<u32> {
        let (ceiling, rest) = (self.ceiling(depth, position)?, &self.pieces[depth..]);
        if rest.len() > rows::HORIZON || position.board.full_rows() != 0 {
            return Some(ceiling);
        }
        Some(ceiling.min(position.points + rows::bound(&position.board, rest)))
    }

    /// Whether a plan through `position` might beat the score `to_beat`, if there is one.
    #[inline]
    pub(super) fn might_beat(
        &self,
        depth: usize,
        position: &Position,
        to_beat: Option<u32>,
    ) -> bool {
        self.ceiling(depth, position) > to_beat
            && (Some(position.points) > to_beat || self.bound(depth, position) > to_beat)
    }
}

/// Moves from a task's start, none of which loses.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) moves: Vec<Action>,
    pub(super) end: Position,
    /// The position before every [`Line::MARK`]th move, so that going back is cheap.
    marks: Vec<Position>,
}

impl Line {
    const MARK: usize = 64;

    pub(super) fn new(task: &Task<'_>) -> Self {
        Self { moves: Vec::new(), end: task.start, marks: Vec::new() }
    }

    pub(super) fn of(task: &Task<'_>, moves: impl IntoIterator<Item = Action>) -> Self {
        let mut line = Self::new(task);
        moves.into_iter().for_each(|action| line.push(task, action));
        line
    }

    pub(crate) fn points(&self) -> u32 {
        self.end.points
    }

    pub(crate) fn lines_cleared(&self, task: &Task<'_>) -> usize {
        (task.start.cells as usize + 4 * self.moves.len() - self.end.cells as usize) / 10
    }

    pub(super) fn is_complete(&self, task: &Task<'_>) -> bool {
        self.moves.len() == task.pieces.len()
    }

    pub(super) fn push(&mut self, task: &Task<'_>, action: Action) {
        if self.moves.len().is_multiple_of(Self::MARK) {
            self.marks.push(self.end);
        }
        self.end = task.after(&self.end, action);
        self.moves.push(action);
    }

    /// Adds placements given by their indices among their pieces' actions.
    pub(super) fn extend(&mut self, task: &Task<'_>, indices: &[u8]) {
        for &index in indices {
            self.push(task, task.pieces[self.moves.len()].actions()[usize::from(index)]);
        }
    }

    /// Goes back to the first `length` moves.
    pub(super) fn truncate(&mut self, task: &Task<'_>, length: usize) {
        if length < self.moves.len() {
            let mark = length / Self::MARK;
            let replayed = self.moves[mark * Self::MARK..length].to_vec();
            self.end = self.marks[mark];
            self.marks.truncate(mark);
            self.moves.truncate(mark * Self::MARK);
            replayed.into_iter().for_each(|action| self.push(task, action));
        }
    }
}
