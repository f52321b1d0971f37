//! Which parameters matter: a regression of the candidates' scores on their genes, over a run.
//!
//! Each gene gets a parabola, and each value of a choice a level. The fit is only an
//! approximation, so its intervals come from White's sandwich, which does not assume it.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::choices::arm_at;
use super::space::Gene;
use super::{Parameter, Space};
use crate::matrix::{Matrix, dot};
use crate::seed;
use crate::stats::{self, Estimate};

/// Sums of larger scores' squares would overflow, and a checkpoint holds no infinity.
const LARGEST_SCORE: f64 = 1e100;
/// The share of its diagonal that is added to the Gram matrix.
const RIDGE: f64 = 1e-9;
/// Fewer mirrored pairs than this cannot show their own scatter.
const FEWEST_PAIRS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sensitivity {
    /// One fit of all genes, or one for each if there are too many.
    fits: Vec<Fit>,
    generations: f64,
    pairs: usize,
}

/// What moving one parameter of the answer would do to its score.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    /// Its index in the space.
    pub(crate) parameter: usize,
    /// Of the values a step either way, or of the other choices, the one whose effect is surest.
    pub(crate) instead: f64,
    /// Higher is better. The interval is widened for having been picked as the surest, so that it
    /// misses zero for under one idle parameter in fifty.
    pub(crate) change: Estimate,
    /// Whether it does miss zero.
    pub(crate) mattered: bool,
}

/// A candidate's genome and score. Higher is better.
pub(super) type Observation<'a> = (&'a [f64], f64);

/// The pairs in `group` whose first genome is new. One that plays the same games again has the same
/// luck, which would pass for more evidence.
pub(super) fn without_repeats<'a>(group: &[Observation<'a>]) -> Vec<Observation<'a>> {
    let mut seen = FxHashSet::default();
    let hash =
        |genome: &[f64]| genome.iter().fold(0, |hash, gene| seed::mix(hash ^ gene.to_bits()));
    group.chunks(2).filter(|pair| seen.insert(hash(pair[0].0))).flatten().copied().collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Fit {
    /// XᵀWX and XᵀWy.
    gram: Matrix,
    products: Vec<f64>,
    /// The sum of each mirrored pair's weighted residuals times terms, squared.
    scatter: Matrix,
}

/// Scores as the fit expects them, but for a constant.
pub(super) struct Prediction {
    genes: Vec<Gene>,
    /// One for each term of each gene.
    factors: Vec<f64>,
}

impl Prediction {
    pub(super) fn of(&self, genome: &[f64]) -> f64 {
        self.shares(genome).sum()
    }

    /// What each gene adds.
    pub(super) fn shares(&self, genome: &[f64]) -> impl Iterator<Item = f64> {
        let mut factors = self.factors.iter();
        let share = move |(gene, &position)| {
            terms(gene, position).zip(&mut factors).map(|(term, factor)| term * factor).sum()
        };
        self.genes.iter().zip(genome).map(share)
    }
}

/// The terms of a gene at this `position`.
fn terms(gene: &Gene, position: f64) -> impl Iterator<Item = f64> {
    let (offset, arms) = (position.clamp(0.0, 1.0) - gene.start, gene.arms);
    (0..arms.unwrap_or(2)).map(move |index| match arms {
        Some(arms) => f64::from(index == arm_at(position, arms)),
        None if index == 0 => offset,
        None => offset * offset,
    })
}

fn term_count(genes: &[Gene]) -> usize {
    genes.iter().flat_map(|gene| terms(gene, gene.start)).count()
}

fn genes_per_fit(genes: &[Gene]) -> usize {
    if term_count(genes) <= Matrix::LARGEST_FULL { genes.len() } else { 1 }
}

impl Sensitivity {
    /// Learns from a generation. The candidates in each of its `groups` played the same games.
    pub(super) fn learn(&mut self, genes: &[Gene], groups: &[Vec<Observation<'_>>]) {
        let size = genes_per_fit(genes);
        if self.fits.is_empty() {
            self.fits = genes.chunks(size).map(|group| Fit::new(term_count(group))).collect();
        }
        if groups.iter().flatten().any(|(_, score)| score.abs() > LARGEST_SCORE) {
            return;
        }
        // Late generations say more about the answer.
        self.generations += 1.0;
        self.pairs += groups.iter().map(|group| group.len() / 2).sum::<usize>();
        // A group's mean has absorbed one pair's worth of its residuals. A lone pair loses none.
        let pairs = groups.first().map_or(0, |group| group.len().div_ceil(2)) as f64;
        let inflation = if pairs > 1.0 { pairs / (pairs - 1.0) } else { 1.0 };
        for (index, (fit, group)) in self.fits.iter_mut().zip(genes.chunks(size)).enumerate() {
            let row = |&(genome, score): &Observation<'_>| {
                let positions = group.iter().zip(&genome[index * size..]);
                positions.flat_map(|(gene, &at)| terms(gene, at)).chain([score]).collect()
            };
            let rows = groups.iter().flat_map(|group| centred(group.iter().map(row).collect()));
            fit.learn(&rows.collect::<Vec<_>>(), self.generations, inflation);
        }
    }

    /// The fit so far, once there is one.
    pub(super) fn prediction(&self, genes: Vec<Gene>) -> Option<Prediction> {
        let factors = self.fits.iter().flat_map(|fit| fit.root().solve(fit.products.clone()));
        (!self.fits.is_empty()).then(|| Prediction { genes, factors: factors.collect() })
    }

    /// The effect of each free parameter that was seen to vary, about the `answer`.
    pub(crate) fn effects(&self, space: &Space, answer: &[f64]) -> Vec<Effect> {
        let (genes, genome) = (space.genes(), space.encode(answer));
        if self.pairs < FEWEST_PAIRS {
            return Vec::new();
        }
        let freedom = self.pairs - 1;
        let size = genes_per_fit(&genes);
        let roots: Vec<Matrix> = self.fits.iter().map(Fit::root).collect();
        let free =
            space.parameters().iter().enumerate().filter(|(_, parameter)| parameter.is_free());
        let effect = |(index, (parameter, declared)): (usize, (usize, &Parameter))| {
            let (gene, fit) = (&genes[index], &self.fits[index / size]);
            let first = term_count(&genes[index / size * size..index]);
            let change = |instead: f64| {
                let gaps = terms(gene, declared.gene_of(instead)).zip(terms(gene, genome[index]));
                let (mean, error) = fit.contrast(&roots[index / size], first, gaps)?;
                Some((instead, mean, error))
            };
            let others =
                neighbours(gene, genome[index]).map(|position| declared.value_at(position));
            let others = others.filter(|&value| space.allows_move(answer, parameter, value));
            let changes: Vec<_> = others.filter_map(change).collect();
            let sureness = |&(_, mean, error): &(f64, f64, f64)| (mean / error).abs().max(0.0);
            let surest = changes.iter().max_by(|a, b| sureness(a).total_cmp(&sureness(b)))?;
            let &(instead, mean, error) = surest;
            // The answer's choice was itself picked as the best, so any two could have been compared.
            let comparisons = gene.arms.map_or(changes.len(), |arms| arms * (arms - 1));
            let change = Estimate::around(mean, errors_needed(comparisons, freedom) * error);
            Some(Effect { parameter, instead, change, mattered: mean.abs() > change.margin()? })
        };
        let unused = space.unused(answer);
        free.enumerate().filter(|(_, (at, _))| !unused[*at]).filter_map(effect).collect()
    }
}

/// The standard errors that luck exceeds once in fifty, in the surest of this many `comparisons`.
fn errors_needed(comparisons: usize, freedom: usize) -> f64 {
    // A line through the square of the normal quantile at 1% / comparisons.
    const SQUARE_FOR_ONE: f64 = 5.4;
    const SQUARE_PER_LOG: f64 = 1.8;
    let normal = (SQUARE_FOR_ONE + SQUARE_PER_LOG * libm::log(comparisons as f64)).sqrt();
    normal * stats::t_975(freedom) / stats::Z_975
}

/// The positions to set against `position`: every choice, or the first step either way.
fn neighbours(gene: &Gene, position: f64) -> impl Iterator<Item = f64> {
    let (step, arms) = (gene.step.max(gene.grain), gene.arms);
    (0..arms.unwrap_or(2)).map(move |index| match arms {
        Some(arms) => (index as f64 + 0.5) / arms as f64,
        None => position + if index == 0 { -step } else { step },
    })
}

/// The rows less their mean, which takes out the luck that they share.
fn centred(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for column in 0..rows.first().map_or(0, Vec::len) {
        // About the first row, so that a constant column becomes exactly 0.
        let first = rows[0][column];
        let mean = rows.iter().map(|row| row[column] - first).sum::<f64>() / rows.len() as f64;
        rows.iter_mut().for_each(|row| row[column] = row[column] - first - mean);
    }
    rows
}

impl Fit {
    fn new(terms: usize) -> Self {
        Self { gram: Matrix::zero(terms), products: vec![0.0; terms], scatter: Matrix::zero(terms) }
    }

    /// The Cholesky factor of the Gram matrix, which a slight ridge makes invertible.
    fn root(&self) -> Matrix {
        let mut gram = self.gram.clone();
        gram.add_diagonal(|term| RIDGE * self.gram.diagonal(term) + 1.0 / LARGEST_SCORE);
        gram.cholesky()
    }

    /// Each row is a candidate's terms and then its score. Squared residuals count this `inflation`
    /// of their size.
    fn learn(&mut self, rows: &[Vec<f64>], weight: f64, inflation: f64) {
        let (count, so_far) = (self.products.len(), self.root().solve(self.products.clone()));
        let scores: Vec<f64> = rows.iter().map(|row| row[count]).collect();
        let misses: Vec<f64> = rows.iter().map(|row| row[count] - dot(row, &so_far)).collect();
        // The final residuals are not known yet. Either of these is larger, and so is safe.
        let residuals = if dot(&misses, &misses) < dot(&scores, &scores) { misses } else { scores };
        for (pair, residuals) in rows.chunks(2).zip(residuals.chunks(2)) {
            let mut pull = vec![0.0; count];
            for (row, residual) in pair.iter().zip(residuals) {
                self.gram.add_square(weight, &row[..count]);
                for (term, x) in row[..count].iter().enumerate() {
                    self.products[term] += weight * x * row[count];
                    pull[term] += weight * x * residual;
                }
            }
            self.scatter.add_square(inflation, &pull);
        }
    }

    /// The fitted score at one set of terms minus that at another, and its standard error. They
    /// differ from the term `first` on. There is none if they are equal, or a term never varied.
    fn contrast(
        &self,
        root: &Matrix,
        first: usize,
        terms: impl Iterator<Item = (f64, f64)>,
    ) -> Option<(f64, f64)> {
        let mut gaps = vec![0.0; self.products.len()];
        gaps[first..].iter_mut().zip(terms).for_each(|(gap, (a, b))| *gap = a - b);
        let varied = (0..gaps.len()).filter(|&term| gaps[term] != 0.0);
        varied
            .map(|term| self.gram.diagonal(term))
            .reduce(f64::min)
            .filter(|&least| least > 0.0)?;
        let leverage = root.solve(gaps);
        let variance = dot(&leverage, &self.scatter.times(&leverage));
        Some((dot(&leverage, &self.products), variance.max(0.0).sqrt()))
            .filter(|(mean, _)| mean.is_finite() && variance.is_finite())
    }
}
