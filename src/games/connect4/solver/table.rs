//! What the solver has proved about positions.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};

use super::super::bits;
use super::super::board::Board;
use super::kernel;

pub(super) const KEY_BITS: u32 = 49;
/// The low bits of a key, which its entry holds. A bucket's index holds at least the rest.
const TAG_BITS: u32 = 40;
/// Entries in a bucket.
const WAYS: usize = 4;
const BUCKET_BYTES: usize = size_of::<[Entry; WAYS]>();
/// A table of this size stays in a core's own cache.
pub(super) const SMALL_BYTES: usize = 256 << 10;

/// A position's name. No other has it, except perhaps its mirror image, which scores the same.
#[derive(Clone, Copy, Default)]
pub(super) struct Key(pub(super) u64);

impl Key {
    #[inline(always)]
    pub(super) fn of(board: &Board) -> Self {
        // Later in the game, a search seldom meets both a position and its mirror image.
        let key = board.key();
        let key = if board.discs < 12 { key.min(bits::mirror(key)) } else { key };
        // Multiplying by an odd number shuffles the keys without merging any.
        Self(key.wrapping_mul(0x1_3c6e_f372_fe95) % (1 << KEY_BITS))
    }

    fn tag(self) -> u64 {
        self.0 % (1 << TAG_BITS)
    }
}

/// A position's score lies from `floor` to `ceiling`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub(super) floor: i32,
    pub(super) ceiling: i32,
    /// The column that proved the floor. It is only a hint, since it may be the mirror image's.
    pub(super) best: Option<usize>,
}

/// From the top: the tag, 4 bits of age, 5 of work, 3 of best column and 6 of each bound.
/// All zeros says nothing, so new memory needs no clearing.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    fn new(key: Key, age: u64, nodes: u64, known: Known) -> Self {
        let work = u64::from((nodes + 1).ilog2().min(31));
        let best = known.best.map_or(0, |column| column as u64 + 1);
        let bounds = ((31 - known.ceiling) << 6 | (known.floor + 32)) as u64;
        Self(key.tag() << 24 | age << 20 | work << 15 | best << 12 | bounds)
    }

    fn tag(self) -> u64 {
        self.0 >> 24
    }

    /// How much it is worth keeping: the work behind it, but first whether it is of this `age`.
    fn worth(self, age: u64) -> u64 {
        u64::from(self.0 >> 20 & 15 == age) << 5 | self.0 >> 15 & 31
    }

    fn known(self) -> Known {
        Known {
            floor: (self.0 & 63) as i32 - 32,
            ceiling: 31 - (self.0 >> 6 & 63) as i32,
            best: ((self.0 >> 12 & 7) as usize).checked_sub(1),
        }
    }
}

/// Threads may share it with no lock. An entry is one word, so a race can lose one or leave two for
/// a key, but each is true.
pub(super) struct TranspositionTable {
    entries: Vec<AtomicU64>,
    /// Entries skipped so that no bucket straddles two cache lines.
    skipped: usize,
    index_bits: u32,
}

impl TranspositionTable {
    pub(super) fn small() -> Self {
        Self::with_index_bits((SMALL_BYTES / BUCKET_BYTES).ilog2())
    }

    fn with_index_bits(index_bits: u32) -> Self {
        let entries: Vec<_> = (0..(WAYS << index_bits) + WAYS).map(|_| AtomicU64::new(0)).collect();
        let skipped = entries.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / size_of::<Entry>();
        Self { entries, skipped, index_bits }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &[AtomicU64] {
        let start = self.skipped + WAYS * (key.0 >> (KEY_BITS - self.index_bits)) as usize;
        &self.entries[start..start + WAYS]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        kernel::prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Known {
        let mut found = 0;
        for entry in self.bucket(key) {
            let bits = entry.load(Relaxed);
            found = std::hint::select_unpredictable(Entry(bits).tag() == key.tag(), bits, found);
        }
        Entry(found).known()
    }

    /// Stores what `nodes` of work have shown, over the key's old entry or the least worth keeping.
    #[inline(always)]
    pub(super) fn put(&self, key: Key, known: Known, nodes: u64, age: u64) {
        let bucket = self.bucket(key);
        let rank = |way: usize| {
            let old = Entry(bucket[way].load(Relaxed));
            ((old.worth(age) + 1) * u64::from(old.tag() != key.tag())) as usize * WAYS + way
        };
        let way = (0..WAYS).map(rank).fold(usize::MAX, usize::min) % WAYS;
        bucket[way].store(Entry::new(key, age, nodes, known).0, Relaxed);
    }

    fn doubled(&self) -> Self {
        let larger = Self::with_index_bits(self.index_bits + 1);
        for (index, bucket) in self.entries[self.skipped..].chunks_exact(WAYS).enumerate() {
            let mut filled = [0; 2];
            // Each bucket splits in two, by the next bit of its keys.
            for bits in bucket.iter().map(|entry| entry.load(Relaxed)).filter(|&bits| bits != 0) {
                let half = (Entry(bits).tag() >> (KEY_BITS - larger.index_bits) & 1) as usize;
                let place = larger.skipped + WAYS * (2 * index + half) + filled[half];
                larger.entries[place].store(bits, Relaxed);
                filled[half] += 1;
            }
        }
        larger
    }
}

/// One thread's hold on a shared table, which starts small and doubles when one position's search
/// crowds it. Memory that easy positions never need would only cost them cache misses.
#[derive(Clone)]
pub(super) struct GrowingTable {
    held: Arc<Edition>,
    newest: Arc<Mutex<Arc<Edition>>>,
    most_bytes: usize,
    /// The threads that fill it, and what this one has stored for the present position.
    threads: usize,
    stored: usize,
}

struct Edition {
    table: TranspositionTable,
    is_outgrown: AtomicBool,
}

impl Edition {
    fn of(table: TranspositionTable) -> Arc<Self> {
        Arc::new(Self { table, is_outgrown: AtomicBool::new(false) })
    }
}

impl GrowingTable {
    /// A table that never holds more than `most_bytes`, or [`SMALL_BYTES`], even while it grows.
    pub(super) fn new(most_bytes: usize, threads: usize) -> Self {
        let held = Edition::of(TranspositionTable::small());
        Self { newest: Arc::new(Mutex::new(held.clone())), held, most_bytes, threads, stored: 0 }
    }

    #[inline(always)]
    pub(super) fn table(&self) -> &TranspositionTable {
        &self.held.table
    }

    pub(super) fn move_on(&mut self) {
        self.stored = 0;
        self.catch_up();
    }

    /// Makes room for one more entry.
    #[inline(always)]
    pub(super) fn reserve(&mut self) {
        self.stored += 1;
        if self.stored == (WAYS << self.table().index_bits) / 2 / self.threads {
            self.grow();
        } else if self.held.is_outgrown.load(Relaxed) {
            self.catch_up();
        }
    }

    #[cold]
    fn catch_up(&mut self) {
        self.held = self.newest.lock().unwrap_or_else(PoisonError::into_inner).clone();
    }

    #[cold]
    fn grow(&mut self) {
        let mut newest = self.newest.lock().unwrap_or_else(PoisonError::into_inner);
        let has_room = 3 * (BUCKET_BYTES << self.table().index_bits) <= self.most_bytes;
        // The other threads see the flag at their next store, and wait for the lock.
        if has_room && !self.held.is_outgrown.swap(true, Relaxed) {
            *newest = Edition::of(self.table().doubled());
        }
        self.held = newest.clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_entries_for_one_key_are_not_blended() {
        let (table, key) = (TranspositionTable::small(), Key(0x1_2345_6789_abcd));
        let bounds = [(1, 9), (2, 12)];
        for (entry, (floor, ceiling)) in table.bucket(key).iter().zip(bounds) {
            entry.store(Entry::new(key, 0, 1, Known { floor, ceiling, best: None }).0, Relaxed);
        }
        let known = table.get(key);
        assert!(bounds.contains(&(known.floor, known.ceiling)), "{known:?}");
    }
}
