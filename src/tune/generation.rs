//! One generation: ask, play, and tell.

use super::averaging::IterateAverage;
use super::inquiry::ExtraGames;
use super::optimizer::{AnyOptimizer, Sample};
use super::race::Standing;
use super::ranks::Ranks;
use super::risk::{Generation, Scores};
use super::weighing::{Weighing, equalise};
use super::{Episode, Evaluator, Job, Opponents, Record, Run, State, mean_score, paired_gain};
use crate::error::{Error, Result};
use crate::seed::{self, Purpose, Stream};
use crate::stats;

/// Generations in a row in which every candidate may fail. They share seeds, so one bad seed can
/// fail them all.
const MOST_FAILED_GENERATIONS: u32 = 20;

/// A generation's episodes.
#[derive(Default)]
struct Counts {
    played: u64,
    capped: u64,
    failed: u64,
}

impl Counts {
    fn add(&mut self, results: &[Vec<Episode>], state: &mut State) {
        for episode in results.iter().flatten() {
            state.episodes += 1;
            state.work += episode.work;
            self.played += 1;
            self.capped += u64::from(episode.capped);
            self.failed += u64::from(episode.failed);
        }
    }
}

/// A generation's candidates: as the optimizer proposed them, with their choices, and as values.
struct Candidates {
    samples: Vec<Sample>,
    genomes: Vec<Vec<f64>>,
    values: Vec<Vec<f64>>,
}

/// A generation in which some candidate has a score.
struct Scored {
    leader: usize,
    best: f64,
    mean: f64,
    /// How well each candidate did, on a standard scale.
    rewards: Vec<f64>,
}

impl Run<'_> {
    /// Plays `state`'s generation, which has no record if every candidate failed.
    pub(super) fn train(&self, state: &mut State) -> Result<Option<Record>> {
        let (settings, space, generation) =
            (self.settings, self.objective.space(), state.generation);
        let mut stream = seed::stream(seed::derive(settings.seed, Purpose::Propose, generation, 0));
        let candidates = self.propose(state, &mut stream);
        let mut counts = Counts::default();
        let scored = match &settings.opponents {
            Opponents::Mirror { rivals } => self.duel(state, &candidates, rivals, &mut counts)?,
            _ => self.race(state, &candidates, &mut counts, &mut stream)?,
        };
        let Some(Scored { leader, best, mean, rewards }) = scored else {
            state.failed_generations += 1;
            if state.failed_generations < MOST_FAILED_GENERATIONS {
                return Ok(None);
            }
            return Err(Error::failure(format_args!(
                "every candidate failed in {MOST_FAILED_GENERATIONS} generations in a row"
            )));
        };
        state.failed_generations = 0;
        state.leader.clone_from(&candidates.genomes[leader]);
        state.choices.learn(generation, &candidates.genomes, &rewards);
        state.average.push(&state.centre());
        let estimate = state.estimate();
        let weights = space.decode(&estimate);
        if self.objective.has_opponent() {
            state.champions.offer(generation, &weights);
        }
        Ok(Some(Record {
            generation,
            best,
            mean,
            episodes: state.episodes,
            work: state.work,
            stage: state.stage + 1,
            capped: counts.capped as f64 / counts.played as f64,
            failed: counts.failed,
            held_out: None,
            elo: None,
            weights,
            spread: space.spread(&estimate, &state.choices.spread(state.optimizer.get().spread())),
        }))
    }

    /// A mirrored pair shares its choices, so that they cannot hide its slope, unless its two
    /// sides are to meet.
    fn propose(&self, state: &State, stream: &mut Stream) -> Candidates {
        let samples = state.optimizer.get().ask(self.settings.population, stream);
        let mut genomes: Vec<Vec<f64>> = samples.iter().map(|s| s.genome.clone()).collect();
        let sharing = if self.settings.has_duels() { 1 } else { 2 };
        genomes.chunks_mut(sharing).for_each(|group| state.choices.draw(group, stream));
        let values = genomes.iter().map(|genome| self.objective.space().decode(genome)).collect();
        Candidates { samples, genomes, values }
    }

    /// Ranks the candidates on the same games, and tells the optimizer.
    fn race(
        &self,
        state: &mut State,
        candidates: &Candidates,
        counts: &mut Counts,
        stream: &mut Stream,
    ) -> Result<Option<Scored>> {
        let Candidates { samples, genomes, values } = candidates;
        let (opponents, mut spread) = (self.line_up(state), None);
        let (evaluator, mut race) = (self.evaluators.of_stage(state.stage), state.race.clone());
        let (ranks, standings) =
            race.run(self.settings, self.objective.goal(), |runners, games| {
                let runners: Vec<&[f64]> = runners.iter().map(|&i| values[i].as_slice()).collect();
                let seeds = self.seeds(Purpose::Rank, state.generation, games);
                let mut results = self.play_in_time(evaluator, &runners, &opponents, &seeds)?;
                counts.add(&results, state);
                if self.settings.weighing == Some(Weighing::Relative) {
                    equalise(&mut results, &mut spread);
                }
                Ok(results)
            })?;
        state.race = race;
        let leader = ranks.order()[0];
        let Some(best) = standings[leader].mean() else { return Ok(None) };
        let played = genomes.iter().zip(&standings);
        let played = played.filter_map(|(genome, own)| Some((&genome[..], own.first_heat?)));
        state.sensitivity.learn(&self.objective.space().genes(), &[played.collect()]);

        let followed_mean = state.risk.largest_swing().is_some();
        let scores = self.assess_risk(state, evaluator, candidates, &standings)?;
        let rewards = match &scores {
            Some(scores) => scores.standardised.clone(),
            None => stats::standardised(&ranks.weights(|place| -(place as f64))),
        };
        match scores {
            None => state.optimizer.get_mut().tell(samples, &ranks, stream),
            Some(scores) if followed_mean => {
                state.optimizer.get_mut().follow(samples, &ranks, &scores, stream);
            }
            Some(_) => {
                state.abandoned = Some(state.estimate());
                state.optimizer.get_mut().restart(&self.objective.space().genes(), stream);
                state.average = IterateAverage::default();
            }
        }
        let mean = stats::mean(&standings.iter().filter_map(Standing::mean).collect::<Vec<_>>());
        Ok(Some(Scored { leader, best, mean, rewards }))
    }

    /// Plays each candidate against its mirror image, on openings of their own, and tells SPSA.
    fn duel(
        &self,
        state: &mut State,
        candidates: &Candidates,
        rivals: &[Vec<f64>],
        counts: &mut Counts,
    ) -> Result<Option<Scored>> {
        let (Candidates { samples, genomes, values }, games) = (candidates, self.settings.games);
        let seeds = self.seeds(Purpose::Rank, state.generation, 0..samples.len() / 2 * games);
        let (mut jobs, mut spans) = (Vec::new(), Vec::new());
        for (index, (pair, seeds)) in values.chunks_exact(2).zip(seeds.chunks(games)).enumerate() {
            let (sides, first) =
                ([0, 1].map(|side| Job::new(&pair[side], seeds, self.cancel)), jobs.len());
            jobs.push(sides[0].against(&pair[1]));
            if index % Opponents::PAIRS_PER_RIVALRY == 0 {
                jobs.extend(rivals.iter().flat_map(|rival| sides.map(|side| side.against(rival))));
            }
            spans.push(first..jobs.len());
        }
        let results = self.evaluators.of_stage(state.stage).play(&jobs)?;
        counts.add(&results, state);
        if counts.failed == counts.played {
            return Ok(None);
        }
        let sign = self.objective.goal().sign();
        let margins: Vec<f64> = spans.into_iter().map(|own| sign * margin(&results[own])).collect();
        let AnyOptimizer::Spsa(spsa) = &mut state.optimizer else {
            unreachable!("the settings' check allows mirrors only with SPSA")
        };
        spsa.learn(samples, &margins);
        let duels = genomes.chunks_exact(2).zip(&margins);
        let duels = duels.map(|(pair, &margin)| vec![(&pair[0][..], margin), (&pair[1][..], 0.0)]);
        state.sensitivity.learn(&self.objective.space().genes(), &duels.collect::<Vec<_>>());
        let leads: Vec<f64> = margins.iter().flat_map(|&margin| [margin, -margin]).collect();
        let leader = Ranks::of(&leads).order()[0];
        let best = 0.5 + sign * leads[leader].min(0.5);
        Ok(Some(Scored { leader, best, mean: 0.5, rewards: stats::standardised(&leads) }))
    }

    /// The scores that the optimizer must follow, if ranks would mislead it.
    fn assess_risk(
        &self,
        state: &mut State,
        evaluator: &dyn Evaluator,
        candidates: &Candidates,
        standings: &[Standing],
    ) -> Result<Option<Scores>> {
        // Results between a loss and a win have no outliers, and nor have equalised ones.
        if self.objective.has_opponent() || self.settings.weighing == Some(Weighing::Relative) {
            return Ok(None);
        }
        let generation = Generation {
            number: state.generation,
            genomes: candidates.genomes.iter().map(Vec::as_slice).collect(),
            scores: standings.iter().map(|standing| standing.first_heat).collect(),
            deviations: standings.iter().map(|standing| standing.deviation).collect(),
        };
        if self.settings.weighing == Some(Weighing::Sum) {
            return Ok(state.risk.follow(&generation));
        }
        let mut games = ExtraGames::new(self, state, evaluator, &candidates.values);
        let scores = state.risk.assess(&generation, &mut games)?;
        games.charge(state);
        Ok(scores)
    }
}

/// The first side's lead over the second in their own games, plus its mean lead against any rivals.
/// A failure could be either player's, so it counts as level.
fn margin(results: &[Vec<Episode>]) -> f64 {
    let direct = mean_score(&results[0]).map_or(0.0, |score| score.mean - 0.5);
    let rivalries = results[1..].chunks_exact(2);
    let share = 1.0 / rivalries.len() as f64;
    let leads = rivalries.filter_map(|sides| paired_gain(&sides[0], &sides[1]));
    leads.fold(direct, |margin, lead| margin + share * lead.mean)
}
