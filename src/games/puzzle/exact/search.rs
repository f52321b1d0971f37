//! One thread's depth-first search, which updates its look-ups move by move.

use super::{Branch, MOST_CELLS};
use crate::games::puzzle::Move;
use crate::games::puzzle::patterns::{Cursor, PatternDatabase, Patterns, View};
use crate::search::{Meter, Stats, Stop};
use crate::seed;

const MOST_GROUPS: usize = 5;
/// A packed board has this many bits for each cell.
const CELL_BITS: usize = 5;

/// One view's arrangements, kept in step with the board.
struct Tracker<'a> {
    view: &'a View,
    cells: [u8; MOST_CELLS],
    /// For each home on the board, its tile's group and that group's table.
    groups: [(usize, &'a PatternDatabase); MOST_CELLS],
    cursors: [Cursor; MOST_GROUPS],
}

impl<'a> Tracker<'a> {
    fn new(view: &'a View) -> Self {
        let tables = &view.database.tables;
        let cells = std::array::from_fn(|cell| view.cells.get(cell).copied().unwrap_or(0));
        let holds =
            |table: &PatternDatabase, home: u8| table.homes.contains(&cells[usize::from(home)]);
        let group_of = |home| tables.iter().position(|table| holds(table, home as u8)).unwrap_or(0);
        let groups = std::array::from_fn(group_of).map(|group| (group, &tables[group]));
        Self { view, cells, groups, cursors: Default::default() }
    }

    /// Sets the cursors to the board with these `homes`, and gives their sum.
    fn place(&mut self, homes: &[u8]) -> i16 {
        self.view.look_up(homes, |group, arrangement| {
            let table = &self.view.database.tables[group];
            let is_covered = |home: u8| table.homes.contains(&self.cells[usize::from(home)]);
            let covered = homes.iter().zip(self.cells).filter(|&(&home, _)| is_covered(home));
            self.cursors[group] =
                Cursor::new(arrangement, covered.map(|(_, cell)| 1 << cell).sum());
        });
        self.cursors.iter().map(|cursor| cursor.moves).sum()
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
    /// The search's `homes`, packed.
    key: u128,
    blank: usize,
    /// Each view's bound on the moves that are left.
    sums: [i16; 2],
}

pub(super) struct Search<'a> {
    trackers: [Tracker<'a>; 2],
    /// For each cell, the home of its tile.
    homes: [u8; MOST_CELLS],
    exits: &'a [Vec<(Move, usize)>],
    /// A lossy hash table of the boards expanded, each with the moves that it had left.
    tried: Vec<(u128, i16)>,
    /// The solution, last move first.
    moves: Vec<Move>,
    meter: Meter,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        patterns: &'a Patterns,
        exits: &'a [Vec<(Move, usize)>],
        meter: Meter,
    ) -> Self {
        let trackers = patterns.views.each_ref().map(Tracker::new);
        Self { trackers, homes: [0; _], exits, tried: Vec::new(), moves: Vec::new(), meter }
    }

    pub(super) fn stats(&self) -> Stats {
        self.meter.stats
    }

    pub(super) fn boards_held(&self) -> usize {
        self.tried.iter().filter(|(key, _)| *key != 0).count()
    }

    /// Sizes the table for the next pass. Beyond the processor's cache it saves less than it costs.
    pub(super) fn fit_table(&mut self) {
        const MOST: u64 = 1 << 15;
        let wanted = (self.meter.stats.expanded * 4).clamp(16, MOST).next_power_of_two() as usize;
        let fits = self.meter.hold(wanted, wanted * size_of::<(u128, i16)>()).is_ok();
        self.tried.resize(if fits { wanted } else { self.tried.len().max(1) }, (0, 0));
    }

    /// A solution through `branch` of at most `length` moves.
    pub(super) fn solve(
        &mut self,
        branch: &Branch,
        length: usize,
    ) -> Result<Option<Vec<Move>>, Stop> {
        self.homes[..branch.homes.len()].copy_from_slice(&branch.homes);
        let key =
            branch.homes.iter().rev().fold(0, |key, &home| key << CELL_BITS | u128::from(home));
        let sums = self.trackers.each_mut().map(|tracker| tracker.place(&branch.homes));
        let (start, moves_left) =
            (Position { key, blank: branch.blank, sums }, (length - branch.moves.len()) as i16);
        let is_solved = sums[0].max(sums[1]) <= moves_left
            && self.descend(start, branch.came_from, moves_left)?;
        Ok(is_solved
            .then(|| branch.moves.iter().copied().chain(self.moves.drain(..).rev()).collect()))
    }

    fn slot_of(&self, key: u128) -> usize {
        seed::mix(key as u64 ^ ((key >> 64) as u64).rotate_left(2)) as usize
            & (self.tried.len() - 1)
    }

    /// Whether the goal is within `moves_left`. It recurses no deeper than a solution is long.
    fn descend(&mut self, at: Position, came_from: usize, moves_left: i16) -> Result<bool, Stop> {
        if at.sums[0] == 0 {
            return Ok(true);
        }
        let slot = self.slot_of(at.key);
        let (tried, tried_with) = self.tried[slot];
        // All look-ups start before any is needed, so their cache misses overlap.
        let (exits, mut slides) = (&self.exits[at.blank], [[Slide::default(); 2]; 4]);
        for (slides, &(_, from)) in slides.iter_mut().zip(exits) {
            if from != came_from {
                let home = self.homes[from].into();
                slides[0] = self.trackers[0].slide(home, from, at.blank);
                slides[1] = self.trackers[1].slide(home, from, at.blank);
            }
        }
        if tried == at.key && tried_with >= moves_left {
            return Ok(false);
        }
        self.tried[slot] = (at.key, moves_left);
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
            let swap = u128::from(self.homes[from] ^ self.homes[at.blank]);
            let key = at.key ^ swap << (CELL_BITS * from) ^ swap << (CELL_BITS * at.blank);
            self.homes.swap(from, at.blank);
            self.trackers[0].cursors[first.group] = first.after;
            self.trackers[1].cursors[second.group] = second.after;
            if self.descend(Position { key, blank: from, sums }, at.blank, moves_left - 1)? {
                self.moves.push(way);
                return Ok(true);
            }
            self.homes.swap(from, at.blank);
            self.trackers[0].cursors[first.group] = first.before;
            self.trackers[1].cursors[second.group] = second.before;
        }
        Ok(false)
    }
}
