//! One gene of SPSA: its centre, its step, and what that step costs.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::least_squares::LeastSquares;
use crate::seed::Stream;
use crate::tune::space::Gene;

/// A stretched step, in widths. One that a bound cuts below the second is not worth a duel (fitted).
const STRETCH: f64 = 3.0;
const LEAST_STRETCH: f64 = 1.3;
/// The share of the way to a bound that a costly step may take, so that it can still be stretched
/// both ways (fitted).
const ROOM_SHARE: f64 = 0.6;
/// No margin is further from 0 than a half, and few are expected to be.
const MOST_EXPECTED: f64 = 0.4;
/// The variance of the genes' curvatures, over the square of their mean (fitted).
const CURVATURES_VARY: f64 = 2.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Axis {
    centre: f64,
    width: f64,
    first_width: f64,
    grain: f64,
    /// The margin against the gap between the sides' squared steps.
    curvature: LeastSquares,
    /// The part of that in which the longer step went up.
    #[serde(default)]
    upward: LeastSquares,
    /// A run from before version 3 of the checkpoint did not keep it.
    #[serde(default)]
    journey: Option<Journey>,
}

/// The evidence that the centre should have left its start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Journey {
    start: f64,
    /// The margin against the step.
    slope: LeastSquares,
    /// The centre's distance from the start, summed with the same weights.
    distance: f64,
}

/// How much more a step costs upward than downward, as a share of both, with its variance.
pub(super) struct Skew {
    pub(super) share: f64,
    pub(super) variance: f64,
}

impl Axis {
    pub(super) fn new(&Gene { start, step, grain, .. }: &Gene) -> Self {
        let (width, [curvature, upward, slope]) = (step.max(grain / 2.0), Default::default());
        let journey = Some(Journey { start, slope, distance: 0.0 });
        Self { centre: start, width, first_width: width, grain, curvature, upward, journey }
    }

    pub(super) fn move_to(&mut self, centre: f64) {
        self.centre = centre;
    }

    pub(super) fn centre(&self) -> f64 {
        self.centre
    }

    pub(super) fn width(&self) -> f64 {
        self.width
    }

    /// The width, in first widths.
    pub(super) fn growth(&self) -> f64 {
        self.width / self.first_width
    }

    /// The gene at this `step` from the centre.
    pub(super) fn gene(&self, step: f64, stream: &mut Stream) -> f64 {
        // An integer is rounded up or down by chance, so that it is right on average.
        let dither = self.grain * (stream.random::<f64>() - 0.5);
        self.centre + step + dither
    }

    /// The shortest step that way. A control takes it, and so measures only a cost that can fall.
    pub(super) fn shortened(&self, step: f64) -> f64 {
        step.signum() * self.grain / 2.0
    }

    /// A long step that way, if the bounds leave room for one.
    pub(super) fn stretched(&self, step: f64) -> f64 {
        let long = (self.centre + STRETCH * step).clamp(0.0, 1.0) - self.centre;
        if long.abs() > LEAST_STRETCH * step.abs() { long } else { step }
    }

    /// The margin that the lengths of these steps are known to give.
    pub(super) fn expected_margin(&self, steps: [f64; 2], noise: f64) -> f64 {
        (self.curvature.at_least(noise) * gap_of_squares(steps)).max(-MOST_EXPECTED)
    }

    /// Moves towards the side that did better than expected, in a duel about the centre `played`.
    pub(super) fn follow(&mut self, steps: [f64; 2], surprise: f64, gain: f64, played: f64) {
        let step = (steps[0] - steps[1]) / 2.0;
        self.centre += gain * surprise * step;
        if let Some(journey) = &mut self.journey {
            journey.slope.add(step, surprise);
            journey.distance += step * step * (played - journey.start);
        }
    }

    pub(super) fn add_stretch(&mut self, steps: [f64; 2], margin: f64) {
        self.curvature.add(gap_of_squares(steps), margin);
        if steps[0] > 0.0 {
            self.upward.add(gap_of_squares(steps), margin);
        }
    }

    pub(super) fn fade(&mut self, kept: f64) {
        self.curvature.fade(kept);
        self.upward.fade(kept);
    }

    /// Keeps the centre in bounds, and sets the widest step that is not known to cost over `price`.
    pub(super) fn choose_width(&mut self, scale: f64, noise: f64, price: f64) {
        self.centre = self.centre.clamp(0.0, 1.0);
        let width_at = |curvature: f64| (price / curvature.max(0.0)).sqrt();
        let affordable = width_at(self.curvature.at_least(noise));
        // A step that a bound cuts short would draw the centre towards that bound.
        let room = self.centre.min(1.0 - self.centre);
        let likely = self.curvature.multiple().map_or(0.0, width_at);
        let inside = likely.clamp(ROOM_SHARE * room, room);
        let at_a_bound = self.first_width * scale.min(1.0) / 2.0;
        let widest = (self.first_width * scale).min(inside.max(at_a_bound));
        self.width = affordable.min(widest).max(self.grain / 2.0);
    }

    /// Its skew, if steps both ways clearly have a cost.
    pub(super) fn skew(&self, noise: f64) -> Option<Skew> {
        let downward = self.curvature.without(self.upward);
        let (up, down) = (self.upward.multiple()?, downward.multiple()?);
        let variance = noise * noise * (1.0 / self.upward.squares + 1.0 / downward.squares);
        let both = up + down;
        (both > 2.0 * variance.sqrt())
            .then(|| Skew { share: (up - down) / both, variance: variance / (both * both) })
    }

    /// The start, and the slope there in standard errors. A step's usual cost is `usual_cost`.
    pub(super) fn slope_at_start(&self, noise: f64, usual_cost: f64) -> Option<(f64, f64)> {
        let journey = self.journey.as_ref().filter(|journey| journey.slope.squares > 0.0)?;
        // Its own stretches are few, so the curvature is drawn towards the usual one.
        let usual = usual_cost / (self.width * self.width);
        let trust = noise * noise / (CURVATURES_VARY * usual * usual);
        let curvature =
            (self.curvature.products + trust * usual) / (self.curvature.squares + trust);
        // A parabola's slope falls by twice its curvature for each unit, and a margin spans two steps.
        let products = journey.slope.products + 4.0 * curvature.max(0.0) * journey.distance;
        Some((journey.start, products / (noise * journey.slope.squares.sqrt())))
    }
}

/// The term that a curvature multiplies to give the first side's margin.
fn gap_of_squares([first, second]: [f64; 2]) -> f64 {
    second * second - first * first
}
