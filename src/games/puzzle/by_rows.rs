//! A quick, long solution for any board: place a tile or two at a time, and leave them there.

use super::{Move, Pair, Shape};
use crate::search::{AStar, Meter, Problem, Stop};

/// Solves a solvable `pair`, and counts the nodes on `meter`.
pub(super) fn solve(pair: &Pair, meter: &mut Meter) -> Result<Vec<Move>, Stop> {
    let (shape, mut board, mut goal) = (pair.shape(), pair.start.clone(), pair.goal.clone());
    // The stages end with the blank in the last cell, from where it walks to its own.
    let mut to_corner = Vec::new();
    for way in [Move::Down, Move::Right] {
        while shape.step(goal.cell_of(0), way).is_some() {
            goal.slide(way);
            to_corner.push(way);
        }
    }
    let (mut moves, mut locked) = (Vec::new(), vec![false; shape.cells()]);
    for targets in stages(shape) {
        let cells = targets.map(|target| board.cell_of(goal.tiles[target]));
        let stage = Stage { shape, start: (board.cell_of(0), cells), targets, locked: &locked };
        let search = AStar::new(&stage, |state| stage.guide(state)).drop_duplicates(true);
        let outcome = search.run(&meter.left());
        meter.charge(&[outcome.stats]);
        for way in outcome.solution.ok_or(outcome.stats.stopped)?.actions {
            board.slide(way);
            append(&mut moves, way);
        }
        targets.iter().for_each(|&target| locked[target] = true);
    }
    to_corner.iter().rev().for_each(|way| append(&mut moves, way.opposite()));
    Ok(moves)
}

/// Adds a move, or takes back the last one if it undoes that.
fn append(moves: &mut Vec<Move>, way: Move) {
    if moves.pop_if(|last| *last == way.opposite()).is_none() {
        moves.push(way);
    }
}

/// The cells to fill, in order. What is left stays as square as it can, which keeps walks short.
fn stages(shape: Shape) -> Vec<[usize; 2]> {
    let (mut top, mut left, mut stages) = (0, 0, Vec::new());
    while (shape.rows - top).max(shape.columns - left) > 2 {
        let corner = top * shape.columns + left;
        let line: Vec<usize> = if shape.rows - top >= shape.columns - left {
            top += 1;
            (corner..top * shape.columns).collect()
        } else {
            left += 1;
            (corner..shape.cells()).step_by(shape.columns).collect()
        };
        // The last tile of a line cannot enter without moving the one before, so they go together.
        let (singles, &last_two) = line.split_last_chunk().expect("a line has two cells");
        stages.extend(singles.iter().map(|&cell| [cell; 2]).chain([last_two]));
    }
    // In the last 2x2, the blank and any one tile settle the rest.
    stages.push([top * shape.columns + left, shape.cells() - 1]);
    stages
}

/// Bringing two tiles, or one named twice, to their targets. The other free tiles are all alike.
struct Stage<'a> {
    shape: Shape,
    start: Cells,
    targets: [usize; 2],
    locked: &'a [bool],
}

/// The cells of the blank and of the two tiles. The blank may be one of those.
type Cells = (usize, [usize; 2]);

impl Stage<'_> {
    fn guide(&self, &(blank, tiles): &Cells) -> f64 {
        let away = [0, 1].map(|tile| self.shape.distance(tiles[tile], self.targets[tile]));
        let to_work = self.shape.distance(blank, tiles[usize::from(away[1] > away[0])]);
        (3 * (away[0] + away[1]) + to_work) as f64
    }
}

impl Problem for Stage<'_> {
    type State = Cells;
    type Action = Move;
    type Key = Cells;

    fn start(&self) -> Cells {
        self.start
    }

    fn actions(&self, &(blank, _): &Cells) -> impl IntoIterator<Item = Move> {
        self.shape.exits(blank).filter(|&(_, next)| !self.locked[next]).map(|(way, _)| way)
    }

    fn result(&self, &(blank, tiles): &Cells, &way: &Move) -> Cells {
        let next = self.shape.step(blank, way).expect("a legal move");
        let swapped = |cell| {
            if cell == next {
                blank
            } else if cell == blank {
                next
            } else {
                cell
            }
        };
        (next, tiles.map(swapped))
    }

    fn is_goal(&self, &(_, tiles): &Cells) -> bool {
        tiles == self.targets
    }

    fn key(&self, cells: &Cells) -> Option<Cells> {
        Some(*cells)
    }
}
