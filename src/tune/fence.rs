//! Where games fail.
//!
//! Ranking a failed candidate last is not enough. Where only some games fail, the others reward
//! going on, and once every candidate is inside such a region, all fail alike. So a run remembers
//! which genomes failed games that others passed. If a plane clearly parts them, candidates beyond
//! it rank last whether or not they were lucky.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::matrix::{dot, weighted_sum};

/// The trials that are remembered, and the most genes in all of them.
const MOST_TRIALS: usize = 256;
const MOST_GENES: usize = 50_000;
/// Twice the log of the likelihood ratio that a fence needs, before the charge for having been
/// picked among many (fitted).
const CLEAR: f64 = 6.0;
/// How many times as often games must fail beyond a fence as inside it (fitted).
const RATES_DIFFER: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Failures {
    /// Every episode that has failed.
    count: u64,
    /// From games that some failed and some passed, oldest first.
    trials: VecDeque<Trial>,
    fence: Option<Fence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Trial {
    pub(super) genome: Vec<f64>,
    pub(super) failed: bool,
}

/// Games fail where `normal · genome` exceeds `limit`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Fence {
    normal: Vec<f64>,
    limit: f64,
}

impl Failures {
    pub(super) fn add_to_count(&mut self, failed: u64) {
        self.count += failed;
    }

    pub(super) fn any(&self) -> bool {
        self.count > 0
    }

    /// Whether failures are known to depend on the weights.
    pub(super) fn have_a_region(&self) -> bool {
        self.fence.is_some()
    }

    /// How far `genome` is into the region where games fail, or 0.
    pub(super) fn trespass(&self, genome: &[f64]) -> f64 {
        self.fence.as_ref().map_or(0.0, |fence| (dot(&fence.normal, genome) - fence.limit).max(0.0))
    }

    /// Learns from more `trials`.
    pub(super) fn learn(&mut self, trials: Vec<Trial>) {
        let Some(genes) = trials.first().map(|trial| trial.genome.len()) else { return };
        self.trials.extend(trials);
        let most = MOST_TRIALS.min(MOST_GENES / genes);
        self.trials.drain(..self.trials.len().saturating_sub(most));

        // A fence stands across one gene, or across the way from the sound genomes to the failed.
        let along_gene = |gene: usize, sign: f64| {
            let (clarity, limit) = self.best_cut(|genome| sign * genome[gene])?;
            let normal = (0..genes).map(|other| if other == gene { sign } else { 0.0 }).collect();
            Some((clarity - 2.0 * libm::log(genes as f64), Fence { normal, limit }))
        };
        let normal = self.towards_failures(genes);
        // That way was fitted to the trials, and gains about one for each gene by luck alone.
        let slanted = self.best_cut(|genome| dot(&normal, genome));
        let slanted =
            slanted.map(|(clarity, limit)| (clarity - 2.0 * genes as f64, Fence { normal, limit }));
        let fences = (0..genes).flat_map(|gene| [along_gene(gene, 1.0), along_gene(gene, -1.0)]);
        let clearest = fences.chain([slanted]).flatten().max_by(|a, b| a.0.total_cmp(&b.0));
        let needed = CLEAR + 2.0 * libm::log(self.trials.len() as f64);
        self.fence = clearest.filter(|(clarity, _)| *clarity > needed).map(|(_, fence)| fence);
    }

    fn towards_failures(&self, genes: usize) -> Vec<f64> {
        let failed = self.trials.iter().filter(|trial| trial.failed).count() as f64;
        let sound = self.trials.len() as f64 - failed;
        let weight = |trial: &Trial| if trial.failed { 1.0 / failed } else { -1.0 / sound };
        weighted_sum(genes, self.trials.iter().map(|trial| (weight(trial), &trial.genome[..])))
    }

    /// The value of `position` that best parts the sound trials from the failed ones above it,
    /// after twice the log of its likelihood ratio.
    fn best_cut(&self, position: impl Fn(&[f64]) -> f64) -> Option<(f64, f64)> {
        let mut trials: Vec<(f64, bool)> =
            self.trials.iter().map(|trial| (position(&trial.genome), trial.failed)).collect();
        trials.sort_by(|a, b| a.0.total_cmp(&b.0));
        let total = trials.len() as f64;
        let failed = trials.iter().filter(|(_, failed)| *failed).count() as f64;
        let (mut best, mut failed_inside) = (None::<(f64, f64)>, 0.0);
        for (inside, pair) in (1..).map(f64::from).zip(trials.windows(2)) {
            let [(last, last_failed), (next, next_failed)] = [pair[0], pair[1]];
            failed_inside += f64::from(last_failed);
            let (beyond, failed_beyond) = (total - inside, failed - failed_inside);
            let is_worse_beyond = failed_beyond / beyond > RATES_DIFFER * failed_inside / inside;
            if next_failed && next > last && is_worse_beyond {
                let parted = likelihood(failed_inside, inside) + likelihood(failed_beyond, beyond);
                let clarity = 2.0 * (parted - likelihood(failed, total));
                if best.is_none_or(|(most, _)| clarity > most) {
                    best = Some((clarity, (last + next) / 2.0));
                }
            }
        }
        best
    }
}

/// The log likelihood of this many failures among this many trials, at their own rate.
fn likelihood(failed: f64, trials: f64) -> f64 {
    let term = |count: f64| if count > 0.0 { count * libm::log(count / trials) } else { 0.0 };
    term(failed) + term(trials - failed)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::seed;

    /// What is learnt of 200 genomes of three genes that fail with this `chance`.
    fn learnt(seed: u64, chance: impl Fn(&[f64]) -> f64) -> Failures {
        let (mut failures, mut stream) = (Failures::default(), seed::stream(seed));
        let trial = |_| {
            let genome: [f64; 3] = stream.random();
            Trial { genome: genome.into(), failed: stream.random_bool(chance(&genome)) }
        };
        failures.learn((0..200).map(trial).collect());
        failures
    }

    #[test]
    fn a_fence_stands_where_some_games_begin_to_fail() {
        let failures = learnt(1, |genome| if genome[1] < 0.4 { 0.4 } else { 0.0 });
        assert!(failures.trespass(&[0.5, 0.3, 0.5]) > 0.0);
        assert_eq!(failures.trespass(&[0.9, 0.42, 0.1]), 0.0);
    }

    #[test]
    fn a_fence_may_stand_across_two_genes() {
        let failures = learnt(1, |genome| f64::from(genome[0] + genome[2] > 1.2));
        assert!(failures.trespass(&[0.7, 0.5, 0.7]) > 0.0);
        assert_eq!(failures.trespass(&[0.9, 0.5, 0.1]) + failures.trespass(&[0.1, 0.5, 0.9]), 0.0);
    }

    #[test]
    fn failures_that_fall_anywhere_seldom_raise_one() {
        assert!((0..100).filter(|&seed| learnt(seed, |_| 0.1).have_a_region()).count() <= 2);
    }
}
