//! How a model of a short run's games leads the search.
//!
//! After each real generation the search takes some steps on the model's scores, which cost no
//! games, and the model's peak joins the next generation. The better the model ranks games that it
//! was not shown, the further it leads, as in lq-CMA-ES (Hansen, 2019). All constants are fitted.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::history::History;
use super::landscape::Landscape;
use super::surrogate::KernelSearch;
use super::textbook::{Pace, Textbook};
use crate::seed::Stream;
use crate::tune::feedback::Played;
use crate::tune::ranks::Ranks;
use crate::tune::space::Gene;

/// Beyond these candidates and genes, a model costs more time than it saves.
pub(in crate::tune) const MOST_CANDIDATES: usize = 1600;
pub(in crate::tune) const MOST_GENES: usize = 40;
/// The most candidates that a model is fitted to. Its cost grows with their cube.
pub(in crate::tune) const MOST_POINTS: usize = 160;
/// Without luck only the latest count: this many, and this many for each term of a quadratic.
const EXACT_POINTS: [f64; 2] = [24.0, 1.6];
/// Under luck, averaging does better after this many candidates.
const MOST_LUCKY_CANDIDATES: f64 = 300.0;
/// Under luck, a model must have this trust after this many candidates and this many for each gene.
const LEAST_TRUST: f64 = 0.3;
const TRIAL: [f64; 2] = [40.0, 5.0];
/// The generations that trust is measured on, and the weight of the newest measure in its average.
const TRUST_GENERATIONS: usize = 3;
const TRUST_RATE: f64 = 0.3;
/// The trust above which more of it earns more steps.
const FAIR_TRUST: f64 = 0.5;
/// Under luck, the share of its step that the mean takes with no trust, and its growth with trust.
const LUCKY_RATE: [f64; 2] = [0.15, 1.2];

/// How far a model may lead.
struct Licence {
    /// The mean number of steps on its scores, at fair trust and at full trust.
    steps: [f64; 2],
    /// How far away its peak may be, in usual draws.
    reach: f64,
}

const WITHOUT_LUCK: Licence = Licence { steps: [0.0, 3.0], reach: 2.0 };
const UNDER_LUCK: Licence = Licence { steps: [0.3, 1.3], reach: 1.0 };

/// A generation that has just been played.
pub(super) struct Generation<'a> {
    /// All its candidates as they were proposed, and their order.
    pub(super) genomes: &'a [Vec<f64>],
    pub(super) ranks: &'a Ranks,
    /// Those that have a score.
    pub(super) played: &'a [Played],
    pub(super) has_luck: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Guide {
    history: History,
    kernel: KernelSearch,
    /// The model's peak, for the next generation.
    pub(super) proposal: Option<Vec<f64>>,
    /// The average of its rank correlations with games that it was not shown.
    trust: f64,
}

impl Guide {
    /// Whether it is still worth following, once this many candidates have been `seen`.
    pub(super) fn pays(&self, seen: f64, genes: usize, has_luck: bool) -> bool {
        let is_on_trial = seen <= TRIAL[0] + TRIAL[1] * genes as f64;
        if has_luck {
            seen <= MOST_LUCKY_CANDIDATES && (is_on_trial || self.trust >= LEAST_TRUST)
        } else {
            seen <= MOST_CANDIDATES as f64
        }
    }

    /// Moves the `search` by a real generation, and then on by the model's.
    pub(super) fn lead(
        &mut self,
        search: &mut Textbook,
        genes: &[Gene],
        &Generation { genomes, ranks, played, has_luck }: &Generation<'_>,
        stream: &mut Stream,
    ) {
        self.proposal = None;
        self.history.add(played, points_to_keep(genes.len(), has_luck));
        // The model knows nothing of failures, and would lead straight on into them.
        if played.len() < genomes.len() {
            return search.update(genomes, ranks, Pace::FULL);
        }
        let Some(landscape) =
            Landscape::fit(&self.history, &mut self.kernel, genes, &search.gaussian, has_luck)
        else {
            let rate = mean_rate(0.0, has_luck);
            return search.update(genomes, ranks, Pace { rate, may_narrow: true });
        };
        let trust = landscape.trust(TRUST_GENERATIONS * genomes.len());
        self.trust += TRUST_RATE * (trust - self.trust);

        // Where luck hides the differences between candidates, a narrower search would be blind.
        let pace = |heights: &[f64]| Pace {
            rate: mean_rate(trust, has_luck),
            may_narrow: !has_luck || landscape.shows_through_luck(heights),
        };
        let (_, heights) = landscape.survey(&search.gaussian, stream);
        search.update(genomes, ranks, pace(&heights));

        let Licence { steps: [few, many], reach } =
            if has_luck { UNDER_LUCK } else { WITHOUT_LUCK };
        let earned = (trust - FAIR_TRUST).max(0.0) / (1.0 - FAIR_TRUST);
        let steps = few + (many - few) * earned;
        for _ in 0..(steps + stream.random::<f64>()) as usize {
            let (genomes, heights) = landscape.survey(&search.gaussian, stream);
            search.update(&genomes, &Ranks::of(&heights), pace(&heights));
        }
        self.proposal = Some(landscape.peak_near(&search.gaussian, reach));
    }
}

fn points_to_keep(genes: usize, has_luck: bool) -> usize {
    let terms = (genes + 1) * (genes + 2) / 2;
    let enough = (EXACT_POINTS[0] + EXACT_POINTS[1] * terms as f64) as usize;
    if has_luck { MOST_POINTS } else { enough.min(MOST_POINTS) }
}

fn mean_rate(trust: f64, has_luck: bool) -> f64 {
    if has_luck { (LUCKY_RATE[0] + LUCKY_RATE[1] * trust.max(0.0)).min(1.0) } else { 1.0 }
}
