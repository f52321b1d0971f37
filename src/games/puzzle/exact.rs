//! Optimal solutions on boards of up to 16 cells: IDA* that updates its look-ups move by move.

use super::patterns::{Cursor, PatternDatabase, Patterns, View};
use super::{Answer, Move, Pair};
use crate::search::{Meter, Stop};
use crate::seed;

pub(super) const MOST_CELLS: usize = 16;

/// Solves a solvable `pair`. Out of budget, the answer has only a lower bound.
pub(super) fn solve(pair: &Pair, patterns: &Patterns, meter: Meter) -> Answer {
    let (homes, blank) = (pair.homes(), pair.start.cell_of(0));
    let mut search = Search {
        trackers: patterns.views.each_ref().map(|view| Tracker::new(view, &homes)),
        exits: &pair.shape().exit_table(),
        tried: Vec::new(),
        moves: Vec::new(),
        meter,
    };
    let start = Position {
        homes: homes.iter().rev().fold(0, |packed, &home| packed << 4 | u64::from(home)),
        blank,
        sums: search.trackers.each_ref().map(|t| t.cursors.iter().map(|at| at.moves).sum()),
    };
    let mut threshold = start.sums[0].max(start.sums[1]);
    let stop = loop {
        search.fit_table(patterns.bytes());
        match search.descend(start, blank, threshold) {
            Ok(true) => break Stop::Finished,
            // Each move changes each sum by one, so f keeps its parity.
            Ok(false) => threshold += 2,
            Err(stop) => break stop,
        }
    };
    let is_solved = stop == Stop::Finished;
    Answer {
        moves: is_solved.then(|| search.moves.into_iter().rev().collect()),
        optimal: is_solved,
        lower_bound: threshold as usize,
        closed: search.tried.iter().filter(|(homes, _)| *homes != 0).count(),
        ..Answer::unsolved(search.meter.finish(stop))
    }
}

/// One view's arrangements, kept in step with the board.
struct Tracker<'a> {
    cells: [u8; MOST_CELLS],
    /// For each home on the board, its tile's group and that group's table.
    groups: [(usize, &'a PatternDatabase); MOST_CELLS],
    cursors: [Cursor; 4],
}

impl<'a> Tracker<'a> {
    fn new(view: &'a View, homes: &[u8]) -> Self {
        let tables = &view.database.tables;
        let cells = std::array::from_fn(|cell| view.cells.get(cell).copied().unwrap_or(0));
        let holds =
            |table: &PatternDatabase, home: u8| table.homes.contains(&cells[usize::from(home)]);
        let group_of = |home| tables.iter().position(|table| holds(table, home as u8)).unwrap_or(0);
        let mut cursors = [Cursor::default(); 4];
        view.look_up(homes, |group, arrangement| {
            let covered = homes.iter().zip(cells).filter(|&(&home, _)| holds(&tables[group], home));
            cursors[group] = Cursor::new(arrangement, covered.map(|(_, cell)| 1 << cell).sum());
        });
        let groups = std::array::from_fn(group_of).map(|group| (group, &tables[group]));
        Self { cells, groups, cursors }
    }

    /// A tile's slide, as this view sees it.
    #[inline(always)]
    fn slide(&self, home: usize, from: usize, to: usize) -> Slide {
        let (group, table) = self.groups[home];
        let before = self.cursors[group];
        let after = table.slide(before, self.cells[from].into(), self.cells[to].into());
        Slide { group, before, after }
    }
}

#[derive(Clone, Copy, Default)]
struct Slide {
    group: usize,
    before: Cursor,
    after: Cursor,
}

#[derive(Clone, Copy)]
struct Position {
    /// Four bits for each cell: the home of its tile.
    homes: u64,
    blank: usize,
    /// Each view's bound on the moves that are left.
    sums: [i16; 2],
}

struct Search<'a> {
    trackers: [Tracker<'a>; 2],
    exits: &'a [Vec<(Move, usize)>],
    /// A lossy hash table of the boards expanded, each with the moves that it had left.
    tried: Vec<(u64, i16)>,
    /// The solution, last move first.
    moves: Vec<Move>,
    meter: Meter,
}

impl Search<'_> {
    /// Sizes the table for the next pass. Beyond the processor's cache it saves less than it costs.
    fn fit_table(&mut self, bytes_held: usize) {
        const MOST: u64 = 1 << 15;
        let wanted = (self.meter.stats.expanded * 4).clamp(16, MOST).next_power_of_two() as usize;
        let fits = self.meter.hold(wanted, bytes_held + wanted * size_of::<(u64, i16)>()).is_ok();
        self.tried.resize(if fits { wanted } else { self.tried.len().max(1) }, (0, 0));
    }

    fn slot_of(&self, homes: u64) -> usize {
        seed::mix(homes) as usize & (self.tried.len() - 1)
    }

    /// Whether the goal is within `moves_left`. It recurses no deeper than a solution is long.
    fn descend(&mut self, at: Position, came_from: usize, moves_left: i16) -> Result<bool, Stop> {
        if at.sums[0] == 0 {
            return Ok(true);
        }
        let slot = self.slot_of(at.homes);
        let (tried, tried_with) = self.tried[slot];
        let home_at = |cell: usize| (at.homes >> (4 * cell) & 15) as usize;
        // All look-ups start before any is needed, so their cache misses overlap.
        let (exits, mut slides) = (&self.exits[at.blank], [[Slide::default(); 2]; 4]);
        for (slides, &(_, from)) in slides.iter_mut().zip(exits) {
            if from != came_from {
                slides[0] = self.trackers[0].slide(home_at(from), from, at.blank);
                slides[1] = self.trackers[1].slide(home_at(from), from, at.blank);
            }
        }
        if tried == at.homes && tried_with >= moves_left {
            return Ok(false);
        }
        self.tried[slot] = (at.homes, moves_left);
        self.meter.expand()?;
        for ([first, second], &(way, from)) in slides.iter().zip(exits) {
            if from == came_from {
                continue;
            }
            self.meter.stats.generated += 1;
            let rise = |slide: &Slide| slide.after.moves - slide.before.moves;
            let sums = [at.sums[0] + rise(first), at.sums[1] + rise(second)];
            if sums[0].max(sums[1]) >= moves_left {
                continue;
            }
            let swap = (home_at(from) ^ home_at(at.blank)) as u64;
            let homes = at.homes ^ swap << (4 * from) ^ swap << (4 * at.blank);
            self.trackers[0].cursors[first.group] = first.after;
            self.trackers[1].cursors[second.group] = second.after;
            if self.descend(Position { homes, blank: from, sums }, at.blank, moves_left - 1)? {
                self.moves.push(way);
                return Ok(true);
            }
            self.trackers[0].cursors[first.group] = first.before;
            self.trackers[1].cursors[second.group] = second.before;
        }
        Ok(false)
    }
}
