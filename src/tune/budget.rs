//! What a run can still afford, in episodes and in time.

use std::time::Instant;

use super::final_evaluation::Finals;
use super::{Episode, Evaluator, Run, State};
use crate::error::{Result, refuse};
use crate::seed::Purpose;

/// The shares of a time budget that may go to one heat of a generation, to one look at the
/// estimate, to one inquiry, and to the final evaluation.
const HEAT_SHARE: f64 = 0.1;
const LOOK_SHARE: f64 = 0.025;
const INQUIRY_SHARE: f64 = 0.05;
const FINALS_SHARE: f64 = 0.15;
/// A candidate that is short of time still plays this many of its games.
const FEWEST_GAMES: usize = 8;
/// A time budget must hold this many generations.
const FEWEST_GENERATIONS: f64 = 2.0;
/// By how much a run may plan to outlast its time budget, and the margin in a suggested one.
const OVERRUN: f64 = 1.1;
const SUGGESTED: f64 = 1.25;
/// The seconds that any run may take. Nobody waits on so short a one.
const MOMENT: f64 = 2.0;

/// The budget that ended a run.
///
/// ```
/// use weightsmith::{Parameter, Space, StopReason, Tuner, objective};
///
/// let space = Space::new([Parameter::new("x", -5.0, 5.0)])?;
/// let hill = objective(space, |weights, _seed| -(weights[0] - 3.0).abs());
/// let tuned = Tuner::new().generations(2).episodes(100_000).run(&hill)?;
/// assert_eq!(tuned.stopped, StopReason::Generations);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// It had all its generations.
    Generations,
    /// Another generation would have left too few episodes for the held-out games.
    Episodes,
    /// Another generation would have left too little time for them.
    Time,
}

impl Run<'_> {
    /// The share of the budget that is spent.
    pub(crate) fn progress(&self) -> f64 {
        let (budget, state) = (self.settings.budget, &self.state);
        let shares = [
            budget.generations.map(|total| state.generation as f64 / total as f64),
            budget.episodes.map(|total| state.episodes as f64 / total as f64),
            budget.seconds.map(|total| state.clock.total / total),
        ];
        shares.into_iter().flatten().fold(0.0, f64::max)
    }

    /// Why there can be no more generations. There is always a first.
    pub(crate) fn stop_reason(&self) -> Option<StopReason> {
        let (budget, state) = (self.settings.budget, &self.state);
        let at_the_end = self.planned_finals(state).episodes() as f64 * state.clock.held_out_game;
        let seconds = state.clock.total + state.clock.last_generation + at_the_end;
        // A generation is played if most of it fits.
        let is_too_late =
            |total: f64| seconds > (total + state.clock.last_generation / 2.0).min(OVERRUN * total);
        if state.generation == 0 {
            None
        } else if budget.generations.is_some_and(|total| state.generation >= total) {
            Some(StopReason::Generations)
        } else if self.strategy.episodes(&state.stage) as u64 > self.spare_episodes(state) {
            Some(StopReason::Episodes)
        } else {
            budget.seconds.is_some_and(is_too_late).then_some(StopReason::Time)
        }
    }

    /// The episodes that are left once a look at held-out games and the end are paid for.
    pub(super) fn spare_episodes(&self, state: &State) -> u64 {
        let look = self.games_of_look(state);
        self.episodes_left(state)
            .saturating_sub((look + self.planned_finals(state).episodes()) as u64)
    }

    pub(super) fn episodes_left(&self, state: &State) -> u64 {
        self.settings.budget.episodes.unwrap_or(u64::MAX).saturating_sub(state.episodes)
    }

    /// The episodes that fit in this `share` of a time budget.
    fn episodes_in(&self, share: f64, state: &State) -> usize {
        let seconds = self.settings.budget.seconds.unwrap_or(f64::INFINITY);
        (share * seconds / state.clock.held_out_game.max(f64::MIN_POSITIVE)) as usize
    }

    /// The episodes that one inquiry may take.
    pub(super) fn spare_for_inquiry(&self, state: &State) -> u64 {
        // It may come before the later heats of a race.
        let first_heat = self.settings.population * self.settings.games;
        let later_heats = self.strategy.episodes(&state.stage).saturating_sub(first_heat);
        let spare = self.spare_episodes(state).saturating_sub(later_heats as u64);
        spare.min(self.episodes_in(INQUIRY_SHARE, state) as u64)
    }

    /// The games of a look at the estimate.
    pub(super) fn games_of_look(&self, state: &State) -> usize {
        let usual = self.settings.monitor_games(&*self.strategy);
        let in_time = self.episodes_in(LOOK_SHARE, state);
        match state.exact_best() {
            // One replay can show luck, but a mean needs two games for an interval.
            Some(_) => usual.div_ceil(2).min(in_time).max(1),
            None if in_time < 2 => 0,
            None => usual.min(in_time),
        }
    }

    /// The final evaluation that is kept back for.
    fn planned_finals(&self, state: &State) -> Finals {
        self.finals_within(self.episodes_in(FINALS_SHARE, state), state)
    }

    /// The final evaluation, which also gets whatever time the generations have left over.
    pub(super) fn finals(&self) -> Finals {
        let state = &self.state;
        let left =
            self.settings.budget.seconds.map_or(1.0, |total| 1.0 - state.clock.total / total);
        let in_time = self.episodes_in(left.max(FINALS_SHARE), state);
        self.finals_within(in_time.min(self.episodes_left(state) as usize), state)
    }

    /// The final evaluation as configured, or as much of it as fits in this many `episodes`.
    fn finals_within(&self, episodes: usize, state: &State) -> Finals {
        if state.exact_best().is_some() {
            let held_out = self.settings.clean_held_out.min(episodes / 2).max(1);
            return Finals { finalists: 0, choosing: 0, scored: 2, held_out };
        }
        let finals = |held_out| self.strategy.finals(&state.stage, held_out);
        let whole = finals(self.settings.held_out);
        if whole.episodes() <= episodes {
            return whole;
        }
        // A run that has found luck late may have kept back only one game for each side.
        let fewest = (self.episodes_left(state) / 2).clamp(1, 2) as usize;
        let part = finals((whole.held_out * episodes / whole.episodes()).max(fewest));
        // A choice on so few games is worth less than a score.
        if part.episodes() <= episodes { part } else { Finals { choosing: 0, ..part } }
    }

    /// Before the first generation, times a few games, and refuses a time budget that would be
    /// broken or spent on little else than scoring.
    pub(super) fn check_time(&mut self) -> Result<()> {
        let Some(seconds) = self.settings.budget.seconds.filter(|_| self.state.generation == 0)
        else {
            return Ok(());
        };
        let mut needed = self.time_needed()?;
        let allowed = (OVERRUN * seconds).max(MOMENT);
        // A program's first games may have been slowed by its starting up.
        if needed > allowed {
            needed = needed.min(self.time_needed()?);
        }
        if needed > allowed {
            refuse!(
                "--time {seconds} is too short: {:.2} episodes are played a second, and a \
                 generation has {}. Give --time {} or more, or a smaller population",
                1.0 / self.state.clock.held_out_game,
                self.strategy.episodes(&self.state.stage),
                (SUGGESTED * needed).ceil()
            );
        }
        Ok(())
    }

    /// The least time for a run that spends half of it on generations, by a game on each thread.
    fn time_needed(&mut self) -> Result<f64> {
        let games =
            rayon::current_num_threads().min(self.spare_episodes(&self.state).max(1) as usize);
        let (started, start) = (Instant::now(), self.objective.space().start_values());
        let seeds = self.seeds(Purpose::Monitor, 0, 0..games);
        self.play(self.evaluators.of_stage(&self.state.stage), &[&start], &self.start(), &seeds)?;
        let batch = started.elapsed().as_secs_f64();
        let so_far = self.state.clock.total + batch;
        self.state.episodes += games as u64;
        self.state.clock.total = so_far;
        self.state.clock.held_out_game = batch / games as f64;

        let seconds_of = |episodes: usize| episodes.div_ceil(games) as f64 * batch;
        let share_played = (FEWEST_GAMES as f64 / self.settings.games as f64).min(1.0);
        let generation = share_played * seconds_of(self.strategy.episodes(&self.state.stage));
        let first_look = if self.state.optimizer.get().exact().is_some() { batch } else { 0.0 };
        let overhead =
            so_far + first_look + seconds_of(self.finals_within(0, &self.state).episodes());
        Ok(overhead + overhead.max(FEWEST_GENERATIONS * generation))
    }

    /// Like [`Self::play`], but it leaves out the last seeds if they would take a large part of a
    /// time budget.
    pub(super) fn play_in_time(
        &self,
        evaluator: &dyn Evaluator,
        players: &[&[f64]],
        opponents: &[Vec<f64>],
        seeds: &[u64],
    ) -> Result<Vec<Vec<Episode>>> {
        let Some(seconds) = self.settings.budget.seconds else {
            return self.play(evaluator, players, opponents, seeds);
        };
        let (started, mut results) = (Instant::now(), vec![Vec::new(); players.len()]);
        let mut played = 0;
        // Each batch doubles the games, and so about doubles the time.
        let has_time = || 2.0 * started.elapsed().as_secs_f64() < HEAT_SHARE * seconds;
        while played == 0 || (played < seeds.len() && has_time()) {
            let batch = &seeds[played..seeds.len().min((2 * played).max(FEWEST_GAMES))];
            let more = self.play(evaluator, players, opponents, batch)?;
            results.iter_mut().zip(more).for_each(|(episodes, more)| episodes.extend(more));
            played += batch.len();
        }
        Ok(results)
    }
}
