//! Seeded maps that are fair to both seats.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::field::with_field;
use super::kernel::{Distance, Query};
use super::{Direction, Point, Position, Tile};
use crate::seed::{self, Draws, Stream};

/// The fewest rows or columns in a generated map, its outer wall included.
pub(crate) const MIN_SIDE: usize = 7;

/// A walled map with each side's length in `sides`. It is the same from both seats, by a half
/// turn or in a mirror, and the players can reach each other.
pub(crate) fn generate(seed: u64, sides: RangeInclusive<usize>) -> Position {
    let mut random = seed::stream(seed);
    loop {
        if let Some(position) = Sketch::new(&mut random, &sides).finish(&mut random) {
            return position;
        }
    }
}

struct Sketch {
    width: usize,
    height: usize,
    is_mirrored: bool,
    tiles: Vec<Tile>,
}

impl Sketch {
    fn new(random: &mut Stream, sides: &RangeInclusive<usize>) -> Self {
        let [width, height] = [(); 2].map(|()| random.within(sides.clone()));
        let tiles = vec![Tile::Free; width * height];
        let mut sketch = Self { width, height, is_mirrored: random.random_ratio(1, 3), tiles };
        sketch.wall(Point::default(), Direction::Right, width);
        sketch.wall(Point::default(), Direction::Down, height);
        sketch.wall(Point { row: height - 1, column: 0 }, Direction::Right, width);

        // Maps run from bare rooms through scattered pillars to rooms with doors.
        let longest = random.pick(&[1, 4, width.min(height) / 2]);
        for _ in 0..random.within(0..=width * height / (10 * (longest + 1))) {
            let (start, direction) = (sketch.inner_point(random), random.pick(&Direction::ALL));
            sketch.wall(start, direction, random.within(longest.div_ceil(2)..=longest));
        }
        sketch
    }

    fn inner_point(&self, random: &mut Stream) -> Point {
        let row = random.within(1..=self.height - 2);
        Point { row, column: random.within(1..=self.width - 2) }
    }

    /// Where the other seat sees what one seat sees at `point`.
    fn twin(&self, point: Point) -> Point {
        let row = if self.is_mirrored { point.row } else { self.height - 1 - point.row };
        Point { row, column: self.width - 1 - point.column }
    }

    fn wall(&mut self, start: Point, direction: Direction, length: usize) {
        let line = std::iter::successors(Some(start), |point| Some(point.step(direction)));
        for point in line.take(length) {
            if point.row < self.height && point.column < self.width {
                for Point { row, column } in [point, self.twin(point)] {
                    self.tiles[row * self.width + column] = Tile::Wall;
                }
            }
        }
    }

    /// Adds the players, unless they would start too near each other or be walled apart.
    fn finish(self, random: &mut Stream) -> Option<Position> {
        let head = self.inner_point(random);
        let heads = [head, self.twin(head)];
        let position =
            (heads[0] != heads[1]).then(|| Position::new(self.width, self.tiles, heads))?;
        let steps = with_field!(&position, 0, |field| Distance(field.heads).on(&field.free));
        (steps >= 4).then_some(position)
    }
}
