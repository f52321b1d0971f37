//! The longest path through a region that the opponent can no longer enter.
//!
//! A depth-first search hugs the walls, and drops any path that the chambers' bound shows cannot
//! beat the best so far. Left alone it would only ever rework the last steps, so it restarts from
//! random points along the best path. That path is kept from turn to turn, and only gets longer.

use std::cmp::Reverse;

use rand::RngExt;

use super::Direction;
use super::field::Field;
use super::kernel::{Chambers, FillBound, Layout, Query};
use crate::search::{Meter, Stop};
use crate::seed::{self, Draws, Stream};

/// A step that the search may yet take.
#[derive(Clone, Copy, Debug)]
struct Branch {
    /// The steps before it.
    depth: usize,
    direction: Direction,
    /// No path through it has more steps in all.
    bound: usize,
}

struct Filler<'a, L: Layout> {
    start: Field<L>,
    /// The field at the end of `path`.
    field: Field<L>,
    path: Vec<Direction>,
    best: &'a mut Vec<Direction>,
    branches: Vec<Branch>,
    chambers: Chambers,
    random: Stream,
    meter: &'a mut Meter,
}

/// Lengthens `plan`, a path from the first head, until none is longer or the budget ends.
/// Whatever part of the plan does not fit the field is dropped first.
pub(super) fn lengthen<L: Layout>(
    field: Field<L>,
    plan: &mut Vec<Direction>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let random = seed::stream(field.place(field.heads[0]) as u64);
    let (path, branches, chambers) = Default::default();
    let mut filler =
        Filler { start: field, field, path, best: plan, branches, chambers, random, meter };
    filler.follow_best(usize::MAX);
    filler.best.truncate(filler.path.len());
    // The last budget may have ended in the middle of a dive.
    filler.search(0)?;

    for restart in 1_usize.. {
        // Mostly short searches, and ever more rarely one twice as long, so that one will finish.
        let retreats = 4 << restart.trailing_zeros();
        let kept = if restart % 2 == 0 { 0 } else { filler.random.within(0..=filler.best.len()) };
        filler.follow_best(kept);
        if filler.search(retreats)? && kept == 0 {
            break;
        }
    }
    Ok(())
}

impl<L: Layout> Filler<'_, L> {
    /// Starts again, and takes up to `steps` of the best path.
    fn follow_best(&mut self, steps: usize) {
        self.field = self.start;
        self.path.clear();
        while let Some(&direction) = self.best.get(self.path.len())
            && self.path.len() < steps
            && self.field.free.contains(L::step(self.field.heads[0], direction))
        {
            self.advance(direction);
        }
    }

    /// Searches on from the path, backing up at most `retreats` times. Says if it saw everything.
    fn search(&mut self, mut retreats: usize) -> Result<bool, Stop> {
        self.branches.clear();
        loop {
            // The first steps cost a hundred times the last, so the meter cannot pace its looks.
            let stop = self.meter.look().and_then(|()| self.meter.expand());
            let branched = stop.is_ok() && self.branch();
            if !branched && self.path.len() > self.best.len() {
                self.best.clone_from(&self.path);
            }
            stop?;
            let Some(next) = std::iter::from_fn(|| self.branches.pop())
                .find(|branch| branch.bound > self.best.len())
            else {
                return Ok(true);
            };
            if next.depth < self.path.len() {
                if retreats == 0 {
                    return Ok(false);
                }
                retreats -= 1;
            }
            while next.depth < self.path.len() {
                self.retreat();
            }
            self.advance(next.direction);
        }
    }

    /// Stacks the steps from the end of the path, the most promising on top. Says if there are any.
    fn branch(&mut self) -> bool {
        let (field, depth, first) = (self.field, self.path.len(), self.branches.len());
        let mut ranks = [(0, Reverse(0), 0_u32); 4];
        for (direction, cell) in field.exits(field.heads[0]) {
            let bound =
                depth + 1 + FillBound { head: cell, chambers: &mut self.chambers }.on(&field.free);
            ranks[direction as usize] =
                (bound, Reverse(field.exits(cell).count()), self.random.random());
            self.branches.push(Branch { depth, direction, bound });
        }
        self.branches[first..].sort_unstable_by_key(|branch| ranks[branch.direction as usize]);
        self.branches.len() > first
    }

    fn advance(&mut self, direction: Direction) {
        self.field.heads[0] = L::step(self.field.heads[0], direction);
        self.field.free.remove(self.field.heads[0]);
        self.path.push(direction);
    }

    fn retreat(&mut self) {
        let last = self.path.pop().expect("a branch is never above the start");
        self.field.free.insert(self.field.heads[0]);
        self.field.heads[0] = L::step(self.field.heads[0], last.opposite());
    }
}
