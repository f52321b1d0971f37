//! Where games start: a book's positions, or a few random moves.

use std::path::Path;

use cozy_chess::{Board, Move, Piece};
use rustc_hash::FxHashMap;

use super::book::{self, Openings};
use super::position::Position;
use crate::error::{At, Result};
use crate::seed::Draws;
use crate::warnings::Notes;
use crate::{files, seed};

const RANDOM_PLIES: usize = 8;
/// The usual books are larger than any file that people type.
const BOOK_BYTES: usize = 256 << 20;

/// With no openings, they are random.
#[derive(Default)]
pub(super) struct Book {
    openings: Openings,
    /// For each, the index of its first copy. Copies give the same games, and so are one sample.
    firsts: Vec<usize>,
}

impl Book {
    pub(super) fn load(path: &Path) -> Result<Self> {
        let (text, mut notes) = (files::read_text_up_to(path, BOOK_BYTES)?, Notes::default());
        let openings = book::read(&text, &mut notes).at(path.display())?;
        notes.warn_at(path.display());
        Ok(Self::new(openings))
    }

    fn new(openings: Openings) -> Self {
        let (mut met, mut firsts) = (FxHashMap::default(), Vec::new());
        for (index, opening) in openings.iter().enumerate() {
            firsts.push(*met.entry(opening).or_insert(index));
        }
        Self { openings, firsts }
    }

    /// How many different openings it has.
    pub(super) fn distinct(&self) -> usize {
        self.firsts.iter().enumerate().filter(|&(index, &first)| index == first).count()
    }

    /// This seed's opening, with the index of its first copy if it is a book's.
    pub(super) fn opening(&self, seed: u64) -> Result<(Position, Option<usize>)> {
        let Some(index) = (seed as usize).checked_rem(self.openings.len()) else {
            return Ok((random(seed), None));
        };
        let (board, moves) = Position::split(&self.openings[index])?;
        let mut position = Position::new(board);
        for word in moves.split_whitespace() {
            position.play(position.read_move(word)?);
        }
        Ok((position, Some(self.firsts[index])))
    }
}

/// Random moves that capture nothing and leave no piece to take, so that the game is still open.
fn random(seed: u64) -> Position {
    let mut stream = seed::stream(seed);
    loop {
        let mut position = Position::new(Board::startpos());
        for _ in 0..RANDOM_PLIES {
            let moves = legal_moves(&position.board);
            if !moves.is_empty() {
                position.play(stream.pick(&moves));
            }
        }
        let board = &position.board;
        let takes_nothing = |board: &Board| {
            let pieces = board.colors(!board.side_to_move()) - board.pieces(Piece::Pawn);
            legal_moves(board).iter().all(|play| !pieces.has(play.to))
        };
        let is_quiet =
            takes_nothing(board) && board.null_move().is_some_and(|passed| takes_nothing(&passed));
        if is_quiet && board.occupied().len() == 32 && position.ending().is_none() {
            return position;
        }
    }
}

fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|of_piece| {
        moves.extend(of_piece);
        false
    });
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_of_an_opening_are_one() {
        let book = Book::new(book::read("e4\nd4\ne4\n", &mut Notes::default()).unwrap());
        assert_eq!(book.distinct(), 2);
        assert_eq!([0, 1, 2].map(|seed| book.opening(seed).unwrap().1), [0, 1, 0].map(Some));
    }

    #[test]
    fn random_openings_differ() {
        let openings: std::collections::HashSet<_> =
            (0..300).map(|seed| random(seed).text).collect();
        assert_eq!(openings.len(), 300);
    }
}
