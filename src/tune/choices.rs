//! Parameters with a few values in no order, each tuned as a bandit by Thompson sampling.
//!
//! An optimizer steps from a value to its neighbours, so one bad value would hide all beyond it.
//! These genes are therefore overwritten in whatever the optimizer proposes.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::optimizer::normal;
use super::space::Gene;
use crate::seed::Stream;

/// The share of candidates that draw one choice blindly. A value that wins often would otherwise
/// be the only one played before its rare disasters could be traced to it.
const BLIND_DRAWS: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Choices(Vec<Bandit>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Bandit {
    gene: usize,
    start: usize,
    arms: Vec<Arm>,
}

/// One value's trials, and the sum of their rewards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Arm {
    trials: f64,
    rewards: f64,
}

impl Arm {
    /// The mean reward, moved by this many standard errors. An untried arm could be anything.
    fn belief(&self, errors: f64) -> f64 {
        const PRIOR_TRIALS: f64 = 0.25;
        let trials = self.trials + PRIOR_TRIALS;
        self.rewards / trials + errors / trials.sqrt()
    }
}

impl Bandit {
    /// The gene of the arm with the most `merit`. The start wins a tie.
    fn best(&self, merit: impl FnMut(&Arm) -> f64) -> f64 {
        let merits: Vec<f64> = self.arms.iter().map(merit).collect();
        let better = |best: usize, arm: usize| if merits[arm] > merits[best] { arm } else { best };
        ((0..merits.len()).fold(self.start, better) as f64 + 0.5) / merits.len() as f64
    }
}

impl Choices {
    pub(super) fn new(genes: &[Gene]) -> Self {
        let bandit = |(index, gene): (usize, &Gene)| {
            let count = gene.arms?;
            let start = (gene.start * count as f64) as usize;
            Some(Bandit { gene: index, start, arms: vec![Arm::default(); count] })
        };
        Self(genes.iter().enumerate().filter_map(bandit).collect())
    }

    /// Draws one value of each choice, and gives it to all of `genomes`.
    pub(super) fn draw(&self, genomes: &mut [Vec<f64>], stream: &mut Stream) {
        for bandit in &self.0 {
            let is_blind = stream.random_bool(BLIND_DRAWS / self.0.len() as f64);
            let gene = bandit
                .best(|arm| if is_blind { stream.random() } else { arm.belief(normal(stream)) });
            genomes.iter_mut().for_each(|genome| genome[bandit.gene] = gene);
        }
    }

    /// Learns from each genome's reward. Rewards have a mean of 0 and a spread of about 1.
    pub(super) fn learn(&mut self, generation: u64, genomes: &[Vec<f64>], rewards: &[f64]) {
        // The other parameters move, so evidence fades, though ever more slowly.
        let kept = 1.0 - 1.0 / (10.0 + generation as f64 / 2.0);
        for Bandit { gene, arms, .. } in &mut self.0 {
            for arm in arms.iter_mut() {
                *arm = Arm { trials: kept * arm.trials, rewards: kept * arm.rewards };
            }
            let count = arms.len() as f64;
            for (genome, reward) in genomes.iter().zip(rewards) {
                // Each counts half, since two candidates share a draw or a game.
                let arm = &mut arms[(genome[*gene] * count) as usize];
                arm.trials += 0.5;
                arm.rewards += 0.5 * reward;
            }
        }
    }

    /// `genome` with the value of each choice that is most surely good.
    pub(super) fn settled(&self, mut genome: Vec<f64>) -> Vec<f64> {
        for bandit in &self.0 {
            genome[bandit.gene] = bandit.best(|arm| arm.belief(-1.0));
        }
        genome
    }

    /// `spread` with each choice's own, over its recent trials.
    pub(super) fn spread(&self, mut spread: Vec<f64>) -> Vec<f64> {
        for Bandit { gene, arms, .. } in &self.0 {
            let trials: f64 = arms.iter().map(|arm| arm.trials).sum();
            let average = |of: &dyn Fn(f64) -> f64| {
                let terms = (0..).zip(arms).map(|(at, arm)| arm.trials * of(f64::from(at)));
                terms.sum::<f64>() / trials
            };
            let mean = average(&|at| at);
            spread[*gene] = average(&|at| (at - mean) * (at - mean)).sqrt() / arms.len() as f64;
        }
        spread
    }
}
