//! What the web page asks for. Requests are not trusted: none names a path or a command, and each
//! search has a bounded budget.

pub(crate) mod catalogue;
mod documents;
pub(crate) mod duels;
pub(crate) mod matches;
pub(crate) mod puzzle;
pub(crate) mod runs;
mod store;
pub(crate) mod tetris;
mod tuners;
pub(crate) mod versus;
pub(crate) mod weights;

use std::path::Path;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Deserialize;

use self::store::RunStore;
use self::tuners::Tuners;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::limits::within;
use crate::search::Budget;

/// The most that one search may take.
const MOST_SECONDS: f64 = 10.0;
const MOST_NODES: u64 = 10_000_000;
const MOST_MEGABYTES: usize = 256;

/// What lasts from one request to the next.
pub(crate) struct Workbench {
    store: RunStore,
    tuners: Tuners,
    /// For parallel searches, which would wait behind a tuning run in the global pool.
    pool: ThreadPool,
}

impl Workbench {
    pub(crate) fn new(runs: &Path) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
        let pool = pool.map_err(Error::failure)?;
        Ok(Self { store: RunStore::new(runs), tuners: Tuners::default(), pool })
    }

    /// Stops the runs that the page started, and waits until they are saved.
    pub(crate) fn close(&self) {
        self.tuners.stop_all();
    }
}

/// One request's view of the workbench.
pub(crate) struct Context<'a> {
    pub(crate) bench: &'a Workbench,
    /// Raised when the page no longer wants the answer.
    pub(crate) cancel: Cancel,
}

impl Context<'_> {
    /// The largest budget that a request may have.
    fn budget(&self) -> Budget {
        let budget = Budget::default().time(Duration::from_secs_f64(MOST_SECONDS));
        budget.megabytes(MOST_MEGABYTES).cancel(self.cancel.clone())
    }

    /// A budget with no clock, so that a terminal's search with the same finds the same.
    fn counted(&self, nodes: u64) -> Result<Budget> {
        Ok(Budget { time: None, ..self.budget() }.nodes(within("nodes", nodes, 1..=MOST_NODES)?))
    }
}

/// A request with no fields.
#[derive(Deserialize)]
pub(crate) struct Nothing {}
