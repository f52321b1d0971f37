//! Weights as a search or a player takes them.

use serde_json::Value;

use super::features::Heuristic;
use super::objective::TetrisSettings;
use crate::error::{At, Result};
use crate::shipped;
use crate::weights::Weights;

/// Tetris weights, checked, with what they were tuned for if they say.
#[derive(Clone)]
pub(crate) struct Guide {
    pub(crate) name: String,
    pub(crate) heuristic: Heuristic,
    pub(crate) tuned_for: Option<TetrisSettings>,
    /// What they were trained on, if that was a mix.
    pub(crate) tasks: Vec<TetrisSettings>,
}

impl Guide {
    /// The weights in a file, in a run folder, or built in under this name.
    pub(crate) fn load(name: &str) -> Result<Self> {
        Self::new(name, &shipped::weights(name)?)
    }

    pub(crate) fn new(name: &str, weights: &Weights) -> Result<Self> {
        let heuristic = Heuristic::of(weights).at(name)?;
        let tuned_for =
            weights.tuned_for().map(TetrisSettings::read).transpose().at("tuned_for").at(name)?;
        let tasks = weights.note("tasks").and_then(Value::as_array).into_iter().flatten();
        let tasks =
            tasks.filter_map(Value::as_object).map(TetrisSettings::read).collect::<Result<_>>();
        Ok(Self { name: name.into(), heuristic, tuned_for, tasks: tasks.at("tasks").at(name)? })
    }
}
