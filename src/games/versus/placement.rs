//! Where a piece comes to rest, and how it got there.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::games::tetris::Piece;
use crate::games::tetris::srs::{self, Location, Orientation};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    pub(super) const ALL: [Self; 3] = [Self::None, Self::Mini, Self::Full];
}

/// Four cells and a spin. Of the orientations that give those cells, it names the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    pub(super) piece: Piece,
    pub(super) orientation: Orientation,
    /// Of its centre.
    pub(super) x: i8,
    pub(super) y: i8,
    pub(super) spin: Spin,
}

/// A move as the Tetris Bot Protocol writes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub(crate) location: Location,
    #[serde(default)]
    pub(crate) spin: Spin,
}

impl Placement {
    /// The placement that a move names, if its cells are on the board.
    pub(crate) fn of(Move { location, spin }: Move) -> Option<Self> {
        let is_inside = |&(x, y): &(i32, i32)| {
            (0..super::COLUMNS as i32).contains(&x) && (0..super::ROWS as i32).contains(&y)
        };
        if !location.cells().iter().all(is_inside) {
            return None;
        }
        let Location { piece, orientation, x, y } = location;
        let (orientation, (right, up)) = Shape::of(piece, orientation).first_alike;
        Some(Self { piece, orientation, x: (x + right) as i8, y: (y + up) as i8, spin })
    }

    pub(crate) fn to_move(self) -> Move {
        let Self { piece, orientation, x, y, spin } = self;
        Move { location: Location { piece, orientation, x: x.into(), y: y.into() }, spin }
    }

    /// Its leftmost column, and its cells in that column and the next three.
    #[inline(always)]
    pub(super) fn columns(self) -> (usize, [u64; 4]) {
        let shape = Shape::of(self.piece, self.orientation);
        let bottom = i32::from(self.y) + shape.bottom;
        ((i32::from(self.x) + shape.left) as usize, shape.columns.map(|cells| cells << bottom))
    }
}

/// As in a record: the piece, the orientation's initial, x and y, and `m` or `f` for a spin.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let piece = self.piece.letter().to_ascii_uppercase();
        let orientation = ORIENTATION_LETTERS[self.orientation as usize];
        write!(f, "{piece}{orientation}{},{}{}", self.x, self.y, SPIN_LETTERS[self.spin as usize])
    }
}

const ORIENTATION_LETTERS: [char; 4] = ['n', 'e', 's', 'w'];
const SPIN_LETTERS: [&str; 3] = ["", "m", "f"];

impl Placement {
    /// Reads what [`Display`](fmt::Display) writes.
    pub(super) fn parse(word: &str) -> Option<Self> {
        let mut letters = word.chars();
        let piece = Piece::from_letter(letters.next()?)?;
        let initial = letters.next()?;
        let orientation = ORIENTATION_LETTERS.iter().position(|&letter| letter == initial)?;
        let numbers = letters.as_str().trim_end_matches(char::is_alphabetic);
        let mark = &letters.as_str()[numbers.len()..];
        let spin = SPIN_LETTERS.iter().position(|&letter| letter == mark)?;
        let (x, y) = numbers.split_once(',')?;
        let (orientation, x, y) = (Orientation::ALL[orientation], x.parse().ok()?, y.parse().ok()?);
        Self::of(Move { location: Location { piece, orientation, x, y }, spin: Spin::ALL[spin] })
    }
}

/// A piece in one orientation.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// As (x, y) from the centre.
    pub(super) cells: [(i32, i32); 4],
    /// The same by columns from the `left`, with bit 0 at the `bottom`.
    columns: [u64; 4],
    left: i32,
    bottom: i32,
    pub(super) top: i32,
    /// The first orientation with the same outline, and the way from this centre to that one's.
    pub(super) first_alike: (Orientation, (i32, i32)),
}

static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape::new(Piece::I, Orientation::North); 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        let (piece, turns) = (Piece::ALL[index / 4], index % 4);
        let first = Orientation::ALL[turns % piece.outlines()];
        let (mut shape, alike) =
            (Shape::new(piece, Orientation::ALL[turns]), Shape::new(piece, first));
        shape.first_alike = (first, (shape.left - alike.left, shape.bottom - alike.bottom));
        shapes[piece as usize][turns] = shape;
        index += 1;
    }
    shapes
};

impl Shape {
    #[inline(always)]
    pub(super) fn of(piece: Piece, orientation: Orientation) -> &'static Self {
        &SHAPES[piece as usize][orientation as usize]
    }

    const fn new(piece: Piece, orientation: Orientation) -> Self {
        let cells = srs::offsets(piece, orientation);
        let (mut left, mut bottom, mut top, mut index) = (0, 0, 0, 0);
        while index < 4 {
            let (x, y) = cells[index];
            left = if x < left { x } else { left };
            bottom = if y < bottom { y } else { bottom };
            top = if y > top { y } else { top };
            index += 1;
        }
        let mut columns = [0; 4];
        while index > 0 {
            index -= 1;
            columns[(cells[index].0 - left) as usize] |= 1 << (cells[index].1 - bottom);
        }
        Self { cells, columns, left, bottom, top, first_alike: (orientation, (0, 0)) }
    }
}
