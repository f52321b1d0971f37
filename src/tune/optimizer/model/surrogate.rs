//! A Gaussian process that predicts scores (Rasmussen and Williams, 2006, algorithm 2.1).

use serde::{Deserialize, Serialize};

use super::kernel::{Kernel, Likeness, Point, SETTINGS, Settings};
use crate::matrix::{Matrix, dot};
use crate::tune::ranks::Ranks;

/// The gaps from a good score beyond which one counts by its logarithm, so that a cliff or an
/// outlier does not bend the whole model. The likeliest is taken (Snelson and others, 2004).
const KNEES: [f64; 5] = [1e6, 3.0, 0.7, 0.15, 0.03];
/// Other kernels are tried on about this many pairs of points in all, but no fewer and no more
/// kernels than these. One must gain this much log-likelihood to be kept. All are fitted.
const TRIED_PAIRS: usize = 40_000;
const TRIED_KERNELS: [usize; 2] = [2, 16];
const LEAST_GAIN: f64 = 0.2;
/// The share of each variance that is added to keep the covariance positive definite.
const JITTER: f64 = 1e-13;

/// What is to be fitted.
pub(super) struct Data {
    pub(super) points: Vec<Point>,
    /// Each point's generation, and its score's gap to a good one.
    pub(super) generations: Vec<usize>,
    pub(super) gaps: Vec<f64>,
    /// Whether each generation's games have a level of their own.
    pub(super) has_levels: bool,
}

/// The search for the kernel's likeliest settings, which goes on from generation to generation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct KernelSearch {
    settings: Settings,
    /// The move to try next: twice a setting's index, and one more to lower it.
    next: usize,
}

impl KernelSearch {
    /// The likeliest fit after this many more `trials`. A move that gains is tried again.
    fn go_on(&mut self, trials: usize, fit: impl Fn(Settings) -> Option<Fit>) -> Option<Fit> {
        let mut best = fit(self.settings).or_else(|| {
            *self = Self::default();
            fit(self.settings)
        })?;
        for _ in 0..trials {
            let steps = if self.next.is_multiple_of(2) { 1.0 } else { -1.0 };
            let moved = self.settings.moved(self.next / 2, steps);
            let gains = |other: &Fit| other.likelihood > best.likelihood + LEAST_GAIN;
            match moved.and_then(&fit).filter(gains).zip(moved) {
                Some(better) => (best, self.settings) = better,
                None => self.next = (self.next + 1) % (2 * SETTINGS),
            }
        }
        Some(best)
    }
}

/// The gaps under one knee.
struct Warp {
    targets: Vec<f64>,
    /// The logarithm of its Jacobian, without which likelihoods could not be compared.
    stretch: f64,
}

impl Warp {
    fn new(gaps: &[f64], knee: f64) -> Self {
        Self {
            targets: gaps.iter().map(|gap| libm::asinh(gap / knee)).collect(),
            stretch: gaps.iter().map(|gap| -libm::log(knee * knee + gap * gap) / 2.0).sum(),
        }
    }
}

/// One kernel, with the warp that suits it best.
struct Fit {
    kernel: Kernel,
    /// The Cholesky factor of the covariance.
    root: Matrix,
    targets: Vec<f64>,
    /// The variance that the kernel is a multiple of.
    amplitude: f64,
    /// Its logarithm, but for a constant (eq. 2.30).
    likelihood: f64,
}

impl Fit {
    /// `pairs` is the lower triangle of the points' likenesses, row by row.
    fn new(kernel: Kernel, data: &Data, pairs: &[Likeness], warps: &[Warp]) -> Option<Self> {
        let count = data.points.len();
        let (mut covariance, mut pairs) = (Matrix::full(count), pairs.iter());
        for row in 0..count {
            let entries = covariance.row_mut(row);
            for (column, likeness) in (0..=row).zip(&mut pairs) {
                let is_same_game = data.generations[row] == data.generations[column];
                entries[column] =
                    kernel.covariance(likeness) + f64::from(is_same_game) * kernel.level;
            }
            entries[row] += kernel.noise + JITTER * entries[row];
        }
        let root = covariance.cholesky();
        let volume: f64 = (0..count).map(|row| libm::log(root.diagonal(row))).sum();
        let fits = warps.iter().map(|warp| {
            let whitened = root.solve_lower(warp.targets.clone());
            let amplitude = dot(&whitened, &whitened) / count as f64;
            (warp.stretch - volume - count as f64 * libm::log(amplitude) / 2.0, amplitude, warp)
        });
        let (likelihood, amplitude, warp) = fits.max_by(|(a, ..), (b, ..)| a.total_cmp(b))?;
        let targets = warp.targets.clone();
        likelihood.is_finite().then_some(Self { kernel, root, targets, amplitude, likelihood })
    }
}

pub(super) struct Surrogate {
    points: Vec<Point>,
    fit: Fit,
    /// What each point's covariance is multiplied by.
    weights: Vec<f64>,
}

impl Surrogate {
    /// The likeliest model that a few more steps of `search` find.
    pub(super) fn fit(data: Data, search: &mut KernelSearch) -> Option<Self> {
        let count = data.points.len();
        let triangle = (0..count).flat_map(|row| (0..=row).map(move |column| (row, column)));
        let pairs: Vec<Likeness> =
            triangle.map(|(a, b)| data.points[a].likeness(&data.points[b])).collect();
        let warps = KNEES.map(|knee| Warp::new(&data.gaps, knee));
        let trials = (TRIED_PAIRS / (count * count)).clamp(TRIED_KERNELS[0], TRIED_KERNELS[1]);
        let fit = search.go_on(trials, |settings| {
            Fit::new(Kernel::new(settings, data.has_levels), &data, &pairs, &warps)
        })?;
        Some(Self { weights: fit.root.solve(fit.targets.clone()), points: data.points, fit })
    }

    pub(super) fn predict(&self, point: &Point) -> f64 {
        let term = |(known, weight): (&Point, &f64)| {
            weight * self.fit.kernel.covariance(&known.likeness(point))
        };
        self.points.iter().zip(&self.weights).map(term).sum()
    }

    /// The variance of what it cannot predict of one score.
    pub(super) fn noise(&self) -> f64 {
        self.fit.amplitude * self.fit.kernel.noise
    }

    /// How well it would have ranked the `latest` points, each left out in turn (eq. 5.12).
    pub(super) fn trust(&self, latest: usize) -> f64 {
        let (count, targets) = (self.points.len(), &self.fit.targets);
        let first = count.saturating_sub(latest);
        let left_out = |index: usize| {
            let unit = (0..count).map(|other| f64::from(other == index)).collect();
            let column = self.fit.root.solve_lower(unit);
            targets[index] - self.weights[index] / dot(&column, &column)
        };
        let predictions: Vec<f64> = (first..count).map(left_out).collect();
        Ranks::of(&predictions).agreement(&Ranks::of(&targets[first..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tune::optimizer::normal;
    use crate::{seed, stats};

    fn point(x: f64, y: f64) -> Point {
        Point { place: vec![x, y], squares: vec![x * x, y * y], choices: Vec::new() }
    }

    /// The model of 60 random points, whose scores have this much `luck`.
    fn fitted(score: impl Fn(f64, f64) -> f64, luck: f64) -> Surrogate {
        let mut search = KernelSearch::default();
        let fits = (0..5).map(|_| {
            let stream = &mut seed::stream(1);
            let draws: Vec<[f64; 3]> = (0..60).map(|_| [(); 3].map(|()| normal(stream))).collect();
            let data = Data {
                points: draws.iter().map(|&[x, y, _]| point(x, y)).collect(),
                generations: vec![0; 60],
                gaps: draws.iter().map(|&[x, y, z]| score(x, y) + luck * z).collect(),
                has_levels: false,
            };
            Surrogate::fit(data, &mut search).unwrap()
        });
        fits.reduce(|_, later| later).unwrap()
    }

    #[test]
    fn it_learns_a_tilted_parabola_and_says_so() {
        let score = |x: f64, y: f64| x - (x - 2.0 * y) * (x - 2.0 * y);
        let model = fitted(score, 0.0);
        let places = [(0.3, 0.1), (-1.0, 0.5), (1.5, 0.9), (0.0, -1.0)];
        let predicted = stats::standardised(&places.map(|(x, y)| model.predict(&point(x, y))));
        let truth = stats::standardised(&places.map(|(x, y)| score(x, y)));
        assert!(predicted.iter().zip(truth).all(|(a, b)| (a - b).abs() < 0.01), "{predicted:?}");
        assert!(model.trust(20) > 0.95);
    }

    #[test]
    fn it_does_not_trust_a_model_of_luck() {
        assert!(fitted(|_, _| 0.0, 1.0).trust(60) < 0.3);
    }
}
