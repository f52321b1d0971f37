//! Storage that asks the budget before it grows.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use super::{Budget, Meter, Stop};

/// A [`Meter`] with a running count of the bytes held.
pub(super) struct Ledger {
    pub(super) meter: Meter,
    bytes: usize,
    skipped: u64,
}

impl Ledger {
    pub(super) fn start(budget: &Budget) -> Self {
        Self { meter: Meter::start(budget), bytes: 0, skipped: 0 }
    }

    /// Counts a node that is dropped unexpanded. Millions in a row must not overrun the time.
    #[inline]
    pub(super) fn skip(&mut self) -> Result<(), Stop> {
        self.skipped += 1;
        if self.skipped.is_multiple_of(1024) { self.leave_time_to_free(0) } else { Ok(()) }
    }

    /// Counts `bytes` that are about to be allocated.
    #[inline]
    pub(super) fn claim(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > 0 {
            self.meter.hold(0, self.bytes.saturating_add(bytes))?;
            self.bytes += bytes;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Starts the count again, once all that was held is freed.
    pub(super) fn release_all(&mut self) {
        self.bytes = 0;
    }

    /// Makes room in `items` for `more`.
    #[inline]
    pub(super) fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if items.capacity() - items.len() < more { self.grow(items, more) } else { Ok(()) }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let (old, new) = (items.capacity(), (items.len() + more) * 3 / 2 + 16);
        // An allocator may copy, and then holds both blocks at once.
        self.claim(new * size_of::<T>())?;
        items.try_reserve_exact(new - items.len()).map_err(|_| Stop::Memory)?;
        self.release(old * size_of::<T>());
        self.leave_time_to_free(if std::mem::needs_drop::<T>() { new } else { 0 })
    }

    /// Stops while there is still time to free all that is held, `destructors` included.
    pub(super) fn leave_time_to_free(&self, destructors: usize) -> Result<(), Stop> {
        const NANOS_PER_DESTRUCTOR: usize = 30;
        const BYTES_PER_NANO: usize = 10;
        let nanos = destructors.saturating_mul(NANOS_PER_DESTRUCTOR) + self.bytes / BYTES_PER_NANO;
        let budget = self.meter.budget();
        let freed_at = || self.meter.elapsed() + Duration::from_nanos(nanos as u64);
        if budget.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if budget.time.is_some_and(|time| freed_at() > time) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}

/// A list that grows a block at a time, so that it never copies and can fill the whole budget.
pub(super) struct Arena<T> {
    blocks: Vec<Vec<T>>,
    len: u32,
}

impl<T> Arena<T> {
    /// Items in a block: a power of two that takes 32 to 64 KB.
    const BLOCK: usize = ((32usize << 10) / size_of::<T>()).next_power_of_two();

    pub(super) fn new() -> Self {
        Self { blocks: Vec::new(), len: 0 }
    }

    pub(super) fn len(&self) -> u32 {
        self.len
    }

    /// Adds `item`, and returns its index.
    #[inline]
    pub(super) fn push(&mut self, item: T, ledger: &mut Ledger) -> Result<u32, Stop> {
        let block = self.len as usize / Self::BLOCK;
        if block == self.blocks.len() {
            self.add_block(ledger)?;
        }
        self.blocks[block].push(item);
        self.len += 1;
        Ok(self.len - 1)
    }

    #[cold]
    fn add_block(&mut self, ledger: &mut Ledger) -> Result<(), Stop> {
        self.len.checked_add(Self::BLOCK as u32).ok_or(Stop::Memory)?;
        ledger.leave_time_to_free(if std::mem::needs_drop::<T>() {
            self.len as usize
        } else {
            0
        })?;
        ledger.claim(Self::BLOCK * size_of::<T>() + size_of::<Vec<T>>())?;
        self.blocks.push(Vec::with_capacity(Self::BLOCK));
        Ok(())
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.blocks[index as usize / Self::BLOCK][index as usize % Self::BLOCK]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.blocks[index as usize / Self::BLOCK][index as usize % Self::BLOCK]
    }
}
