//! How threads that search one position divide the work.
//!
//! Each thread searches the whole tree, and finds the others' results in the table. At a node that
//! several are in, all take the first move, since it usually settles the matter. Once a move has
//! failed, each takes one that no other has. This is Weill's ABDADA (1996). It is only advice:
//! whatever a race does here, the answer is the same.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::super::board::{CELLS, WIDTH};
use super::table::{KEY_BITS, Key};

const SLOTS_PER_PLY: usize = 64;
const ALL_COLUMNS: Columns = (1 << WIDTH) - 1;
/// Above the key, a slot has the columns that are taken, and whether any has failed.
const HAS_FAILED: u64 = 1 << (KEY_BITS as usize + WIDTH);

/// A bit for each column.
pub(super) type Columns = u8;

/// The nodes that are being searched.
pub(super) struct Splits(Vec<Slot>);

/// It has a cache line to itself.
#[derive(Default)]
#[repr(align(64))]
struct Slot(AtomicU64);

/// A thread's part in one node.
#[derive(Clone, Copy)]
pub(super) struct Split<'a> {
    slot: &'a AtomicU64,
    key: u64,
}

impl Splits {
    pub(super) fn new() -> Self {
        Self((0..CELLS as usize * SLOTS_PER_PLY).map(|_| Slot::default()).collect())
    }

    /// Opens or joins the node with this `key`, unless another node has its slot.
    pub(super) fn enter(&self, Key(key): Key, discs: u32) -> Option<Split<'_>> {
        let place = (key >> (KEY_BITS - SLOTS_PER_PLY.ilog2())) as usize;
        let split = Split { slot: &self.0[discs as usize * SLOTS_PER_PLY + place].0, key };
        let is_opened = split.slot.compare_exchange(0, key, Relaxed, Relaxed).is_ok();
        (is_opened || split.is_open()).then_some(split)
    }
}

impl Split<'_> {
    fn holds(self, word: u64) -> bool {
        word % (1 << KEY_BITS) == self.key
    }

    /// Whether no thread has left the node yet.
    pub(super) fn is_open(self) -> bool {
        self.holds(self.slot.load(Relaxed))
    }

    /// The columns to try before any others.
    pub(super) fn preferred(self) -> Columns {
        let word = self.slot.load(Relaxed);
        let taken = (word >> KEY_BITS) as Columns & ALL_COLUMNS;
        if word & HAS_FAILED == 0 { taken } else { !taken }
    }

    pub(super) fn take(self, column: usize) {
        self.change(|word| word | 1 << (KEY_BITS as usize + column));
    }

    pub(super) fn note_failure(self) {
        self.change(|word| word | HAS_FAILED);
    }

    pub(super) fn close(self) {
        self.change(|_| 0);
    }

    fn change(self, to: impl Fn(u64) -> u64) {
        let _ = self.slot.fetch_update(Relaxed, Relaxed, |word| self.holds(word).then(|| to(word)));
    }
}
