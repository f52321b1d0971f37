//! CMA-ES as in Hansen's tutorial (arXiv 1604.00772), for scores that can be trusted.
//!
//! The covariance is kept as a triangular root, so a genome's draw is one substitution away.

use serde::{Deserialize, Serialize};

use crate::matrix::{Matrix, dot, weighted_sum};
use crate::tune::optimizer::gaussian::{Gaussian, speed_up};
use crate::tune::ranks::Ranks;

/// The most that one update may replace of the covariance, and add to the step size's logarithm.
const MOST_REPLACED: f64 = 0.7;
const MOST_GROWTH: f64 = 0.5;
/// The growth of that logarithm where the search may not narrow. All three are fitted.
const BLIND_GROWTH: f64 = 0.03;
/// A draw with a smaller squared length has no direction.
const NO_LENGTH: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Textbook {
    pub(super) gaussian: Gaussian,
    /// The evolution paths of the step size and of the covariance, in draws (eqs. 43 and 45).
    size_path: Vec<f64>,
    shape_path: Vec<f64>,
}

/// How far an update may go.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// c_m: the share of its step that the mean takes.
    pub(super) rate: f64,
    pub(super) may_narrow: bool,
}

impl Pace {
    pub(super) const FULL: Self = Self { rate: 1.0, may_narrow: true };
}

/// The tutorial's table 1.
struct Rates {
    /// By place, from the best. The positive ones sum to 1.
    weights: Vec<f64>,
    /// μ_eff.
    parents: f64,
    /// c_σ and d_σ.
    size: f64,
    damping: f64,
    /// c_c, c_1 and c_μ.
    path: f64,
    rank_one: f64,
    rank_mu: f64,
}

impl Rates {
    fn new(genes: f64, population: usize, is_full: bool) -> Self {
        // Eq. 49.
        let middle = libm::log((population as f64 + 1.0) / 2.0);
        let raw: Vec<f64> =
            (1..=population).map(|place| middle - libm::log(place as f64)).collect();
        let (better, worse) = raw.split_at(population / 2);
        let [better_sum, worse_sum] = [better, worse].map(|part| part.iter().sum::<f64>().abs());
        let parents = better_sum * better_sum / dot(better, better);
        let outcasts = worse_sum * worse_sum / dot(worse, worse);

        let speed_up = speed_up(genes, is_full);
        // Eqs. 57 and 58.
        let rank_one = speed_up * 2.0 / ((genes + 1.3) * (genes + 1.3) + parents);
        let rank_mu = speed_up * 2.0 * (0.25 + parents + 1.0 / parents - 2.0)
            / ((genes + 2.0) * (genes + 2.0) + parents);
        let rank_mu = rank_mu.min(MOST_REPLACED - rank_one);

        // Eqs. 50 to 53. The last limit keeps the covariance positive definite.
        let negative = (1.0 + rank_one / rank_mu)
            .min(1.0 + 2.0 * outcasts / (parents + 2.0))
            .min((1.0 - rank_one - rank_mu) / (genes * rank_mu));
        let weight =
            |&raw: &f64| if raw > 0.0 { raw / better_sum } else { negative * raw / worse_sum };
        let weights = raw.iter().map(weight).collect();

        // Eqs. 55 and 56.
        let size = (parents + 2.0) / (genes + parents + 5.0);
        let damping = 1.0 + 2.0 * (((parents - 1.0) / (genes + 1.0)).sqrt() - 1.0).max(0.0) + size;
        let path = (4.0 + parents / genes) / (genes + 4.0 + 2.0 * parents / genes);
        Self { weights, parents, size, damping, path, rank_one, rank_mu }
    }
}

impl Textbook {
    pub(super) fn new(gaussian: Gaussian) -> Self {
        let path = vec![0.0; gaussian.mean.len()];
        Self { gaussian, size_path: path.clone(), shape_path: path }
    }

    /// Learns from `genomes` that were drawn from its present distribution, or put in by hand.
    pub(super) fn update(&mut self, genomes: &[Vec<f64>], ranks: &Ranks, pace: Pace) {
        let genes = self.gaussian.mean.len();
        let rates = Rates::new(genes as f64, genomes.len(), self.gaussian.root.is_full());
        let weights = ranks.weights(|place| rates.weights[place]);
        let draws: Vec<Vec<f64>> =
            genomes.iter().map(|genome| shortened(self.gaussian.draw_of(genome))).collect();
        self.move_mean(&rates, &weights, &draws, pace.rate);

        let mut change = self.change_of_shape(&rates, &weights, &draws).cholesky();
        let growth = if pace.may_narrow {
            // Eq. 44.
            let expected = (genes as f64 - 0.5).sqrt();
            let excess = dot(&self.size_path, &self.size_path).sqrt() / expected - 1.0;
            (rates.size / rates.damping * excess).min(MOST_GROWTH)
        } else {
            let volume: f64 = (0..genes).map(|gene| libm::log(change.diagonal(gene))).sum();
            BLIND_GROWTH - volume / genes as f64
        };
        change.scale(libm::exp(growth));
        self.gaussian.root = self.gaussian.root.times_transpose(&change.transposed());
        self.gaussian.keep_spread_in_limits();
    }

    /// Eqs. 42, 43 and 45. The paths follow the step that the bounds let the mean take.
    fn move_mean(&mut self, rates: &Rates, weights: &[f64], draws: &[Vec<f64>], rate: f64) {
        let before = self.gaussian.mean.clone();
        let pulls = weights.iter().zip(draws).map(|(weight, draw)| (weight.max(0.0), &draw[..]));
        self.gaussian.shift(rate, &self.gaussian.along_sphere(weighted_sum(before.len(), pulls)));
        let step: Vec<f64> = self.gaussian.draw_of(&before).iter().map(|z| -z / rate).collect();
        for (path, fading) in
            [(&mut self.size_path, rates.size), (&mut self.shape_path, rates.path)]
        {
            let factor = (fading * (2.0 - fading) * rates.parents).sqrt();
            for (sum, step) in path.iter_mut().zip(&step) {
                *sum = (1.0 - fading) * *sum + factor * step;
            }
        }
    }

    /// The next covariance, in the present draws' coordinates (eqs. 46 and 47).
    fn change_of_shape(&self, rates: &Rates, weights: &[f64], draws: &[Vec<f64>]) -> Matrix {
        let genes = self.gaussian.mean.len();
        let mut change = Matrix::zero(genes);
        let kept = 1.0 - rates.rank_one - rates.rank_mu * weights.iter().sum::<f64>();
        change.add_diagonal(|_| kept);
        change.add_square(rates.rank_one, &shortened(self.shape_path.clone()));
        for (&weight, draw) in weights.iter().zip(draws) {
            let to_usual_length = genes as f64 / dot(draw, draw).max(NO_LENGTH);
            let weight = if weight < 0.0 { weight * to_usual_length } else { weight };
            change.add_square(rates.rank_mu * weight, draw);
        }
        change
    }
}

/// A draw that is no longer than a random one might be: c_y of Hansen (2011, arXiv 1110.4181),
/// and one more (fitted).
fn shortened(mut draw: Vec<f64>) -> Vec<f64> {
    let genes = draw.len() as f64;
    let longest = genes.sqrt() + 2.0 * genes / (genes + 2.0) + 1.0;
    let factor = (longest / dot(&draw, &draw).sqrt()).min(1.0);
    draw.iter_mut().for_each(|z| *z *= factor);
    draw
}
