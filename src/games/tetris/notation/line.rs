//! What one line of a text grid is. A line that could be a row is one, and so is read or refused.

use std::collections::BTreeSet;

use super::{cell_of, is_colour, is_separator};
use crate::games::tetris::{Board, Piece};

const PIECES_LABELS: [&str; 5] = ["pieces", "piece", "queue", "pecas", "peças"];
const BOARD_LABELS: [&str; 2] = ["board", "fumen"];
const COLUMN_NUMBERS: [&str; 3] = ["0123456789", "1234567890", "12345678910"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Row,
    Fumen,
    /// A border, the columns' numbers or a remark, which may stand anywhere.
    Aside,
    /// A border as wide as a row. Between rows it could be one.
    Rule,
    /// Pieces after a label such as `pieces:`.
    Labelled,
    /// Nothing but pieces' letters.
    Letters,
    /// A title, or pieces with a mistake in them.
    Other,
}

pub(super) fn marks(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&mark| !is_separator(mark))
}

/// What a line is and its text without any label, unless it is blank or a comment.
pub(super) fn classify(whole: &str) -> Option<(Kind, &str)> {
    let line = whole.trim_start_matches(is_separator);
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let label = word.to_lowercase();
    let after_label = rest.trim_start_matches(|c| is_separator(c) || c == ':' || c == '=');
    if PIECES_LABELS.contains(&label.as_str()) {
        return Some((Kind::Labelled, after_label));
    }
    let is_bare_label = BOARD_LABELS.contains(&label.as_str()) && after_label.is_empty();
    if is_bare_label || line.starts_with("//") || line.starts_with("```") {
        return None;
    }
    let kind = match line {
        _ if has_brackets_for_blocks(whole) => Kind::Row,
        "" if whole.contains('|') => Kind::Aside,
        "" => return None,
        _ if is_border(line) && marks(line).count() == Board::COLUMNS => Kind::Rule,
        _ if is_border(line) => Kind::Aside,
        _ if COLUMN_NUMBERS.iter().any(|numbers| marks(line).eq(numbers.chars())) => Kind::Aside,
        _ if is_list_of_pieces(whole) => Kind::Letters,
        _ if could_be_row(line) => Kind::Row,
        _ if line.starts_with('#') || label == "board" => Kind::Aside,
        _ if repeats_as_cells_do(whole) && !is_mostly_pieces(line) => Kind::Row,
        _ => Kind::Other,
    };
    Some((kind, whole))
}

/// Dashes may stand between the pieces, but a run of them may also be a row's gaps.
fn is_list_of_pieces(line: &str) -> bool {
    let drawn: String = marks(line).collect();
    let has_gaps =
        drawn.contains("--") && (drawn.len() == Board::COLUMNS || repeats_as_cells_do(line));
    drawn.contains(is_piece) && drawn.chars().all(|mark| is_piece(mark) || mark == '-') && !has_gaps
}

/// Whether it draws a block as `[]`, whose marks would otherwise only set cells apart.
pub(super) fn has_brackets_for_blocks(line: &str) -> bool {
    (line.contains("[]") || line.contains("()")) && !has_word(line) && line.trim().len() > 2
}

/// Whether it is like `-----`, `-=-=-=-=-=-=`, `+-----+` or `+--+--+`.
fn is_border(line: &str) -> bool {
    let drawn: String = marks(line).collect();
    if !drawn.chars().all(|mark| "+-=".contains(mark)) || line.trim().contains("  ") {
        return false;
    }
    let is_even = |period| drawn.bytes().zip(drawn.bytes().skip(period)).all(|(a, b)| a == b);
    // From one corner or joint to the next.
    let span = drawn.strip_prefix('+').and_then(|rest| rest.find('+')).map(|length| length + 1);
    is_even(1)
        || drawn.len() > Board::COLUMNS && is_even(2)
        || drawn.ends_with('+') && span.is_some_and(is_even)
}

/// Whether it is made of a few things over and over, as a row is in any notation, and no title is.
pub(super) fn repeats_as_cells_do(line: &str) -> bool {
    let names = line.split(|mark: char| !mark.is_alphanumeric()).filter(|name| !name.is_empty());
    let is_named = line.contains(char::is_alphabetic) && repeats(names);
    let is_spaced =
        line.split_whitespace().count() == Board::COLUMNS && repeats(line.split_whitespace());
    let has_text = has_word(line) || line.contains(|mark: char| mark.is_ascii_digit());
    is_named || is_spaced || is_spreadsheets_row(line) || !has_text && repeats(marks(line))
}

/// Whether there are several `items`, and at most half as many kinds.
fn repeats<T: Ord>(items: impl Iterator<Item = T> + Clone) -> bool {
    let count = items.clone().count();
    count >= 4 && 2 * items.collect::<BTreeSet<_>>().len() <= count
}

/// Whether it has ten fields, and perhaps a last separator. A header's would all differ.
fn is_spreadsheets_row(line: &str) -> bool {
    let fields: Vec<&str> =
        line.trim_matches([' ', '|']).split([',', ';', '\t', '|']).map(str::trim).collect();
    if !(Board::COLUMNS..=Board::COLUMNS + 1).contains(&fields.len()) {
        return false;
    }
    // A title's row is filled up with empty fields.
    let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    let is_title = used == 1 || used < fields.len() && fields[0].contains(' ');
    !is_title && fields.iter().collect::<BTreeSet<_>>().len() < fields.len()
}

/// Whether it has a run of three different letters.
fn has_word(line: &str) -> bool {
    let mut runs = line.split(|mark: char| !mark.is_alphabetic());
    runs.any(|run| run.chars().collect::<BTreeSet<_>>().len() >= 3)
}

fn is_piece(mark: char) -> bool {
    Piece::from_letter(mark).is_some()
}

/// A cell, or a piece's letter as rows have them. Small ones are too common in words.
fn is_drawn(mark: char) -> bool {
    cell_of(mark).is_some() || is_colour(mark) && mark.is_uppercase()
}

fn could_be_row(line: &str) -> bool {
    let words: Vec<&str> = line
        .split(is_separator)
        .filter(|word| !word.is_empty() && !is_date_or_size(word))
        .collect();
    let count = |test: fn(char) -> bool| words.concat().chars().filter(|&mark| test(mark)).count();
    let (all, cells) = (count(|_| true), count(|mark| cell_of(mark).is_some()));
    let has_rows_shape = match words[..] {
        [] => return false,
        [only] if all == Board::COLUMNS => !is_name(only) && !is_mostly_pieces(only),
        _ => cells > 0 && words.iter().filter(|word| word.chars().count() == 1).count() >= 7,
    };
    let has_text = all < marks(line).count()
        || count(|mark| mark.is_alphabetic() && cell_of(mark).is_none()) > 0;
    // A comment's own marks may be many, as in `### My board ###`.
    let is_comment = words[0].len() < 4
        && words[0].chars().all(|mark| mark == '#')
        && words
            .get(1)
            .is_some_and(|word| word.chars().take(3).all(char::is_alphabetic) && word.len() > 2);
    let drawn = count(is_drawn);
    let starts_as_row = cells > 1 && 2 * cells > all && !words[0].starts_with(char::is_alphabetic);
    let is_mostly_drawn = cells > 0 && 5 * drawn >= 3 * all && (drawn >= 7 || starts_as_row);
    let is_row =
        |word: &&str| cells > 0 && word.matches(is_drawn).count() >= 9 || is_in_other_marks(word);
    let has_row_in_text = is_mostly_drawn && !is_prose(line) || words.iter().any(is_row);
    has_rows_shape || !has_text || has_row_in_text && !is_comment
}

/// Whether it is like `***---****`.
fn is_in_other_marks(word: &str) -> bool {
    word.chars().count() == Board::COLUMNS
        && !word.contains(char::is_alphanumeric)
        && !word.chars().all(|mark| word.starts_with(mark))
}

/// Whether it has two words that are no runs of pieces.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| {
        word.len() > 3
            && word.chars().all(char::is_alphabetic)
            && word.contains(['a', 'e', 'r', 'A', 'E', 'R'])
    };
    line.split(is_separator).filter(is_word).count() > 1
}

/// Whether `text` could be a list of pieces with a slip in it, or a full row in their letters.
pub(super) fn is_mostly_pieces(text: &str) -> bool {
    let pieces = marks(text).filter(|&mark| is_piece(mark)).count();
    pieces >= 7
        && 3 * pieces >= 2 * marks(text).count()
        && !text.contains(|mark| cell_of(mark) == Some(false))
        && !is_prose(text)
}

/// Whether it begins as `Problem_10` does.
fn is_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && word.chars().skip(1).take_while(|c| c.is_lowercase()).count() >= 4
}

/// Whether it is like `2026-12-26`, `10:30` or `10x18`.
fn is_date_or_size(word: &str) -> bool {
    let parts: Vec<&str> = word.split(['-', '/', ':', 'x', '×']).collect();
    let are_numbers = parts.iter().all(|part| part.parse::<u16>().is_ok());
    match parts.iter().map(|part| part.len()).collect::<Vec<_>>()[..] {
        [..=2, ..=2] | [..=2, ..=2, ..=2] => are_numbers,
        [4, ..=2, ..=2] | [..=2, ..=2, 4] => {
            are_numbers && parts.iter().any(|part| part.starts_with("20"))
        }
        _ => false,
    }
}
