//! Boards as people type them.

#[cfg(test)]
mod tests;
mod tiles;

use self::tiles::{Tiles, sides_in, tile, words};
use super::shape::MOST_CELLS;
use super::{Board, Pair, Shape};
use crate::error::{At, Result, refuse};
use crate::warnings::Notes;
use crate::{limits, names};

/// The most boards in one file or study.
pub(crate) const MOST_BOARDS: usize = 200_000;

/// A goal as typed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GoalLayout {
    BlankLast,
    BlankFirst,
    Snail,
    Tiles(Tiles),
}

impl GoalLayout {
    /// The name of the usual goal.
    pub(crate) const USUAL: &str = "blank-last";

    /// Reads a board, `blank-last`, `blank-first` or `snail`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if text.contains(|c: char| c.is_ascii_digit()) {
            return Tiles::parse(text).map(Self::Tiles).at("the goal");
        }
        Ok(match names::position("goal", text, &[Self::USUAL, "blank-first", "snail", "spiral"])? {
            0 => Self::BlankLast,
            1 => Self::BlankFirst,
            _ => Self::Snail,
        })
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        if let Self::Tiles(tiles) = self { tiles.own_shape() } else { None }
    }

    pub(super) fn board(&self, shape: Shape) -> Result<Board> {
        match self {
            Self::BlankLast => Ok(Board::blank_last(shape)),
            Self::BlankFirst => Ok(Board::blank_first(shape)),
            Self::Snail => Ok(Board::snail(shape)),
            Self::Tiles(tiles) => tiles.board(Some(shape), "the start").at("the goal"),
        }
    }
}

/// Reads one board, or many: one to a line, or with empty lines between them.
///
/// `START -> GOAL` gives a board its own goal. `#` begins a comment, and titles go in the `notes`.
pub(crate) fn pairs(
    text: &str,
    goal: &GoalLayout,
    size: Option<Shape>,
    notes: &mut Notes,
) -> Result<Vec<Pair>> {
    let lines = content_lines(text, notes)?;
    pairs_in(text, &lines, goal, size).or_else(|error| {
        // A first line may give the size of a whole list.
        let Some((first, others @ [_, _, ..])) = lines.split_first() else { return Err(error) };
        let sides = sides_in(&words(first.1).collect::<Vec<_>>());
        match sides.and_then(|[rows, columns]| Shape::new(rows, columns).ok()) {
            Some(shape) if size.is_none_or(|size| size == shape) => {
                pairs_in(text, others, goal, Some(shape)).map_err(|_| error)
            }
            _ => Err(error),
        }
    })
}

/// The boards on these `lines` of `text`.
fn pairs_in(
    text: &str,
    lines: &[(usize, &str)],
    goal: &GoalLayout,
    size: Option<Shape>,
) -> Result<Vec<Pair>> {
    let pair = |lines: &[(usize, &str)], is_in_a_list| {
        let text = lines.iter().map(|line| line.1).collect::<Vec<_>>().join("\n");
        parse_pair(&text, goal, size, is_in_a_list)
    };
    let whole = pair(lines, false);
    let blocks: Vec<_> = lines.chunk_by(|a, b| a.0 + 1 == b.0).collect();
    let has_blank = |line: &&(usize, &str)| {
        words(line.1).any(|word| tile(word) == Ok(0) || (word.len() > 3 && word.contains('0')))
    };
    // A row of a board seldom reads as a board, and never do most of its rows hold a blank.
    let is_board_a_line = lines.iter().filter(has_blank).count() * 2 > lines.len()
        || lines.iter().take(9).filter(|&&line| pair(&[line], true).is_ok()).count() > 1;
    let boards = match whole {
        Ok(pair) => {
            return check_nothing_was_a_row(text, lines, pair.start.shape).map(|()| vec![pair]);
        }
        Err(_) if lines.len() > 1 && is_board_a_line => lines.chunks(1).collect(),
        Err(_) if blocks.len() > 1 && blocks[0].len() > 1 => blocks,
        Err(error) => return Err(error),
    };
    limits::within("the number of boards", boards.len(), 1..=MOST_BOARDS)?;
    boards.iter().map(|lines| pair(lines, true).at(format_args!("line {}", lines[0].0))).collect()
}

fn parse_pair(
    text: &str,
    goal: &GoalLayout,
    size: Option<Shape>,
    is_in_a_list: bool,
) -> Result<Pair> {
    let (start, own_goal) = match text.split_once("->") {
        Some((start, goal)) => (start, Some(GoalLayout::parse(goal)?)),
        None => (text, None),
    };
    let (goal, start) = (own_goal.as_ref().unwrap_or(goal), Tiles::parse(start)?);
    let start = start.without_note(is_in_a_list);
    let same_size = goal.shape().filter(|shape| shape.cells() == start.numbers.len());
    let start = start.board(size.or(start.shape).or(same_size), "the size given")?;
    Ok(Pair { goal: goal.board(start.shape)?, start })
}

/// The lines that hold tiles, numbered from 1.
fn content_lines<'a>(text: &'a str, notes: &mut Notes) -> Result<Vec<(usize, &'a str)>> {
    let lines = lines_of(text).map(without_comment);
    let numbered = (1..).zip(lines).filter(|(_, line)| words(line).next().is_some());
    let mut lines: Vec<_> = numbered.take(MOST_BOARDS * 10 + 1).collect();
    limits::within("the number of lines", lines.len(), 0..=MOST_BOARDS * 10)?;
    let titles = lines.iter().take_while(|line| is_title(line.1)).count();
    if titles < lines.len() {
        for (number, title) in lines.drain(..titles) {
            notes.add(|| format!("line {number}: skipped `{}`", names::excerpt(title.trim())));
        }
    }
    Ok(lines)
}

/// Refuses a title or a comment that has the tiles of one more row, since without that row the
/// others may still make a board.
fn check_nothing_was_a_row(text: &str, content: &[(usize, &str)], shape: Shape) -> Result<()> {
    for (number, line) in (1..).zip(lines_of(text)) {
        let read = content
            .binary_search_by_key(&number, |&(line, _)| line)
            .map_or(0, |at| content[at].1.len());
        let skipped: Vec<&str> =
            words(&line[read..]).filter(|&word| word != "#").take(MOST_CELLS).collect();
        let further = shape.cells()..shape.cells() + shape.columns.max(skipped.len());
        let is_further = |word: &&&str| {
            word.trim_matches(|c: char| !c.is_ascii_digit())
                .parse()
                .is_ok_and(|tile| further.contains(&tile))
        };
        let tiles = skipped.iter().filter(is_further).count();
        let is_a_row_short = shape.cells() == shape.columns * (shape.columns - 1);
        if tiles > 1 && 2 * tiles >= skipped.len()
            || tiles == 1 && is_a_row_short && skipped.len() <= shape.columns
        {
            refuse!(
                "line {number}: `{}` could be a row of the board; mend it, or delete it",
                names::excerpt(line[read..].trim())
            );
        }
    }
    Ok(())
}

fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn without_comment(line: &str) -> &str {
    // A spreadsheet's error stands for a tile that was lost, and must be reported.
    const LOST: [&str; 8] = ["REF!", "N/A", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!", "ERROR!"];
    match line.split_once('#') {
        Some((before, rest)) if !LOST.iter().any(|error| rest.starts_with(error)) => before,
        _ => line,
    }
}

fn is_title(line: &str) -> bool {
    let tiles = words(line).filter(|word| tile(word).is_ok()).count();
    let is_prose = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    tiles < 4 && words(line).filter(is_prose).count() >= tiles.max(1) && !line.contains("->")
}
