//! The transposition table: what earlier searches learnt about a position.

use super::Score;
use crate::seed;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<Move> {
    pub(super) key: u64,
    /// A win or loss is counted from this position, not from the root.
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) plies: u8,
    pub(super) best: Move,
    /// Whether the score rests on the heuristic, so that a deeper search might change it.
    pub(super) is_estimate: bool,
}

/// Two entries that share an index: the deepest of this search, and the latest.
#[derive(Clone, Copy, Debug)]
struct Bucket<Move> {
    deepest: Option<Entry<Move>>,
    latest: Option<Entry<Move>>,
}

/// A table of fixed size. One of no bytes remembers nothing.
#[derive(Clone, Debug)]
pub(super) struct TranspositionTable<Move> {
    buckets: Vec<Bucket<Move>>,
    /// The search that wrote each bucket's deepest entry. Those of past searches give way.
    written_in: Vec<u8>,
    search: u8,
}

impl<Move: Copy> TranspositionTable<Move> {
    pub(super) fn new(bytes: usize) -> Self {
        let count = bytes / (size_of::<Bucket<Move>>() + 1);
        let buckets = vec![Bucket { deepest: None, latest: None }; count];
        Self { buckets, written_in: vec![0; count], search: 0 }
    }

    pub(super) fn is_on(&self) -> bool {
        !self.buckets.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill(Bucket { deepest: None, latest: None });
    }

    pub(super) fn start_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry<Move>> {
        let bucket = self.buckets.get(self.index(key))?;
        let holding_key = |slot: Option<Entry<Move>>| slot.filter(|entry| entry.key == key);
        holding_key(bucket.deepest).or_else(|| holding_key(bucket.latest))
    }

    pub(super) fn put(&mut self, entry: Entry<Move>) {
        let index = self.index(entry.key);
        let Some(bucket) = self.buckets.get_mut(index) else { return };
        let is_current = self.written_in[index] == self.search;
        match bucket.deepest {
            Some(old) if old.key == entry.key => {}
            Some(old) if is_current && old.plies > entry.plies => {
                bucket.latest = Some(entry);
                return;
            }
            old => bucket.latest = old,
        }
        bucket.deepest = Some(entry);
        self.written_in[index] = self.search;
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(seed::mix(key)) * self.buckets.len() as u128) >> 64) as usize
    }
}
