//! The built-in games, each in a folder with its rules, features, notation and objective.

pub(crate) mod connect4;
pub(crate) mod puzzle;
pub mod tetris;
pub(crate) mod tron;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::json::{self, Table};
use crate::tune::{Objective, Space};

/// What `tune`, `eval` and `list` need of a game.
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    /// What [`Episode::work`](crate::Episode::work) counts, in the plural.
    pub(crate) work_unit: &'static str,
    /// Each feature's name and one line of meaning.
    pub(crate) features: fn() -> Vec<(&'static str, &'static str)>,
    /// Spells out a config's table of game settings: see [`with_defaults`].
    pub(crate) settings: fn(&Table) -> Result<Table>,
    /// The objective under these settings. The space names some of the features, in any order.
    pub(crate) objective: fn(&Table, Space) -> Result<Box<dyn Objective>>,
}

impl BuiltIn {
    pub(crate) fn feature_names(&self) -> Vec<&'static str> {
        (self.features)().into_iter().map(|(name, _)| name).collect()
    }
}

/// Reads a table of game settings as an `S`.
pub(crate) fn read_settings<S: DeserializeOwned>(given: &Table) -> Result<S> {
    json::typed(given.clone().into())
}

/// The `given` settings with every default of `S` filled in.
pub(crate) fn with_defaults<S: DeserializeOwned + Serialize>(given: &Table) -> Result<Table> {
    read_settings::<S>(given).map(json::table)
}
