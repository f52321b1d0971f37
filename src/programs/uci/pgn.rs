//! A match's games in Portable Game Notation.

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, Color};

use super::position::Position;
use crate::arena::{GameRecord, MatchRecord};
use crate::error::{At, Result};
use crate::names::one_line;

/// Each result by White's score.
const RESULTS: [(f64, &str); 3] = [(1.0, "1-0"), (0.0, "0-1"), (0.5, "1/2-1/2")];
const LINE_LENGTH: usize = 79;

/// A match's games, each with its opening.
pub(crate) fn of_match(record: &MatchRecord) -> Result<String> {
    let game = |(round, game)| of_game(record, round, game).at(format_args!("game {round}"));
    (1..).zip(&record.records).map(game).collect()
}

fn of_game(
    record: &MatchRecord,
    round: usize,
    GameRecord { seats, played, .. }: &GameRecord,
) -> Result<String> {
    let (board, opening) = Position::split(&played.opening)?;
    let result =
        RESULTS.iter().find(|(score, _)| *score == played.result).map_or("*", |(_, text)| text);
    let ([white, black], round, fen) =
        (seats.map(|player| &*record.players[player]), round.to_string(), board.to_string());
    let mut tags = vec![
        ("Event", "weightsmith match"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", &round),
        ("White", white),
        ("Black", black),
        ("Result", result),
    ];
    if board != Board::startpos() {
        tags.extend([("SetUp", "1"), ("FEN", &fen)]);
    }
    let escaped = |text: &str| one_line(text).replace('\\', "\\\\").replace('"', "\\\"");
    let tags: String =
        tags.iter().map(|(name, text)| format!("[{name} \"{}\"]\n", escaped(text))).collect();

    let (mut position, mut words) = (Position::new(board), Vec::new());
    for word in opening.split_whitespace().chain(played.moves.split_whitespace()) {
        let (legal, board) = (position.read_move(word)?, &position.board);
        let number = match board.side_to_move() {
            Color::White => format!("{}. ", board.fullmove_number()),
            Color::Black if words.is_empty() => format!("{}... ", board.fullmove_number()),
            Color::Black => String::new(),
        };
        words.push(format!("{number}{}", display_san_move(board, legal)));
        position.play(legal);
    }
    words.extend([format!("{{{}}}", played.ending.replace('}', "")), result.into()]);
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_LENGTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    Ok(format!("{tags}\n{}\n\n", lines.join("\n")))
}
