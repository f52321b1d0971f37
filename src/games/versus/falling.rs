//! A piece on its way down, moved a step at a time. These are the rules in their plain form: a
//! person steers by them, and the move generator is tested against them.

use super::placement::Move;
use super::{Board, COLUMNS, Placement, ROWS, Spin};
use crate::games::tetris::Piece;
use crate::games::tetris::srs::{self, Location, Orientation, SPAWN};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Left,
    Right,
    Down,
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Falling {
    pub(super) location: Location,
    /// What its last step made it.
    pub(super) spin: Spin,
}

impl Falling {
    /// The piece as it appears, unless it is blocked.
    pub(super) fn spawn(board: &Board, piece: Piece) -> Option<Self> {
        let (orientation, (x, y)) = (Orientation::North, SPAWN);
        let location = Location { piece, orientation, x, y };
        let at_spawn = Self { location, spin: Spin::None };
        at_spawn.moved(board, (0, 0)).or_else(|| at_spawn.moved(board, (0, 1)))
    }

    /// The piece after a step, if it has room for that.
    pub(super) fn after(self, board: &Board, step: Step) -> Option<Self> {
        let turns = self.location.orientation as usize;
        match step {
            Step::Left => self.moved(board, (-1, 0)),
            Step::Right => self.moved(board, (1, 0)),
            Step::Down => self.moved(board, (0, -1)),
            Step::Clockwise | Step::Anticlockwise if self.location.piece == Piece::O => None,
            Step::Clockwise => self.turned(board, (turns + 1) % 4, (turns, 1)),
            Step::Anticlockwise => self.turned(board, (turns + 3) % 4, ((turns + 3) % 4, -1)),
        }
    }

    /// Where it would come to rest.
    pub(super) fn landed(mut self, board: &Board) -> Self {
        while let Some(lower) = self.after(board, Step::Down) {
            self = lower;
        }
        self
    }

    pub(super) fn placement(self) -> Placement {
        let Self { location, spin } = self;
        Placement::of(Move { location, spin }).expect("a falling piece is on the board")
    }

    fn moved(self, board: &Board, (right, up): (i32, i32)) -> Option<Self> {
        let Location { x, y, .. } = self.location;
        let location = Location { x: x + right, y: y + up, ..self.location };
        let fits = !location.cells().into_iter().any(|cell| is_solid(board, cell));
        fits.then_some(Self { location, spin: Spin::None })
    }

    /// Turns to face `turns` from north, with the kicks of a clockwise turn `from` an orientation
    /// times a `sign`.
    fn turned(self, board: &Board, turns: usize, (from, sign): (usize, i32)) -> Option<Self> {
        let location = Location { orientation: Orientation::ALL[turns], ..self.location };
        let kicks = srs::kicks(location.piece, Orientation::ALL[from]).iter();
        let (kick, Self { location, .. }) = kicks.enumerate().find_map(|(kick, (right, up))| {
            Some((kick, Self { location, ..self }.moved(board, (sign * right, sign * up))?))
        })?;
        // Clockwise from the top left, so that the two in front follow from its turns.
        let corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
            .map(|(right, up)| is_solid(board, (location.x + right, location.y + up)));
        let filled = corners.iter().filter(|&&is_filled| is_filled).count();
        let spin = if location.piece != Piece::T || filled < 3 {
            Spin::None
        } else if kick == 4 || corners[turns] && corners[(turns + 1) % 4] {
            Spin::Full
        } else {
            Spin::Mini
        };
        Some(Self { location, spin })
    }
}

fn is_solid(board: &Board, (x, y): (i32, i32)) -> bool {
    let is_inside = (0..COLUMNS as i32).contains(&x) && (0..ROWS as i32).contains(&y);
    !is_inside || board.is_filled(x as usize, y as usize)
}
