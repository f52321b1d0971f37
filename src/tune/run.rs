//! The run loop, which every front end uses: generations until a budget ends, then the answer.

use std::ops::Range;
use std::time::Instant;

use super::stage::Stage;
use super::strategy::{self, Strategy};
use super::{Episode, Evaluator, Job, Objective, Record, RunSettings, State, StopReason, Verdict};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::seed::{self, Purpose};
use crate::warnings::warn;

/// How a front end shows progress and keeps checkpoints. An error ends the run.
pub(crate) trait Hooks {
    fn after_generation(&mut self, run: &Run<'_>, record: Record) -> Result<()>;

    /// The generations are over, and the final evaluation begins.
    fn after_training(&mut self, reason: StopReason);
}

/// Who plays each part of a run.
pub(crate) struct Evaluators<'a> {
    /// Plays under the objective's own settings, for the scores that are reported.
    pub(crate) held_out: Box<dyn Evaluator + 'a>,
    /// Plays what the run aims at. It chooses the answer, and trains if there are no stages.
    pub(crate) training: Box<dyn Evaluator + 'a>,
    /// Each with its share of the budget.
    pub(crate) stages: Vec<(f64, Box<dyn Evaluator + 'a>)>,
}

impl Evaluators<'_> {
    pub(super) fn of_stage(&self, stage: &Stage) -> &dyn Evaluator {
        self.stages.get(stage.index).map_or(&*self.training, |(_, evaluator)| &**evaluator)
    }

    /// The stage that is due when this share of the budget is spent.
    fn stage_at(&self, progress: f64) -> usize {
        let (total, mut until) = (self.stages.iter().map(|(share, _)| share).sum::<f64>(), 0.0);
        let due = self.stages.iter().position(|(share, _)| {
            until += share / total;
            progress < until
        });
        due.unwrap_or(self.stages.len().saturating_sub(1))
    }
}

/// A run in progress.
pub(crate) struct Run<'a> {
    pub(super) settings: &'a RunSettings,
    pub(super) objective: &'a dyn Objective,
    pub(super) strategy: Box<dyn Strategy + 'a>,
    pub(super) evaluators: Evaluators<'a>,
    pub(super) cancel: &'a Cancel,
    pub(crate) state: State,
}

impl<'a> Run<'a> {
    /// A run that goes on from `state`.
    pub(crate) fn new(
        settings: &'a RunSettings,
        objective: &'a dyn Objective,
        evaluators: Evaluators<'a>,
        cancel: &'a Cancel,
        state: State,
    ) -> Self {
        let strategy = strategy::choose(settings, objective);
        Self { settings, objective, strategy, evaluators, cancel, state }
    }

    /// Runs to the end. After an error the state is that of the last whole generation.
    pub(crate) fn execute(&mut self, hooks: &mut dyn Hooks) -> Result<Verdict> {
        self.check_time()?;
        loop {
            if let Some(reason) = self.stop_reason() {
                self.warn_of_stages_skipped_before(self.evaluators.stages.len());
                hooks.after_training(reason);
                return self.final_evaluation();
            }
            if let Some(record) = self.step()? {
                hooks.after_generation(self, record)?;
            }
        }
    }

    /// The best guess at the optimum so far.
    pub(crate) fn estimate(&self) -> Vec<f64> {
        self.objective.space().decode(&self.state.estimate())
    }

    /// Plays one generation, which has no record if every candidate failed.
    fn step(&mut self) -> Result<Option<Record>> {
        let started = Instant::now();
        let mut state = self.state.clone();
        state.generation += 1;
        let due = self.evaluators.stage_at(self.progress());
        // An extended run lowers its progress, and must not go back to an easier stage.
        if due > state.stage.index {
            self.warn_of_stages_skipped_before(due);
            state.stage = Stage { index: due, ..Stage::default() };
            state.optimizer.change(|optimizer| optimizer.forget_scores());
        }
        state.stage.generations += 1;
        let mut record = self.train(&mut state)?;
        state.clock.last_generation = started.elapsed().as_secs_f64();
        if let Some(record) = &mut record {
            self.monitor(&mut state, record)?;
        }
        state.clock.total += started.elapsed().as_secs_f64();
        self.state = state;
        Ok(record)
    }

    fn warn_of_stages_skipped_before(&self, next: usize) {
        for index in self.state.stage.index + 1..next {
            warn(&format!("stage {} gets no generation of so small a budget", index + 1));
        }
    }

    /// The starting weights as a line-up, in a game that has an opponent.
    pub(super) fn start(&self) -> Vec<Vec<f64>> {
        let space = self.objective.space();
        self.objective.has_opponent().then(|| space.start_values()).into_iter().collect()
    }

    pub(super) fn line_up(&self, state: &State) -> Vec<Vec<f64>> {
        let Some(start) = self.start().pop() else { return Vec::new() };
        let centre = self.objective.space().decode(&state.centre());
        self.settings.opponents.line_up(start, centre, &state.champions)
    }

    pub(super) fn seeds(&self, purpose: Purpose, generation: u64, games: Range<usize>) -> Vec<u64> {
        // Training goes round the instances. Every look at held-out ones starts from the first.
        let first = if purpose == Purpose::Rank {
            generation * self.strategy.seeds_used() as u64
        } else {
            0
        };
        let seed = |game: u64| match seed::derive(self.settings.seed, purpose, generation, game) {
            seed if self.settings.numbers_games => seed::numbered(seed, first + game),
            seed => seed,
        };
        games.map(|game| seed(game as u64)).collect()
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
