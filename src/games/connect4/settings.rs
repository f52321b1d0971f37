//! The `[connect4]` table of a config.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::CELLS;
use crate::error::Result;
use crate::games::read_settings;
use crate::json::Object;
use crate::limits::{self, within};
use crate::search::Budget;
use crate::search::adversarial::{Algorithm, Depth, Options};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Connect4Settings {
    /// Moves to look ahead, counting both sides'.
    pub(super) depth: u32,
    /// Seconds for a move. The search then goes as deep as it can, whatever `depth` says.
    pub(super) time: Option<f64>,
    /// Like `time`, but counted, so that games repeat.
    pub(super) nodes: Option<u64>,
    pub(super) algorithm: Algorithm,
    /// Whether the search has a transposition table.
    pub(super) table: bool,
    /// Random moves before the players take over.
    pub(super) opening: u32,
    /// Seconds that an outside bot has for a move.
    pub(super) timeout: f64,
}

impl Default for Connect4Settings {
    fn default() -> Self {
        Self {
            depth: 6,
            time: None,
            nodes: None,
            algorithm: Algorithm::AlphaBeta,
            table: true,
            opening: 6,
            timeout: 5.0,
        }
    }
}

impl Connect4Settings {
    pub(super) fn read(given: &Object) -> Result<Self> {
        let settings: Self = read_settings(given)?;
        within("depth", settings.depth, 1..=CELLS)?;
        within("opening", settings.opening, 0..=20)?;
        within("time", settings.time.unwrap_or(0.0), 0.0..=limits::SECONDS)?;
        within("timeout", settings.timeout, 0.001..=limits::SECONDS)?;
        Ok(settings)
    }

    pub(super) fn has_budget(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    pub(super) fn budget(&self) -> Budget {
        let time = self.time.map(Duration::from_secs_f64);
        Budget { time, nodes: self.nodes, ..Budget::default() }
    }

    pub(super) fn options(&self) -> Options {
        let depth = if self.has_budget() { Depth::UpTo(CELLS) } else { Depth::Fixed(self.depth) };
        Options { algorithm: self.algorithm, depth, ..Options::default() }
    }
}
