//! Rare disasters and jackpots: finding out that ranks misjudge them, and weighing them in full.
//!
//! Ranks are the best guide while luck is the same for all, since no cliff or change of scale can
//! mislead them. But a rank cannot say that one loss outweighs twenty wins. So a run watches for
//! two signs that rare outcomes depend on the weights, and from then on follows the mean:
//!
//! - within generations, outliers fall on the candidates that ranks favour, and a replay shows that
//!   they are luck and no cliff;
//! - the start has outliers, and the estimate's are worse.

mod conflict;
mod outliers;
mod pool;

use serde::{Deserialize, Serialize};

use self::conflict::Conflict;
pub(super) use self::outliers::FEWEST_GAMES;
use self::outliers::OutlierEffect;
use self::pool::Pool;
pub(super) use self::pool::Scores;
use crate::error::Result;
use crate::stats;

/// Standard deviations from the median at which a score is an outlier. All these constants are
/// fitted.
const FAR: f64 = 4.0;
/// An outlier was luck if less than this share of it comes back on new seeds.
const LASTING_SHARE: f64 = 0.25;
/// Outliers in a row that must prove to be luck. One freak game is never enough.
const LUCKY_REPLAYS: usize = 3;
/// The generations at which the estimate's outliers are compared with the start's.
const PROBE_AT: [u64; 3] = [8, 32, 128];
/// The generations that the usual spread is averaged over.
const SPREAD_MEMORY: f64 = 4.0;
/// The most that one generation's spread counts for, in usual ones. An outcome that splits it in
/// half must not pass for its usual spread.
const MOST_SPREADS: f64 = 4.0;
/// Generations still see the start's outliers if they have this part of its share of them.
const STILL_SEEN: f64 = 0.25;
/// The standard errors by which the estimate's outliers must be worse than the start's. Those that
/// generations still see will be judged there, so they need more proof.
const ERRORS_IF_SEEN: f64 = 2.3;
const ERRORS_IF_UNSEEN: f64 = 1.3;

/// One generation's results, with higher always better.
pub(super) struct Generation<'a> {
    pub(super) number: u64,
    pub(super) genomes: Vec<&'a [f64]>,
    /// Each candidate's mean on the games that all of them played, unless it failed.
    pub(super) scores: Vec<Option<f64>>,
    /// By how much each beat the mean of those that it played beside, over all its games.
    pub(super) deviations: Vec<f64>,
}

/// Games beyond a generation's own. Higher is better here too.
pub(super) trait Prober {
    /// The first candidate's lead over the second on new seeds, unless one of them fails.
    fn replay(&mut self, candidates: [usize; 2]) -> Result<Option<f64>>;

    /// The scores of the start, or else of the estimate, on the same seeds every time.
    fn probe(&mut self, is_start: bool) -> Result<Vec<f64>>;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Risk {
    /// The scores' usual spread within a generation, which no outlier sways.
    spread: Option<f64>,
    conflict: Conflict,
    /// The genes that outliers have pulled against the ranks.
    disputed: Vec<bool>,
    /// The sizes of the latest outliers, while each has proved to be luck.
    lucky: Vec<f64>,
    /// Replays that found no luck. Each puts the next one further off.
    cliffs: u64,
    next_replay: u64,
    start: Option<OutlierEffect>,
    /// Present while the run follows the mean.
    pool: Option<Pool>,
}

impl Risk {
    /// The largest swing that luck has brought, if the run follows the mean.
    pub(super) fn largest_swing(&self) -> Option<f64> {
        self.pool.as_ref().map(Pool::largest)
    }

    /// The scores to follow in this generation, or none while ranks can be trusted.
    pub(super) fn assess(
        &mut self,
        generation: &Generation<'_>,
        prober: &mut dyn Prober,
    ) -> Result<Option<Scores>> {
        let scores: Vec<f64> = generation.scores.iter().flatten().copied().collect();
        let latest = stats::robust_spread(&scores);
        let spread = self.spread.unwrap_or(latest);
        let capped = if spread > 0.0 { latest.min(MOST_SPREADS * spread) } else { latest };
        self.spread = Some(spread + (capped - spread) / SPREAD_MEMORY);

        let (median, far) = (
            stats::median(&scores),
            if has_three_values(&scores) { FAR * spread } else { f64::INFINITY },
        );
        let gap = |score: &Option<f64>| score.map_or(0.0, |score| score - median);
        let gaps: Vec<f64> = generation.scores.iter().map(gap).collect();
        self.conflict.observe(&generation.genomes, &gaps, far);
        self.disputed.resize(generation.genomes[0].len(), false);
        self.disputed.iter_mut().zip(self.conflict.disputed()).for_each(|(was, is)| *was |= is);

        if self.pool.is_none() {
            let mut size = self.find_conflict(generation, &gaps, far, prober)?;
            if size.is_none() {
                size = self.find_worse_tails(generation, &scores, prober)?;
            }
            self.pool = size.map(|size| Pool::new(size, scores.len()));
            // Worse tails do not say which gene is at fault.
            if self.pool.is_some() && !self.disputed.contains(&true) {
                self.disputed.fill(true);
            }
        }
        if self.pool.as_ref().is_some_and(|pool| pool.is_outdated(spread)) {
            *self = Self { spread: self.spread, ..Self::default() };
        }
        Ok(self.pool.as_mut().map(|pool| pool.standardise(&generation.deviations, &self.disputed)))
    }

    /// The scores to follow where ranks are known to mislead, once any have differed.
    pub(super) fn follow(
        &mut self,
        Generation { genomes, deviations, .. }: &Generation<'_>,
    ) -> Option<Scores> {
        let size = stats::largest_size(deviations);
        self.pool = self.pool.take().or((size > 0.0).then(|| Pool::new(size, deviations.len())));
        Some(self.pool.as_mut()?.standardise(deviations, &vec![true; genomes[0].len()]))
    }

    /// The size of the outliers that go against the ranks, once they are known to be luck.
    fn find_conflict(
        &mut self,
        generation: &Generation<'_>,
        gaps: &[f64],
        far: f64,
        prober: &mut dyn Prober,
    ) -> Result<Option<f64>> {
        let by_size = |&a: &usize, &b: &usize| gaps[a].abs().total_cmp(&gaps[b].abs());
        let furthest = (0..gaps.len()).max_by(by_size).filter(|&i| gaps[i].abs() > far);
        let middle = (0..gaps.len()).find(|&i| gaps[i] == 0.0 && generation.scores[i].is_some());
        let (Some(outlier), Some(middle)) = (furthest, middle) else { return Ok(None) };
        if generation.number < self.next_replay || !self.disputed.contains(&true) {
            return Ok(None);
        }
        match prober.replay([outlier, middle])? {
            Some(again) if again / gaps[outlier] < LASTING_SHARE => {
                self.lucky.push(gaps[outlier].abs());
            }
            _ => {
                self.lucky.clear();
                self.disputed.clear();
                self.cliffs += 1;
                self.next_replay = generation.number + self.cliffs;
            }
        }
        Ok((self.lucky.len() >= LUCKY_REPLAYS).then(|| stats::median(&self.lucky)))
    }

    /// The size of the start's outliers, if tuning has lost their jackpots or added to their
    /// disasters. Generations miss this when ranks flee too quickly, or when all share their luck.
    fn find_worse_tails(
        &mut self,
        generation: &Generation<'_>,
        scores: &[f64],
        prober: &mut dyn Prober,
    ) -> Result<Option<f64>> {
        if generation.number == 1 {
            let probed = prober.probe(true)?;
            let is_telling = has_three_values(&[&probed, scores].concat());
            self.start =
                OutlierEffect::of(&probed).filter(|tails| is_telling && tails.size().is_some());
        }
        let Some(start) = self.start.filter(|_| PROBE_AT.contains(&generation.number)) else {
            return Ok(None);
        };
        let is_seen = self.conflict.outlier_share() > STILL_SEEN * start.share();
        let errors = if is_seen { ERRORS_IF_SEEN } else { ERRORS_IF_UNSEEN };
        let is_worse = OutlierEffect::of(&prober.probe(false)?)
            .is_some_and(|now| now.is_below(&start, errors));
        Ok(start.size().filter(|_| is_worse))
    }
}

/// The ranks of two values, such as won and lost, say all that the values do.
fn has_three_values(scores: &[f64]) -> bool {
    let second = scores.iter().find(|&&score| score != scores[0]);
    second.is_some_and(|&second| scores.iter().any(|&score| score != scores[0] && score != second))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::seed::{self, Stream};
    use crate::tune::optimizer::normal;

    /// A game whose score rises with its one gene, but for a disaster of this chance.
    struct Gamble {
        chance: fn(f64) -> f64,
        genes: Vec<f64>,
        stream: Stream,
    }

    impl Gamble {
        fn score(&mut self, gene: f64) -> f64 {
            let disaster = if self.stream.random_bool((self.chance)(gene)) { 100.0 } else { 0.0 };
            5.0 * gene + normal(&mut self.stream) - disaster
        }

        /// The first of 100 generations in which the mean is followed.
        fn turning_point(chance: fn(f64) -> f64) -> Option<u64> {
            let mut gamble = Self { chance, genes: Vec::new(), stream: seed::stream(1) };
            let mut risk = Risk::default();
            (1..=100).find(|&number| {
                let genes: Vec<f64> = (0..20).map(|_| gamble.stream.random()).collect();
                let scores: Vec<f64> = genes.iter().map(|&gene| gamble.score(gene)).collect();
                gamble.genes.clone_from(&genes);
                let generation = Generation {
                    number,
                    genomes: genes.chunks(1).collect(),
                    scores: scores.iter().copied().map(Some).collect(),
                    deviations: scores.iter().map(|score| score - stats::mean(&scores)).collect(),
                };
                risk.assess(&generation, &mut gamble).unwrap().is_some()
            })
        }
    }

    impl Prober for Gamble {
        fn replay(&mut self, [first, second]: [usize; 2]) -> Result<Option<f64>> {
            Ok(Some(self.score(self.genes[first]) - self.score(self.genes[second])))
        }

        fn probe(&mut self, _: bool) -> Result<Vec<f64>> {
            Ok(Vec::new())
        }
    }

    #[test]
    fn disasters_that_fall_on_the_leaders_turn_a_run_to_the_mean() {
        assert!(Gamble::turning_point(|gene| 0.2 * gene * gene).is_some_and(|number| number < 50));
    }

    #[test]
    fn ranks_are_kept_if_disasters_fall_on_all_alike_or_are_a_cliff() {
        assert_eq!(Gamble::turning_point(|_| 0.07), None);
        assert_eq!(Gamble::turning_point(|gene| f64::from(gene > 0.9)), None);
    }
}
