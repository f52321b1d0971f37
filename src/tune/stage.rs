//! What a run has measured on the games that it now plays.

use serde::{Deserialize, Serialize};

use super::averaging::IterateAverage;
use super::fence::Failures;
use super::risk::Risk;
use super::sensitivity::Sensitivity;
use super::strategy::Heats;
use super::swings::Swings;

/// None of it holds for other games, so the next stage replaces it whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stage {
    /// From 0.
    pub(super) index: usize,
    /// The generations that have been played on it.
    pub(super) generations: u64,
    pub(super) average: IterateAverage,
    pub(super) heats: Heats,
    pub(super) risk: Risk,
    /// The estimate that ranks had come to, once the run has given them up and begun again.
    pub(super) abandoned: Option<Vec<f64>>,
    pub(crate) sensitivity: Sensitivity,
    pub(super) failures: Failures,
    pub(super) swings: Swings,
}
