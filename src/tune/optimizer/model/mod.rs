//! The default optimizer: CMA-ES, led by a model of all the games so far.
//!
//! It trusts its scores for as long as it can. Where games have no luck it is the [`Textbook`]
//! method, which restarts when it has no more to find. In a short run a [`Guide`] leads it. Where
//! games have luck and no guide can predict them, it gives way to [`Cma`], which averages luck out.

mod attempt;
mod exact;
mod guide;
mod history;
mod kernel;
mod landscape;
mod peak;
mod surrogate;
mod textbook;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use self::attempt::Attempt;
pub(in crate::tune) use self::exact::Exact;
use self::guide::{Generation, Guide};
pub(in crate::tune) use self::guide::{MOST_CANDIDATES, MOST_GENES, MOST_POINTS};
use self::textbook::{Pace, Textbook};
use super::cma::Cma;
use super::gaussian::Gaussian;
use super::{AnyOptimizer, Feedback, Gene, Optimizer, Ranks, Sample};
use crate::seed::Stream;
use crate::tune::feedback::Played;

/// A new attempt starts within this many first steps of the start (fitted).
const SCATTER: f64 = 1.5;
/// A first generation with fewer different scores, such as wins and losses, has no shape to model.
const FEWEST_SCORES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Model {
    genes: Vec<Gene>,
    search: Textbook,
    guide: Option<Guide>,
    /// Present for as long as the games have shown no luck.
    exact: Option<Exact>,
    attempt: Attempt,
}

impl Model {
    pub(super) fn new(genes: &[Gene], on_sphere: bool, is_guided: bool) -> Self {
        Self {
            genes: genes.into(),
            search: Textbook::new(Gaussian::new(genes, on_sphere)),
            guide: is_guided.then(Guide::default),
            exact: Some(Exact::default()),
            attempt: Attempt::default(),
        }
    }

    /// Drops what the scores that were `played` by a generation of this `size` have ruled out.
    fn check_assumptions(&mut self, played: &[Played], size: usize) {
        // A failure, or an outcome that ranks misjudge, may be luck.
        if played.len() < size {
            self.exact = None;
        }
        if self.search.gaussian.seen == 0.0 {
            let mut scores: Vec<f64> = played.iter().map(|played| played.score).collect();
            scores.sort_by(f64::total_cmp);
            scores.dedup();
            // Where scores often tie, a replay that ties proves nothing.
            self.exact.take_if(|_| 2 * scores.len() <= size);
            self.guide.take_if(|_| scores.len() < FEWEST_SCORES.min(size));
        }
    }

    /// Moves the search, and returns the scores that it went by. A late attempt needs more than
    /// one generation for that.
    fn advance(&mut self, generation: &Generation<'_>, stream: &mut Stream) -> Option<Vec<f64>> {
        let Generation { genomes, ranks, played, has_luck } = *generation;
        let scores = played.iter().map(|played| played.score).collect();
        match &mut self.guide {
            Some(guide) => guide.lead(&mut self.search, &self.genes, generation, stream),
            None if has_luck => self.search.update(genomes, ranks, Pace::FULL),
            None => {
                let (genomes, scores) = self.attempt.gather(genomes, scores)?;
                self.search.update(&genomes, &Ranks::of(&scores), Pace::FULL);
                return Some(scores);
            }
        }
        Some(scores)
    }

    fn begin_next_attempt(&mut self, stream: &mut Stream) {
        let scattered = |gene: &Gene| {
            let start = gene.start + SCATTER * gene.step * stream.random_range(-1.0..1.0);
            Gene { start: start.clamp(0.0, 1.0), ..*gene }
        };
        let genes: Vec<Gene> = self.genes.iter().map(scattered).collect();
        let mut gaussian = Gaussian::new(&genes, self.search.gaussian.on_sphere);
        gaussian.seen = self.search.gaussian.seen;
        self.search = Textbook::new(gaussian);
        self.attempt = self.attempt.next();
        self.guide.iter_mut().for_each(|guide| *guide = Guide::default());
        self.exact.iter_mut().for_each(Exact::expect_lower_scores);
    }
}

impl Optimizer for Model {
    fn ask(&self, population: usize, stream: &mut Stream) -> Vec<Sample> {
        let gaussian = &self.search.gaussian;
        let proposal = match &self.guide {
            // The start is played too, so that an exact answer is never worse than it.
            _ if gaussian.seen == 0.0 => Some(gaussian.mean.clone()),
            Some(guide) => guide.proposal.clone(),
            None => None,
        };
        let mut samples: Vec<Sample> =
            proposal.into_iter().map(|genome| Sample::new(genome, Vec::new())).collect();
        samples.splice(0..0, gaussian.sample(population - samples.len(), stream));
        samples
    }

    fn tell(&mut self, samples: &[Sample], feedback: &Feedback, stream: &mut Stream) {
        let played = &feedback.played();
        self.check_assumptions(played, samples.len());
        self.search.gaussian.seen += samples.len() as f64;
        self.exact.iter_mut().for_each(|exact| exact.observe(played));

        let genomes: Vec<Vec<f64>> = samples.iter().map(|sample| sample.genome.clone()).collect();
        let has_luck = self.exact.is_none();
        let generation = Generation { genomes: &genomes, ranks: &feedback.ranks, played, has_luck };
        let scores = self.advance(&generation, stream);
        let record = self.exact.as_ref().and_then(Exact::best).map(|best| best.score);
        if let Some((scores, record)) = scores.zip(record)
            && self.attempt.is_over(&scores, record, self.genes.len())
        {
            self.begin_next_attempt(stream);
        }
        let (seen, genes) = (self.search.gaussian.seen, self.genes.len());
        self.guide.take_if(|guide| feedback.follows_mean() || !guide.pays(seen, genes, has_luck));
    }

    fn restart(&mut self, genes: &[Gene], _: &mut Stream) {
        self.search = Textbook::new(self.search.gaussian.restarted(genes));
        (self.exact, self.guide) = (None, None);
    }

    fn forget_scores(&mut self) {
        self.attempt = Attempt::default();
        self.guide.iter_mut().for_each(|guide| *guide = Guide::default());
        self.exact.iter_mut().for_each(|exact| *exact = Exact::default());
    }

    fn centre(&self) -> Vec<f64> {
        self.search.gaussian.mean.clone()
    }

    fn move_centre(&mut self, centre: &[f64]) {
        self.search.gaussian.mean = centre.into();
    }

    fn spread(&self) -> Vec<f64> {
        self.search.gaussian.spread()
    }

    fn exact(&self) -> Option<&Exact> {
        self.exact.as_ref()
    }

    fn allow_for_luck(&mut self) {
        (self.exact, self.attempt) = (None, Attempt::default());
    }

    fn successor(&self) -> Option<AnyOptimizer> {
        let is_spent = self.exact.is_none() && self.guide.is_none();
        is_spent.then(|| AnyOptimizer::Cma(Cma::new(self.search.gaussian.clone())))
    }
}
