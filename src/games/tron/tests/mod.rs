//! Tron against plain references, on random maps.

mod floods;
mod reading;
mod searches;

use rand::RngExt;

use super::{Point, Position, Tile, wire};
use crate::seed;

/// A map with no outer wall and no symmetry. Its share of walls depends on the seed.
fn scattered(seed: u64, width: usize, height: usize) -> Position {
    let mut random = seed::stream(seed);
    let walls = random.random_range(0..45);
    let mut tile = |_| if random.random_ratio(walls, 100) { Tile::Wall } else { Tile::Free };
    let tiles = (0..width * height).map(&mut tile).collect();
    let first = random.random_range(0..width * height);
    let second = (first + random.random_range(1..width * height)) % (width * height);
    Position::new(
        width,
        tiles,
        [first, second].map(|i| Point { row: i / width, column: i % width }),
    )
}

/// A map from rows in which `.` is a free cell.
fn drawn(rows: &[&str]) -> Position {
    let text = format!("{} {}\n{}", rows[0].len(), rows.len(), rows.join("\n").replace('.', " "));
    wire::parse(&text).unwrap().position
}

/// The steps in the longest path from the first head, by trying every path.
fn longest_path(position: &Position) -> usize {
    fn from(position: &Position, path: &mut Vec<Point>) -> usize {
        let mut longest = path.len() - 1;
        for next in super::Direction::ALL.map(|direction| path[path.len() - 1].step(direction)) {
            if position.tile(next) == Tile::Free && !path.contains(&next) {
                path.push(next);
                longest = longest.max(from(position, path));
                path.pop();
            }
        }
        longest
    }
    from(position, &mut vec![position.head(0)])
}
