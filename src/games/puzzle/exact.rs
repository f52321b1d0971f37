//! Optimal solutions on boards of up to 16 cells: IDA* that updates its look-ups move by move.

use super::patterns::{Cursor, Patterns, Table, View};
use super::{Answer, Move, Pair};
use crate::search::{Meter, Stop};

pub(super) const MOST_CELLS: usize = 16;

/// Solves a solvable `pair`. Out of budget, the answer has only a lower bound.
pub(super) fn solve(pair: &Pair, patterns: &Patterns, mut meter: Meter) -> Answer {
    let homes = pair.homes();
    let exits = pair.shape().exit_table();
    let mut search = Search {
        board: std::array::from_fn(|cell| homes.get(cell).copied().unwrap_or(0)),
        trackers: patterns.views.each_ref().map(|view| Tracker::new(view, &homes)),
        exits: &exits,
        moves: Vec::new(),
        meter: &mut meter,
    };
    let sums = search.trackers.each_ref().map(|t| t.cursors.iter().map(|at| at.moves).sum::<i16>());
    let (blank, mut threshold) = (pair.start.cell_of(0), sums[0].max(sums[1]));
    let stop = loop {
        match search.descend(blank, blank, sums, threshold) {
            Ok(true) => break Stop::Finished,
            // Each move changes each sum by one, so f keeps its parity.
            Ok(false) => threshold += 2,
            Err(stop) => break stop,
        }
    };
    let is_solved = stop == Stop::Finished;
    let moves = is_solved.then(|| search.moves.into_iter().rev().collect());
    meter.stats.peak_nodes = threshold as u64 + 1;
    Answer {
        moves,
        optimal: is_solved,
        lower_bound: threshold as usize,
        closed: threshold as usize,
        ..Answer::unsolved(meter.finish(stop))
    }
}

/// One view's arrangements, kept in step with the board.
struct Tracker<'a> {
    cells: [u8; MOST_CELLS],
    /// For each home on the board, its tile's group and that group's table.
    groups: [(usize, &'a Table); MOST_CELLS],
    cursors: [Cursor; 4],
}

impl<'a> Tracker<'a> {
    fn new(view: &'a View, homes: &[u8]) -> Self {
        let tables = &view.database.tables;
        let cells = std::array::from_fn(|cell| view.cells.get(cell).copied().unwrap_or(0));
        let holds = |table: &Table, home: u8| table.homes.contains(&cells[usize::from(home)]);
        let group_of = |home| tables.iter().position(|table| holds(table, home as u8)).unwrap_or(0);
        let mut cursors = [Cursor::default(); 4];
        view.look_up(homes, |group, arrangement| {
            let covered = homes.iter().zip(cells).filter(|&(&home, _)| holds(&tables[group], home));
            cursors[group] = Cursor::new(arrangement, covered.map(|(_, cell)| 1 << cell).sum());
        });
        let groups = std::array::from_fn(group_of).map(|group| (group, &tables[group]));
        Self { cells, groups, cursors }
    }

    /// A tile's group, and its cursor before and after the tile slides.
    #[inline(always)]
    fn slide(&self, home: u8, from: usize, to: usize) -> (usize, Cursor, Cursor) {
        let (group, table) = self.groups[usize::from(home)];
        let before = self.cursors[group];
        (group, before, table.slide(before, self.cells[from].into(), self.cells[to].into()))
    }
}

struct Search<'a> {
    /// Each cell's tile, named by its home. The blank's cell holds a stale one.
    board: [u8; MOST_CELLS],
    trackers: [Tracker<'a>; 2],
    exits: &'a [Vec<(Move, usize)>],
    /// The solution, last move first.
    moves: Vec<Move>,
    meter: &'a mut Meter,
}

impl Search<'_> {
    /// Whether the goal is within `moves_left`. It recurses no deeper than a solution is long.
    fn descend(
        &mut self,
        blank: usize,
        came_from: usize,
        sums: [i16; 2],
        moves_left: i16,
    ) -> Result<bool, Stop> {
        if sums[0] == 0 {
            return Ok(true);
        }
        self.meter.expand()?;
        for &(way, from) in &self.exits[blank] {
            if from == came_from {
                continue;
            }
            self.meter.stats.generated += 1;
            let home = self.board[from];
            let slides = self.trackers.each_ref().map(|tracker| tracker.slide(home, from, blank));
            let sums = [0, 1].map(|view| sums[view] + slides[view].2.moves - slides[view].1.moves);
            if sums[0].max(sums[1]) >= moves_left {
                continue;
            }
            self.board[blank] = home;
            for (tracker, (group, _, after)) in self.trackers.iter_mut().zip(slides) {
                tracker.cursors[group] = after;
            }
            if self.descend(from, blank, sums, moves_left - 1)? {
                self.moves.push(way);
                return Ok(true);
            }
            for (tracker, (group, before, _)) in self.trackers.iter_mut().zip(slides) {
                tracker.cursors[group] = before;
            }
            self.board[from] = home;
        }
        Ok(false)
    }
}
