//! A*'s queue: the lowest priority first, and of those the node added last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Stop;
use super::memory::Ledger;

/// The nodes' side of the queue: each keeps one link for it.
pub(super) trait Links {
    fn link(&self, id: u32) -> u32;
    fn set_link(&mut self, id: u32, link: u32);
}

/// A node's f, then its tie-break, as integers in the floats' order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority(i64, i64);

/// Nodes of one priority in a ring: the oldest links to the newest, and the rest to the next older.
/// The greatest run is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    priority: Reverse<Priority>,
    oldest: u32,
}

/// A heap of runs. Whole-number costs give few priorities, so that the heap stays small and most
/// nodes join and leave in constant time.
pub(super) struct OpenList {
    heap: BinaryHeap<Run>,
    /// By a hash of their priority, the runs that may still grow. Each is the newest of its kind.
    growing: [Option<Run>; 256],
}

impl OpenList {
    pub(super) fn new() -> Self {
        Self { heap: BinaryHeap::new(), growing: [None; 256] }
    }

    /// Adds a node with a higher id than any before.
    #[inline]
    pub(super) fn push(
        &mut self,
        (f, tie_break): (f64, f64),
        id: u32,
        nodes: &mut impl Links,
        ledger: &mut Ledger,
    ) -> Result<(), Stop> {
        let priority = Reverse(Priority(ordered(f), ordered(tie_break)));
        let slot = priority.0.slot();
        match self.growing[slot] {
            Some(run) if run.priority == priority => {
                nodes.set_link(id, nodes.link(run.oldest));
                nodes.set_link(run.oldest, id);
            }
            _ => {
                if self.heap.len() == self.heap.capacity() {
                    self.grow(ledger)?;
                }
                self.heap.push(*self.growing[slot].insert(Run { priority, oldest: id }));
                nodes.set_link(id, id);
            }
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, ledger: &mut Ledger) -> Result<(), Stop> {
        let mut runs = std::mem::take(&mut self.heap).into_vec();
        ledger.reserve(&mut runs, 1)?;
        self.heap = runs.into();
        Ok(())
    }

    /// The id of the next node.
    #[inline]
    pub(super) fn peek(&self, nodes: &impl Links) -> Option<u32> {
        self.heap.peek().map(|run| nodes.link(run.oldest))
    }

    /// Takes the next node's f and id.
    #[inline]
    pub(super) fn pop(&mut self, nodes: &mut impl Links) -> Option<(f64, u32)> {
        let run = *self.heap.peek()?;
        let newest = nodes.link(run.oldest);
        if newest == run.oldest {
            self.heap.pop();
            self.growing[run.priority.0.slot()].take_if(|growing| growing.oldest == run.oldest);
        } else {
            nodes.set_link(run.oldest, nodes.link(newest));
        }
        Some((f64::from_bits(flip_negatives(run.priority.0.0) as u64), newest))
    }
}

impl Priority {
    #[inline]
    fn slot(self) -> usize {
        let folded = (self.0 as u64).rotate_right(44) ^ (self.1 as u64).rotate_right(28);
        (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize
    }
}

/// A whole number that sorts as `value` does.
#[inline]
pub(crate) fn ordered(value: f64) -> i64 {
    // Adding 0 turns -0 into 0.
    flip_negatives((value + 0.0).to_bits() as i64)
}

/// Maps a float's bits to an integer in the floats' order, and back.
#[inline]
fn flip_negatives(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}
