//! Standardising scores by a spread that is pooled over generations.

use serde::{Deserialize, Serialize};

use crate::stats;

/// How many times the largest deviation so far a new one may count for. One freak game then does
/// little, and a jackpot that keeps coming soon counts in full.
const GROWTH: f64 = 8.0;
/// From 0.6 to 1 did about as well on risky and jackpot tasks.
const FIRST_RATE: f64 = 0.8;
/// Scores are rounded to this part of their spread, so that their unit cannot sway a last bit.
const GRID: f64 = 4096.0;
/// The first guess at the generations from one outlier to the next. This and the rest are fitted.
const FIRST_INTERVAL: f64 = 20.0;
/// Outliers have stopped when this many intervals, and a first one, have gone by without any.
const QUIET_INTERVALS: f64 = 8.0;
/// The usual spreads below which an outlier no longer stands out.
const LEAST_SPREADS: f64 = 2.0;
/// The share of the first outliers' size from which a deviation counts as another.
const EVENT_SHARE: f64 = 0.25;
/// The variance is averaged over this many generations, and intervals, and this share of the run.
const MEMORY: f64 = 10.0;
const MEMORY_INTERVALS: f64 = 4.0;
const MEMORY_SHARE: f64 = 0.125;
/// The generations after which the square of the rate has halved.
const RATE_HALVES: f64 = 20.0;

/// A generation as the mean sees it.
pub(crate) struct Scores {
    /// Each candidate's deviation, in pooled standard deviations.
    pub(crate) standardised: Vec<f64>,
    /// The share of the natural gradient to step by. Noise this large calls for short steps.
    pub(crate) rate: f64,
    /// The genes on which ranks are known to mislead.
    pub(crate) disputed: Vec<bool>,
}

impl Scores {
    /// Each candidate's weight in the step of the centre. They sum to 0.
    pub(crate) fn pulls(&self) -> Vec<f64> {
        let count = self.standardised.len() as f64;
        self.standardised.iter().map(|score| self.rate * score / count).collect()
    }
}

/// A generation's own spread would shrink the very outcomes that ranks already slight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pool {
    /// The size of the outliers that were first found.
    size: f64,
    largest: f64,
    variance: f64,
    generations: f64,
    /// The generations that had such an outlier, and those since the last of them.
    eventful: f64,
    quiet: f64,
}

impl Pool {
    /// A pool that expects an outlier of this `size` in each generation of this `population`.
    pub(super) fn new(size: f64, population: usize) -> Self {
        let variance = size * size / population as f64;
        Self { size, largest: size, variance, generations: 0.0, eventful: 0.0, quiet: 0.0 }
    }

    pub(super) fn largest(&self) -> f64 {
        self.largest
    }

    /// The generations from one outlier to the next.
    fn interval(&self) -> f64 {
        (self.generations - self.quiet + FIRST_INTERVAL) / (self.eventful + 1.0)
    }

    /// Whether the outliers have stopped coming, or no longer stand out from the usual `spread`.
    pub(super) fn is_outdated(&self, spread: f64) -> bool {
        self.quiet > FIRST_INTERVAL + QUIET_INTERVALS * self.interval()
            || LEAST_SPREADS * spread > self.largest
    }

    pub(super) fn standardise(&mut self, deviations: &[f64], disputed: &[bool]) -> Scores {
        let most = GROWTH * self.largest;
        let capped: Vec<f64> = deviations.iter().map(|d| d.clamp(-most, most)).collect();
        let largest = stats::largest_size(&capped);
        self.largest = self.largest.max(largest);
        self.generations += 1.0;
        self.quiet += 1.0;
        if largest > EVENT_SHARE * self.size {
            (self.eventful, self.quiet) = (self.eventful + 1.0, 0.0);
        }

        let memory = MEMORY + MEMORY_INTERVALS * self.interval() + MEMORY_SHARE * self.generations;
        let square = capped.iter().map(|d| d * d).sum::<f64>() / capped.len() as f64;
        self.variance += (square - self.variance) / memory;
        let spread = self.variance.sqrt().max(f64::MIN_POSITIVE);
        // Later generations take shorter steps, as do those that seldom hold any news.
        let rate = FIRST_RATE
            / (1.0 + self.generations / RATE_HALVES).sqrt()
            / libm::cbrt(self.interval().max(1.0));
        Scores {
            standardised: capped.iter().map(|d| (d / spread * GRID).round() / GRID).collect(),
            rate,
            disputed: disputed.into(),
        }
    }
}
