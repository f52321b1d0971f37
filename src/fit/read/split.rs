//! Which cases are held out: one group in five, so that no game is on both sides.

use rustc_hash::FxHashMap;

use crate::fit::held_out::FOLDS;
use crate::seed;

const GROUPS_PER_HELD_OUT: u64 = 5;
/// Rows with no group are taken in runs, since neighbours are often of one game. A run has this
/// share of the rows before it, so that a short file still has many.
const ROWS_PER_RUN_ROW: u64 = 200;
const LONGEST_RUN: u64 = 1000;

#[derive(Default)]
pub(super) struct Split {
    /// The fold of each group that has a name, if it is held out.
    named: FxHashMap<u64, Option<u8>>,
    /// Groups and runs so far.
    dealt: u64,
    ungrouped_rows: u64,
    /// Those up to the end of the present run, and its fold.
    run: (u64, Option<u8>),
}

impl Split {
    /// The fold of a case in this `group`, if it is held out.
    pub(super) fn fold_of(&mut self, group: Option<u64>) -> Option<u8> {
        let mut deal = || {
            self.dealt += 1;
            fold_at(self.dealt - 1)
        };
        if let Some(group) = group {
            return *self.named.entry(group).or_insert_with(deal);
        }
        if self.ungrouped_rows == self.run.0 {
            let length = (self.ungrouped_rows / ROWS_PER_RUN_ROW).clamp(1, LONGEST_RUN);
            self.run = (self.ungrouped_rows + length, deal());
        }
        self.ungrouped_rows += 1;
        self.run.1
    }

    pub(super) fn has_met(&self, group: u64) -> bool {
        self.named.contains_key(&group)
    }

    pub(super) fn groups(&self) -> usize {
        self.named.len()
    }
}

/// One of each five in a row is held out. A hash says which, and of the first five it is the last.
fn fold_at(number: u64) -> Option<u8> {
    let (round, place) = (number / GROUPS_PER_HELD_OUT, number % GROUPS_PER_HELD_OUT);
    let from_the_end = seed::mix(round) % GROUPS_PER_HELD_OUT;
    (place + from_the_end + 1 == GROUPS_PER_HELD_OUT).then_some((round % FOLDS as u64) as u8)
}
