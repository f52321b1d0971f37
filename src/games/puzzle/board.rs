//! Boards, and pairs of a start and a goal.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Move, Shape, inversions};
use crate::error::{Result, refuse};

/// Tiles in reading order, with 0 for the blank. It displays as `1 2 3/4 5 6/7 8 0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(super) shape: Shape,
    pub(super) tiles: Vec<u8>,
}

impl Board {
    /// Checks that `tiles`, one for each cell, hold each number once.
    pub(super) fn new(shape: Shape, tiles: &[usize]) -> Result<Self> {
        let name = |tile| if tile == 0 { "the blank (0)".into() } else { format!("tile {tile}") };
        let times = |tile| tiles.iter().filter(|&&other| other == tile).count();
        let last = shape.cells() - 1;
        let Some(missing) = (0..=last).find(|&tile| times(tile) == 0).map(name) else {
            return Ok(Self { shape, tiles: tiles.iter().map(|&tile| tile as u8).collect() });
        };
        match tiles.iter().find(|&&tile| tile > last) {
            Some(tile) => {
                refuse!("{missing} is missing, and {tile} is past a {shape} board's last, {last}")
            }
            None => {
                let repeated = (0..=last).find(|&tile| times(tile) > 1).unwrap_or_default();
                refuse!("{} is repeated, and {missing} is missing", name(repeated))
            }
        }
    }

    /// The usual goal: the tiles in order, and then the blank.
    pub(super) fn blank_last(shape: Shape) -> Self {
        Self { shape, tiles: (1..shape.cells() as u8).chain([0]).collect() }
    }

    pub(super) fn blank_first(shape: Shape) -> Self {
        Self { shape, tiles: (0..shape.cells() as u8).collect() }
    }

    /// The tiles in a clockwise spiral from the top left corner, and then the blank.
    pub(super) fn snail(shape: Shape) -> Self {
        let (mut tiles, mut cell) = (vec![0; shape.cells()], 0);
        let (mut ways, columns) =
            ([1, shape.columns as isize, -1, -(shape.columns as isize)], shape.columns);
        for tile in 1..shape.cells() as u8 {
            tiles[cell] = tile;
            let is_free = |next: &usize| {
                tiles.get(*next) == Some(&0)
                    && (next / columns == cell / columns || next % columns == cell % columns)
            };
            if !cell.checked_add_signed(ways[0]).as_ref().is_some_and(is_free) {
                ways.rotate_left(1);
            }
            cell = cell.wrapping_add_signed(ways[0]);
        }
        Self { shape, tiles }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.tiles.chunks(self.shape.columns)
    }

    pub(super) fn cell_of(&self, tile: u8) -> usize {
        self.tiles.iter().position(|&other| other == tile).expect("a board has every tile")
    }

    /// Moves the blank. Panics if that leads off the board.
    pub(super) fn slide(&mut self, way: Move) {
        let blank = self.cell_of(0);
        self.tiles.swap(blank, self.shape.step(blank, way).expect("the move is legal"));
    }

    /// This board, and the one after each of `moves`.
    pub(crate) fn along(&self, moves: &[Move]) -> Vec<Self> {
        let mut board = self.clone();
        let later = moves.iter().map(|&way| {
            board.slide(way);
            board.clone()
        });
        std::iter::once(self.clone()).chain(later).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |tiles: &[u8]| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        f.write_str(&self.rows().map(row).collect::<Vec<_>>().join("/"))
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A start and a goal of one shape. It displays as a line of a file of boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Pair {
    pub(crate) start: Board,
    pub(crate) goal: Board,
}

impl Pair {
    pub(crate) fn shape(&self) -> Shape {
        self.start.shape
    }

    /// For each cell of the start, the cell where its tile belongs.
    ///
    /// The solvers name each tile by this home, so all that they know of a goal is its blank.
    pub(super) fn homes(&self) -> Vec<u8> {
        self.start.tiles.iter().map(|&tile| self.goal.cell_of(tile) as u8).collect()
    }

    /// The board whose tiles have these `homes`.
    pub(super) fn board_of(&self, homes: &[u8]) -> Board {
        let tiles = homes.iter().map(|&home| self.goal.tiles[usize::from(home)]).collect();
        Board { shape: self.shape(), tiles }
    }

    /// Why no moves lead from the start to the goal, if none do.
    pub(crate) fn obstacle(&self) -> Option<String> {
        let (shape, blank) = (self.shape(), self.goal.cell_of(0));
        let homes = self.homes().into_iter().map(usize::from).filter(|&home| home != blank);
        let count = inversions::count(homes, &mut vec![0; shape.cells()]);
        let (rows, _) = shape.offset(self.start.cell_of(0), blank);
        // A move up or down takes one tile past the rest of a row, and a move sideways past none.
        if shape.columns % 2 == 1 {
            (count % 2 == 1).then(|| {
                format!(
                    "the number of inversions against the goal is odd ({count}), and on a board \
                     of odd width every move keeps it odd"
                )
            })
        } else {
            ((count + rows) % 2 == 1).then(|| {
                format!(
                    "the inversions against the goal ({count}) plus the blank's rows from its \
                     goal ({rows}) are odd, and on a board of even width every move keeps them odd"
                )
            })
        }
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.start, self.goal)
    }
}
