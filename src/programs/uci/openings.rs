//! Where games start: a book's positions, or a few random moves.

use std::path::Path;

use cozy_chess::{Board, Move, Piece};

use super::pgn;
use super::position::Position;
use crate::error::{At, Error, Result, refuse};
use crate::names::excerpt;
use crate::seed::Draws;
use crate::{files, seed};

const RANDOM_PLIES: usize = 8;
/// The usual books are larger than any file that people type.
const BOOK_BYTES: usize = 256 << 20;

/// Openings, each as UCI's `position` takes it. With none, they are random.
#[derive(Default)]
pub(super) struct Book(Vec<Box<str>>);

impl Book {
    pub(super) fn load(path: &Path) -> Result<Self> {
        Self::parse(&files::read_text_up_to(path, BOOK_BYTES)?).at(path.display())
    }

    /// Reads EPD or FEN lines if any line starts with a board, and otherwise PGN.
    fn parse(text: &str) -> Result<Self> {
        let mut openings = Vec::new();
        let mut add = |position: Position| {
            if let Some((_, why)) = position.ending() {
                refuse!("the game is already over, by {why}; take it out");
            }
            openings.push(position.text.into());
            Ok(())
        };
        let has_board = |line: &str| {
            line.split_whitespace().next().is_some_and(|own| own.matches('/').count() == 7)
        };
        if text.lines().any(has_board) {
            let lines = (1..).zip(text.lines().map(str::trim)).filter(|own| !own.1.is_empty());
            for (order, (number, line)) in lines.enumerate() {
                let is_title = order == 0 && !line.contains('/');
                if !is_title && !line.starts_with(['#', ';']) {
                    read_epd(line)
                        .map(Position::new)
                        .and_then(&mut add)
                        .at(format_args!("line {number}"))?;
                }
            }
        } else {
            pgn::read(text, add)?;
        }
        if openings.is_empty() {
            refuse!("it has no openings; expected lines of EPD or FEN, or games in PGN");
        }
        Ok(Self(openings))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// This seed's opening, with its index if it is a book's.
    pub(super) fn opening(&self, seed: u64) -> Result<(Position, Option<usize>)> {
        let Some(index) = (seed as usize).checked_rem(self.0.len()) else {
            return Ok((random(seed), None));
        };
        let (board, moves) = Position::split(&self.0[index])?;
        let mut position = Position::new(board);
        for word in moves.split_whitespace() {
            position.play(position.read_move(word)?);
        }
        Ok((position, Some(index)))
    }
}

/// A FEN, or the position of an EPD line, which has no counters and may go on with operations.
pub(super) fn read_epd(line: &str) -> Result<Board> {
    let fields: Vec<&str> =
        line.split([' ', '\t', ';', '\u{a0}']).filter(|own| !own.is_empty()).collect();
    let counter = |at: usize| fields.get(at).and_then(|own| own.parse::<u16>().ok());
    let (plies, number) = counter(4).zip(counter(5)).unwrap_or((0, 1));
    let fen = format!("{} {plies} {}", fields[..fields.len().min(4)].join(" "), number.max(1));
    Board::from_fen(&fen, false)
        .map_err(|error| Error::input(error).at(format_args!("`{}`", excerpt(line))))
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
            legal_moves(board).iter().all(|own| !pieces.has(own.to))
        };
        let is_quiet =
            takes_nothing(board) && board.null_move().is_some_and(|own| takes_nothing(&own));
        if is_quiet && board.occupied().len() == 32 && position.ending().is_none() {
            return position;
        }
    }
}

fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|own| {
        moves.extend(own);
        false
    });
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";

    #[test]
    fn epd_lines_may_have_counters_operations_and_a_title() {
        let book = Book::parse(&format!(
            "My book\n{FEN}\n\n# note\n {FEN} bm e5; id \"x\";\n{FEN}\t0 1\n"
        ));
        assert_eq!(book.unwrap().0, vec![format!("fen {FEN} 0 1").into_boxed_str(); 3]);
        let error = Book::parse(&format!("{FEN}\n{}", &FEN[3..])).err().unwrap();
        assert!(error.to_string().starts_with("line 2"));
    }

    #[test]
    fn pgn_keeps_the_main_line_alone() {
        let text = format!(
            "[Event \"a [b]\"]\n\n1. e4 {{best (by test)}} e5 (1... c5 (1... e6)) 2.Nf3!? $1 Nc6 ; so\n\
             3. Bc4 Bc5 4. 0-0 1/2-1/2\n\n[FEN \"{FEN} 0 1\"]\n1... d5 *\n1. d4\n1. c4"
        );
        let book = Book::parse(&text).unwrap().0;
        let (first, second) = (
            "startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
            format!("fen {FEN} 0 1 moves d7d5"),
        );
        assert_eq!(
            book,
            [first, &second, "startpos moves d2d4", "startpos moves c2c4"].map(Box::from)
        );
        assert!(
            Book::parse("1. e4 e5\n2. Ke3 *").err().unwrap().to_string().contains("line 2: `Ke3`")
        );
    }

    #[test]
    fn random_openings_differ() {
        let openings: std::collections::HashSet<_> =
            (0..300).map(|seed| random(seed).text).collect();
        assert_eq!(openings.len(), 300);
    }
}
