//! One generation: ask, play, and tell.

use super::averaging::IterateAverage;
use super::optimizer::Sample;
use super::strategy::Outcome;
use super::{Episode, Record, Run, State};
use crate::error::{Error, Result};
use crate::seed::{self, Purpose, Stream};

/// Generations in a row in which every candidate may fail. They share seeds, so one bad seed can
/// fail them all.
const MOST_FAILED_GENERATIONS: u32 = 20;

/// A generation's candidates: as the optimizer proposed them, with their choices, and as values.
pub(super) struct Candidates {
    samples: Vec<Sample>,
    pub(super) genomes: Vec<Vec<f64>>,
    pub(super) values: Vec<Vec<f64>>,
}

/// The counts of a generation's episodes.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) played: u64,
    pub(super) failed: u64,
    capped: u64,
}

impl Tally {
    /// Counts `results`, and charges them to the run.
    pub(super) fn add(&mut self, results: &[Vec<Episode>], state: &mut State) {
        for episode in results.iter().flatten() {
            state.episodes += 1;
            state.work += episode.work;
            self.played += 1;
            self.capped += u64::from(episode.capped);
            self.failed += u64::from(episode.failed);
        }
    }
}

impl Run<'_> {
    /// Plays `state`'s generation, which has no record if every candidate failed.
    pub(super) fn train(&self, state: &mut State) -> Result<Option<Record>> {
        let seed = seed::derive(self.settings.seed, Purpose::Propose, state.generation, 0);
        let (mut stream, mut tally) = (seed::stream(seed), Tally::default());
        let candidates = self.propose(state, &mut stream);
        let Some(outcome) = self.strategy.play(self, state, &candidates, &mut tally)? else {
            state.failed_generations += 1;
            if state.failed_generations < MOST_FAILED_GENERATIONS {
                return Ok(None);
            }
            return Err(Error::failure(format_args!(
                "every candidate failed in {MOST_FAILED_GENERATIONS} generations in a row"
            )));
        };
        state.failed_generations = 0;
        self.learn(state, &candidates, &outcome, &mut stream);
        let record = self.record(state, &outcome, &tally);
        if self.objective.has_opponent() {
            state.champions.offer(state.generation, &record.weights);
        }
        Ok(Some(record))
    }

    fn propose(&self, state: &State, stream: &mut Stream) -> Candidates {
        let samples = state.optimizer.get().ask(self.settings.population, stream);
        let mut genomes: Vec<Vec<f64>> = samples.iter().map(|s| s.genome.clone()).collect();
        for group in genomes.chunks_mut(self.strategy.sharing_choices()) {
            state.choices.draw(group, stream);
        }
        let values = genomes.iter().map(|genome| self.objective.space().decode(genome)).collect();
        Candidates { samples, genomes, values }
    }

    fn learn(
        &self,
        state: &mut State,
        candidates: &Candidates,
        outcome: &Outcome,
        stream: &mut Stream,
    ) {
        let feedback = &outcome.feedback;
        if outcome.was_misled {
            state.stage.abandoned = Some(state.estimate());
            state.stage.average = IterateAverage::default();
            state.optimizer.get_mut().restart(&self.objective.space().genes(), stream);
        } else {
            state.optimizer.get_mut().tell(&candidates.samples, feedback, stream);
        }
        state.leader.clone_from(&candidates.genomes[feedback.ranks.order()[0]]);
        state.choices.learn(state.generation, &candidates.genomes, &feedback.rewards());
        state.stage.average.push(&state.centre());
    }

    fn record(&self, state: &State, outcome: &Outcome, tally: &Tally) -> Record {
        let (space, estimate) = (self.objective.space(), state.estimate());
        Record {
            generation: state.generation,
            best: outcome.best,
            mean: outcome.mean,
            episodes: state.episodes,
            work: state.work,
            stage: state.stage.index + 1,
            capped: tally.capped as f64 / tally.played as f64,
            failed: tally.failed,
            held_out: None,
            elo: None,
            weights: space.decode(&estimate),
            spread: space.spread(&estimate, &state.choices.spread(state.optimizer.get().spread())),
        }
    }
}
