//! SPSA (Spall, 1992) that finds its own constants: the centre plus a step plays the centre minus it.
//!
//! Wide steps tell most, until they cost so much that neither side plays like the centre. So some
//! duels also measure what steps cost. In a few, the first side takes no step, which shows the cost
//! of all steps together. In many, it stretches one gene's step, which shows the cost of that one.
//!
//! Constants that are called fitted were chosen on `benches/self_play.rs`.

mod answer;
mod axis;
mod breadth;
mod least_squares;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use self::axis::Axis;
use self::breadth::Breadth;
use super::{Detail, Feedback, Optimizer, Sample, restarted};
use crate::seed::{Draws, Stream};
use crate::stats::ELO;
use crate::tune::space::Gene;

/// The spread of a pair of games' mean score, when half are drawn.
const PAIR_SPREAD: f64 = 0.25;
/// The share of duels in which one gene's step is stretched (fitted).
const STRETCH_CHANCE: f64 = 0.55;
/// The first gain (fitted). It falls with the root of the duels, which is slow enough because the
/// centre is averaged (Polyak and Juditsky, 1992).
const GAIN: f64 = 0.75;
/// The most gain times duels in a generation, which would overshoot, and times genes, which would
/// drift (both fitted).
const MOST_GAIN_OF_GENERATION: f64 = 6.0;
const MOST_GAIN_OF_GENES: f64 = 12.0;
/// The Elo that one gene's step may cost, times the fourth root of the duels (fitted). It falls,
/// because a long run loses more to the bias of wide steps than to noise.
const PRICE: f64 = 110.0;
/// How many equal shares of the allowance for all steps one gene may take (fitted).
const MOST_SHARES: f64 = 3.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spsa {
    axes: Vec<Axis>,
    /// The duels that it has learnt from, and the sum of their squared margins.
    duels: f64,
    squares: f64,
    #[serde(default)]
    breadth: Breadth,
}

/// A duel that has been played: each side's steps, and the first one's score less a half.
struct Duel {
    first: Vec<f64>,
    second: Vec<f64>,
    margin: f64,
    /// Whether the first side stayed at the centre.
    is_control: bool,
}

impl Spsa {
    pub(super) fn new(genes: &[Gene]) -> Self {
        let axes = genes.iter().map(Axis::new).collect();
        Self { axes, duels: 0.0, squares: 0.0, breadth: Breadth::default() }
    }

    /// The spread of one duel's margin.
    fn noise(&self) -> f64 {
        (self.squares / self.duels.max(1.0)).sqrt()
    }

    fn learn(&mut self, duels: &[Duel]) {
        let controls = duels.iter().filter(|duel| duel.is_control);
        let leads: Vec<f64> = controls.map(|duel| duel.margin).collect();
        // Duels between two ruined players would only scatter the centre.
        if self.duels == 0.0 && Breadth::is_ruinous(&leads) {
            self.breadth.halve();
        } else {
            self.follow(duels);
            self.breadth.adapt(&leads, Breadth::allowance(self.axes.len()));
        }
        self.breadth.stay_near(self.axes.iter().map(Axis::growth).fold(0.0, f64::max));
        let (scale, noise, price) = (self.breadth.scale(), self.noise(), self.price());
        self.axes.iter_mut().for_each(|axis| axis.choose_width(scale, noise, price));
    }

    /// Moves the centre towards the winners, and notes what the stretched steps cost.
    fn follow(&mut self, duels: &[Duel]) {
        let (count, genes) = (duels.len() as f64, self.axes.len() as f64);
        self.duels += count;
        self.squares += duels.iter().map(|duel| duel.margin * duel.margin).sum::<f64>();
        let most = (MOST_GAIN_OF_GENERATION / count).min(MOST_GAIN_OF_GENES / genes);
        let gain = (GAIN / self.duels.sqrt()).min(most) * (PAIR_SPREAD / self.noise()).min(1.0);

        // Costs were measured about an older centre, so each duel counts as much as its number.
        let kept = self.duels / (self.duels + count);
        self.axes.iter_mut().for_each(|axis| axis.fade(kept));

        let before = self.clone();
        for duel in duels {
            let surprise = duel.margin - before.expected_margin(duel);
            for (gene, axis) in self.axes.iter_mut().enumerate() {
                let steps = [duel.first[gene], duel.second[gene]];
                if is_stretched(steps) {
                    axis.add_stretch(steps, duel.margin);
                } else {
                    axis.follow(steps, surprise, gain, before.axes[gene].centre());
                }
            }
        }
    }

    /// What the lengths of the two sides' steps are known to give, whatever their directions.
    fn expected_margin(&self, duel: &Duel) -> f64 {
        if duel.is_control {
            return self.breadth.cost();
        }
        let mut steps =
            duel.first.iter().zip(&duel.second).map(|(&first, &second)| [first, second]);
        let stretched = steps.position(is_stretched);
        stretched.map_or(0.0, |gene| {
            self.axes[gene].expected_margin([duel.first[gene], duel.second[gene]], self.noise())
        })
    }

    /// The score that one gene's step may cost.
    fn price(&self) -> f64 {
        let falling = PRICE / self.duels.max(1.0).sqrt().sqrt();
        ELO * falling
            .min(MOST_SHARES * Breadth::allowance(self.axes.len()) / self.axes.len() as f64)
    }

    /// The two sides of one duel.
    fn pair(&self, is_control: bool, stream: &mut Stream) -> [Sample; 2] {
        let signed = |axis: &Axis| if stream.random() { axis.width() } else { -axis.width() };
        let mut first: Vec<f64> = self.axes.iter().map(signed).collect();
        let second = first.iter().map(|step| -step).collect();
        if is_control {
            first.iter_mut().zip(&self.axes).for_each(|(step, axis)| *step = axis.shortened(*step));
        } else if stream.random_bool(STRETCH_CHANCE) {
            let gene = stream.below(self.axes.len());
            first[gene] = self.axes[gene].stretched(first[gene]);
        }
        [first, second].map(|steps| {
            let genes = self.axes.iter().zip(&steps).map(|(axis, &step)| axis.gene(step, stream));
            Sample::new(genes.collect(), steps)
        })
    }
}

/// The steps of one `side`, but 0 for any gene that either side of its `pair` did not use.
fn steps_that_counted(side: &Sample, pair: &[Sample]) -> Vec<f64> {
    let mut steps = side.draw.clone();
    pair.iter().flat_map(|either| &either.unused).for_each(|&gene| steps[gene] = 0.0);
    steps
}

fn is_stretched([first, second]: [f64; 2]) -> bool {
    first.abs() > second.abs()
}

/// Each pair's margin: the first one's score against the second, less a half.
fn margins(feedback: &Feedback) -> Vec<f64> {
    match &feedback.detail {
        Detail::Margins(margins) => margins.clone(),
        Detail::Scores(scores) => {
            let margin = |pair: &[f64]| PAIR_SPREAD * (pair[0] - pair[1]) / 2.0;
            scores.standardised.chunks_exact(2).map(margin).collect()
        }
        // Where sides do not meet, the one that ranks higher on the same games has won.
        Detail::None | Detail::Played(_) => {
            let margin = |pair: &[f64]| (pair[1] - pair[0]).clamp(-1.0, 1.0) / 2.0;
            feedback.ranks.weights(|place| place as f64).chunks_exact(2).map(margin).collect()
        }
    }
}

impl Optimizer for Spsa {
    fn ask(&self, population: usize, stream: &mut Stream) -> Vec<Sample> {
        let controls = self.breadth.controls(self.duels).take(population.div_ceil(2));
        controls.flat_map(|is_control| self.pair(is_control, stream)).take(population).collect()
    }

    fn tell(&mut self, samples: &[Sample], feedback: &Feedback, _: &mut Stream) {
        let played = samples.chunks_exact(2).zip(margins(feedback));
        let duels: Vec<Duel> = played
            .zip(self.breadth.controls(self.duels))
            .map(|((pair, margin), is_control)| {
                let [first, second] = [0, 1].map(|side| steps_that_counted(&pair[side], pair));
                Duel { first, second, margin, is_control }
            })
            .collect();
        self.learn(&duels);
    }

    fn restart(&mut self, genes: &[Gene], _: &mut Stream) {
        *self = Self::new(&restarted(genes, &self.centre()));
    }

    fn centre(&self) -> Vec<f64> {
        self.axes.iter().map(Axis::centre).collect()
    }

    fn answer(&self, average: Vec<f64>) -> Vec<f64> {
        let corrected = answer::without_lean(average, &self.axes, self.noise());
        answer::without_idle_moves(corrected, &self.axes, self.noise(), self.breadth.cost())
    }

    fn move_centre(&mut self, centre: &[f64]) {
        self.axes.iter_mut().zip(centre).for_each(|(axis, &gene)| axis.move_to(gene));
    }

    fn spread(&self) -> Vec<f64> {
        self.axes.iter().map(Axis::width).collect()
    }
}
