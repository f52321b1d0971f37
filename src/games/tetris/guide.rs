//! Weights as a search or a player takes them.

use serde_json::Value;

use super::advice;
use super::features::Heuristic;
use super::settings::TetrisSettings;
use crate::error::{At, Result};
use crate::json::{self, Object};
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
    /// A warning, if they seem to mean something else.
    pub(crate) hint: Option<String>,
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
        let (tasks, hint) = (tasks.at("tasks").at(name)?, advice::on_weights(weights));
        Ok(Self { name: name.into(), heuristic, tuned_for, tasks, hint })
    }

    /// The settings that they were tuned for, with some `changes`, and any warnings about those.
    pub(crate) fn settings_with(&self, changes: Object) -> Result<(TetrisSettings, Vec<String>)> {
        let mut given = json::object(self.tuned_for.unwrap_or_default());
        // A width is worth a warning only if it was asked for.
        let has_width = changes.contains_key("width");
        given.extend(changes);
        let settings = TetrisSettings::read(&given)?;
        given.retain(|key, _| key != "width" || has_width);
        Ok((settings, advice::on_settings(&given).into_iter().chain(self.hint.clone()).collect()))
    }
}
