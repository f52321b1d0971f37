//! The seven pieces, and the ways to place each.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Board;

/// A tetromino.
///
/// ```
/// use weightsmith::tetris::Piece;
///
/// let piece = Piece::from_letter('S').unwrap();
/// assert_eq!((piece.rotations(), piece.actions().len()), (2, 17));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is named for its shape")]
pub enum Piece {
    I,
    L,
    J,
    O,
    S,
    Z,
    T,
}

/// Each piece's rotations in the course's order, top row first.
pub(super) const DRAWINGS: [&[&str]; 7] = [
    &["#/#/#/#", "####"],
    &["#./#./##", "###/#..", "##/.#/.#", "..#/###"],
    &[".#/.#/##", "#../###", "##/#./#.", "###/..#"],
    &["##/##"],
    &[".##/##.", "#./##/.#"],
    &["##./.##", ".#/##/#."],
    &[".#./###", "#./##/#.", "###/.#.", ".#/##/.#"],
];

/// The most placements that any piece has.
pub(super) const MOST_PLACEMENTS: usize = 34;

impl Piece {
    /// All seven. Seeded piece lists index this, so its order is fixed for good.
    pub const ALL: [Self; 7] = [Self::I, Self::L, Self::J, Self::O, Self::S, Self::Z, Self::T];

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_lowercase())
    }

    /// Its letter, in lower case.
    pub fn letter(self) -> char {
        b"iljoszt"[self as usize].into()
    }

    /// How many distinct rotations it has.
    pub fn rotations(self) -> usize {
        self.outlines()
    }

    /// The same for constants. Were the public one `const`, it would have to stay so.
    pub(crate) const fn outlines(self) -> usize {
        DRAWINGS[self as usize].len()
    }

    /// The most points that it can score, on a board with no full row.
    pub fn most_points(self) -> u32 {
        super::points_for(self.most_lines())
    }

    /// A row cannot be filled above an overhang of the piece, so S, Z and T clear only two.
    pub(super) fn most_lines(self) -> usize {
        [4, 3, 3, 2, 2, 2, 2][self as usize]
    }

    /// The most rows that it spans.
    pub(super) fn length(self) -> usize {
        // The kernel asks for each board, and would build a plain array on its stack every time.
        static LENGTHS: [u8; 7] = [4, 3, 3, 2, 3, 3, 3];
        LENGTHS[self as usize].into()
    }

    /// The most cells that it puts in one row.
    pub(super) fn longest_row(self) -> usize {
        [4, 3, 3, 2, 2, 2, 3][self as usize]
    }

    /// Every placement: rotation by rotation, and left to right.
    pub const fn actions(self) -> &'static [Action] {
        let (actions, count) = &ACTIONS[self as usize];
        actions.split_at(*count).0
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A piece in one rotation, as a bitboard for each column with bit 0 at its bottom.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) columns: [u8; 4],
    /// The same cells by rows, from the bottom, with bit 0 at the left; and how many each has.
    pub(super) rows: [u8; 4],
    pub(super) row_lengths: [u8; 4],
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Shape {
    const fn of(drawing: &str) -> Self {
        let (mut shape, mut column) =
            (Self { columns: [0; 4], rows: [0; 4], row_lengths: [0; 4], width: 0, height: 1 }, 0);
        let mut rest = drawing.as_bytes();
        while let [mark, others @ ..] = rest {
            rest = others;
            if *mark == b'/' {
                (column, shape.height) = (0, shape.height + 1);
            } else {
                shape.columns[column] = shape.columns[column] << 1 | (*mark == b'#') as u8;
                column += 1;
                shape.width = column;
            }
        }
        let mut cell = 0;
        while cell < 16 {
            let is_filled = shape.columns[cell % 4] >> (cell / 4) & 1;
            shape.rows[cell / 4] |= is_filled << (cell % 4);
            shape.row_lengths[cell / 4] += is_filled;
            cell += 1;
        }
        shape
    }
}

static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape::of(""); 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        let (piece, rotation) = (index / 4, index % 4);
        shapes[piece][rotation] = Shape::of(DRAWINGS[piece][rotation % DRAWINGS[piece].len()]);
        index += 1;
    }
    shapes
};

static ACTIONS: [([Action; MOST_PLACEMENTS], usize); 7] = {
    let mut table = [([Action { piece: Piece::I, rotation: 0, column: 0 }; MOST_PLACEMENTS], 0); 7];
    let mut index = 0;
    while index < 7 * 4 * Board::COLUMNS {
        let (piece, rotation, column) = (Piece::ALL[index / 40], index / 10 % 4, index % 10);
        if let Some(action) = Action::new(piece, rotation, column) {
            let (actions, count) = &mut table[piece as usize];
            actions[*count] = action;
            *count += 1;
        }
        index += 1;
    }
    table
};

/// A placement: a piece, its rotation and its leftmost column. The piece drops straight down.
///
/// ```
/// use weightsmith::tetris::{Action, Piece};
///
/// let flat = Action::new(Piece::I, 1, 6).unwrap();
/// assert!(flat.cells().eq([(0, 0), (0, 1), (0, 2), (0, 3)]));
/// assert_eq!(Action::new(Piece::I, 1, 7), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Action {
    piece: Piece,
    rotation: u8,
    column: u8,
}

impl Action {
    /// The placement, if the piece has this rotation and fits between the walls.
    pub const fn new(piece: Piece, rotation: usize, column: usize) -> Option<Self> {
        let fits = rotation < DRAWINGS[piece as usize].len()
            && column <= Board::COLUMNS - SHAPES[piece as usize][rotation].width;
        if fits {
            Some(Self { piece, rotation: rotation as u8, column: column as u8 })
        } else {
            None
        }
    }

    /// The piece placed.
    pub fn piece(self) -> Piece {
        self.piece
    }

    /// Its rotation, from 0.
    pub fn rotation(self) -> usize {
        self.rotation.into()
    }

    /// Its leftmost column, from 0.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The rotated piece's four cells as (row, column), from the bottom left of its own box.
    pub fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.shape().columns;
        let cells = (0..16).map(|index| (index / 4, index % 4));
        cells.filter(move |&(row, column)| columns[column] >> row & 1 == 1)
    }

    pub(super) const fn shape(self) -> &'static Shape {
        &SHAPES[self.piece as usize][self.rotation as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_piece_has_its_known_number_of_placements() {
        assert_eq!(Piece::ALL.map(|piece| piece.actions().len()), [17, 34, 34, 9, 17, 17, 34]);
    }

    #[test]
    fn cells_count_from_the_bottom_left() {
        let cells: Vec<_> = Action::new(Piece::L, 1, 0).unwrap().cells().collect();
        assert_eq!(cells, [(0, 0), (1, 0), (1, 1), (1, 2)]);
        assert_eq!(Action::new(Piece::O, 1, 0).or(Action::new(Piece::I, 1, 7)), None);
    }
}
