//! The genetic algorithm.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::wheel::Wheel;
use super::{Detail, Feedback, Optimizer, Sample, Scores, normal, picked, restarted, weighted_sum};
use crate::error::Result;
use crate::limits::within;
use crate::seed::{Draws, Stream};
use crate::stats;
use crate::tune::space::Gene;

/// A Gaussian mutation, in first steps, and at least in whole numbers. It is finer than the first
/// spread, but often reaches an integer's neighbour. All these constants are fitted.
const MUTATION_STEPS: f64 = 0.4;
const MUTATION_GRAINS: f64 = 0.7;
/// With many genes, a child that mutates more than these few is nearly always worse.
const MOST_MUTATIONS: f64 = 2.0;
/// How far outside its parents a blended gene may fall, in their distance: BLX's α.
const BLEND_REACH: f64 = 0.5;
/// The length of the step over all disputed genes, in mutations. With a longer one, the other genes
/// could no longer be told apart.
const DISPUTED_STEP: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Selection {
    /// A parent is the best of a few drawn at random.
    Tournament,
    /// A parent is any of the survivors.
    Truncation,
    /// A candidate's chance to be one is in proportion to its score.
    Roulette,
    /// It is in proportion to its place, counted from the last.
    Rank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Crossover {
    /// Each gene comes from either parent.
    #[serde(alias = "uniform")]
    Swap,
    /// Each gene falls between the parents', or up to half their distance outside (BLX-0.5).
    Blend,
    /// The genes after one cut come from the second parent.
    #[serde(alias = "single_point")]
    OnePoint,
    /// Those between two cuts do.
    TwoPoint,
}

impl Crossover {
    /// Mixes the `other` parent's genes into a `child` that has the first's.
    fn cross(self, child: &mut [f64], other: &[f64], stream: &mut Stream) {
        let count = child.len();
        // A cut is between two genes, so a child has some of each parent's wherever it can.
        let taken = match self {
            Self::OnePoint | Self::TwoPoint if count < 2 => return,
            Self::TwoPoint if count > 2 => {
                let first = stream.within(1..=count - 1);
                let second = stream.within(1..=count - 2);
                if second < first { second..first } else { first..second + 1 }
            }
            Self::OnePoint | Self::TwoPoint => stream.within(1..=count - 1)..count,
            Self::Swap | Self::Blend => 0..count,
        };
        for (gene, &other) in child[taken.clone()].iter_mut().zip(&other[taken]) {
            *gene = match self {
                Self::Swap if !stream.random::<bool>() => *gene,
                Self::Blend => {
                    *gene + (other - *gene) * stream.random_range(-BLEND_REACH..1.0 + BLEND_REACH)
                }
                _ => other,
            };
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mutation {
    /// The gene is drawn afresh from its whole range.
    #[serde(alias = "random-reset")]
    Reset,
    /// The gene moves by a normal step.
    Gaussian,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GaSettings {
    /// The chance that a child has two parents.
    pub(crate) crossover: f64,
    /// The chance that a gene mutates.
    pub(crate) mutation: f64,
    /// How many of the best go on unchanged, to play again on new seeds.
    pub(crate) elites: usize,
    pub(crate) selection: Selection,
    pub(crate) tournament: usize,
    /// The share of the population that truncation keeps.
    pub(crate) survivors: f64,
    pub(crate) crossover_kind: Crossover,
    pub(crate) mutation_kind: Mutation,
}

impl Default for GaSettings {
    fn default() -> Self {
        Self {
            crossover: 0.9,
            mutation: 0.3,
            elites: 1,
            selection: Selection::Tournament,
            tournament: 3,
            survivors: 0.25,
            crossover_kind: Crossover::Blend,
            mutation_kind: Mutation::Gaussian,
        }
    }
}

impl GaSettings {
    pub(crate) fn usual(genes: usize) -> Self {
        let usual = Self::default();
        Self { mutation: usual.mutation.min(MOST_MUTATIONS / genes as f64), ..usual }
    }

    pub(crate) fn check(&self, population: usize) -> Result<()> {
        within("crossover", self.crossover, 0.0..=1.0)?;
        within("mutation", self.mutation, 0.0..=1.0)?;
        within("elites", self.elites, 0..=population - 1)?;
        within("tournament", self.tournament, 1..=1000)?;
        within("survivors", self.survivors, 0.001..=1.0).map(drop)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ga {
    settings: GaSettings,
    population: Vec<Vec<f64>>,
    /// Each gene's Gaussian mutation.
    steps: Vec<f64>,
    /// The mean of the last generation's better half.
    centre: Vec<f64>,
}

impl Ga {
    pub(super) fn new(
        settings: GaSettings,
        genes: &[Gene],
        size: usize,
        stream: &mut Stream,
    ) -> Self {
        let start: Vec<f64> = genes.iter().map(|gene| gene.start).collect();
        let mut draw = |gene: &Gene| {
            if gene.is_blind {
                stream.random()
            } else {
                (gene.start + gene.step * normal(stream)).clamp(0.0, 1.0)
            }
        };
        let mut population = vec![start.clone()];
        population.resize_with(size, || genes.iter().map(&mut draw).collect());
        let steps = genes
            .iter()
            .map(|gene| (MUTATION_STEPS * gene.step).max(MUTATION_GRAINS * gene.grain))
            .collect();
        Self { settings, population, steps, centre: start }
    }

    /// The place in rank of a parent, from 0 for the best.
    fn select(&self, wheel: &Wheel, stream: &mut Stream) -> usize {
        let GaSettings { selection, tournament, survivors, .. } = self.settings;
        let size = self.population.len();
        match selection {
            Selection::Tournament => {
                (0..tournament).fold(size, |best, _| best.min(stream.below(size)))
            }
            Selection::Truncation => stream.below((size as f64 * survivors).ceil() as usize),
            Selection::Roulette | Selection::Rank => wheel.spin(stream),
        }
    }

    fn breed(&self, ranked: &[&[f64]], wheel: &Wheel, stream: &mut Stream) -> Vec<f64> {
        let settings = &self.settings;
        let mut child = ranked[self.select(wheel, stream)].to_vec();
        if stream.random_bool(settings.crossover) {
            let other = ranked[self.select(wheel, stream)];
            settings.crossover_kind.cross(&mut child, other, stream);
        }
        for (gene, step) in child.iter_mut().zip(&self.steps) {
            if stream.random_bool(settings.mutation) {
                *gene = match settings.mutation_kind {
                    Mutation::Reset => stream.random(),
                    Mutation::Gaussian => *gene + step * normal(stream),
                };
            }
            *gene = gene.clamp(0.0, 1.0);
        }
        child
    }

    fn evolve(&mut self, samples: &[Sample], feedback: &Feedback, stream: &mut Stream) {
        let ranks = &feedback.ranks;
        let wheel = match (self.settings.selection, feedback.scores()) {
            (Selection::Roulette, Some(scores)) => {
                Wheel::of_scores(&picked(&scores, ranks.order()))
            }
            _ => Wheel::of_ranks(samples.len()),
        };
        let ranked: Vec<&[f64]> = ranks.order().iter().map(|&i| &samples[i].genome[..]).collect();
        let better = &ranked[..ranked.len() / 2];
        let share = 1.0 / better.len() as f64;
        self.centre = weighted_sum(self.steps.len(), better.iter().map(|&genome| (share, genome)));
        let mut next: Vec<_> = ranked[..self.settings.elites].iter().map(|e| e.to_vec()).collect();
        next.resize_with(ranked.len(), || self.breed(&ranked, &wheel, stream));
        self.population = next;
    }

    /// A disaster can cost a candidate no more than its own children, so no selection weighs it in
    /// full. The genes in dispute are therefore not inherited, but drawn about a centre that moves
    /// up the scores' slope. The others go on evolving by rank, which is far quicker.
    fn follow_mean(
        &mut self,
        samples: &[Sample],
        feedback: &Feedback,
        scores: &Scores,
        stream: &mut Stream,
    ) {
        let terms = scores.pulls().into_iter().zip(samples).map(|(pull, s)| (pull, &s.genome[..]));
        let (before, step) = (self.centre.clone(), weighted_sum(self.steps.len(), terms));
        self.evolve(samples, feedback, stream);
        let disputed: Vec<usize> = (0..step.len()).filter(|&gene| scores.disputed[gene]).collect();
        let width = DISPUTED_STEP / (disputed.len() as f64).sqrt();
        for gene in disputed {
            self.centre[gene] = (before[gene] + step[gene]).clamp(0.0, 1.0);
            for child in &mut self.population {
                let offset = width * self.steps[gene] * normal(stream);
                child[gene] = (self.centre[gene] + offset).clamp(0.0, 1.0);
            }
        }
    }
}

impl Optimizer for Ga {
    fn ask(&self, _: usize, _: &mut Stream) -> Vec<Sample> {
        self.population.iter().map(|genome| Sample::new(genome.clone(), Vec::new())).collect()
    }

    fn tell(&mut self, samples: &[Sample], feedback: &Feedback, stream: &mut Stream) {
        match &feedback.detail {
            Detail::Scores(scores) => self.follow_mean(samples, feedback, scores, stream),
            _ => self.evolve(samples, feedback, stream),
        }
    }

    fn restart(&mut self, genes: &[Gene], stream: &mut Stream) {
        let genes = restarted(genes, &self.centre);
        *self = Self::new(self.settings, &genes, self.population.len(), stream);
    }

    fn centre(&self) -> Vec<f64> {
        self.centre.clone()
    }

    fn spread(&self) -> Vec<f64> {
        let column = |gene: usize| self.population.iter().map(|g| g[gene]).collect::<Vec<_>>();
        (0..self.steps.len()).map(|gene| stats::variance(&column(gene)).sqrt()).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::tune::ranks::Ranks;

    #[test]
    fn cuts_fall_between_genes_in_every_way_that_they_can() {
        let children = |kind: Crossover, genes: usize| {
            let mut stream = crate::seed::stream(1);
            let child = |_| {
                let mut child = vec![0.0; genes];
                kind.cross(&mut child, &vec![1.0; genes], &mut stream);
                child.iter().map(f64::to_string).collect::<String>()
            };
            Vec::from_iter((0..100).map(child).collect::<BTreeSet<_>>())
        };
        assert_eq!(children(Crossover::OnePoint, 4), ["0001", "0011", "0111"]);
        assert_eq!(children(Crossover::TwoPoint, 4), ["0010", "0100", "0110"]);
        assert_eq!(children(Crossover::TwoPoint, 2), ["01"]);
        assert_eq!(children(Crossover::OnePoint, 1), ["0"]);
    }

    /// A generation ranked by its first gene, and the next one.
    fn two_generations(settings: GaSettings) -> (Vec<Vec<f64>>, Vec<Vec<f64>>) {
        let genes = [Gene { start: 0.5, step: 0.2, is_blind: true, grain: 0.0, arms: None }; 3];
        let mut stream = crate::seed::stream(1);
        let mut ga = Ga::new(settings, &genes, 20, &mut stream);
        let mut parents = ga.population.clone();
        let ranks = Ranks::of(&parents.iter().map(|genome| genome[0]).collect::<Vec<_>>());
        ga.tell(&ga.ask(20, &mut stream), &Feedback::of_ranks(ranks), &mut stream);
        parents.sort_by(|a, b| b[0].total_cmp(&a[0]));
        (parents, ga.population)
    }

    #[test]
    fn elites_alone_escape_certain_mutation() {
        let mutation_kind = Mutation::Reset;
        let settings = GaSettings { elites: 3, mutation: 1.0, mutation_kind, ..Default::default() };
        let (parents, children) = two_generations(settings);
        assert_eq!(children[..3], parents[..3]);
        assert!(children[3..].iter().all(|child| !parents.contains(child)));
    }

    #[test]
    fn swapping_mixes_the_survivors_genes_and_invents_none() {
        let (parents, children) = two_generations(GaSettings {
            mutation: 0.0,
            selection: Selection::Truncation,
            crossover_kind: Crossover::Swap,
            ..Default::default()
        });
        let inherited =
            |child: &Vec<f64>, gene| parents[..5].iter().any(|p| p[gene] == child[gene]);
        assert!(children.iter().all(|child| (0..3usize).all(|gene| inherited(child, gene))));
        assert!(children.iter().any(|child| !parents.contains(child)));
    }

    #[test]
    fn with_both_rates_at_zero_children_are_copies() {
        let settings = GaSettings { crossover: 0.0, mutation: 0.0, ..Default::default() };
        let (parents, children) = two_generations(settings);
        assert!(children.iter().all(|child| parents.contains(child)));
    }
}
