//! Positions, a line each: FEN, or EPD, which has no counters and may go on with operations.

use cozy_chess::Board;

use super::{Openings, data_lines, opening};
use crate::error::{At, Error, Result, refuse};
use crate::names::{counted, excerpt};
use crate::programs::uci::position::Position;
use crate::warnings::Notes;

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Openings> {
    let mut openings = Vec::new();
    // Many books have operations on every line, so one note covers them all.
    let (mut first_skipped, mut lines_with_skips) = (None, 0);
    for (number, line) in data_lines(text) {
        let (position, skipped) = position(line).at(format_args!("line {number}"))?;
        openings.push(opening(position).at(format_args!("line {number}"))?);
        if !skipped.is_empty() {
            first_skipped.get_or_insert((number, skipped));
            lines_with_skips += 1;
        }
    }
    if let Some((number, skipped)) = first_skipped {
        let (lines, skipped) = (counted(lines_with_skips, "line"), excerpt(&skipped));
        notes.add(|| {
            format!(
                "skipped what follows the position on {lines}, such as `{skipped}` on line {number}"
            )
        });
    }
    Ok(openings)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|field| !field.is_empty())
}

/// Even one with a mistake in it. A date and a drawn game's result have fewer slashes.
fn is_board(field: &str) -> bool {
    field.matches('/').count() > 4
}

pub(super) fn starts_with_board(line: &str) -> bool {
    fields(line).next().is_some_and(is_board)
}

pub(super) fn has_board(line: &str) -> bool {
    fields(line).any(is_board)
}

/// The position on a `line`, and the words that say nothing about it.
pub(super) fn position(line: &str) -> Result<(Position, String)> {
    let fields: Vec<&str> = fields(line).collect();
    let (board_fields, mut rest) = fields.split_at(fields.len().min(4));
    let is_count = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
    let (mut plies, mut move_number) = ("0", "1");
    match *rest {
        [first, second, ..] if is_count(first) && is_count(second) => {
            (plies, move_number, rest) = (first, second, &rest[2..]);
        }
        _ => {}
    }
    let (mut skipped, mut moves) = (Vec::new(), &[][..]);
    if let ["moves", played @ ..] = rest {
        (moves, rest) = (played, &[]);
    }
    while let [word, later @ ..] = rest {
        rest = later;
        match (*word, later) {
            ("hmvc", [count, later @ ..]) => (plies, rest) = (count, later),
            ("fmvn", [count, later @ ..]) => (move_number, rest) = (count, later),
            _ => skipped.push(*word),
        }
    }
    // A comment, which is in quotes, may well name another position.
    if line.split('"').next().is_some_and(|bare| self::fields(bare).skip(1).any(is_board)) {
        refuse!("`{}`: a line must start with its one position", excerpt(line));
    }

    let move_number = if move_number == "0" { "1" } else { move_number };
    let fen = format!("{} {plies} {move_number}", board_fields.join(" "));
    let board = Board::from_fen(&fen, false).map_err(Error::input);
    let mut position = Position::new(board.at(format_args!("`{}`", excerpt(line)))?);
    for word in moves {
        position.play(position.read_move(word)?);
    }
    Ok((position, skipped.join(" ")))
}
