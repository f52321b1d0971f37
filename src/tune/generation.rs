//! One generation: ask, race, and tell.

use super::averaging::IterateAverage;
use super::inquiry::ExtraGames;
use super::optimizer::Sample;
use super::race::Standing;
use super::risk::{Generation, Scores};
use super::{Evaluator, Record, Run, State};
use crate::error::{Error, Result};
use crate::seed::{self, Purpose};
use crate::stats;

/// Generations in a row in which every candidate may fail. They share seeds, so one bad seed can
/// fail them all.
const MOST_FAILED_GENERATIONS: u32 = 20;

impl Run<'_> {
    /// Plays `state`'s generation, which has no record if every candidate failed.
    pub(super) fn train(&self, state: &mut State) -> Result<Option<Record>> {
        let (settings, space, generation) =
            (self.settings, self.objective.space(), state.generation);
        let mut stream = seed::stream(seed::derive(settings.seed, Purpose::Propose, generation, 0));
        let samples = state.optimizer.get().ask(settings.population, &mut stream);
        let candidates: Vec<Vec<f64>> = samples.iter().map(|s| space.decode(&s.genome)).collect();
        let (opponents, evaluator) = (self.line_up(state), self.evaluators.of_stage(state.stage));

        let (mut played, mut capped, mut failed) = (0, 0, 0);
        let (ranks, standings) =
            state.race.run(settings, self.objective.goal(), |runners, games| {
                let runners: Vec<&[f64]> =
                    runners.iter().map(|&i| candidates[i].as_slice()).collect();
                let seeds = self.seeds(Purpose::Rank, generation, games);
                let results = self.play(evaluator, &runners, &opponents, &seeds)?;
                for episode in results.iter().flatten() {
                    played += 1;
                    state.work += episode.work;
                    capped += u64::from(episode.capped);
                    failed += u64::from(episode.failed);
                }
                Ok(results)
            })?;
        let leader = ranks.order()[0];
        state.episodes += played;
        let Some(best) = standings[leader].mean() else {
            state.failed_generations += 1;
            if state.failed_generations < MOST_FAILED_GENERATIONS {
                return Ok(None);
            }
            return Err(Error::failure(format_args!(
                "every candidate failed in {MOST_FAILED_GENERATIONS} generations in a row"
            )));
        };
        state.failed_generations = 0;
        state.leader.clone_from(&samples[leader].genome);

        let followed_mean = state.risk.largest_swing().is_some();
        match self.assess_risk(state, evaluator, &samples, &candidates, &standings)? {
            None => state.optimizer.get_mut().tell(&samples, &ranks, &mut stream),
            Some(scores) if followed_mean => {
                state.optimizer.get_mut().follow(&samples, &ranks, &scores, &mut stream);
            }
            Some(_) => {
                state.optimizer.get_mut().restart(&space.genes(), &mut stream);
                state.average = IterateAverage::default();
            }
        }
        state.average.push(&state.optimizer.get().centre());
        let estimate = state.estimate();
        let weights = space.decode(&estimate);
        if self.objective.has_opponent() {
            state.champions.offer(generation, &weights);
        }
        Ok(Some(Record {
            generation,
            best,
            mean: stats::mean(&standings.iter().filter_map(Standing::mean).collect::<Vec<_>>()),
            episodes: state.episodes,
            work: state.work,
            stage: state.stage + 1,
            capped: capped as f64 / played as f64,
            failed,
            held_out: None,
            elo: None,
            weights,
            spread: space.spread(&estimate, &state.optimizer.get().spread()),
        }))
    }

    /// The scores that the optimizer must follow, if ranks would mislead it.
    fn assess_risk(
        &self,
        state: &mut State,
        evaluator: &dyn Evaluator,
        samples: &[Sample],
        candidates: &[Vec<f64>],
        standings: &[Standing],
    ) -> Result<Option<Scores>> {
        // Results between a loss and a win have no outliers.
        if self.objective.has_opponent() {
            return Ok(None);
        }
        let generation = Generation {
            number: state.generation,
            genomes: samples.iter().map(|sample| sample.genome.as_slice()).collect(),
            scores: standings.iter().map(|standing| standing.first_heat).collect(),
            deviations: standings.iter().map(|standing| standing.deviation).collect(),
        };
        let mut games = ExtraGames::new(self, state, evaluator, candidates);
        let scores = state.risk.assess(&generation, &mut games)?;
        games.charge(state);
        Ok(scores)
    }
}
