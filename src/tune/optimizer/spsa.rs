//! SPSA (Spall, 1992) that finds its own constants: the centre plus a step plays the centre minus it.
//!
//! Wide steps tell most, until they cost so much that a lopsided peak misleads them. So each side's
//! step is now and then a short one, and the short side's lead shows what each gene's width costs.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Optimizer, Ranks, Sample, Scores, restarted};
use crate::seed::Stream;
use crate::tune::space::Gene;

/// The score that one Elo is worth between near equals.
const ELO: f64 = std::f64::consts::LN_10 / 1600.0;
/// The spread of a pair of games' mean score, when half are drawn.
const PAIR_SPREAD: f64 = 0.25;
/// The chance of a short step, and its length in widths.
const SHORT_CHANCE: f64 = 0.25;
const SHORT: f64 = 0.4;
/// From 0.8 to 1.3 did about as well in `benches/self_play.rs`.
const GAIN: f64 = 0.9;
/// The Elo that one gene's step may cost, however long the run. A lower price is hard to measure.
const LEAST_PRICE: f64 = 7.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spsa {
    axes: Vec<Axis>,
    /// Duels so far, and the sum of their squared margins.
    duels: f64,
    squares: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Axis {
    centre: f64,
    width: f64,
    first_width: f64,
    grain: f64,
    /// Least squares of a duel's margin on the gap between its sides' squared steps.
    products: f64,
    squares: f64,
}

impl Spsa {
    pub(super) fn new(genes: &[Gene]) -> Self {
        let axis = |&Gene { start, step, grain, .. }: &Gene| {
            let width = step.max(grain / 2.0);
            Axis { centre: start, width, first_width: width, grain, products: 0.0, squares: 0.0 }
        };
        Self { axes: genes.iter().map(axis).collect(), duels: 0.0, squares: 0.0 }
    }

    /// Learns from each pair of `samples` by its margin: the first one's score against the second,
    /// less a half.
    pub(in crate::tune) fn learn(&mut self, samples: &[Sample], margins: &[f64]) {
        let count = margins.len() as f64;
        self.duels += count;
        self.squares += margins.iter().map(|margin| margin * margin).sum::<f64>();
        // The centre is averaged, so the gain may fall as slowly as this (Polyak and Juditsky,
        // 1992). The caps keep a generation from overshooting, and many genes from drifting.
        let gain = (GAIN / self.duels.sqrt()).min(6.0 / count).min(12.0 / self.axes.len() as f64);
        for (pair, margin) in samples.chunks_exact(2).zip(margins) {
            for (gene, axis) in self.axes.iter_mut().enumerate() {
                let (first, second) = (pair[0].draw[gene], pair[1].draw[gene]);
                axis.centre += gain * margin * (first - second) / 2.0;
                let gap = second * second - first * first;
                axis.products += margin * gap;
                axis.squares += gap * gap;
            }
        }
        let noise = (self.squares / self.duels).sqrt();
        self.axes.iter_mut().for_each(|axis| axis.settle(self.duels, noise));
    }
}

impl Axis {
    /// Keeps the centre in bounds, and sets the widest step that is not known to cost too much.
    fn settle(&mut self, duels: f64, noise: f64) {
        self.centre = self.centre.clamp(0.0, 1.0);
        // Noise costs 1,900 / (duels × price) Elo a gene, and a peak that is four times as steep on
        // one side costs price / 9. So few duels can afford a high price.
        let price = ELO * (400.0 / duels.sqrt()).max(LEAST_PRICE);
        // One standard error below the estimate, so that noise seldom narrows a step.
        let least_curvature = (self.products - noise * self.squares.sqrt()) / self.squares;
        let affordable = if least_curvature > 0.0 { (price / least_curvature).sqrt() } else { 1.0 };
        let grown = self.first_width * (1.0 + duels / 20.0).min(4.0);
        // A step that a bound cuts short would draw the centre towards that bound.
        let room = self.centre.min(1.0 - self.centre).max(self.first_width / 2.0);
        self.width = affordable.min(grown).min(room).max(self.grain / 2.0);
    }

    /// A gene on one `side` of the centre, and its step.
    fn step(&self, side: f64, stream: &mut Stream) -> (f64, f64) {
        let step = side * self.width * if stream.random_bool(SHORT_CHANCE) { SHORT } else { 1.0 };
        // An integer is rounded up or down by chance, so that it is right on average.
        let dither = self.grain * (stream.random::<f64>() - 0.5);
        (self.centre + step + dither, step)
    }
}

impl Optimizer for Spsa {
    fn ask(&self, population: usize, stream: &mut Stream) -> Vec<Sample> {
        let pair = |_| {
            let signs: Vec<f64> =
                self.axes.iter().map(|_| if stream.random() { 1.0 } else { -1.0 }).collect();
            [1.0, -1.0].map(|side| {
                let steps = self.axes.iter().zip(&signs);
                let (genome, draw) = steps.map(|(axis, s)| axis.step(side * s, stream)).unzip();
                Sample { genome, draw }
            })
        };
        (0..population.div_ceil(2)).flat_map(pair).take(population).collect()
    }

    /// Where sides do not meet, the one that ranks higher on the same games has won.
    fn tell(&mut self, samples: &[Sample], ranks: &Ranks, _: &mut Stream) {
        let places = ranks.weights(|place| place as f64);
        let margin = |pair: &[f64]| PAIR_SPREAD * (pair[1] - pair[0]).clamp(-1.0, 1.0);
        self.learn(samples, &places.chunks_exact(2).map(margin).collect::<Vec<_>>());
    }

    fn follow(&mut self, samples: &[Sample], _: &Ranks, scores: &Scores, _: &mut Stream) {
        let margin = |pair: &[f64]| PAIR_SPREAD * (pair[0] - pair[1]) / 2.0;
        self.learn(samples, &scores.standardised.chunks_exact(2).map(margin).collect::<Vec<_>>());
    }

    fn restart(&mut self, genes: &[Gene], _: &mut Stream) {
        *self = Self::new(&restarted(genes, &self.centre()));
    }

    fn centre(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.centre).collect()
    }

    fn spread(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.width).collect()
    }
}
