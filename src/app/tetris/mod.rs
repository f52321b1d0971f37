//! Jobs on Tetris: solving, watching, studying and timing.

pub(crate) mod bench;
pub(crate) mod solve;
pub(crate) mod study;
pub(crate) mod watch;

use super::shipped;
use crate::error::{At, Result};
use crate::games::tetris::features::Heuristic;
use crate::games::tetris::objective::Settings;
use crate::weights::Weights;

/// Tetris weights, checked, with what they were tuned for if they say.
#[derive(Clone)]
pub(crate) struct Guide {
    pub(crate) name: String,
    pub(crate) heuristic: Heuristic,
    pub(crate) tuned_for: Option<Settings>,
}

impl Guide {
    /// The weights in a file, in a run folder, or built in under this name.
    pub(crate) fn load(name: &str) -> Result<Self> {
        Self::new(name, &shipped::weights(name)?)
    }

    pub(crate) fn new(name: &str, weights: &Weights) -> Result<Self> {
        let heuristic = Heuristic::of(weights).at(name)?;
        let tuned_for =
            weights.tuned_for().map(Settings::read).transpose().at("tuned_for").at(name)?;
        Ok(Self { name: name.into(), heuristic, tuned_for })
    }
}
