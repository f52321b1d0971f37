//! A game of chess so far, and the rules that end it.

use std::fmt::Write;

use cozy_chess::util::{display_uci_move, parse_uci_move};
use cozy_chess::{BitBoard, Board, Color, GameStatus, Move, Piece};

use crate::error::{Error, Result};
use crate::names::excerpt;

/// How a game ended: White's score, and why.
pub(super) type Ending = (f64, &'static str);

#[derive(Clone)]
pub(super) struct Position {
    pub(super) board: Board,
    /// The boards since the last capture or pawn move, which alone can be repeated.
    earlier: Vec<Board>,
    /// As UCI's `position` takes it.
    pub(super) text: String,
}

impl Position {
    pub(super) fn new(board: Board) -> Self {
        let text =
            if board == Board::startpos() { "startpos".into() } else { format!("fen {board}") };
        Self { board, earlier: Vec::new(), text }
    }

    /// The first board and the moves of a position's `text`.
    pub(super) fn split(text: &str) -> Result<(Board, &str)> {
        let (start, moves) = text.split_once(" moves").unwrap_or((text, ""));
        let board = start.strip_prefix("fen ").map_or(Ok(Board::startpos()), str::parse);
        Ok((board.map_err(Error::input)?, moves))
    }

    /// The legal move that UCI writes as `word`.
    pub(super) fn read_move(&self, word: &str) -> Result<Move> {
        // The parser stops at a promotion's letter, and forgives a king or a pawn there.
        let is_whole = |found: &Move| word.len() == 4 + usize::from(found.promotion.is_some());
        let legal = parse_uci_move(&self.board, &word.to_lowercase())
            .ok()
            .filter(|found| is_whole(found) && self.board.is_legal(*found));
        legal.ok_or_else(|| Error::input(format_args!("`{}` is not a legal move", excerpt(word))))
    }

    pub(super) fn play(&mut self, legal: Move) {
        let joint = if self.text.contains(" moves") { " " } else { " moves " };
        write!(self.text, "{joint}{}", display_uci_move(&self.board, legal))
            .expect("memory takes any write");
        self.earlier.push(self.board.clone());
        self.board.play_unchecked(legal);
        if self.board.halfmove_clock() == 0 {
            self.earlier.clear();
        }
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        let board = &self.board;
        let repeats = self.earlier.iter().filter(|earlier| earlier.same_position(board)).count();
        match board.status() {
            GameStatus::Won => Some((win_for(!board.side_to_move()), "checkmate")),
            GameStatus::Drawn if board.halfmove_clock() < 100 => Some((0.5, "stalemate")),
            GameStatus::Drawn => Some((0.5, "fifty moves")),
            GameStatus::Ongoing if repeats >= 2 => Some((0.5, "repetition")),
            GameStatus::Ongoing => is_dead(board).then_some((0.5, "insufficient material")),
        }
    }
}

/// White's score when `winner` wins.
pub(super) fn win_for(winner: Color) -> f64 {
    f64::from(winner == Color::White)
}

/// Whether the kings have only a knight, or only bishops on one colour.
fn is_dead(board: &Board) -> bool {
    let rest = board.occupied() - board.pieces(Piece::King);
    let is_one_colour =
        rest.is_subset(BitBoard::LIGHT_SQUARES) || rest.is_subset(BitBoard::DARK_SQUARES);
    (rest == board.pieces(Piece::Bishop) && is_one_colour)
        || (rest == board.pieces(Piece::Knight) && rest.len() == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str) -> Position {
        let (board, moves) = Position::split(text).unwrap();
        let mut position = Position::new(board);
        moves.split_whitespace().for_each(|word| position.play(position.read_move(word).unwrap()));
        assert_eq!(position.text, text);
        position
    }

    #[test]
    fn each_rule_ends_a_game() {
        for (text, ending) in [
            ("startpos moves f2f3 e7e5 g2g4 d8h4", Some((0.0, "checkmate"))),
            ("startpos moves g1f3 g8f6 f3g1 f6g8", None),
            ("startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", Some((0.5, "repetition"))),
            ("fen 7k/8/6K1/8/8/8/8/5Q2 w - - 0 1 moves f1f7", Some((0.5, "stalemate"))),
            ("fen 7k/8/8/8/8/8/8/R3K3 w Q - 99 80 moves e1c1", Some((0.5, "fifty moves"))),
            ("fen 7k/P7/8/8/8/8/8/K7 w - - 0 1 moves a7a8n", Some((0.5, "insufficient material"))),
            ("fen 6bk/8/8/8/8/8/8/K1B5 w - - 0 1", None),
        ] {
            assert_eq!(after(text).ending(), ending, "{text}");
        }
    }
}
