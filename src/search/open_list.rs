//! A*'s queue: the lowest f first, and of those the node added last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::Stop;
use super::memory::Ledger;

/// The id of no node.
pub(super) const NONE: u32 = u32::MAX;

/// Nodes of equal f, linked from the newest back. The greatest run is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    f: Reverse<i64>,
    newest: u32,
}

/// A heap of runs, behind a few runs that are still growing.
///
/// Whole-number costs give few values of f at a time. Nodes then join and leave the growing runs
/// in constant time, and never touch the heap.
#[derive(Default)]
pub(super) struct OpenList {
    growing: [Option<Run>; 3],
    next_to_retire: usize,
    heap: BinaryHeap<Run>,
}

impl OpenList {
    /// Adds a node with a higher id than any before. Returns the link for the node to keep.
    #[inline]
    pub(super) fn push(&mut self, f: f64, id: u32, ledger: &mut Ledger) -> Result<u32, Stop> {
        // Adding 0 turns -0 into 0.
        let f = Reverse(flip_negatives((f + 0.0).to_bits() as i64));
        if let Some(run) = self.growing.iter_mut().flatten().find(|run| run.f == f) {
            return Ok(std::mem::replace(&mut run.newest, id));
        }
        if self.heap.len() == self.heap.capacity() {
            self.grow(ledger)?;
        }
        let place = self.growing.iter().position(Option::is_none).unwrap_or_else(|| {
            self.next_to_retire = (self.next_to_retire + 1) % self.growing.len();
            self.next_to_retire
        });
        if let Some(retired) = self.growing[place].replace(Run { f, newest: id }) {
            self.heap.push(retired);
        }
        Ok(NONE)
    }

    #[cold]
    fn grow(&mut self, ledger: &mut Ledger) -> Result<(), Stop> {
        let old = self.heap.capacity();
        let more = old / 2 + 16;
        ledger.claim((old + more) * size_of::<Run>())?;
        self.heap.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        ledger.release(old * size_of::<Run>());
        Ok(())
    }

    /// Takes the next node's f and id. `link_of` gives back what [`push`](Self::push) returned.
    #[inline]
    pub(super) fn pop(&mut self, link_of: impl Fn(u32) -> u32) -> Option<(f64, u32)> {
        let rest = |run: Run| Some(Run { newest: link_of(run.newest), ..run });
        let rest = |run: Run| rest(run).filter(|rest| rest.newest != NONE);
        let growing = self.growing.iter_mut().max()?;
        let taken = if *growing > self.heap.peek().copied() {
            let run = (*growing)?;
            *growing = rest(run);
            run
        } else {
            let mut top = self.heap.peek_mut()?;
            match rest(*top) {
                Some(rest) => std::mem::replace(&mut *top, rest),
                None => PeekMut::pop(top),
            }
        };
        Some((f64::from_bits(flip_negatives(taken.f.0) as u64), taken.newest))
    }
}

/// Maps a float's bits to an integer in the floats' order, and back.
#[inline]
fn flip_negatives(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}
