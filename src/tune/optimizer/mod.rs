//! Optimizers: they propose genomes and learn from their results. They never play.

mod blocks;
mod cma;
mod cross_entropy;
mod ga;
mod gaussian;
mod model;
mod spsa;
mod step_size;
#[cfg(test)]
mod tests;
mod wheel;

use std::fmt;

use rand::distr::{Distribution, Uniform};
use serde::{Deserialize, Serialize};

use self::blocks::Blocks;
pub(super) use self::blocks::picked;
use self::cma::Cma;
use self::cross_entropy::CrossEntropy;
use self::ga::Ga;
pub(crate) use self::ga::{Crossover, GaSettings, Mutation, Selection};
use self::gaussian::Gaussian;
use self::model::{Exact, Model};
pub(super) use self::model::{MOST_CANDIDATES, MOST_GENES, MOST_POINTS};
use self::spsa::Spsa;
use super::feedback::{Detail, Feedback};
use super::ranks::Ranks;
use super::risk::Scores;
use super::space::Gene;
use super::{Objective, RunSettings};
use crate::matrix::{Matrix, dot, weighted_sum};
use crate::seed::{self, Purpose, Stream};

/// An optimization method. Each aims at the best mean score, whatever the score's unit.
///
/// ```
/// use weightsmith::{Method, Parameter, Space, Tuner, objective};
///
/// let space = Space::new([Parameter::new("x", -5.0, 5.0)])?;
/// let hill = objective(space, |weights, _seed| -(weights[0] - 3.0).abs());
/// let tuned = Tuner::new().method(Method::Ga).generations(30).run(&hill)?;
/// assert!((tuned.weights.get("x") - 3.0).abs() < 0.2);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// The genetic algorithm.
    #[serde(alias = "genetic")]
    Ga,
    /// CMA-ES with learning-rate adaptation.
    #[serde(alias = "cma-es", alias = "cmaes")]
    Cma,
    /// Noisy cross-entropy.
    #[serde(alias = "cross-entropy", alias = "cem")]
    Ce,
    /// SPSA that finds its own constants. It is the default in a game for two.
    Spsa,
    /// CMA-ES that is led by a model of all the games so far, and that finds out whether they have
    /// any luck. It is the default.
    #[default]
    Model,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Method {
    /// CMA-ES has about three times the textbook's, for the noise. All are fitted.
    pub(crate) fn usual_population(self, genes: usize) -> usize {
        match self {
            Self::Ga => 40,
            Self::Cma | Self::Model => 2 * (7 + (6.0 * libm::log(genes.max(1) as f64)) as usize),
            Self::Ce => (4 * genes).clamp(50, 200),
            Self::Spsa => 64,
        }
    }

    pub(crate) fn least_population(self) -> usize {
        if matches!(self, Self::Ga | Self::Spsa) { 2 } else { 4 }
    }

    /// The games below which a final choice is not worth them (fitted). The model's estimate already
    /// weighs every game, and so few could not overrule it.
    pub(super) fn fewest_choosing_games(self) -> usize {
        if self == Self::Model { 10 } else { 0 }
    }

    /// How many times `games` a race's leaders may play. Selection needs to know who is best;
    /// the others average over all candidates, and do better with more generations instead.
    pub(crate) fn usual_race(self) -> usize {
        if matches!(self, Self::Ga | Self::Ce) { 4 } else { 1 }
    }
}

/// A proposed genome.
pub(super) struct Sample {
    pub(super) genome: Vec<f64>,
    /// The random vector behind it: standard normal from a [`Gaussian`], or SPSA's steps.
    draw: Vec<f64>,
    /// The genes that did not count when it was played.
    pub(super) unused: Vec<usize>,
}

impl Sample {
    fn new(genome: Vec<f64>, draw: Vec<f64>) -> Self {
        Self { genome, draw, unused: Vec::new() }
    }
}

pub(super) trait Optimizer {
    fn ask(&self, population: usize, stream: &mut Stream) -> Vec<Sample>;

    /// Learns from how the `samples` that it proposed have done.
    fn tell(&mut self, samples: &[Sample], feedback: &Feedback, stream: &mut Stream);

    /// Forgets how narrowly it had come to search, since ranks had misled it.
    fn restart(&mut self, genes: &[Gene], stream: &mut Stream);

    /// The genome that it now recommends.
    fn centre(&self) -> Vec<f64>;

    /// Puts its centre where a requirement allows. One that has no centre of its own need not.
    fn move_centre(&mut self, _centre: &[f64]) {}

    /// Its best guess at the optimum, given the `average` of its late centres.
    fn answer(&self, average: Vec<f64>) -> Vec<f64> {
        average
    }

    /// Forgets the scores that it holds, since other games are played from now on.
    fn forget_scores(&mut self) {}

    /// What it knows for as long as it takes the games to have no luck.
    fn exact(&self) -> Option<&Exact> {
        None
    }

    /// Learns that they have.
    fn allow_for_luck(&mut self) {}

    /// The optimizer that should go on in its place.
    fn successor(&self) -> Option<AnyOptimizer> {
        None
    }

    /// Each gene's standard deviation among the candidates.
    fn spread(&self) -> Vec<f64>;
}

/// Any optimizer, as plain data for a checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum AnyOptimizer {
    Ga(Ga),
    Cma(Cma),
    Ce(CrossEntropy),
    Spsa(Spsa),
    Model(Box<Model>),
    Blocks(Blocks),
}

impl AnyOptimizer {
    pub(super) fn new(settings: &RunSettings, objective: &dyn Objective) -> Self {
        let (genes, blocks) = (objective.space().genes(), objective.space().blocks());
        let of_genes = |genes: &[Gene]| Self::of_genes(genes, settings, objective);
        // These two treat each gene by itself anyway.
        if blocks.len() == 1 || matches!(settings.method, Method::Ga | Method::Spsa) {
            return of_genes(&genes);
        }
        Self::Blocks(Blocks::new(blocks, &genes, of_genes))
    }

    fn of_genes(genes: &[Gene], settings: &RunSettings, objective: &dyn Objective) -> Self {
        let on_sphere = objective.ignores_scale() && objective.space().is_centred();
        match settings.method {
            Method::Ga => {
                let mut stream = seed::stream(seed::derive(settings.seed, Purpose::Propose, 0, 0));
                Self::Ga(Ga::new(settings.ga, genes, settings.population, &mut stream))
            }
            Method::Cma => Self::Cma(Cma::new(Gaussian::new(genes, on_sphere))),
            Method::Ce => Self::Ce(CrossEntropy::new(Gaussian::new(genes, on_sphere))),
            Method::Spsa => Self::Spsa(Spsa::new(genes)),
            Method::Model => {
                let model = Model::new(genes, on_sphere, settings.is_guided(genes.len()));
                let mut optimizer = Self::Model(Box::new(model));
                // Opponents and instances change from one generation to the next.
                if objective.has_opponent() || settings.numbers_games {
                    optimizer.change(|model| model.allow_for_luck());
                }
                optimizer
            }
        }
    }

    /// Applies a `change`, after which another optimizer may take over.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut dyn Optimizer)) {
        change(self.get_mut());
        if let Some(successor) = self.get().successor() {
            *self = successor;
        }
    }

    pub(super) fn get(&self) -> &dyn Optimizer {
        match self {
            Self::Ga(ga) => ga,
            Self::Cma(cma) => cma,
            Self::Ce(ce) => ce,
            Self::Spsa(spsa) => spsa,
            Self::Model(model) => &**model,
            Self::Blocks(blocks) => blocks,
        }
    }

    fn get_mut(&mut self) -> &mut dyn Optimizer {
        match self {
            Self::Ga(ga) => ga,
            Self::Cma(cma) => cma,
            Self::Ce(ce) => ce,
            Self::Spsa(spsa) => spsa,
            Self::Model(model) => &mut **model,
            Self::Blocks(blocks) => blocks,
        }
    }
}

/// `genes` that start at `centre`, but for those that were driven to a bound.
fn restarted(genes: &[Gene], centre: &[f64]) -> Vec<Gene> {
    let moved = |(gene, &centre): (&Gene, &f64)| {
        let is_inside = (gene.step / 2.0..=1.0 - gene.step / 2.0).contains(&centre);
        Gene { start: if is_inside { centre } else { gene.start }, is_blind: false, ..*gene }
    };
    genes.iter().zip(centre).map(moved).collect()
}

/// A standard normal number by Marsaglia's polar method. `rand_distr`'s differs in its last bits
/// between machines.
pub(super) fn normal(stream: &mut Stream) -> f64 {
    let uniform = Uniform::new(-1.0_f64, 1.0).expect("the range is not empty");
    loop {
        let (x, y) = (uniform.sample(stream), uniform.sample(stream));
        let square = (x * x + y * y).max(f64::MIN_POSITIVE);
        if square <= 1.0 {
            return x * (-2.0 * libm::log(square)).sqrt() / square.sqrt();
        }
    }
}
