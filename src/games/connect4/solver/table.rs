//! What the solver has proved about positions.

use super::super::bits;
use super::super::board::Board;
use super::kernel;

const KEY_BITS: u32 = 49;
/// The low bits of a key, which its entry holds. A bucket's index holds at least the rest.
const TAG_BITS: u32 = 40;
/// Entries in a bucket.
const WAYS: usize = 4;
const BUCKET_BYTES: usize = size_of::<[Entry; WAYS]>();
/// A table of this size stays in a core's own cache.
pub(super) const SMALL_BYTES: usize = 256 << 10;

/// A position's name. No other has it, except perhaps its mirror image, which scores the same.
#[derive(Clone, Copy, Default)]
pub(super) struct Key(u64);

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

/// A table that starts small and doubles when one position's search crowds it. Memory that easy
/// positions never need would only cost them page faults and cache misses.
pub(super) struct TranspositionTable {
    entries: Vec<u64>,
    /// Entries skipped so that no bucket straddles two cache lines.
    skipped: usize,
    index_bits: u32,
    most_bytes: usize,
    age: u64,
    stored_this_age: usize,
}

impl TranspositionTable {
    /// A table that never holds more than `most_bytes`, or [`SMALL_BYTES`], even while it grows.
    pub(super) fn new(most_bytes: usize) -> Self {
        Self::with_index_bits((SMALL_BYTES / BUCKET_BYTES).ilog2(), most_bytes)
    }

    fn with_index_bits(index_bits: u32, most_bytes: usize) -> Self {
        let entries = vec![0; (WAYS << index_bits) + WAYS];
        let skipped = entries.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / size_of::<Entry>();
        Self { entries, skipped, index_bits, most_bytes, age: 0, stored_this_age: 0 }
    }

    /// Lets the entries so far give way to new ones.
    pub(super) fn age(&mut self) {
        (self.age, self.stored_this_age) = ((self.age + 1) % 16, 0);
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> std::ops::Range<usize> {
        let start = self.skipped + WAYS * (key.0 >> (KEY_BITS - self.index_bits)) as usize;
        start..start + WAYS
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        kernel::prefetch(&self.entries[self.bucket(key).start]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Known {
        let matching =
            |&bits: &u64| bits & u64::from(Entry(bits).tag() == key.tag()).wrapping_neg();
        Entry(self.entries[self.bucket(key)].iter().map(matching).fold(0, |a, b| a | b)).known()
    }

    /// Stores what `nodes` of work have shown.
    #[inline(always)]
    pub(super) fn put(&mut self, key: Key, known: Known, nodes: u64) {
        self.place(key, Entry::new(key, self.age, nodes, known));
        self.stored_this_age += 1;
        if self.stored_this_age == (WAYS << self.index_bits) / 2 {
            self.grow();
        }
    }

    /// Writes over the key's old entry, or else over the least worth keeping.
    #[inline(always)]
    fn place(&mut self, key: Key, entry: Entry) {
        let (age, bucket) = (self.age, self.bucket(key));
        let bucket = &mut self.entries[bucket];
        let rank = |way: usize| {
            let old = Entry(bucket[way]);
            ((old.worth(age) + 1) * u64::from(old.tag() != key.tag())) as usize * WAYS + way
        };
        let way = (0..WAYS).map(rank).fold(usize::MAX, usize::min) % WAYS;
        bucket[way] = entry.0;
    }

    #[cold]
    fn grow(&mut self) {
        if 3 * (BUCKET_BYTES << self.index_bits) > self.most_bytes {
            return;
        }
        let mut larger = Self::with_index_bits(self.index_bits + 1, self.most_bytes);
        for (index, bucket) in self.entries[self.skipped..].chunks_exact(WAYS).enumerate() {
            let mut filled = [0; 2];
            // Each bucket splits in two, by the next bit of its keys.
            for &bits in bucket.iter().filter(|&&bits| bits != 0) {
                let half = (Entry(bits).tag() >> (KEY_BITS - larger.index_bits) & 1) as usize;
                larger.entries[larger.skipped + WAYS * (2 * index + half) + filled[half]] = bits;
                filled[half] += 1;
            }
        }
        *self = Self { age: self.age, stored_this_age: self.stored_this_age, ..larger };
    }
}
