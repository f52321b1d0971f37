//! Weighted features, as the score of a field.

use super::features::{FEATURES, Needs, View};
use super::field::Field;
use super::kernel::{Chambers, Distance, Layout, Query, Survey};
use crate::error::Result;
use crate::search::adversarial::Score;
use crate::stats;
use crate::weights::Weights;

/// A weight for each feature.
#[derive(Clone, Debug)]
pub(crate) struct Heuristic {
    weights: Vec<f64>,
    needs_distance: bool,
    needs_steps: bool,
    needs_chambers: bool,
    /// Whether it judges who can fill more, so that searching on once apart would add little.
    pub(super) judges_fills: bool,
    chambers: Chambers,
}

impl Heuristic {
    /// What the largest weight becomes. Scores are whole numbers, whatever the weights' scale.
    const LARGEST_WEIGHT: f64 = 100_000.0;

    pub(crate) fn new(weights: &Weights) -> Result<Self> {
        weights.check_game(super::NAME)?;
        let given = weights.in_order(&FEATURES.map(|feature| feature.name))?;
        let largest = stats::largest_size(&given).max(f64::MIN_POSITIVE);
        let used = || FEATURES.iter().zip(&given).filter(|&(_, &weight)| weight != 0.0);
        let needs = |work| used().any(|(feature, _)| feature.definition.needs == work);
        Ok(Self {
            weights: given.iter().map(|weight| weight / largest * Self::LARGEST_WEIGHT).collect(),
            needs_distance: needs(Needs::Distance),
            needs_steps: needs(Needs::Steps),
            needs_chambers: needs(Needs::Chambers),
            judges_fills: needs(Needs::Fills),
            chambers: Chambers::default(),
        })
    }

    /// The weighted sum of the features, for the field's first head.
    pub(super) fn score<L: Layout>(&mut self, field: &Field<L>) -> Score {
        let view = self.view(field);
        Score::estimate(self.weigh(&view) as i64)
    }

    /// The value of every feature too, whether it has a weight or not.
    pub(super) fn explain<L: Layout>(&mut self, field: &Field<L>) -> (Vec<f64>, Score) {
        let mut thorough =
            Self { needs_distance: true, needs_steps: true, needs_chambers: true, ..self.clone() };
        let view = thorough.view(field);
        (
            FEATURES.iter().map(|feature| (feature.definition.value)(&view)).collect(),
            self.score(field),
        )
    }

    fn view<L: Layout>(&mut self, field: &Field<L>) -> View {
        let (sides, is_apart) = Survey {
            heads: field.heads,
            chambers: &mut self.chambers,
            needs_steps: self.needs_steps,
            needs_chambers_in_contact: self.needs_chambers,
            needs_chambers_apart: self.needs_chambers || self.judges_fills,
        }
        .on(&field.free);
        let needs_distance = self.needs_distance && !is_apart;
        let distance = if needs_distance { Distance(field.heads).on(&field.free) } else { 0 };
        View { sides, is_apart, distance }
    }

    fn weigh(&self, view: &View) -> f64 {
        let weights = &self.weights[..FEATURES.len()];
        FEATURES
            .iter()
            .zip(weights)
            .map(|(each, weight)| weight * (each.definition.value)(view))
            .sum()
    }
}
