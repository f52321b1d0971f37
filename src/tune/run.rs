//! The run loop: ask, race, tell, and now and then a look at held-out games.

use std::ops::Range;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::opponents::Champions;
use super::optimizer::AnyOptimizer;
use super::race::{Form, Race};
use super::trail::Trail;
use super::{Episode, Evaluator, Job, Objective, Record, Settings, finale, mean_score};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::seed::{self, Purpose};
use crate::stats::{self, Estimate};

/// The share of a run's work that may go to watching its progress.
const MONITOR_SHARE: f64 = 0.025;

/// Generations in a row in which every candidate may fail. They share seeds, so one bad seed can
/// fail them all.
const MOST_BARREN: u32 = 20;

/// A part of training with game settings of its own.
pub(crate) struct Stage<'a> {
    /// The share of the allowance that is spent when it ends.
    pub(crate) until: f64,
    pub(crate) evaluator: &'a dyn Evaluator,
}

/// All that a run remembers between generations. Its size does not grow with their number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) generation: u64,
    pub(crate) episodes: u64,
    pub(crate) work: u64,
    /// The latest look at held-out games.
    pub(crate) monitored: Option<Estimate>,
    pub(crate) clock: Clock,
    /// Work and episodes spent on those looks.
    monitor_cost: u64,
    stage: usize,
    /// Generations since one ranked anything.
    barren: u32,
    pub(super) optimizer: AnyOptimizer,
    /// The genome that led the last generation.
    pub(super) leader: Vec<f64>,
    trail: Trail,
    race: Race,
    champions: Champions,
}

/// Seconds spent. Only a time budget lets them change a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub(crate) total: f64,
    last_generation: f64,
    pub(super) held_out_game: f64,
}

impl State {
    pub(crate) fn new(settings: &Settings, objective: &dyn Objective) -> Self {
        let optimizer = AnyOptimizer::new(settings, objective);
        Self {
            generation: 0,
            episodes: 0,
            work: 0,
            monitored: None,
            clock: Clock::default(),
            monitor_cost: 0,
            stage: 0,
            barren: 0,
            leader: optimizer.get().centre(),
            optimizer,
            trail: Trail::default(),
            race: Race::default(),
            champions: Champions::default(),
        }
    }

    /// The best guess at the optimum so far, as a genome.
    pub(super) fn estimate(&self) -> Vec<f64> {
        let optimizer = self.optimizer.get();
        self.trail.average(&optimizer.spread()).unwrap_or_else(|| optimizer.centre())
    }
}

/// A run in progress.
pub(crate) struct Run<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) objective: &'a dyn Objective,
    /// Plays under the objective's own settings, whatever the stage.
    pub(crate) judge: &'a dyn Evaluator,
    /// Training plays through these in turn, or with the judge if there are none.
    pub(crate) stages: Vec<Stage<'a>>,
    pub(crate) cancel: &'a Cancel,
    pub(crate) state: State,
}

impl Run<'_> {
    /// The share of the allowance that is spent.
    pub(crate) fn progress(&self) -> f64 {
        let (allowance, state) = (self.settings.allowance, &self.state);
        let shares = [
            allowance.generations.map(|total| state.generation as f64 / total as f64),
            allowance.episodes.map(|total| state.episodes as f64 / total as f64),
            allowance.seconds.map(|total| state.clock.total / total),
        ];
        shares.into_iter().flatten().fold(0.0, f64::max)
    }

    /// Whether another generation would leave too little for the finale.
    pub(crate) fn is_over(&self) -> bool {
        let (settings, state) = (self.settings, &self.state);
        let finale = finale::most_episodes(self.held_out_games());
        let episodes =
            state.race.episodes(settings) + settings.monitor_games(self.objective) + finale;
        let seconds = state.clock.last_generation + finale as f64 * state.clock.held_out_game;
        let allowance = settings.allowance;
        state.generation > 0
            && (allowance.generations.is_some_and(|total| state.generation >= total)
                || allowance.episodes.is_some_and(|total| state.episodes + episodes as u64 > total)
                || allowance.seconds.is_some_and(|total| state.clock.total + seconds > total))
    }

    /// The best guess at the optimum so far.
    pub(crate) fn estimate(&self) -> Vec<f64> {
        self.objective.space().decode(&self.state.estimate())
    }

    /// Plays one generation, which has no record if every candidate failed. After an error the
    /// state is as it was.
    pub(crate) fn step(&mut self) -> Result<Option<Record>> {
        let started = Instant::now();
        let mut state = self.state.clone();
        state.generation += 1;
        let due = self.stages.iter().position(|stage| self.progress() < stage.until);
        let due = due.unwrap_or(self.stages.len().saturating_sub(1));
        // An extended run lowers its progress, and must not go back to an easier stage.
        if due > state.stage {
            (state.stage, state.trail) = (due, Trail::default());
        }
        let mut record = self.train(&mut state)?;
        state.clock.last_generation = started.elapsed().as_secs_f64();
        record.iter_mut().try_for_each(|record| self.monitor(&mut state, record))?;
        state.clock.total += started.elapsed().as_secs_f64();
        self.state = state;
        Ok(record)
    }

    fn train(&self, state: &mut State) -> Result<Option<Record>> {
        let (settings, space) = (self.settings, self.objective.space());
        let generation = state.generation;
        let mut stream = seed::stream(seed::derive(settings.seed, Purpose::Propose, generation, 0));
        let samples = state.optimizer.get().ask(settings.population, &mut stream);
        let candidates: Vec<Vec<f64>> = samples.iter().map(|s| space.decode(&s.genome)).collect();
        let opponents = self.line_up(state);
        let evaluator = self.stages.get(state.stage).map_or(self.judge, |stage| stage.evaluator);

        let (mut played, mut capped, mut failed) = (0, 0, 0);
        let (ranks, forms) =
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
        let Some(best) = forms[leader].mean() else {
            state.barren += 1;
            let fault = format!("every candidate failed in {MOST_BARREN} generations in a row");
            return if state.barren < MOST_BARREN { Ok(None) } else { Err(Error::failure(fault)) };
        };

        state.barren = 0;
        state.leader.clone_from(&samples[leader].genome);
        state.optimizer.get_mut().tell(&samples, &ranks, &mut stream);
        state.trail.push(&state.optimizer.get().centre());
        let estimate = state.estimate();
        let weights = space.decode(&estimate);
        if self.objective.has_opponent() {
            state.champions.offer(generation, &weights);
        }
        Ok(Some(Record {
            generation,
            best,
            mean: stats::mean(&forms.iter().filter_map(Form::mean).collect::<Vec<_>>()),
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

    /// Scores the estimate on games of its own, when that is cheap enough. Self-play always does,
    /// because its other scores hover round a half.
    fn monitor(&self, state: &mut State, record: &mut Record) -> Result<()> {
        let affordable = MONITOR_SHARE * (state.work + state.episodes) as f64;
        if state.monitor_cost as f64 > affordable && !self.objective.has_opponent() {
            return Ok(());
        }
        let (started, games) = (Instant::now(), self.settings.monitor_games(self.objective));
        let seeds = self.seeds(Purpose::Monitor, state.generation, 0..games);
        let episodes = self.play(self.judge, &[&record.weights], &self.start(), &seeds)?.remove(0);
        state.clock.held_out_game = started.elapsed().as_secs_f64() / games as f64;
        state.monitor_cost += episodes.iter().map(|episode| episode.work + 1).sum::<u64>();
        state.episodes += games as u64;
        state.monitored = mean_score(&episodes);
        (record.episodes, record.held_out) = (state.episodes, state.monitored);
        let against_start = state.monitored.filter(|_| self.objective.has_opponent());
        record.elo = against_start.map(|score| self.elo(score.mean, games));
        Ok(())
    }

    /// The Elo of a mean score over paired games. A clean sweep counts as if half a game was lost.
    pub(super) fn elo(&self, score: f64, pairs: usize) -> f64 {
        let margin = 0.25 / pairs as f64;
        let score = 0.5 + (score - 0.5) * self.objective.goal().sign();
        stats::elo(score.clamp(margin, 1.0 - margin))
    }

    /// The starting weights as a line-up, in a game that has an opponent.
    pub(super) fn start(&self) -> Vec<Vec<f64>> {
        let space = self.objective.space();
        self.objective.has_opponent().then(|| space.start_values()).into_iter().collect()
    }

    pub(super) fn line_up(&self, state: &State) -> Vec<Vec<f64>> {
        let Some(start) = self.start().pop() else { return Vec::new() };
        let centre = self.objective.space().decode(&state.optimizer.get().centre());
        self.settings.opponents.line_up(start, centre, &state.champions)
    }

    pub(super) fn seeds(&self, purpose: Purpose, generation: u64, games: Range<usize>) -> Vec<u64> {
        games
            .map(|game| seed::derive(self.settings.seed, purpose, generation, game as u64))
            .collect()
    }

    /// Each player's episodes on `seeds`, which are shared out among the `opponents`, if any.
    pub(super) fn play(
        &self,
        evaluator: &dyn Evaluator,
        players: &[&[f64]],
        opponents: &[Vec<f64>],
        seeds: &[u64],
    ) -> Result<Vec<Vec<Episode>>> {
        let shares = seeds.chunks(seeds.len().div_ceil(opponents.len().max(1)));
        // With fewer games than opponents, the seeds decide who sits out.
        let turns = opponents.iter().cycle().skip(seeds[0] as usize % opponents.len().max(1));
        let mut jobs = Vec::new();
        for &weights in players {
            let mut turns = turns.clone().map(Vec::as_slice);
            let job = |seeds| Job { weights, opponent: turns.next(), seeds, cancel: self.cancel };
            jobs.extend(shares.clone().map(job));
        }
        let results = evaluator.play(&jobs)?;
        Ok(match shares.len() {
            1 => results,
            shares => results.chunks(shares).map(<[_]>::concat).collect(),
        })
    }
}
