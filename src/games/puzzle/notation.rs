//! Boards as people type them.

use super::shape::MOST_CELLS;
use super::{Board, Pair, Shape};
use crate::error::{At, Result, refuse};
use crate::{limits, names};

/// The most boards in one file or study.
pub(crate) const MOST_BOARDS: usize = 200_000;

/// What may part the rows, in order of precedence. The others then only part tiles.
const ROW_BREAKS: [&[char]; 5] = [&['\n'], &['/'], &[']', ')', '}'], &[';'], &['|']];
const BLANKS: [&str; 6] = ["_", "x", "X", ".", "*", "-"];

/// Tiles as typed, before their shape is settled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tiles {
    numbers: Vec<usize>,
    /// The shape that typed rows give.
    shape: Option<Shape>,
}

impl Tiles {
    fn parse(text: &str) -> Result<Self> {
        if words(text).nth(2 * MOST_CELLS).is_some() {
            refuse!("a board may have up to {MOST_CELLS} cells");
        }
        let rows = split_rows(text);
        let numbers: Vec<usize> = rows.iter().flatten().map(|w| tile(w)).collect::<Result<_>>()?;
        let Some(width) = rows.first().map(Vec::len) else {
            refuse!("there are no tiles; write them as \"2 8 3/1 6 4/7 0 5\"");
        };
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            let (length, hint) = (rows[row].len(), missing_hint(&numbers));
            refuse!("row {} has {length} tiles, but row 1 has {width}{hint}", row + 1);
        }
        let has_rows = rows.len() > 1 && width > 1;
        Ok(Self { numbers, shape: has_rows.then(|| Shape::new(rows.len(), width)).transpose()? })
    }

    /// The shape of the typed rows, or else the square that the tiles fill.
    fn own_shape(&self) -> Option<Shape> {
        let side = self.numbers.len().isqrt();
        self.shape.or(Shape::new(side, side).ok().filter(|s| s.cells() == self.numbers.len()))
    }

    /// The board of a `wanted` shape, which is the size of `whose`.
    fn board(&self, wanted: Option<Shape>, whose: &str) -> Result<Board> {
        let (count, hint) = (self.numbers.len(), missing_hint(&self.numbers));
        let Some(shape) = wanted.or(self.own_shape()) else {
            limits::within("the number of tiles", count, 4..=MOST_CELLS)?;
            refuse!(
                "{count} tiles make no square{hint}. For a rectangle, put / between its rows or \
                 give its size"
            );
        };
        match self.shape {
            Some(own) if own != shape => {
                refuse!("sizes differ: it is {own}, but {whose} is {shape}")
            }
            _ if count != shape.cells() => {
                refuse!("sizes differ: it has {count} tiles, but {whose} is {shape}")
            }
            _ => Board::new(shape, &self.numbers),
        }
    }

    /// Drops a number that follows a square board, as its known length does in test sets. Unless
    /// the board `is_in_a_list`, the number must be too large to be a slip among the tiles.
    fn without_note(self, is_in_a_list: bool) -> Self {
        let (count, tiles) = (self.numbers.len(), &self.numbers[..self.numbers.len() - 1]);
        let is_all_tiles = (0..count).all(|tile| self.numbers.contains(&tile));
        let is_note = !is_all_tiles && (is_in_a_list || self.numbers[count - 1] > count);
        let tiles = Self { numbers: tiles.to_vec(), shape: None };
        if is_note && self.shape.is_none() && tiles.board(None, "").is_ok() { tiles } else { self }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = |c: char| c.is_whitespace() || ",;/|[](){}\"'`\u{feff}".contains(c);
    text.split(parts).filter(|word| !word.is_empty())
}

fn split_rows(text: &str) -> Vec<Vec<&str>> {
    let split = |breaks: &[char]| -> Vec<Vec<&str>> {
        let rows = text.split(breaks).filter(|row| words(row).next().is_some());
        rows.map(|row| words(row).collect()).collect()
    };
    let all: Vec<&str> = words(text).collect();
    // Tiles that run together, as in `283164705` or `283 164 705`, are one character each.
    if all.iter().all(|word| word.len() > 1 && word.is_ascii()) && all.concat().len() <= 10 {
        return all.iter().map(|row| (0..row.len()).map(|at| &row[at..=at]).collect()).collect();
    }
    ROW_BREAKS.into_iter().map(split).find(|rows| rows.len() > 1).unwrap_or_else(|| split(&[]))
}

fn tile(word: &str) -> Result<usize> {
    match word.strip_suffix(".0").unwrap_or(word).parse() {
        Ok(number) => Ok(number),
        Err(_) if BLANKS.contains(&word) || word == "__" => Ok(0),
        Err(_) => refuse!(
            "`{}` is no tile; write whole numbers, and 0, _ or x for the blank",
            names::excerpt(word)
        ),
    }
}

/// Names the lowest tile that is left out, or one that is repeated.
fn missing_hint(numbers: &[usize]) -> String {
    let repeated = (1..numbers.len()).find(|&at| numbers[..at].contains(&numbers[at]));
    let count = numbers.len();
    let is_one_short_of_a_square = (count + 1).isqrt().pow(2) == count + 1;
    let last = if is_one_short_of_a_square { count } else { count - 1 };
    match (repeated, (0..=last).find(|tile| !numbers.contains(tile))) {
        (Some(at), _) => format!(": tile {} is repeated", numbers[at]),
        (None, Some(0)) => ": the blank (0, _ or x) is missing".into(),
        (None, Some(tile)) => format!(": tile {tile} is missing"),
        (None, None) => String::new(),
    }
}

/// A goal as typed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GoalLayout {
    BlankLast,
    BlankFirst,
    Tiles(Tiles),
}

impl GoalLayout {
    /// The name of the usual goal.
    pub(crate) const USUAL: &str = "blank-last";

    /// Reads a board, `blank-last` or `blank-first`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if text.contains(|c: char| c.is_ascii_digit()) {
            return Tiles::parse(text).map(Self::Tiles).at("the goal");
        }
        let index = names::position("goal", text, &[Self::USUAL, "blank-first"])?;
        Ok(if index == 0 { Self::BlankLast } else { Self::BlankFirst })
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        if let Self::Tiles(tiles) = self { tiles.own_shape() } else { None }
    }

    pub(super) fn board(&self, shape: Shape) -> Result<Board> {
        match self {
            Self::BlankLast => Ok(Board::blank_last(shape)),
            Self::BlankFirst => Ok(Board::blank_first(shape)),
            Self::Tiles(tiles) => tiles.board(Some(shape), "the start").at("the goal"),
        }
    }
}

/// Reads one board, or many: one to a line, or with empty lines between them.
///
/// `START -> GOAL` gives a board its own goal. `#` begins a comment, and a title line is skipped.
pub(crate) fn pairs(text: &str, goal: &GoalLayout, size: Option<Shape>) -> Result<Vec<Pair>> {
    let lines = content_lines(text)?;
    let pair = |lines: &[(usize, &str)], is_in_a_list| {
        let text = lines.iter().map(|line| line.1).collect::<Vec<_>>().join("\n");
        parse_pair(&text, goal, size, is_in_a_list)
    };
    let whole = pair(&lines, false);
    let blocks: Vec<_> = lines.chunk_by(|a, b| a.0 + 1 == b.0).collect();
    let has_blank = |line: &&(usize, &str)| {
        words(line.1).any(|word| tile(word) == Ok(0) || (word.len() > 3 && word.contains('0')))
    };
    // A row of a board seldom reads as a board, and never do most of its rows hold a blank.
    let is_board_a_line = lines.iter().filter(has_blank).count() * 2 > lines.len()
        || lines.iter().take(9).filter(|&&line| pair(&[line], true).is_ok()).count() > 1;
    let boards = match whole {
        Ok(pair) => return Ok(vec![pair]),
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
fn content_lines(text: &str) -> Result<Vec<(usize, &str)>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = lines.map(without_comment);
    let numbered = (1..).zip(lines).filter(|(_, line)| words(line).next().is_some());
    let mut lines: Vec<_> = numbered.take(MOST_BOARDS * 10 + 1).collect();
    limits::within("the number of lines", lines.len(), 0..=MOST_BOARDS * 10)?;
    let titles = lines.iter().take_while(|line| is_title(line.1)).count();
    if titles < lines.len() {
        lines.drain(..titles);
    }
    Ok(lines)
}

fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        // A spreadsheet's #REF! or #N/A stands for a tile that was lost, and must be reported.
        Some((_, rest))
            if rest.bytes().take(3).all(|c| c.is_ascii_uppercase() || c == b'/')
                && rest.len() >= 3 =>
        {
            line
        }
        Some((before, _)) => before,
        None => line,
    }
}

fn is_title(line: &str) -> bool {
    let tiles = words(line).filter(|word| tile(word).is_ok()).count();
    let is_prose = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    tiles < 4 && words(line).filter(is_prose).count() >= tiles.max(1) && !line.contains("->")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str) -> Result<String> {
        let pairs = pairs(text, &GoalLayout::BlankLast, None)?;
        Ok(pairs.iter().map(|pair| pair.start.to_string()).collect::<Vec<_>>().join(" & "))
    }

    #[test]
    fn every_way_of_typing_a_board_reads_the_same() {
        for typed in [
            "283164705",
            "2831647_5",
            "283/164/7x5",
            "283 164 705",
            "2,8,3, 1,6,4, 7,X,5",
            "[[2, 8, 3], [1, 6, 4], [7, 0, 5]]",
            "[\n  [2, 8, 3],\n  [1, 6, 4],\n  [7, \"_\", 5]\n]",
            "(2 8 3 1 6 4 7 0 5)",
            "2 8 3 1 6 4 7 0 5 31",
            "```csv\n2.0,8.0,3.0\n1.0,6.0,4.0\n7.0,0.0,5.0\n```",
            "\u{feff}My board 1\r\n\r\n2;8;3\r\n1;6;4 # middle\r\n\r\n7;0;5\r\n",
            "| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 | _ | 5 |",
            "2\n8\n3\n1\n6\n4\n7\n0\n5",
        ] {
            assert_eq!(read(typed).as_deref(), Ok("2 8 3/1 6 4/7 0 5"), "{typed}");
        }
    }

    #[test]
    fn a_file_may_hold_many_boards() {
        for typed in ["1 2 3 0 17\n1 2 0 3 1\n", "1230\n\n1203", "1 2\n3 0\n\n1 2\n0 3 -> 0 1 2 3"]
        {
            assert_eq!(read(typed).as_deref(), Ok("1 2/3 0 & 1 2/0 3"), "{typed}");
        }
        assert_eq!(read("1 2 3 0\n4 5 6 7").as_deref(), Ok("1 2 3 0/4 5 6 7"));
        assert_eq!(read("1 2 3 4 5 0 -> 1 2/3 4/5 0").as_deref(), Ok("1 2/3 4/5 0"));
    }

    #[test]
    fn each_fault_is_named() {
        for (typed, fault) in [
            ("1 2 3 4 5 5 7 8 0", "tile 5 is repeated, and tile 6 is missing"),
            ("1 2 3 4 5 6 7 8 9", "the blank (0) is missing, and 9 is past"),
            ("1 2 3 4 5 6 7 0", "8 tiles make no square: tile 8 is missing"),
            ("1 2 3 4 5 6 7 8 0 8", "tile 8 is repeated"),
            ("1 2 3/4 5/7 8 0", "row 2 has 2 tiles, but row 1 has 3: tile 6 is missing"),
            ("1 2 3 4 5 0", "put / between its rows"),
            ("1 2 3 0 -> 123456780", "the goal: sizes differ"),
            ("1 2 3/4 5 0 -> 1 2/3 4/5 0", "it is 3x2, but the start is 2x3"),
            ("1 2 3 0\n1 2 3 0\n1 2 q 0", "line 3: `q` is no tile"),
            ("#REF!,2,3,0\n1,2,3,0\n1,2,0,3", "line 1: `#REF!` is no tile"),
            ("NaN,8,3\n1,6,4\n7,0,5", "`NaN` is no tile"),
            ("", "there are no tiles"),
        ] {
            let message = read(typed).unwrap_err().to_string();
            assert!(message.contains(fault), "{typed}: {message}");
        }
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(2000))]

        #[test]
        fn any_text_is_refused_or_reads_back_the_same(
            text in r"([0-5]{1,2}|[ ,/\n\r;#x_é\]]|->|1 2 3 0){0,16}|\PC*",
        ) {
            for pair in pairs(&text, &GoalLayout::BlankLast, None).unwrap_or_default() {
                prop_assert_eq!(pairs(&pair.to_string(), &GoalLayout::BlankFirst, None), Ok(vec![pair]));
            }
        }
    }
}
