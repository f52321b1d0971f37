//! The `[tron]` table of a config.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{MAX_SIDE, MIN_SIDE, SearchOptions};
use crate::error::Result;
use crate::games::read_settings;
use crate::json::Object;
use crate::limits::{self, within};
use crate::search::Budget;
use crate::search::adversarial::Algorithm;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TronSettings {
    /// Nodes for a move, unless `time` or `depth` is given. They are counted, so games repeat.
    pub(super) nodes: u64,
    /// Seconds for a move.
    pub(super) time: Option<f64>,
    /// The most turns to look ahead.
    pub(super) depth: Option<u32>,
    pub(super) algorithm: Algorithm,
    /// Whether the search has a transposition table.
    pub(super) table: bool,
    /// Whether to look for the longest path once the players are apart.
    pub(super) fill: bool,
    /// Seconds that an outside bot has for a move. For its first it has three times as long.
    pub(super) timeout: f64,
    /// A map, or a folder of them. Without it each seed generates its own.
    pub(super) maps: Option<PathBuf>,
    /// The fewest and the most rows or columns in a generated map.
    pub(super) min_side: usize,
    pub(super) max_side: usize,
    /// Random turns before the players take over.
    pub(super) opening: usize,
}

impl Default for TronSettings {
    fn default() -> Self {
        Self {
            nodes: 2000,
            time: None,
            depth: None,
            algorithm: Algorithm::AlphaBeta,
            table: true,
            fill: true,
            timeout: 1.0,
            maps: None,
            min_side: 13,
            max_side: 25,
            opening: 2,
        }
    }
}

impl TronSettings {
    pub(super) fn read(given: &Object) -> Result<Self> {
        let settings: Self = read_settings(given)?;
        within("nodes", settings.nodes, 1..=u64::MAX)?;
        within("time", settings.time.unwrap_or(0.0), 0.0..=limits::SECONDS)?;
        within("timeout", settings.timeout, 0.001..=limits::SECONDS)?;
        within("max_side", settings.max_side, MIN_SIDE..=MAX_SIDE)?;
        within("min_side", settings.min_side, MIN_SIDE..=settings.max_side)?;
        within("opening", settings.opening, 0..=100)?;
        settings.style()?;
        Ok(settings)
    }

    /// Whether both give the same maps and openings.
    pub(super) fn starts_like(&self, other: &Self) -> bool {
        let start = |of: &Self| (of.maps.clone(), of.min_side, of.max_side, of.opening);
        start(self) == start(other)
    }

    pub(super) fn style(&self) -> Result<SearchOptions> {
        SearchOptions::new(self.algorithm, self.depth, self.table, self.fill)
    }

    pub(super) fn budget(&self) -> Budget {
        match (self.time, self.depth) {
            (Some(time), _) => Budget::default().time(Duration::from_secs_f64(time)),
            (None, Some(_)) => Budget::default(),
            (None, None) => Budget::default().nodes(self.nodes),
        }
    }
}
