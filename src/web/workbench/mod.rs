//! What the web page asks for. Requests are not trusted: none names a path or a command, and each
//! search has a bounded budget.

pub(crate) mod duels;
pub(crate) mod puzzle;
pub(crate) mod runs;
mod store;
pub(crate) mod tetris;
mod tuners;

use std::path::Path;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Deserialize;
use serde_json::{Value, json};

use self::store::RunStore;
use self::tuners::Tuners;
use crate::app::config::{Config, Draft};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::games::GAMES;
use crate::search::Budget;
use crate::shipped::{self, ConfigFiles};

/// The most that one search may take.
const MOST_SECONDS: f64 = 10.0;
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
}

/// A request with no fields.
#[derive(Deserialize)]
pub(crate) struct Nothing {}

/// All that the page's menus offer.
pub(crate) fn catalogue(context: &Context<'_>, _: Nothing) -> Result<Value> {
    let config = |name: String| {
        let Config { settings, .. } = Config::read(Draft::built_in(&name)?)?;
        Ok(json!({
            "summary": shipped::config_summary(&name)?,
            "name": name,
            "optimizer": settings.method,
            "generations": settings.budget.generations,
            "population": settings.population,
            "crossover": settings.ga.crossover,
            "mutation": settings.ga.mutation,
            "elites": settings.ga.elites,
        }))
    };
    let configs = shipped::names_in::<ConfigFiles>().into_iter().map(config);
    let store = &context.bench.store;
    let weights = store.all_weights().map(|(name, weights)| {
        json!({"name": name, "game": weights.game(), "weights": weights.to_table(), "formulas": weights.formulas().ok()})
    });
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "folder": store.folder().to_string_lossy(),
        "features": GAMES.iter().map(|game| (game.name, json!((game.features)()))).collect::<Value>(),
        "configs": configs.collect::<Result<Value>>()?,
        "weights": weights.collect::<Value>(),
        "records": store.records(),
    }))
}
