//! Finding a state that a search has met before.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::Stop;
use super::memory::{Arena, Ledger};

/// The 32 bits by which a [`HashIndex`] knows `key`. They are never all zero.
#[inline]
pub(super) fn fingerprint(key: &impl Hash) -> u32 {
    (crate::seed::mix(FxBuildHasher.hash_one(key)) >> 32) as u32 | 1
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Zero in an empty slot.
    fingerprint: u32,
    id: u32,
}

/// A hash table of ids whose keys are stored elsewhere.
///
/// Slots are in the order of their fingerprints. Growing is then one sequential pass that reads
/// no key, and that the budget can end midway.
#[derive(Default)]
pub(super) struct HashIndex {
    slots: Vec<Slot>,
    len: usize,
}

impl HashIndex {
    /// Makes room for `more` ids. Places found before this are void.
    #[inline]
    pub(super) fn reserve(&mut self, more: usize, ledger: &mut Ledger) -> Result<(), Stop> {
        while (self.len + more) * 8 > self.slots.len() * 5 {
            self.grow(ledger)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, ledger: &mut Ledger) -> Result<(), Stop> {
        const PIECE: usize = 1 << 16;
        let size = (self.slots.len() * 2).max(256);
        ledger.claim(size * size_of::<Slot>())?;
        let mut grown = Self { slots: Vec::new(), len: 0 };
        grown.slots.try_reserve_exact(size).map_err(|_| Stop::Memory)?;
        while grown.slots.len() < size {
            ledger.leave_time_to_free(0)?;
            grown.slots.resize(size.min(grown.slots.len() + PIECE), Slot::default());
        }
        for piece in self.slots.chunks(PIECE) {
            ledger.leave_time_to_free(0)?;
            for slot in piece.iter().filter(|slot| slot.fingerprint != 0) {
                let (place, _) = grown.find(slot.fingerprint, |_| false);
                grown.put(place, slot.fingerprint, slot.id);
            }
        }
        ledger.release(self.slots.len() * size_of::<Slot>());
        *self = grown;
        Ok(())
    }

    #[inline]
    fn home(&self, fingerprint: u32) -> usize {
        ((u64::from(fingerprint) * self.slots.len() as u64) >> 32) as usize
    }

    /// Starts loading a fingerprint's slot, so that its cache miss overlaps another.
    #[inline]
    pub(super) fn warm(&self, fingerprint: u32) {
        std::hint::black_box(self.slots[self.home(fingerprint)].id);
    }

    /// The place for a key, and the id that is there if `has_key` accepts one.
    #[inline]
    pub(super) fn find(
        &self,
        fingerprint: u32,
        has_key: impl Fn(u32) -> bool,
    ) -> (usize, Option<u32>) {
        let mut place = self.home(fingerprint);
        loop {
            let slot = self.slots[place];
            if slot.fingerprint == 0 {
                return (place, None);
            } else if slot.fingerprint == fingerprint && has_key(slot.id) {
                return (place, Some(slot.id));
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// Stores `id` at a `place` from [`find`](Self::find).
    #[inline]
    pub(super) fn put(&mut self, place: usize, fingerprint: u32, id: u32) {
        self.len += usize::from(self.slots[place].fingerprint == 0);
        self.slots[place] = Slot { fingerprint, id };
    }
}

/// The keys that a depth-first search has expanded, each with its cheapest path's cost.
pub(super) struct Seen<Key> {
    index: HashIndex,
    entries: Arena<(Key, f64)>,
}

impl<Key: Hash + Eq> Seen<Key> {
    pub(super) fn new() -> Self {
        Self { index: HashIndex::default(), entries: Arena::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len() as usize
    }

    /// Records a visit at cost `g`, and returns the lowest cost of the visits before it. A key is
    /// taken to own `heap_bytes`.
    pub(super) fn visit(
        &mut self,
        key: Key,
        g: f64,
        heap_bytes: usize,
        ledger: &mut Ledger,
    ) -> Result<Option<f64>, Stop> {
        self.index.reserve(1, ledger)?;
        let fingerprint = fingerprint(&key);
        match self.index.find(fingerprint, |id| self.entries[id].0 == key) {
            (_, Some(id)) => {
                let before = self.entries[id].1;
                self.entries[id].1 = before.min(g);
                Ok(Some(before))
            }
            (place, None) => {
                ledger.claim(if std::mem::needs_drop::<Key>() { heap_bytes } else { 0 })?;
                self.index.put(place, fingerprint, self.entries.push((key, g), ledger)?);
                Ok(None)
            }
        }
    }
}
