//! The size of all steps together.
//!
//! One gene's cost is lost in the noise of a few duels, but the sum over all genes is not. It is
//! the lead of a side that takes no step: a *control*.

use serde::{Deserialize, Serialize};

use crate::stats;

/// The share of duels that are controls is this over their number so far, within these limits.
/// All the constants here are fitted.
const EARLY_CONTROLS: f64 = 3.0;
const CONTROL_SHARES: [f64; 2] = [0.04, 0.5];
/// The controls that the cost is averaged over.
const MEMORY: f64 = 40.0;
/// The controls' mean margin above which the first steps are too wide to learn from.
const RUINOUS: f64 = 0.3;
/// The Elo that all steps may always cost, and how much more is shared among few genes. The first
/// was fitted on a real evaluation, `examples/othello.rs`, since a parabola has no bias to show.
const LEAST_ALLOWANCE: f64 = 40.0;
const SHARED_ALLOWANCE: f64 = 400.0;
/// The change in the scale's logarithm for a unit of margin: for each control, and at the most.
const RATE: f64 = 0.6;
const MOST_RATE: f64 = 4.0;
/// The controls after which that rate has halved.
const RATE_HALVES: f64 = 30.0;
/// Keeps steps that nothing can make cheap from vanishing.
const LEAST_SCALE: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Breadth {
    /// The most that a step may be, in first steps.
    scale: f64,
    controls: f64,
    /// The controls' mean margin of late.
    cost: f64,
}

impl Default for Breadth {
    fn default() -> Self {
        Self { scale: 1.0, controls: 0.0, cost: 0.0 }
    }
}

impl Breadth {
    pub(super) fn scale(&self) -> f64 {
        self.scale
    }

    /// The score that all steps cost together.
    pub(super) fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether each of the duels that follow those `played` is a control. They are evenly spaced.
    pub(super) fn controls(&self, played: f64) -> impl Iterator<Item = bool> + use<> {
        let [least, most] = CONTROL_SHARES;
        let share = (EARLY_CONTROLS / (self.controls + 1.0)).clamp(least, most);
        let due = move |duel: u32| ((played + f64::from(duel)) * share).ceil();
        (0..).map(move |duel| due(duel + 1) > due(duel))
    }

    /// Whether controls with these `leads` show that the steps ruin a player.
    pub(super) fn is_ruinous(leads: &[f64]) -> bool {
        stats::mean(leads) > RUINOUS && leads.len() > 1
    }

    pub(super) fn halve(&mut self) {
        self.scale /= 2.0;
    }

    /// The Elo that the steps of this many `genes` may cost together.
    ///
    /// Wider steps tell more, but of the wrong thing: duels between two spoilt players lead to
    /// weights that stand spoiling, and not to the best ones.
    pub(super) fn allowance(genes: usize) -> f64 {
        LEAST_ALLOWANCE + SHARED_ALLOWANCE / genes as f64
    }

    /// Moves the scale so that the controls' `leads` come to the `allowance`.
    pub(super) fn adapt(&mut self, leads: &[f64], allowance: f64) {
        if leads.is_empty() {
            return;
        }
        let (count, lead) = (leads.len() as f64, stats::mean(leads));
        self.controls += count;
        self.cost += (lead - self.cost) * (count / self.controls.min(MEMORY)).min(1.0);
        let allowed = stats::expected_score(allowance) - 0.5;
        let rate = (RATE * count).min(MOST_RATE) / (1.0 + self.controls / RATE_HALVES);
        self.scale *= libm::exp(rate * (allowed - lead));
    }

    /// Keeps the scale within reach of the step that has grown most, so that it can act at once.
    pub(super) fn stay_near(&mut self, growth: f64) {
        self.scale = self.scale.min(2.0 * growth).max(LEAST_SCALE);
    }
}
