//! One generation: ask, play, and tell.

use super::averaging::IterateAverage;
use super::credit::Credit;
use super::feedback::Feedback;
use super::optimizer::Sample;
use super::strategy::Outcome;
use super::{Episode, Forfeits, Record, Regime, Run, Space, State, count_failed};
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
    forfeited: u64,
}

impl Tally {
    /// Counts `results`, and charges them to the run.
    pub(super) fn add(&mut self, results: &[Vec<Episode>], state: &mut State) {
        for episodes in results {
            let (played, failed) = (episodes.len() as u64, count_failed(episodes) as u64);
            let forfeits = Forfeits::of(episodes);
            self.played += played;
            self.failed += failed;
            self.capped += episodes.iter().filter(|episode| episode.capped).count() as u64;
            self.forfeited += forfeits.forfeited;
            state.episodes += played;
            state.work += episodes.iter().map(|episode| episode.work).sum::<u64>();
            state.forfeits = state.forfeits + forfeits;
            state.stage.failures.add_to_count(failed);
        }
    }
}

impl Run<'_> {
    /// Plays `state`'s generation, which has no record if every candidate failed.
    pub(super) fn train(&self, state: &mut State) -> Result<Option<Record>> {
        let seed = seed::derive(self.settings.seed, Purpose::Propose, state.generation, 0);
        let (mut stream, mut tally) = (seed::stream(seed), Tally::default());
        let candidates = self.propose(state, self.settings.population, &mut stream);
        let space = self.objective.space();
        let prediction =
            space.has_conditions().then(|| state.stage.sensitivity.prediction(space.genes()));
        let mut outcome = self.strategy.play(self, state, &candidates, &mut tally)?;
        if let Some(outcome) = &mut outcome {
            let credit =
                |prediction| Credit::new(prediction, &candidates.genomes, &outcome.feedback);
            outcome.feedback.credit = prediction.flatten().and_then(credit);
            self.learn(state, &candidates, outcome, &mut stream);
        }
        let Some(record) = outcome.and_then(|outcome| self.record(state, &outcome, &tally)) else {
            state.failed_generations += 1;
            if state.failed_generations < MOST_FAILED_GENERATIONS {
                return Ok(None);
            }
            return Err(Error::failure(format_args!(
                "every candidate failed in {MOST_FAILED_GENERATIONS} generations in a row"
            )));
        };
        state.failed_generations = 0;
        if self.objective.has_opponent() {
            state.champions.offer(state.generation, &record.weights);
        }
        Ok(Some(record))
    }

    pub(super) fn propose(&self, state: &State, count: usize, stream: &mut Stream) -> Candidates {
        let space = self.objective.space();
        let mut samples = state.optimizer.get().ask(count, stream);
        let mut genomes: Vec<Vec<f64>> = samples.iter().map(|s| s.genome.clone()).collect();
        let seen = (state.generation - 1) * self.settings.population as u64;
        for group in genomes.chunks_mut(self.strategy.sharing_choices()) {
            state.choices.draw(group, seen, stream);
        }
        if space.has_conditions() {
            let centre = state.optimizer.get().centre();
            genomes.chunks_exact_mut(2).for_each(|pair| drop_lone_steps(pair, space, &centre));
        }
        let starts = space.encode(&space.start_values());
        let mut values = Vec::new();
        for (sample, genome) in samples.iter_mut().zip(&mut genomes) {
            if let Some(repaired) = space.repaired(genome) {
                sample.genome.clone_from(&repaired);
                *genome = repaired;
            }
            let decoded = space.decode(genome);
            sample.unused = space.unused_genes(&decoded);
            sample.unused.iter().for_each(|&gene| genome[gene] = starts[gene]);
            values.push(decoded);
        }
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
        if outcome.regime == Some(Regime::FollowsMean) {
            state.stage.abandoned = Some(state.estimate());
            state.stage.average = IterateAverage::default();
            let genes = self.objective.space().genes();
            state.optimizer.change(|optimizer| optimizer.restart(&genes, stream));
        } else {
            state
                .optimizer
                .change(|optimizer| optimizer.tell(&candidates.samples, feedback, stream));
        }
        state.leader.clone_from(&candidates.genomes[feedback.ranks.order()[0]]);
        let centre = state.centre();
        let rewards = |choice| self.rewards_of_choice(choice, candidates, feedback, &centre);
        state.choices.learn(state.generation, &candidates.genomes, rewards);
        if let Some(allowed) = self.objective.space().repaired(&state.centre()) {
            state.optimizer.change(|optimizer| optimizer.move_centre(&allowed));
        }
        state.stage.average.push(&state.centre());
    }

    /// Each candidate's reward for its value of the gene `choice`, unless that was unused.
    fn rewards_of_choice(
        &self,
        choice: usize,
        candidates: &Candidates,
        feedback: &Feedback,
        centre: &[f64],
    ) -> Vec<Option<f64>> {
        let space = self.objective.space();
        let alone = feedback.credit.as_ref().and_then(|credit| {
            feedback.less(|at| {
                credit.beyond_choice(at, space, centre, choice, candidates.genomes[at][choice])
            })
        });
        let rewards =
            alone.as_ref().unwrap_or(feedback).rewards().into_iter().zip(&candidates.samples);
        rewards
            .map(|(reward, sample)| (!sample.unused.contains(&choice)).then_some(reward))
            .collect()
    }

    fn record(&self, state: &State, outcome: &Outcome, tally: &Tally) -> Option<Record> {
        let [best, mean] = outcome.best_and_mean?;
        let (space, estimate) = (self.objective.space(), state.estimate());
        Some(Record {
            generation: state.generation,
            best,
            mean,
            episodes: state.episodes,
            work: state.work,
            stage: state.stage.index + 1,
            capped: tally.capped as f64 / tally.played as f64,
            failed: tally.failed,
            forfeited: tally.forfeited,
            regime: outcome.regime,
            held_out: None,
            elo: None,
            tasks: Vec::new(),
            relative_gain: None,
            weights: space.decode(&estimate),
            spread: space.spread(&estimate, &state.choices.spread(state.optimizer.get().spread())),
        })
    }
}

/// Puts at the `centre` each gene that only one of a `pair` uses. Its step could teach nothing, and
/// would count against the choice that uses it.
fn drop_lone_steps(pair: &mut [Vec<f64>], space: &Space, centre: &[f64]) {
    let genes = space.genes();
    let unused = [0, 1].map(|side| space.unused_genes(&space.decode(&pair[side])));
    for (genome, unused_by_other) in pair.iter_mut().zip(unused.iter().rev()) {
        for &gene in unused_by_other.iter().filter(|&&gene| genes[gene].arms.is_none()) {
            genome[gene] = centre[gene];
        }
    }
}
