//! A fumen's first board, and the pieces of its quiz.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{
    CELL_UNIT, CELLS, COMMENT_BASE, DIGITS, GREY, HAS_COMMENT, QUIZ, ROTATION_UNIT, UNCHANGED,
};
use crate::error::{At, Error, Result, refuse};
use crate::games::tetris::notation::{board_of_cells, pieces_of};
use crate::games::tetris::{Board, Piece};
use crate::names::{counted, excerpt};
use crate::warnings::Notes;

/// Version 1.10 has two rows fewer.
const OLD_CELLS: usize = CELLS - 2 * Board::COLUMNS;

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// A fumen with the rest of its web address, if it is in one.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    fixed(
        r#"(?i)(?:[\w.:/?#=&-]*[?=/])?\b[vmd](1[0-9]{2})(?:@|%40)([^\s,;|&"'<>()\[\]]*)(?:&\S*)?"#,
    )
});
/// As web addresses and JavaScript's `escape` write a character.
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| fixed("%(?:u([0-9A-Fa-f]{4})|([0-9A-Fa-f]{2}))"));
static QUIZ_PARTS: LazyLock<Regex> = LazyLock::new(|| fixed(r"(?s)^\[(.?)\]\((.?)\)([^;]*);?(.*)"));

/// Where `line` has a fumen.
pub(crate) fn find(line: &str) -> Option<Range<usize>> {
    WORD.find(line).map(|found| found.range())
}

pub(crate) struct Fumen {
    pub(crate) board: Board,
    pub(crate) quiz: Option<Vec<Piece>>,
}

impl Fumen {
    /// Reads a `word` that [`find`] found.
    pub(crate) fn parse(word: &str, place: &str, notes: &mut Notes) -> Result<Self> {
        let mut skip = |what: &str| notes.add(|| format!("{place}: skipped the fumen's {what}"));
        Self::decode(word, &mut skip).at(place)
    }

    fn decode(word: &str, skip: &mut dyn FnMut(&str)) -> Result<Self> {
        let (_, [version, data]) = WORD.captures(word).expect("it was found before").extract();
        let cell_count = match version {
            "115" => CELLS,
            "110" => OLD_CELLS,
            _ => refuse!("the fumen has version {version}; save it again as v115"),
        };
        let mut pages = Pages { digits: digits_of(data)?.into_iter(), cell_count, repeats: 0 };
        let first = pages.read()?;
        let mut later_pages = 0;
        while !pages.digits.as_slice().is_empty() {
            pages.read()?;
            later_pages += 1;
        }

        // The first page is a change from an empty field, so it takes nothing away.
        if first.changes.iter().any(|&change| change < UNCHANGED) {
            return Err(damaged());
        }
        let cells: Vec<bool> = first.changes.iter().map(|&change| change > UNCHANGED).collect();
        let (garbage, rows) = cells.as_chunks().0.split_last().expect("a field has rows");
        let board = board_of_cells(rows.iter().map(|&row| ("the fumen".into(), row)).collect())?;
        if garbage.contains(&true) {
            skip("row of garbage under the floor");
        }
        let quiz =
            first.comment.strip_prefix(QUIZ).map(|quiz| quiz_pieces(quiz, skip)).transpose()?;
        if quiz.is_none() && !first.comment.is_empty() {
            skip(&format!("comment `{}`", excerpt(&first.comment)));
        }
        if later_pages > 0 {
            skip(&format!(
                "{}, and any piece in play on its first",
                counted(later_pages, "later page")
            ));
        } else if first.has_piece {
            skip("piece in play");
        }
        Ok(Self { board, quiz })
    }
}

fn damaged() -> Error {
    Error::input("the fumen is damaged or cut short; paste all of it on one line")
}

fn unescaped(text: &str) -> String {
    let character = |found: &Captures<'_>| {
        let (_, [digits]) = found.extract();
        let code = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
        code.unwrap_or(char::REPLACEMENT_CHARACTER).to_string()
    };
    ESCAPE.replace_all(text, character).into_owned()
}

fn digits_of(data: &str) -> Result<Vec<u8>> {
    let digit = |mark: char| match DIGITS.iter().position(|&digit| char::from(digit) == mark) {
        Some(digit) => Ok(digit as u8),
        None => refuse!("a fumen cannot hold `{}`", excerpt(&mark.to_string())),
    };
    // A question mark only lets a forum break the line.
    unescaped(data).chars().filter(|&mark| mark != '?').map(digit).collect()
}

fn quiz_pieces(quiz: &str, skip: &mut dyn FnMut(&str)) -> Result<Vec<Piece>> {
    let Some((_, [hold, current, next, rest])) =
        QUIZ_PARTS.captures(quiz.trim()).map(|found| found.extract())
    else {
        refuse!("expected a quiz such as #Q=[](T)ILL, not `{QUIZ}{}`", excerpt(quiz));
    };
    if !hold.is_empty() {
        skip(&format!("held piece `{}`, since these rules have no hold", excerpt(hold)));
    }
    if !rest.is_empty() {
        skip(&format!("comment `{}`", excerpt(rest)));
    }
    pieces_of(&format!("{current}{next}")).at("the fumen's quiz")
}

struct Page {
    /// For each cell, or none if the page repeats the field before it.
    changes: Vec<usize>,
    has_piece: bool,
    comment: String,
}

struct Pages {
    digits: std::vec::IntoIter<u8>,
    cell_count: usize,
    /// The pages to come that leave out their field.
    repeats: usize,
}

impl Pages {
    fn number(&mut self, length: u32) -> Result<usize> {
        let digit = |place| Some(usize::from(self.digits.next()?) * DIGITS.len().pow(place));
        (0..length).map(digit).sum::<Option<usize>>().ok_or_else(damaged)
    }

    fn read(&mut self) -> Result<Page> {
        let changes = self.field()?;
        let action = self.number(3)?;
        let flags = action / CELL_UNIT / self.cell_count;
        let comment = if flags & HAS_COMMENT == 0 { String::new() } else { self.comment()? };
        Ok(Page { changes, has_piece: !action.is_multiple_of(ROTATION_UNIT), comment })
    }

    fn field(&mut self) -> Result<Vec<usize>> {
        let mut changes = Vec::new();
        if self.repeats > 0 {
            self.repeats -= 1;
            return Ok(changes);
        }
        while changes.len() < self.cell_count {
            let run = self.number(2)?;
            let (change, length) = (run / self.cell_count, run % self.cell_count + 1);
            changes.resize(changes.len() + length, change);
            if change > UNCHANGED + GREY || changes.len() > self.cell_count {
                return Err(damaged());
            }
            if (change, length) == (UNCHANGED, self.cell_count) {
                self.repeats = self.number(1)?;
            }
        }
        Ok(changes)
    }

    fn comment(&mut self) -> Result<String> {
        let (length, mut text) = (self.number(2)?, String::new());
        while text.len() < length {
            let four = self.number(5)?;
            let code = |place| (four / COMMENT_BASE.pow(place) % COMMENT_BASE) as u8;
            text.extend((0..4).map(|place| char::from(b' ' + code(place))));
        }
        Ok(unescaped(&text[..length]))
    }
}
