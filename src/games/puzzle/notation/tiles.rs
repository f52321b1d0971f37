//! One board's tiles, however they are set apart.

use crate::error::{Result, refuse};
use crate::games::puzzle::shape::MOST_CELLS;
use crate::games::puzzle::{Board, Shape};
use crate::{limits, names};

/// What may part the rows, in order of precedence. The others then only part tiles.
const ROW_BREAKS: [&[char]; 5] = [&['\n'], &['/'], &[']', ')', '}'], &[';'], &['|']];
const BLANKS: [&str; 6] = ["_", "x", "X", ".", "*", "-"];

/// Tiles as typed, before their shape is settled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tiles {
    pub(super) numbers: Vec<usize>,
    /// The shape that typed rows give, or else a first line.
    pub(super) shape: Option<Shape>,
}

impl Tiles {
    pub(super) fn parse(text: &str) -> Result<Self> {
        if words(text).nth(2 * MOST_CELLS).is_some() {
            refuse!("a board may have up to {MOST_CELLS} cells");
        }
        let mut rows = split_rows(text);
        let declared = take_size(&mut rows);
        let numbers: Vec<usize> = rows.iter().flatten().map(|w| tile(w)).collect::<Result<_>>()?;
        let Some(width) = rows.first().map(Vec::len) else {
            refuse!("there are no tiles; write them as \"2 8 3/1 6 4/7 0 5\"");
        };
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            let (length, hint) = (rows[row].len(), missing_hint(&numbers));
            refuse!("row {} has {length} tiles, but row 1 has {width}{hint}", row + 1);
        }
        let has_rows = rows.len() > 1 && width > 1;
        // Rows leave no doubt, whereas a size may give the width first.
        let sides = if has_rows { Some([rows.len(), width]) } else { declared };
        let shape = sides.map(|[rows, columns]| Shape::new(rows, columns)).transpose()?;
        Ok(Self { numbers, shape })
    }

    /// The shape of the typed rows, or else the square that the tiles fill.
    pub(super) fn own_shape(&self) -> Option<Shape> {
        let side = self.numbers.len().isqrt();
        self.shape.or(Shape::new(side, side).ok().filter(|s| s.cells() == self.numbers.len()))
    }

    /// The board of a `wanted` shape, which is the size of `whose`.
    pub(super) fn board(&self, wanted: Option<Shape>, whose: &str) -> Result<Board> {
        let (count, hint) = (self.numbers.len(), missing_hint(&self.numbers));
        let Some(shape) = wanted.or(self.own_shape()) else {
            limits::within("the number of tiles", count, 4..=MOST_CELLS)?;
            refuse!(
                "{count} tiles make no square{hint}. For a rectangle, put / between its rows or \
                 give its size"
            );
        };
        match self.shape {
            Some(drawn) if drawn != shape => {
                refuse!("sizes differ: it is {drawn}, but {whose} is {shape}")
            }
            _ if count != shape.cells() => {
                refuse!("sizes differ: it has {count} tiles, but {whose} is {shape}")
            }
            _ => Board::new(shape, &self.numbers),
        }
    }

    /// Drops a number that follows a square board, as its known length does in test sets. Unless
    /// the board `is_in_a_list`, the number must be too large to be a slip among the tiles.
    pub(super) fn without_note(self, is_in_a_list: bool) -> Self {
        let (count, tiles) = (self.numbers.len(), &self.numbers[..self.numbers.len() - 1]);
        let is_all_tiles = (0..count).all(|tile| self.numbers.contains(&tile));
        let is_note = !is_all_tiles && (is_in_a_list || self.numbers[count - 1] > count);
        let tiles = Self { numbers: tiles.to_vec(), shape: None };
        if is_note && self.shape.is_none() && tiles.board(None, "").is_ok() { tiles } else { self }
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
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

/// The rows and columns that these `words` give as a size: `3`, `2 3` or `2x3`.
pub(super) fn sides_in(words: &[&str]) -> Option<[usize; 2]> {
    let sides = words.iter().flat_map(|word| word.split(['x', 'X', '×']));
    match sides.map(|side| side.parse().ok()).collect::<Option<Vec<usize>>>()?[..] {
        [side] => Some([side, side]),
        [rows, columns] => Some([rows, columns]),
        _ => None,
    }
}

/// Takes out a first row that gives the size of the others.
fn take_size(rows: &mut Vec<Vec<&str>>) -> Option<[usize; 2]> {
    let Some((first, others @ [_, ..])) = rows.split_first() else { return None };
    let sides = sides_in(first)?;
    let cells = sides[0].saturating_mul(sides[1]);
    let tiles: Vec<usize> = others.iter().flatten().filter_map(|word| tile(word).ok()).collect();
    // In a board that is two wide, the first row would hold two of the tiles.
    let has_every_tile = (0..cells.min(MOST_CELLS)).all(|tile| tiles.contains(&tile));
    if cells >= 4
        && others.iter().flatten().count() == cells
        && (has_every_tile || first.len() != others[0].len())
    {
        rows.remove(0);
        return Some(sides);
    }
    None
}

pub(super) fn tile(word: &str) -> Result<usize> {
    match names::whole_number(word) {
        Some(number) => Ok(number),
        None if BLANKS.contains(&word) || word == "__" => Ok(0),
        None => refuse!(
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
