//! Parameters with a few values in no order, each tuned as a bandit by Thompson sampling.
//!
//! An optimizer steps from a value to its neighbours, so one bad value would hide all beyond it.
//! These genes are therefore overwritten in whatever the optimizer proposes.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::optimizer::normal;
use super::space::{Gene, Space};
use crate::seed::Stream;

/// Which of so many `arms` a gene at this `position` chooses. A repair may leave it at exactly 1.
pub(super) fn arm_at(position: f64, arms: usize) -> usize {
    ((position * arms as f64) as usize).min(arms - 1)
}

/// The share of candidates that draw one choice blindly. A value that wins often would otherwise
/// be the only one played before its rare disasters could be traced to it.
const BLIND_DRAWS: f64 = 0.1;
/// The trials that an untried arm counts as. This and the rest are fitted.
const PRIOR_TRIALS: f64 = 0.25;
/// The other parameters move, so evidence lasts for this many generations and half of the run.
const MEMORY: f64 = 10.0;
/// What one candidate counts as, since two share a draw or a game.
const TRIAL: f64 = 0.5;
/// A parent's value may be poor only because its own parameters are not tuned yet. So parents are
/// drawn blindly until each of those has had enough games, as if there were at least this many.
/// After that it is less and less often.
const FEWEST_CHILDREN: usize = 4;
/// The trials after which the start has the benefit of the doubt.
const WELL_TRIED: f64 = 40.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Choices(Vec<Bandit>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Bandit {
    gene: usize,
    start: usize,
    arms: Vec<Arm>,
    /// The candidates that draw it blindly, if other parameters depend on it.
    #[serde(default)]
    blind_for: usize,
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
        let trials = self.trials + PRIOR_TRIALS;
        self.rewards / trials + errors / trials.sqrt()
    }
}

impl Bandit {
    /// The gene of the arm with the most `merit`. The start wins a tie.
    fn best(&self, mut merit: impl FnMut(usize, &Arm) -> f64) -> f64 {
        let merits: Vec<f64> =
            self.arms.iter().enumerate().map(|(index, arm)| merit(index, arm)).collect();
        let better = |best: usize, arm: usize| if merits[arm] > merits[best] { arm } else { best };
        ((0..merits.len()).fold(self.start, better) as f64 + 0.5) / merits.len() as f64
    }
}

impl Choices {
    /// Each parameter with a condition needs this many `candidates` to be tuned.
    pub(super) fn of_space(space: &Space, candidates: usize) -> Self {
        let trial = candidates * space.count_children().max(FEWEST_CHILDREN);
        Self::new(&space.genes(), &space.parent_genes(), trial)
    }

    /// The genes of `parents` are drawn blindly for a `trial` of this many candidates.
    fn new(genes: &[Gene], parents: &[usize], trial: usize) -> Self {
        let bandit = |(index, gene): (usize, &Gene)| {
            let count = gene.arms?;
            let start = arm_at(gene.start, count);
            let blind_for = if parents.contains(&index) { trial } else { 0 };
            Some(Bandit { gene: index, start, arms: vec![Arm::default(); count], blind_for })
        };
        Self(genes.iter().enumerate().filter_map(bandit).collect())
    }

    /// Draws one value of each choice, and gives it to all of `genomes`, once this many candidates
    /// have been `seen`.
    pub(super) fn draw(&self, genomes: &mut [Vec<f64>], seen: u64, stream: &mut Stream) {
        let usual_chance = BLIND_DRAWS / self.0.len() as f64;
        for bandit in &self.0 {
            let youth = (bandit.blind_for as f64 / seen.max(1) as f64).min(1.0);
            let is_blind = stream.random_bool(usual_chance.max(youth * youth));
            let gene = bandit
                .best(|_, arm| if is_blind { stream.random() } else { arm.belief(normal(stream)) });
            genomes.iter_mut().for_each(|genome| genome[bandit.gene] = gene);
        }
    }

    /// Learns from the `rewards` that the genomes got for a gene, where it counted. Rewards have a
    /// mean of 0 and a spread of about 1.
    pub(super) fn learn(
        &mut self,
        generation: u64,
        genomes: &[Vec<f64>],
        rewards: impl Fn(usize) -> Vec<Option<f64>>,
    ) {
        let kept = 1.0 - 1.0 / (MEMORY + generation as f64 / 2.0);
        for Bandit { gene, arms, .. } in &mut self.0 {
            for arm in arms.iter_mut() {
                *arm = Arm { trials: kept * arm.trials, rewards: kept * arm.rewards };
            }
            let count = arms.len();
            for (genome, reward) in genomes.iter().zip(rewards(*gene)) {
                let Some(reward) = reward else { continue };
                let arm = &mut arms[arm_at(genome[*gene], count)];
                arm.trials += TRIAL;
                arm.rewards += TRIAL * reward;
            }
        }
    }

    /// `genome` with the value of each choice that is most surely good. A start that has been well
    /// tried gives way only to one that is clearly better, or idle choices would end anywhere.
    pub(super) fn settled(&self, mut genome: Vec<f64>) -> Vec<f64> {
        for bandit in &self.0 {
            let holds = |index: usize, arm: &Arm| index == bandit.start && arm.trials >= WELL_TRIED;
            genome[bandit.gene] =
                bandit.best(|index, arm| arm.belief(if holds(index, arm) { 1.0 } else { -1.0 }));
        }
        genome
    }

    /// `spread` with each choice's own, over its recent trials.
    pub(super) fn spread(&self, mut spread: Vec<f64>) -> Vec<f64> {
        for Bandit { gene, arms, .. } in &self.0 {
            let trials = arms.iter().map(|arm| arm.trials).sum::<f64>().max(f64::MIN_POSITIVE);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{seed, stats};

    const ARMS: usize = 5;

    fn arm_of(genome: &[f64]) -> usize {
        arm_at(genome[0], ARMS)
    }

    /// Plays `generations` of 20 candidates, and counts each arm's trials.
    fn play(choices: &mut Choices, generations: u64, means: [f64; ARMS]) -> [usize; ARMS] {
        let (mut stream, mut trials) = (seed::stream(1), [0; ARMS]);
        for generation in 1..=generations {
            let mut genomes = vec![vec![0.0]; 20];
            genomes.chunks_mut(2).for_each(|pair| choices.draw(pair, 0, &mut stream));
            genomes.iter().for_each(|genome| trials[arm_of(genome)] += 1);
            let score = |genome: &Vec<f64>| means[arm_of(genome)] + normal(&mut stream);
            let scores: Vec<f64> = genomes.iter().map(score).collect();
            let rewards = |_| stats::standardised(&scores).into_iter().map(Some).collect();
            choices.learn(generation, &genomes, rewards);
        }
        trials
    }

    fn starting_at_the_second() -> Choices {
        Choices::new(
            &[Gene { start: 0.3, step: 0.1, is_blind: false, grain: 0.2, arms: Some(ARMS) }],
            &[],
            0,
        )
    }

    #[test]
    fn the_start_stands_until_there_is_evidence() {
        assert_eq!(arm_of(&starting_at_the_second().settled(vec![0.9])), 1);
    }

    #[test]
    fn the_best_value_is_found_beyond_bad_ones_and_the_rest_are_still_tried() {
        let mut choices = starting_at_the_second();
        let trials = play(&mut choices, 40, [0.0, 0.0, -3.0, -3.0, 1.0]);
        assert_eq!(arm_of(&choices.settled(vec![0.0])), 4);
        assert!(trials[4] > 500 && trials.iter().all(|&count| count >= 8), "{trials:?}");
    }

    #[test]
    fn old_evidence_fades() {
        let mut choices = starting_at_the_second();
        play(&mut choices, 20, [2.0, 0.0, 0.0, 0.0, 0.0]);
        play(&mut choices, 60, [0.0, 0.0, 2.0, 0.0, 0.0]);
        assert_eq!(arm_of(&choices.settled(vec![0.0])), 2);
    }
}
