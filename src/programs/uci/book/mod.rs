//! A book's text: positions in EPD or FEN, games in PGN, or a line of moves for each opening.

mod epd;
mod games;
#[cfg(test)]
mod tests;
mod tokens;

use self::games::Layout;
use super::position::Position;
use crate::error::{Result, refuse};
use crate::names::excerpt;
use crate::warnings::Notes;

/// Each as UCI's `position` takes it.
pub(super) type Openings = Vec<Box<str>>;

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Openings> {
    let mut lines = data_lines(text).map(|(_, line)| line);
    let (first, second) = (lines.next().unwrap_or(""), lines.next().unwrap_or(""));
    let starts_as_pgn = first.starts_with(['[', '{', '(', '%']);
    let is_epd =
        !starts_as_pgn && (epd::starts_with_board(first) || epd::starts_with_board(second));
    let has_data = if is_epd { epd::has_board(first) } else { starts_as_pgn || has_square(first) };

    let untitled;
    let text = match data_lines(text).next().filter(|_| !has_data) {
        Some((number, title)) => {
            notes.add(|| format!("line {number}: skipped `{}` as a title", excerpt(title)));
            // Its line stays, so that the others keep their numbers.
            untitled =
                "\n".repeat(number) + text.splitn(number + 1, '\n').nth(number).unwrap_or("");
            &untitled
        }
        None => text,
    };
    let openings = if is_epd { epd::read(text, notes) } else { read_moves(text, notes) }?;
    if openings.is_empty() {
        refuse!("it has no openings; expected lines of EPD, FEN or moves, or games in PGN");
    }
    Ok(openings)
}

fn read_moves(text: &str, notes: &mut Notes) -> Result<Openings> {
    if tokens::tokens(text).any(|token| token.kind.marks_a_game()) {
        return games::read(text, Layout::Pgn, notes);
    }
    // Bare moves may also be one game that is wrapped, which the reader of PGN then warns of.
    let is_sound = |layout| games::read(text, layout, &mut Notes::default()).is_ok();
    let is_one_game = !is_sound(Layout::Lines) && is_sound(Layout::Pgn);
    games::read(text, if is_one_game { Layout::Pgn } else { Layout::Lines }, notes)
}

/// The lines that are neither blank nor comments, with their numbers.
fn data_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_data = |line: &str| !line.trim_matches(',').is_empty() && !line.starts_with(['#', ';']);
    (1..).zip(text.lines().map(str::trim)).filter(move |(_, line)| is_data(line))
}

fn has_square(line: &str) -> bool {
    line.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']))
}

fn opening(position: Position) -> Result<Box<str>> {
    if let Some((_, why)) = position.ending() {
        refuse!("the game is already over, by {why}; take it out");
    }
    Ok(position.text.into())
}
