//! Looks at the estimate while a run goes on. They chart its progress, and show whether the games
//! have luck.

use std::time::Instant;

use super::feedback::Played;
use super::scores::{by_task, scores};
use super::{
    Episode, Evaluator, Record, Regime, Run, RunBudget, State, elo, mean_score, relative_gain,
};
use crate::error::Result;
use crate::seed::Purpose;
use crate::stats::Estimate;

/// The share of a run's work that may go to looks.
const SHARE: f64 = 0.025;
/// The points that a curve should have. In a budget of generations they are the first ones, and each
/// later point is this many times as far on as the last.
const POINTS: u64 = 10;
const SPACING: f64 = 1.3;
/// The generations in which a claim of no luck is put to the test, whatever that costs.
const TESTED_AT: [u64; 2] = [1, 3];
/// The share of a score by which a mean of its repeats may differ from it, through rounding.
const ROUNDING: f64 = 1e-13;

impl Run<'_> {
    /// Plays the looks that are due, and gives up the claim of no luck if one of them refutes it.
    pub(super) fn monitor(&self, state: &mut State, record: &mut Record) -> Result<()> {
        let episodes = self.look_at_estimate(state, record)?;
        let best_differs = state.exact_best().is_some_and(|best| !self.repeats(best, &episodes));
        if best_differs || self.doubted_score_differs(state)? {
            state.optimizer.change(|optimizer| optimizer.allow_for_luck());
            // At the first look, the run has not yet gone by anything else.
            let is_news = state.generation > 1;
            record.regime = record.regime.or(is_news.then_some(Regime::AllowsForLuck));
        }
        record.episodes = state.episodes;
        Ok(())
    }

    /// Scores the estimate on games of its own, when that is cheap enough, and returns them.
    fn look_at_estimate(&self, state: &mut State, record: &mut Record) -> Result<Vec<Episode>> {
        let (started, games) = (Instant::now(), self.games_of_look(state));
        let is_needed = state.exact_best().is_some() && TESTED_AT.contains(&state.generation);
        if games == 0
            || !(is_needed || self.curve_needs_point(state, games) || self.can_afford_look(state))
        {
            return Ok(Vec::new());
        }
        let episodes = self.look(state, &*self.evaluators.held_out, &record.weights, games)?;
        let at_once = games.max(rayon::current_num_threads());
        state.clock.held_out_game = started.elapsed().as_secs_f64() / at_once as f64;
        state.stage.swings.observe_look(&scores(&episodes));
        state.monitored = mean_score(&episodes);
        state.looks += 1;
        record.held_out = state.monitored;
        let tasks: Option<Vec<_>> =
            by_task(&episodes).iter().map(|task| mean_score(task)).collect();
        record.tasks = tasks.unwrap_or_default();
        if self.settings.numbers_games && !self.objective.has_opponent() {
            record.relative_gain = self.gain_on_instances(state, &episodes)?;
        }
        let against_start = state.monitored.filter(|_| self.objective.has_opponent());
        record.elo = against_start.map(|score| elo(score.mean, games, self.objective.goal()));
        Ok(episodes)
    }

    /// The gain of a look's `episodes` over the start. Every look plays the same instances, so the
    /// start plays them only once.
    fn gain_on_instances(
        &self,
        state: &mut State,
        episodes: &[Episode],
    ) -> Result<Option<Estimate>> {
        let games = episodes.len();
        if state.start_in_look.len() < games && self.spare_episodes(state) >= games as u64 {
            let start = self.objective.space().start_values();
            state.start_in_look = self.look(state, &*self.evaluators.held_out, &start, games)?;
        }
        Ok(relative_gain(episodes, &state.start_in_look))
    }

    /// Whether the curve would be too coarse without a look of this many `games` now.
    fn curve_needs_point(&self, state: &State, games: usize) -> bool {
        let RunBudget { episodes, seconds, .. } = self.settings.budget;
        if episodes.is_none() && seconds.is_none() {
            // It does not depend on their total, so an extended run is the same as a longer one.
            let later = state.looks.saturating_sub(POINTS - 1) as f64;
            let due =
                if state.looks < POINTS { 0.0 } else { POINTS as f64 * libm::pow(SPACING, later) };
            return state.generation as f64 >= due;
        }
        let all_games = (POINTS as usize * games) as f64;
        let is_cheap = episodes.is_none_or(|total| all_games <= SHARE * total as f64)
            && seconds
                .is_none_or(|total| all_games * state.clock.held_out_game <= 2.0 * SHARE * total);
        is_cheap && state.looks as f64 <= POINTS as f64 * self.progress()
    }

    /// Replays a candidate who may have met a rare disaster, if there is one.
    fn doubted_score_differs(&self, state: &mut State) -> Result<bool> {
        let doubted = state.optimizer.get().exact().and_then(|exact| exact.doubted().cloned());
        let Some(doubted) = doubted.filter(|_| self.spare_episodes(state) > 0) else {
            return Ok(false);
        };
        let weights = self.objective.space().decode(&doubted.genome);
        let evaluator = self.evaluators.of_stage(&state.stage);
        Ok(!self.repeats(&doubted, &self.look(state, evaluator, &weights, 1)?))
    }

    /// Plays `weights` on seeds that training never sees, and charges that to the looks.
    fn look(
        &self,
        state: &mut State,
        evaluator: &dyn Evaluator,
        weights: &[f64],
        games: usize,
    ) -> Result<Vec<Episode>> {
        let seeds = self.seeds(Purpose::Monitor, state.generation, 0..games);
        let episodes = self.play(evaluator, &[weights], &self.start(), &seeds)?.remove(0);
        state.monitor_cost += episodes.iter().map(|episode| episode.work + 1).sum::<u64>();
        state.episodes += games as u64;
        Ok(episodes)
    }

    fn can_afford_look(&self, state: &State) -> bool {
        let affordable = SHARE * (state.work + state.episodes) as f64;
        // Looks come half as often until they have made up for the inquiries.
        let affordable = affordable - (state.inquiry_cost as f64).min(affordable / 2.0);
        state.monitor_cost as f64 <= affordable || self.strategy.games_of_every_look().is_some()
    }

    /// Whether all these `episodes` of a candidate have the score that it had before.
    pub(super) fn repeats(&self, candidate: &Played, episodes: &[Episode]) -> bool {
        let known = self.objective.goal().sign() * candidate.score;
        let is_known = |score: f64| (score - known).abs() <= ROUNDING * known.abs();
        episodes.iter().all(|episode| !episode.failed && is_known(episode.score))
    }
}
