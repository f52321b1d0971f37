//! Weights in a seat.

use super::game::Answer;
use super::{Heuristic, Position, Searcher, VersusSettings};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::search::Budget;
use crate::weights::Weights;

#[derive(Clone)]
pub(crate) struct Contestant {
    pub(super) searcher: Searcher,
    pub(super) budget: Budget,
    delay: u64,
}

impl Contestant {
    pub(crate) fn new(weights: &Weights, settings: &VersusSettings) -> Result<Self> {
        let searcher = Searcher::new(Heuristic::of(weights)?, settings);
        Ok(Self { searcher, budget: settings.budget(), delay: settings.delay() })
    }

    /// Its move in a position that is not blocked.
    pub(super) fn answer(&mut self, position: &Position, cancel: &Cancel) -> Result<Answer> {
        let placement =
            self.searcher.choose(position, &self.budget.clone().cancel(cancel.clone()))?;
        Ok(Answer { placement, delay: self.delay })
    }
}
