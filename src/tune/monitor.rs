//! Looks at the estimate while a run goes on. They chart its progress, and show whether the games
//! have luck.

use std::time::Instant;

use super::feedback::Played;
use super::scores::scores;
use super::{Episode, Evaluator, Record, Regime, Run, State, elo, mean_score};
use crate::error::Result;
use crate::seed::Purpose;

/// The share of a run's work that may go to looks.
const SHARE: f64 = 0.025;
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
        if games == 0 || !(is_needed || self.can_afford_look(state)) {
            return Ok(Vec::new());
        }
        let episodes = self.look(state, &*self.evaluators.held_out, &record.weights, games)?;
        let at_once = games.max(rayon::current_num_threads());
        state.clock.held_out_game = started.elapsed().as_secs_f64() / at_once as f64;
        state.stage.swings.observe_look(&scores(&episodes));
        state.monitored = mean_score(&episodes);
        record.held_out = state.monitored;
        let against_start = state.monitored.filter(|_| self.objective.has_opponent());
        record.elo = against_start.map(|score| elo(score.mean, games, self.objective.goal()));
        Ok(episodes)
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
