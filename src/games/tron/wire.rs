//! The protocols of HackerRank and of the Google AI Challenge 2010, told apart by the first line.

use super::{Direction, MAX_SIDE, Point, Position, Tile};
use crate::error::{At, Error, Result, refuse};
use crate::limits::within;
use crate::names::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    /// One position, then the bot exits.
    HackerRank,
    /// A position each turn, until the input ends.
    Google,
}

impl Protocol {
    /// The line that answers with `direction`.
    pub(crate) fn answer(self, direction: Direction) -> &'static str {
        match self {
            Self::HackerRank => ["UP", "RIGHT", "DOWN", "LEFT"][direction as usize],
            Self::Google => ["1", "2", "3", "4"][direction as usize],
        }
    }

    /// The characters for a wall, a free cell and each seat.
    fn symbols(self) -> [char; 4] {
        match self {
            Self::HackerRank => ['#', '-', 'r', 'g'],
            Self::Google => ['#', ' ', '1', '2'],
        }
    }
}

/// A position, and who is to answer it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) protocol: Protocol,
    pub(crate) position: Position,
    pub(crate) seat: usize,
}

/// A position as the Google protocol shows it to `seat`. Map files have the same form.
pub(crate) fn google_text(position: &Position, seat: usize) -> String {
    let rows = position.rows(|point, tile| match tile {
        Tile::Free => ' ',
        _ if point == position.head(seat) => '1',
        _ if point == position.head(1 - seat) => '2',
        _ => '#',
    });
    format!("{} {}\n{}\n", position.width(), position.height(), rows.join("\n"))
}

/// The position in `text`, which must hold one and no more.
pub(crate) fn parse(text: &str) -> Result<Request> {
    let mut reader = Reader::new(text.lines().map(|line| Ok(line.to_owned())));
    let request = reader.request()?.ok_or_else(|| Error::input("there is no map in it"))?;
    match reader.words()? {
        Some(_) => refuse!("line {}: the map has more rows than it states", reader.number),
        None => Ok(request),
    }
}

/// Reads requests from lines, and never waits for a line beyond the end of one.
pub(crate) struct Reader<Lines> {
    lines: Lines,
    /// The number of the last line read.
    number: usize,
}

impl<Lines: Iterator<Item = Result<String>>> Reader<Lines> {
    pub(crate) fn new(lines: Lines) -> Self {
        Self { lines, number: 0 }
    }

    /// The next request, unless the lines have ended. An error names its line.
    pub(crate) fn request(&mut self) -> Result<Option<Request>> {
        let read = |reader: &mut Self| {
            let Some(first) = reader.words()? else { return Ok(None) };
            match first.trim().to_lowercase().as_str() {
                "r" => reader.hackerrank(0).map(Some),
                "g" => reader.hackerrank(1).map(Some),
                _ => reader.google(&first).map(Some),
            }
        };
        read(self).at(format_args!("line {}", self.number))
    }

    fn google(&mut self, first: &str) -> Result<Request> {
        let Some([width, height]) = numbers(first) else {
            let first = excerpt(first);
            refuse!("expected `WIDTH HEIGHT` (Google) or `r` or `g` (HackerRank), not `{first}`")
        };
        let mut grid = Grid::new(Protocol::Google, width, height)?;
        let mut heads = [None; 2];
        for row in 0..height {
            grid.push(&self.row(&grid)?)?;
            for (column, &tile) in grid.tiles[row * width..].iter().enumerate() {
                if let Tile::Trail(seat) = tile
                    && heads[usize::from(seat)].replace(Point { row, column }).is_some()
                {
                    refuse!("player {} is on the map twice", seat + 1);
                }
            }
        }
        let [Some(first), Some(second)] = heads else {
            refuse!("the map ends without player {}", if heads[0].is_none() { 1 } else { 2 })
        };
        let position = Position::new(width, grid.tiles, [first, second]);
        Ok(Request { protocol: Protocol::Google, position, seat: 0 })
    }

    fn hackerrank(&mut self, seat: usize) -> Result<Request> {
        let line = self.words()?.unwrap_or_default();
        let Some([red_row, red_column, green_row, green_column]) = numbers(&line) else {
            let line = excerpt(&line);
            refuse!("expected red's row and column, then green's, such as `7 1 7 13`, not `{line}`")
        };
        let heads = [(red_row, red_column), (green_row, green_column)]
            .map(|(row, column)| Point { row, column });
        let heads_line = self.number;
        if heads[0] == heads[1] {
            refuse!("both players are in one cell");
        }

        let Some(line) = self.words()? else { refuse!("the input ends before the map") };
        // Without a stated size the map is square, and this is its first row.
        let (size, side) = (numbers(&line), line.trim().chars().count());
        let [height, width] = size.unwrap_or([side; 2]);
        let mut grid = Grid::new(Protocol::HackerRank, width, height)?;
        if size.is_none() {
            grid.push(&line)?;
        }
        while grid.rows() < height {
            grid.push(&self.row(&grid)?)?;
        }

        // The fault is then in the line that gave the heads.
        grid.check_heads(heads).inspect_err(|_| self.number = heads_line)?;
        let position = Position::new(width, grid.tiles, heads);
        Ok(Request { protocol: Protocol::HackerRank, position, seat })
    }

    fn row(&mut self, grid: &Grid) -> Result<String> {
        // A row of free cells is all spaces in the Google protocol.
        let is_row = |line: &str| {
            !line.trim().is_empty()
                || (grid.protocol == Protocol::Google && line.len() >= grid.width)
        };
        self.line(is_row)?.ok_or_else(|| {
            Error::input(format_args!(
                "the map ends after {} of its {} rows",
                grid.rows(),
                grid.height
            ))
        })
    }

    /// The next line that is not blank.
    fn words(&mut self) -> Result<Option<String>> {
        self.line(|line| !line.trim().is_empty())
    }

    fn line(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<Option<String>> {
        for line in &mut self.lines {
            self.number += 1;
            let line = line?;
            let line = line.trim_end_matches(['\r', '\n']);
            if is_wanted(line) {
                return Ok(Some(line.to_owned()));
            }
        }
        Ok(None)
    }
}

/// Exactly `N` whole numbers, with any usual separator.
fn numbers<const N: usize>(line: &str) -> Option<[usize; N]> {
    let words = line.split(|c: char| c.is_whitespace() || ",;xX×".contains(c));
    let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    numbers.collect::<Option<Vec<usize>>>()?.try_into().ok()
}

/// A map, as far as it has been read.
struct Grid {
    protocol: Protocol,
    width: usize,
    height: usize,
    tiles: Vec<Tile>,
}

impl Grid {
    fn new(protocol: Protocol, width: usize, height: usize) -> Result<Self> {
        let width = within("the number of columns", width, 1..=MAX_SIDE)?;
        let height = within("the number of rows", height, 1..=MAX_SIDE)?;
        Ok(Self { protocol, width, height, tiles: Vec::new() })
    }

    fn rows(&self) -> usize {
        self.tiles.len() / self.width
    }

    fn check_heads(&self, heads: [Point; 2]) -> Result<()> {
        for ((Point { row, column }, name), seat) in
            heads.into_iter().zip(["red", "green"]).zip(0..)
        {
            let place = format!("{name} is said to be in row {row}, column {column} (from 0)");
            if row >= self.height || column >= self.width {
                refuse!("{place}, which is off the map");
            } else if ![Tile::Free, Tile::Trail(seat)]
                .contains(&self.tiles[row * self.width + column])
            {
                refuse!("{place}, where the map has a wall or the other player");
            }
        }
        Ok(())
    }

    fn push(&mut self, line: &str) -> Result<()> {
        const TILES: [Tile; 4] = [Tile::Wall, Tile::Free, Tile::Trail(0), Tile::Trail(1)];
        let (symbols, width) = (self.protocol.symbols(), self.width);
        let has_spaces = self.protocol == Protocol::Google;
        let line = if has_spaces { line } else { line.trim() };
        let (cells, least) = (line.chars().count(), line.trim_end().chars().count());
        if cells < width && has_spaces {
            refuse!("the row has {cells} cells, not {width}; spaces at its end count as cells");
        } else if cells < width || least > width {
            refuse!("the row has {least} cells, not {width}");
        }
        for (symbol, column) in line.chars().zip(1..=width) {
            let symbol = if symbol == '\u{a0}' { ' ' } else { symbol };
            let Some(kind) = symbols.iter().position(|known| known.eq_ignore_ascii_case(&symbol))
            else {
                refuse!("column {column} has {symbol:?}, but a cell is one of {symbols:?}")
            };
            self.tiles.push(TILES[kind]);
        }
        Ok(())
    }
}
