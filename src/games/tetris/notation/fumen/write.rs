//! A problem and its plan as a fumen.

use super::{
    CELL_UNIT, CELLS, COMMENT_BASE, DIGITS, GREY, GUIDELINE_COLOURS, HAS_COMMENT, PIECES, QUIZ,
    ROTATION_UNIT, UNCHANGED,
};
use crate::error::Result;
use crate::games::tetris::notation::letters;
use crate::games::tetris::srs::{Location, Orientation};
use crate::games::tetris::{Action, Board, Piece, Rules, State};
use crate::limits::within;

/// A comment has up to 4,095 characters, and these leave room for the rest of a quiz.
const MOST_PIECES: usize = 4000;
/// The row above the floor, counted from the top.
const BOTTOM_ROW: usize = CELLS / Board::COLUMNS - 2;

/// The `problem` with its pieces as a quiz, and a page for each of the `moves`.
pub(crate) fn write(problem: &State, moves: &[Action]) -> Result<String> {
    within("the number of pieces in a fumen", problem.remaining().len(), 0..=MOST_PIECES)?;
    let mut board = *problem.board();
    let placements: Vec<usize> = moves.iter().map(|&action| place(action, &mut board)).collect();
    let (first, later) = placements.split_first().unwrap_or((&0, &[]));

    let mut text = Text("v115@".into());
    text.field(problem.board());
    text.number(first + (GUIDELINE_COLOURS | HAS_COMMENT) * CELLS * CELL_UNIT, 3);
    text.quiz(problem.remaining());
    // A viewer locks each piece and clears its rows, so no later page changes the field.
    for pages in later.chunks(DIGITS.len()) {
        text.run(UNCHANGED, CELLS);
        text.number(pages.len() - 1, 1);
        pages.iter().for_each(|&placement| text.number(placement, 3));
    }
    Ok(text.0)
}

/// Makes a move on the `board`, and gives its action without flags.
fn place(action: Action, board: &mut Board) -> usize {
    let row = board.place(action, Rules::COURSE).row;
    let Location { piece, orientation, x, y } =
        Location::all_of(action, row).next().expect("every placement has an orientation");
    // Fumen is older than these centres, and places some pieces by another of their cells.
    let (x, y) = match (piece, orientation) {
        (Piece::O | Piece::S | Piece::Z, Orientation::North) => (x, y + 1),
        (Piece::S, Orientation::East) => (x + 1, y),
        _ => (x, y),
    };
    let rotation = match orientation {
        Orientation::South => 0,
        Orientation::East => 1,
        Orientation::North => 2,
        Orientation::West => 3,
    };
    let cell = (BOTTOM_ROW - y as usize) * Board::COLUMNS + x as usize;
    let colour = 1 + PIECES.find(piece.letter()).expect("every piece is listed");
    colour + rotation * ROTATION_UNIT + cell * CELL_UNIT
}

struct Text(String);

impl Text {
    fn number(&mut self, number: usize, length: u32) {
        let digit = |place| DIGITS[number / DIGITS.len().pow(place) % DIGITS.len()];
        self.0.extend((0..length).map(digit).map(char::from));
    }

    fn run(&mut self, change: usize, length: usize) {
        self.number(change * CELLS + length - 1, 2);
    }

    fn field(&mut self, board: &Board) {
        let is_filled = |cell: usize| {
            let row = BOTTOM_ROW.checked_sub(cell / Board::COLUMNS);
            row.is_some_and(|row| board.is_filled(row, cell % Board::COLUMNS))
        };
        let cells: Vec<bool> = (0..CELLS).map(is_filled).collect();
        for run in cells.chunk_by(|a, b| a == b) {
            self.run(if run[0] { UNCHANGED + GREY } else { UNCHANGED }, run.len());
        }
        if board.height() == 0 {
            // An unchanged field says how many more pages share it.
            self.number(0, 1);
        }
    }

    fn quiz(&mut self, pieces: &[Piece]) {
        let letters = letters(pieces).to_uppercase();
        let (current, next) = letters.split_at(letters.len().min(1));
        let escape = |mark: char| match mark {
            'A'..='Z' => mark.to_string(),
            _ => format!("%{:02X}", u32::from(mark)),
        };
        let comment: String = format!("{QUIZ}[]({current}){next}").chars().map(escape).collect();
        self.number(comment.len(), 2);
        for four in comment.as_bytes().chunks(4) {
            let codes = four.iter().rev().map(|&byte| usize::from(byte - b' '));
            self.number(codes.fold(0, |number, code| number * COMMENT_BASE + code), 5);
        }
    }
}
