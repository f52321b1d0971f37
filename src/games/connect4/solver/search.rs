//! One thread's search for whether a position reaches a target score.
//!
//! Moves that lose at once are never tried, forced ones are followed with no look at a table, and
//! every child is tested for a double threat and for zugzwang before any is searched.

use super::super::bits::{self, Cells};
use super::super::board::WIDTH;
use super::book::Book;
use super::node::Node;
use super::order::{History, Order};
use super::splits::{Split, Splits};
use super::table::{GrowingTable, Key, Known, TranspositionTable};
use super::{WORST_SCORE, kernel};
use crate::masks::indices;
use crate::search::{Meter, Stop};

/// Searches with a nearer horizon than this are cheaper to repeat than to fetch from main memory.
const FAR: i32 = 16;
/// Threads divide the work of searches with this horizon or more (fitted).
pub(super) const SHARED: i32 = 18;

/// What a thread keeps from one search to the next.
pub(super) struct Memory {
    near: TranspositionTable,
    far: GrowingTable,
    /// For each seat.
    history: [History; 2],
    age: u64,
}

impl Memory {
    pub(super) fn new(far: GrowingTable) -> Self {
        Self { near: TranspositionTable::small(), far, history: [History::EMPTY; 2], age: 0 }
    }

    pub(super) fn move_on(&mut self) {
        self.far.move_on();
        (self.history, self.age) = ([History::EMPTY; 2], (self.age + 1) % 16);
    }

    #[inline(always)]
    fn table(&self, horizon: i32) -> &TranspositionTable {
        if horizon >= FAR { self.far.table() } else { &self.near }
    }
}

pub(super) struct Search<'a> {
    pub(super) memory: &'a mut Memory,
    pub(super) meter: &'a mut Meter,
    pub(super) book: &'a Book,
    /// Where it meets the other threads, if there are any.
    pub(super) splits: Option<&'a Splits>,
    /// The shared nodes that it is in.
    pub(super) path: Vec<Split<'a>>,
}

/// A game that lasts longer than this many moves settles whether `node` reaches `target`.
#[inline(always)]
pub(super) fn horizon(node: &Node, target: i32) -> i32 {
    node.cells_left() - 2 * (target - 1).max(-target)
}

impl<'a> Search<'a> {
    /// Whether a mover who cannot win at once reaches `target`. A result of `target` or more is
    /// a floor under the score, and a lower one is a ceiling over it.
    pub(super) fn test(&mut self, node: Node, target: i32) -> Result<i32, Stop> {
        self.meter.expand()?;
        let (left, safe) = (node.cells_left(), node.safe_moves());
        let (quickest_loss, quickest_win) = (-(left - 2) / 2, (left - 1) / 2);
        if safe == 0 {
            Ok(-left / 2)
        } else if left <= 2 {
            Ok(0)
        } else if quickest_loss >= target {
            Ok(quickest_loss)
        } else if quickest_win < target {
            Ok(quickest_win)
        } else if let Some(score) = self.book.score(&node.board) {
            Ok(score)
        } else if bits::has_several(safe) {
            self.test_choices(node, safe, target)
        } else {
            let child = node.after(safe);
            let floor = -child.ceiling() as i32;
            Ok(if floor >= target { floor } else { -self.test(child, 1 - target)? })
        }
    }

    #[inline(always)]
    fn test_choices(&mut self, node: Node, safe: Cells, target: i32) -> Result<i32, Stop> {
        let horizon = horizon(&node, target);
        let [table, child_table] = [horizon, horizon - 1].map(|moves| self.memory.table(moves));

        // The entries travel from memory while the children are worked out.
        let (key, mut child_keys) = (Key::of(&node.board), [Key::default(); WIDTH]);
        table.prefetch(key);
        let mut count = 0;
        for bit in indices(safe) {
            child_keys[count] = Key::of(&node.board.with(1 << bit));
            child_table.prefetch(child_keys[count]);
            count += 1;
        }
        let children = kernel::vectorised(
            #[inline(always)]
            || node.children(safe),
        );

        let floor = children.floors.into_iter().fold(i64::MIN, i64::max) as i32;
        // Only a double threat wins with the next move but one, and the floor would show it.
        let ceiling = (node.cells_left() - 3) / 2;
        if floor >= target {
            return Ok(floor);
        } else if ceiling < target {
            return Ok(ceiling);
        }
        let known = table.get(key);
        if known.floor >= target {
            return Ok(known.floor);
        } else if known.ceiling < target {
            return Ok(known.ceiling);
        }
        let floors = child_keys[..count].iter().map(|&key| -child_table.get(key).ceiling);
        let floor = floors.fold(WORST_SCORE, i32::max);
        if floor >= target {
            return Ok(floor);
        }

        let (seat, nodes_before) = (node.board.seat(), self.meter.stats.expanded);
        let split = if horizon >= SHARED { self.enter(key, node.board.discs)? } else { None };
        let mut order = Order::new(safe, &children, &self.memory.history[seat], known.best);
        let (mut best, mut failed) = (WORST_SCORE, 0);
        let mut proved = None;
        while let Some((column, cell)) = next_move(&mut order, split) {
            match self.test(node.child(&children, column, cell), 1 - target) {
                Ok(reply) => best = best.max(-reply),
                Err(stop) => return self.abandon(split, stop, node, target),
            }
            if best >= target {
                self.memory.history[seat].learn(cell, failed, horizon);
                proved = Some(Known { floor: best, best: Some(column), ..known });
                break;
            }
            failed |= cell;
            if let Some(split) = split {
                split.note_failure();
            }
        }
        if horizon >= FAR {
            self.memory.far.reserve();
        }
        let proved = proved.unwrap_or(Known { ceiling: best, ..known });
        let nodes = self.meter.stats.expanded - nodes_before;
        self.memory.table(horizon).put(key, proved, nodes, self.memory.age);
        self.leave(split);
        Ok(best)
    }

    /// Joins the other threads in a node. It ends with [`Stop::Finished`] if one of them has left a
    /// node that this one is still in.
    fn enter(&mut self, key: Key, discs: u32) -> Result<Option<Split<'a>>, Stop> {
        let Some(splits) = self.splits else { return Ok(None) };
        if !self.path.iter().all(|split| split.is_open()) {
            return Err(Stop::Finished);
        }
        let split = splits.enter(key, discs);
        self.path.extend(split);
        Ok(split)
    }

    #[inline(always)]
    fn leave(&mut self, split: Option<Split<'_>>) {
        if let Some(split) = split {
            split.close();
            self.path.pop();
        }
    }

    /// Leaves a node whose search was stopped. If another thread finished it, the table has its answer.
    #[cold]
    fn abandon(
        &mut self,
        split: Option<Split<'_>>,
        stop: Stop,
        node: Node,
        target: i32,
    ) -> Result<i32, Stop> {
        self.leave(split);
        let is_wanted = stop == Stop::Finished && self.path.iter().all(|split| split.is_open());
        if is_wanted { self.test(node, target) } else { Err(stop) }
    }
}

#[inline(always)]
fn next_move(order: &mut Order, split: Option<Split<'_>>) -> Option<(usize, Cells)> {
    let Some(split) = split else { return order.next() };
    order.next_among(split.preferred()).inspect(|&(column, _)| split.take(column))
}
