//! Portable Game Notation: reading a book's games, and writing a match's.

use std::sync::LazyLock;

use cozy_chess::util::{display_san_move, parse_san_move};
use cozy_chess::{Board, Color};
use regex::Regex;

use super::openings::read_epd;
use super::position::Position;
use crate::arena::{GameRecord, MatchRecord};
use crate::error::{At, Error, Result, refuse};
use crate::names::excerpt;

/// A tag, a comment, a result, a move's number, a bracket or any other word.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[.*\]|\{[^}]*\}|[;%].*|1/2-1/2|\d+\.+|[()]|[^\s(){;]+|\{")
        .expect("the pattern is valid")
});
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
const LINE_LENGTH: usize = 79;

/// Gives `add` the end of each game's main line.
pub(super) fn read(text: &str, mut add: impl FnMut(Position) -> Result<()>) -> Result<()> {
    let mut reader = Reader::default();
    for token in TOKEN.find_iter(text) {
        let line = || text[..token.start()].matches('\n').count() + 1;
        let ended = reader.take(token.as_str()).and_then(|ended| ended.map_or(Ok(()), &mut add));
        ended.map_err(|error| error.at(format_args!("line {}", line())))?;
    }
    if reader.variations > 0 {
        refuse!("a variation's bracket is not closed");
    }
    reader.game.map_or(Ok(()), add).at("the last game")
}

#[derive(Default)]
struct Reader {
    game: Option<Position>,
    has_moves: bool,
    /// Those that are open.
    variations: usize,
}

impl Reader {
    /// Returns the game that `token` shows to have ended.
    fn take(&mut self, token: &str) -> Result<Option<Position>> {
        match token {
            "(" => self.variations += 1,
            ")" if self.variations > 0 => self.variations -= 1,
            "{" => refuse!("a comment's brace is not closed"),
            _ if self.variations > 0 || token.starts_with(['{', ';', '%', '$']) => {}
            _ if RESULTS.contains(&token) => return Ok(std::mem::take(self).game),
            // Games that people type often have no result.
            _ if token.starts_with('[') || token == "1." => {
                let ended = self.has_moves.then(|| std::mem::take(self).game).flatten();
                if let Some((_, tag)) = token.split_once("[FEN ") {
                    self.game = Some(Position::new(read_epd(tag.split('"').nth(1).unwrap_or(""))?));
                }
                return Ok(ended);
            }
            _ if token.ends_with('.') => {}
            _ => {
                let game = self.game.get_or_insert_with(|| Position::new(Board::startpos()));
                let word = token
                    .trim_end_matches(['!', '?'])
                    .replace("0-0-0", "O-O-O")
                    .replace("0-0", "O-O");
                let legal = parse_san_move(&game.board, &word).or_else(|_| game.read_move(&word));
                game.play(legal.map_err(|_| {
                    Error::input(format_args!("`{}` is not a legal move", excerpt(token)))
                })?);
                self.has_moves = true;
            }
        }
        Ok(None)
    }
}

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
    let result = RESULTS[[1.0, 0.0, 0.5].iter().position(|&own| own == played.result).unwrap_or(4)];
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
    let escaped =
        |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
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
