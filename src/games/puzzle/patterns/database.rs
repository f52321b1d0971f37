//! The tables of every group, built once and shared.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::groups::groups;
use super::layout::Layout;
use super::{PatternDatabase, Progress, Size};
use crate::games::puzzle::Shape;
use crate::games::puzzle::threads::on_threads;
use crate::search::{Meter, Stop};

/// The databases that stay in memory. The small ones are enough for every goal of a 5x5 board, and
/// the large ones for both views of one goal.
const SMALL_KEPT: usize = 9;
const LARGE_KEPT: usize = 2;
/// Each table that is being built takes three times its own memory.
const MOST_BUILT_AT_ONCE: usize = 2;

/// What a database is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Purpose {
    pub(super) shape: Shape,
    pub(super) blank_home: usize,
    pub(super) size: Size,
}

pub(crate) struct Database {
    pub(super) purpose: Purpose,
    pub(crate) tables: Vec<PatternDatabase>,
    pub(super) bytes: usize,
}

impl Database {
    /// The database from a store that lasts as long as the process, or else a new one.
    pub(super) fn shared(
        purpose: Purpose,
        bytes_held: usize,
        progress: Progress<'_>,
        meter: &mut Meter,
    ) -> Result<Arc<Self>, Stop> {
        static SMALL: Mutex<Vec<Arc<Database>>> = Mutex::new(Vec::new());
        static LARGE: Mutex<Vec<Arc<Database>>> = Mutex::new(Vec::new());
        let (store, kept) = match purpose.size {
            Size::Small => (&SMALL, SMALL_KEPT),
            Size::Large => (&LARGE, LARGE_KEPT),
        };
        let mut store = store.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = store.iter().find(|known| known.purpose == purpose) {
            return meter.hold(0, bytes_held + known.bytes).map(|()| known.clone());
        }
        store.truncate(kept - 1);
        let built = Arc::new(Self::build(purpose, bytes_held, progress, meter)?);
        store.insert(0, built.clone());
        Ok(built)
    }

    fn build(
        purpose: Purpose,
        bytes_held: usize,
        progress: Progress<'_>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let Purpose { shape, blank_home, size } = purpose;
        let (mut bytes, mut entries, mut jobs) = (0, 0, Vec::new());
        for same_size in groups(shape, blank_home, size).chunk_by(|a, b| a.len() == b.len()) {
            let layout = Arc::new(Layout::new(shape, same_size[0].len(), meter)?);
            bytes += layout.bytes() + same_size.len() * PatternDatabase::bytes(&layout, size);
            entries += same_size.len() * layout.exits.len() * layout.orders;
            meter.hold(0, bytes_held + bytes)?;
            jobs.extend(same_size.iter().map(|homes| (layout.clone(), homes.clone())));
        }
        let filled = AtomicUsize::new(0);
        let note = |added| {
            progress((filled.fetch_add(added, Ordering::Relaxed) + added) as f64 / entries as f64);
        };
        let mut tables = Vec::new();
        for jobs in jobs.chunks(rayon::current_num_threads().min(MOST_BUILT_AT_ONCE)) {
            let built = on_threads(jobs, |(layout, homes)| {
                let mut meter = Meter::start(&meter.left());
                PatternDatabase::build(layout, homes, blank_home, size, note, &mut meter)
            });
            tables.extend(built.into_iter().collect::<Result<Vec<_>, Stop>>()?);
        }
        Ok(Self { purpose, tables, bytes })
    }
}
