//! SPSA (Spall, 1992) that finds its own constants: the centre plus a step plays the centre minus it.
//!
//! Wide steps tell most, until they cost so much that a lopsided peak misleads them. So each side's
//! step is now and then a short one. The short side's lead shows what each gene's width costs, and a
//! slope that only short steps feel shows that the peak is lopsided.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Detail, Feedback, Optimizer, Sample, restarted};
use crate::seed::Stream;
use crate::stats::ELO;
use crate::tune::space::Gene;

/// The spread of a pair of games' mean score, when half are drawn.
const PAIR_SPREAD: f64 = 0.25;
/// The chance of a short step, and its length in widths.
const SHORT_CHANCE: f64 = 0.25;
const SHORT: f64 = 0.4;
/// This and the rest were chosen on `benches/self_play.rs`. From 0.6 to 0.9 did about as well.
const GAIN: f64 = 0.75;
/// The Elo that one gene's step may cost in a long run: on a symmetric peak, and at the least.
const USUAL_PRICE: f64 = 13.0;
const LEAST_PRICE: f64 = 1.5;
/// Noise costs a gene in proportion to 1 / (duels × price), and bias to skew × price. They balance
/// where duels × skew × price² is this.
const BALANCE: f64 = 300.0;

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
    /// The margin against the gap between the sides' squared steps.
    curvature: LeastSquares,
    /// The margin against the short steps' direction, as a share of the step's cost.
    skew: LeastSquares,
}

/// The sums that fit a duel's margin as a multiple of one term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct LeastSquares {
    products: f64,
    squares: f64,
}

impl LeastSquares {
    fn add(&mut self, term: f64, margin: f64) {
        self.products += margin * term;
        self.squares += term * term;
    }

    /// The multiple, less what this much `noise` could have added. It is never below 0.
    fn at_least(&self, noise: f64) -> f64 {
        ((self.products - noise * self.squares.sqrt()) / self.squares).max(0.0)
    }
}

impl Spsa {
    pub(super) fn new(genes: &[Gene]) -> Self {
        let axis = |&Gene { start, step, grain, .. }: &Gene| {
            let (width, [curvature, skew]) = (step.max(grain / 2.0), Default::default());
            Axis { centre: start, width, first_width: width, grain, curvature, skew }
        };
        Self { axes: genes.iter().map(axis).collect(), duels: 0.0, squares: 0.0 }
    }

    /// Learns from each pair of `samples` by its margin: the first one's score against the second,
    /// less a half.
    fn learn(&mut self, samples: &[Sample], margins: &[f64]) {
        let count = margins.len() as f64;
        self.duels += count;
        self.squares += margins.iter().map(|margin| margin * margin).sum::<f64>();
        // The centre is averaged, so the gain may fall as slowly as this (Polyak and Juditsky,
        // 1992). The caps keep a generation from overshooting, and many genes from drifting.
        let gain = (GAIN / self.duels.sqrt()).min(6.0 / count).min(12.0 / self.axes.len() as f64);
        let price = self.price();
        for (pair, &margin) in samples.chunks_exact(2).zip(margins) {
            for (gene, axis) in self.axes.iter_mut().enumerate() {
                axis.learn([pair[0].draw[gene], pair[1].draw[gene]], margin, gain, price);
            }
        }
        let (noise, price) = ((self.squares / self.duels).sqrt(), self.price());
        self.axes.iter_mut().for_each(|axis| axis.settle(self.duels, noise, price));
    }

    /// The score that one gene's step may cost. Few duels can afford a high price.
    fn price(&self) -> f64 {
        // One gene's skew is lost in noise, so all are pooled, less 1.5 standard errors.
        let sum = |of: &dyn Fn(&LeastSquares) -> f64| -> f64 {
            self.axes.iter().map(|axis| of(&axis.skew)).sum()
        };
        let unit = sum(&|skew| skew.squares * skew.squares);
        let luck = sum(&|skew| skew.squares) + 1.5 * (2.0 * unit).sqrt();
        let excess = sum(&|skew| skew.products * skew.products) - luck * self.squares / self.duels;
        let balanced = (BALANCE / (self.duels * (excess / unit).max(0.0))).sqrt();
        ELO * balanced.clamp(LEAST_PRICE, (400.0 / self.duels.sqrt()).max(USUAL_PRICE))
    }
}

impl Axis {
    fn learn(&mut self, [first, second]: [f64; 2], margin: f64, gain: f64, price: f64) {
        self.centre += gain * margin * (first - second) / 2.0;
        // Long steps count against short ones just enough that a straight slope cancels.
        const MEAN: f64 = 1.0 - SHORT_CHANCE * (1.0 - SHORT);
        const LONG: f64 = -SHORT_CHANCE * (SHORT + MEAN) / ((1.0 - SHORT_CHANCE) * (1.0 + MEAN));
        let lean = |step: f64| step.signum() * if step.abs() < self.width { 1.0 } else { LONG };
        let cost = self.curvature.at_least(0.0) * self.width * self.width;
        self.skew.add((lean(first) - lean(second)) * cost.min(3.0 * price), margin);
        self.curvature.add(second * second - first * first, margin);
    }

    /// Keeps the centre in bounds, and sets the widest step that is not known to cost too much.
    fn settle(&mut self, duels: f64, noise: f64, price: f64) {
        self.centre = self.centre.clamp(0.0, 1.0);
        // Well below the estimate, so that noise seldom narrows a step.
        let affordable = (price / self.curvature.at_least(1.2 * noise)).sqrt();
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

    fn tell(&mut self, samples: &[Sample], feedback: &Feedback, _: &mut Stream) {
        let margins: Vec<f64> = match &feedback.detail {
            Detail::Margins(margins) => margins.clone(),
            Detail::Scores(scores) => {
                let margin = |pair: &[f64]| PAIR_SPREAD * (pair[0] - pair[1]) / 2.0;
                scores.standardised.chunks_exact(2).map(margin).collect()
            }
            // Where sides do not meet, the one that ranks higher on the same games has won.
            Detail::None => {
                let margin = |pair: &[f64]| PAIR_SPREAD * (pair[1] - pair[0]).clamp(-1.0, 1.0);
                feedback.ranks.weights(|place| place as f64).chunks_exact(2).map(margin).collect()
            }
        };
        self.learn(samples, &margins);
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
