//! A model of the games so far, as a function of genomes.

use super::history::History;
use super::kernel::Point;
use super::peak;
use super::surrogate::{Data, KernelSearch, Surrogate};
use crate::matrix::dot;
use crate::seed::Stream;
use crate::stats;
use crate::tune::optimizer::gaussian::Gaussian;
use crate::tune::space::Gene;

/// The genomes of a survey: this many, and this many for each gene. Both constants are fitted.
const SURVEYED: [usize; 2] = [8, 3];
/// The least variance of heights that counts as a signal, as a share of luck's.
const LEAST_SIGNAL: f64 = 0.2;

pub(super) struct Landscape<'a> {
    surrogate: Surrogate,
    frame: Frame<'a>,
    /// The last generation's leader. Heights are those with its choices.
    leader: &'a [f64],
}

/// The search's own coordinates, in which a narrow valley that it has found is round.
struct Frame<'a> {
    genes: &'a [Gene],
    gaussian: Gaussian,
    spread: Vec<f64>,
    /// The length of draw that is 1 to the kernel.
    unit: f64,
}

impl Frame<'_> {
    /// `genome`, with the choices of `chosen`.
    fn point(&self, genome: &[f64], chosen: &[f64]) -> Point {
        let (mut ordered, mut choices) = (genome.to_vec(), Vec::new());
        for (index, gene) in self.genes.iter().enumerate() {
            if gene.arms.is_some() {
                ordered[index] = self.gaussian.mean[index];
                choices.push(chosen[index]);
            }
        }
        // So scaled, the squares make a vector about as long as the place.
        let scale = (self.genes.len() as f64).sqrt().sqrt() / self.unit;
        let offsets = ordered.iter().zip(&self.gaussian.mean).zip(&self.spread);
        let offsets = offsets.map(|((gene, mean), spread)| (gene - mean) / spread * scale);
        Point {
            place: self.gaussian.draw_of(&ordered).iter().map(|z| z / self.unit).collect(),
            squares: offsets.map(|offset| offset * offset).collect(),
            choices,
        }
    }

    fn points(&self, history: &History) -> Vec<Point> {
        history.played().map(|(_, played)| self.point(&played.genome, &played.genome)).collect()
    }
}

impl<'a> Landscape<'a> {
    /// The likeliest one, unless all scores are equal.
    pub(super) fn fit(
        history: &'a History,
        kernel: &mut KernelSearch,
        genes: &'a [Gene],
        gaussian: &Gaussian,
        has_luck: bool,
    ) -> Option<Self> {
        let leader = &history.leader()?.genome;
        let has_levels = has_luck && history.has_levels();
        let gaps = history.gaps(has_levels)?;

        let mut frame =
            Frame { genes, gaussian: gaussian.clone(), spread: gaussian.spread(), unit: 1.0 };
        let squared_length = |point: &Point| dot(&point.place, &point.place);
        let squares: Vec<f64> = frame.points(history).iter().map(squared_length).collect();
        frame.unit = stats::median(&squares).max(1.0).sqrt();

        let generations = history.played().map(|(generation, _)| generation).collect();
        let data = Data { points: frame.points(history), generations, gaps, has_levels };
        Some(Self { surrogate: Surrogate::fit(data, kernel)?, frame, leader })
    }

    /// How well it would have ranked the `latest` candidates, from -1 to 1.
    pub(super) fn trust(&self, latest: usize) -> f64 {
        self.surrogate.trust(latest)
    }

    /// Whether real games could tell apart candidates with these `heights`.
    pub(super) fn shows_through_luck(&self, heights: &[f64]) -> bool {
        stats::variance(heights) > LEAST_SIGNAL * self.surrogate.noise()
    }

    /// Some genomes from `gaussian`, and their heights.
    pub(super) fn survey(
        &self,
        gaussian: &Gaussian,
        stream: &mut Stream,
    ) -> (Vec<Vec<f64>>, Vec<f64>) {
        let count = SURVEYED[0] + SURVEYED[1] * gaussian.mean.len();
        // Mirrored pairs would shorten the mean's steps, and so narrow the search too soon.
        let unpaired = (0..count).flat_map(|_| gaussian.sample(1, stream));
        let genomes: Vec<Vec<f64>> = unpaired.map(|sample| sample.genome).collect();
        let heights = genomes.iter().map(|genome| self.height(genome)).collect();
        (genomes, heights)
    }

    /// The highest genome found within `reach` usual draws of the mean of `gaussian`.
    pub(super) fn peak_near(&self, gaussian: &Gaussian, reach: f64) -> Vec<f64> {
        let genes = gaussian.mean.len();
        let height = |draw: &[f64]| self.height(&gaussian.genome_of(draw));
        in_bounds(&gaussian.genome_of(&peak::climb(height, genes, reach * (genes as f64).sqrt())))
    }

    fn height(&self, genome: &[f64]) -> f64 {
        self.surrogate.predict(&self.frame.point(&in_bounds(genome), self.leader))
    }
}

fn in_bounds(genome: &[f64]) -> Vec<f64> {
    genome.iter().map(|gene| gene.clamp(0.0, 1.0)).collect()
}
