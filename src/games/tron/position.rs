//! The rules, on a plain grid.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::search::adversarial::Outcome;
use crate::seed::{Draws, Stream};

/// The most rows or columns in a map.
pub(crate) const MAX_SIDE: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    #[default]
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A place on a map or just off it, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Point {
    /// The neighbouring point. Above or left of the map it wraps, to one far off every map.
    pub(crate) fn step(self, direction: Direction) -> Self {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction as usize];
        let row = self.row.wrapping_add_signed(down);
        Self { row, column: self.column.wrapping_add_signed(right) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Free,
    Wall,
    /// Where the player in this seat is or has been.
    Trail(u8),
}

/// A map with both players on it. Seats are 0 and 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    width: usize,
    tiles: Vec<Tile>,
    heads: [Point; 2],
}

impl Position {
    /// `tiles` are row by row, and `heads` are two different points among them.
    pub(super) fn new(width: usize, tiles: Vec<Tile>, heads: [Point; 2]) -> Self {
        let mut position = Self { width, tiles, heads };
        position.mark_heads();
        position
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    pub(crate) fn head(&self, seat: usize) -> Point {
        self.heads[seat]
    }

    /// Everything off the map is wall.
    pub(crate) fn tile(&self, point: Point) -> Tile {
        if point.column >= self.width || point.row >= MAX_SIDE {
            return Tile::Wall;
        }
        self.tiles.get(point.row * self.width + point.column).copied().unwrap_or(Tile::Wall)
    }

    pub(crate) fn free_points(&self) -> impl Iterator<Item = Point> {
        let row = move |row| (0..self.width).map(move |column| Point { row, column });
        (0..self.height()).flat_map(row).filter(|&point| self.tile(point) == Tile::Free)
    }

    /// The map with a character for each tile, top row first.
    pub(super) fn rows(&self, symbol: impl Fn(Point, Tile) -> char) -> Vec<String> {
        let draw = |(row, tiles): (usize, &[Tile])| {
            tiles
                .iter()
                .zip(0..)
                .map(|(&tile, column)| symbol(Point { row, column }, tile))
                .collect()
        };
        self.tiles.chunks(self.width).enumerate().map(draw).collect()
    }

    /// The moves that do not run into a wall or a trail.
    pub(crate) fn open_moves(&self, seat: usize) -> impl Iterator<Item = Direction> {
        let is_open =
            move |&direction: &_| self.tile(self.heads[seat].step(direction)) == Tile::Free;
        Direction::ALL.into_iter().filter(is_open)
    }

    /// Any of the open moves, if there is one.
    pub(crate) fn random_move(&self, seat: usize, random: &mut Stream) -> Direction {
        let open: Vec<Direction> = self.open_moves(seat).collect();
        open.get(random.below(open.len().max(1))).copied().unwrap_or_default()
    }

    /// Moves both players at once. If that ends the game, it gives the first seat's outcome, and
    /// whoever crashed stays where they were.
    pub(crate) fn play(&mut self, moves: [Direction; 2]) -> Option<Outcome> {
        let targets = [0, 1].map(|seat| self.heads[seat].step(moves[seat]));
        let survives =
            targets.map(|target| self.tile(target) == Tile::Free && targets[0] != targets[1]);
        self.heads =
            [0, 1].map(|seat| if survives[seat] { targets[seat] } else { self.heads[seat] });
        self.mark_heads();
        outcome_of(survives)
    }

    fn mark_heads(&mut self) {
        for (head, seat) in self.heads.into_iter().zip(0..) {
            self.tiles[head.row * self.width + head.column] = Tile::Trail(seat);
        }
    }
}

/// The first player's outcome, given who survives a turn.
pub(super) fn outcome_of(survives: [bool; 2]) -> Option<Outcome> {
    match survives {
        [true, true] => None,
        [true, false] => Some(Outcome::Win),
        [false, true] => Some(Outcome::Loss),
        [false, false] => Some(Outcome::Draw),
    }
}
