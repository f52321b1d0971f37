//! The end of a run: choose the answer on seeds of its own, then score it on others.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::objective::mean_result;
use super::strategy::Strategy;
use super::weighing::{Weighing, equalise, relative_gain};
use super::{Episode, Goal, Run, mean_score, paired_gain};
use crate::error::{Error, Result};
use crate::seed::Purpose;
use crate::stats::{self, Estimate};

/// The most of a time budget that the final evaluation may take.
const TIME_SHARE: f64 = 0.15;

/// What a run found, and how sure it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Verdict {
    /// One value for each parameter.
    pub(crate) weights: Vec<f64>,
    pub(crate) held_out: Estimate,
    /// The tuned score minus the start's, on the same games. None if the start always failed.
    pub(crate) gain: Option<Estimate>,
    pub(crate) elo: Option<f64>,
    /// The held-out games, and how many of them a cap cut short or broke.
    pub(crate) games: usize,
    pub(crate) capped: usize,
    pub(crate) failed: usize,
    /// Every episode of the run.
    pub(crate) episodes: u64,
    /// Where games are weighed equally: the gain as a share of each game's own score.
    #[serde(default)]
    pub(crate) relative_gain: Option<Estimate>,
    #[serde(default)]
    pub(crate) rivals: Vec<AgainstRival>,
    #[serde(default)]
    pub(crate) instances: Option<Split>,
}

/// The held-out score and the gain against one of several rivals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AgainstRival {
    pub(crate) rival: String,
    pub(crate) score: Estimate,
    pub(crate) gain: Option<Estimate>,
}

/// How many of a program's input files were kept from tuning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    pub(crate) held_out: usize,
    pub(crate) total: usize,
}

impl Verdict {
    /// Whether the held-out games show that tuning helped.
    pub(crate) fn shows_gain(&self, goal: Goal) -> bool {
        self.relative_gain.or(self.gain).is_none_or(|gain| gain.is_clearly(goal.sign()))
    }

    /// In self-play, the held-out score's interval as Elo against the start.
    pub(crate) fn elo_interval(&self, goal: Goal) -> Option<[f64; 2]> {
        let [a, b] = self.held_out.ci95?.map(|score| elo(score, self.games, goal));
        self.elo.map(|_| [a.min(b), a.max(b)])
    }
}

/// The Elo of a mean score over paired games. A clean sweep counts as if half a game was lost.
pub(super) fn elo(score: f64, pairs: usize, goal: Goal) -> f64 {
    stats::elo(0.5 + (score - 0.5) * goal.sign(), 0.25 / pairs as f64)
}

fn choosing_games(held_out: usize) -> usize {
    (held_out / 4).max(2)
}

/// The most episodes that a final evaluation with this many held-out games plays.
pub(super) fn most_episodes(strategy: &dyn Strategy, held_out: usize) -> usize {
    strategy.final_episodes(choosing_games(held_out), held_out)
}

impl Run<'_> {
    /// The held-out games: as configured, or fewer if a time budget cannot afford them.
    fn held_out_games(&self) -> usize {
        let held_out = self.settings.held_out;
        let Some(seconds) = self.settings.budget.seconds else { return held_out };
        let needed =
            most_episodes(&*self.strategy, held_out) as f64 * self.state.clock.held_out_game;
        ((held_out as f64 * TIME_SHARE * seconds / needed) as usize).clamp(2, held_out)
    }

    pub(super) fn final_episodes(&self) -> usize {
        most_episodes(&*self.strategy, self.held_out_games())
    }

    /// Chooses and scores the answer. The state is left alone, so that the run can be extended.
    pub(super) fn final_evaluation(&self) -> Result<Verdict> {
        let (games, start) = (self.held_out_games(), self.objective.space().start_values());
        let (weights, choosing) = self.choose(choosing_games(games))?;
        let seeds = self.seeds(Purpose::Report, 0, 0..games);
        let is_duel = self.objective.has_opponent();
        // Against itself from both seats the start scores a half, so it need not play.
        let players: &[&[f64]] = if is_duel { &[&weights] } else { &[&weights, &start] };
        let results = self.play(&*self.evaluators.held_out, players, &self.start(), &seeds)?;
        let (tuned, start) = (&results[0], results.get(1));
        let held_out = if is_duel { mean_result(tuned) } else { mean_score(tuned) }
            .ok_or_else(|| Error::failure("the tuned weights failed every held-out game"))?;
        let is_relative = self.settings.weighing == Some(Weighing::Relative);
        Ok(Verdict {
            held_out,
            gain: start.map_or(Some(held_out.minus(0.5)), |start| paired_gain(tuned, start)),
            relative_gain: start
                .filter(|_| is_relative)
                .and_then(|start| relative_gain(tuned, start)),
            rivals: start.map_or(Vec::new(), |start| against_rivals(tuned, start)),
            instances: None,
            elo: is_duel.then(|| elo(held_out.mean, games, self.objective.goal())),
            games,
            capped: tuned.iter().filter(|episode| episode.capped).count(),
            failed: tuned.iter().filter(|episode| episode.failed).count(),
            episodes: self.state.episodes + (choosing + results.len() * games) as u64,
            weights,
        })
    }

    /// The answer, and the episodes spent on choosing it. The estimate rests on the whole run, so
    /// it keeps its place unless another finalist clearly beats it.
    fn choose(&self, games: usize) -> Result<(Vec<f64>, usize)> {
        let (space, state) = (self.objective.space(), &self.state);
        let challengers = self.strategy.challengers(state);
        if challengers.is_empty() {
            return Ok((self.estimate(), 0));
        }
        let mut finalists = vec![self.estimate()];
        finalists.extend(challengers.iter().map(|genome| space.decode(genome)));
        finalists.push(space.start_values());
        finalists.dedup();
        let players: Vec<&[f64]> = finalists.iter().map(Vec::as_slice).collect();
        let seeds = self.seeds(Purpose::Choose, state.generation, 0..games);
        let mut results =
            self.play(&*self.evaluators.training, &players, &self.line_up(state), &seeds)?;
        if self.settings.weighing == Some(Weighing::Relative) {
            equalise(&mut results, &mut None);
        }

        let sign = self.objective.goal().sign();
        // By the rule of three, an outcome that these games missed may still come this often.
        let unseen = 3.0 * state.stage.risk.largest_swing().unwrap_or(0.0) / games as f64;
        let results = with_failures_as_worst(results, sign);
        let winner = (1..finalists.len()).fold(0, |holder, rival| {
            let gain = Estimate::of_difference(&results[rival], &results[holder]);
            if gain.exceeds(sign, unseen) { rival } else { holder }
        });
        Ok((finalists.swap_remove(winner), results.len() * games))
    }
}

fn against_rivals(tuned: &[Episode], start: &[Episode]) -> Vec<AgainstRival> {
    let sound = tuned.iter().find(|episode| !episode.failed);
    let against = |(metric, _): &(Cow<'_, str>, f64)| {
        let rival = metric.strip_prefix(Episode::AGAINST)?.into();
        let own = |episode: &Episode| Episode {
            score: episode.metric_named(metric).unwrap_or(0.0),
            ..episode.clone()
        };
        let [tuned, start] = [tuned, start].map(|all| all.iter().map(own).collect::<Vec<_>>());
        Some(AgainstRival { rival, score: mean_score(&tuned)?, gain: paired_gain(&tuned, &start) })
    };
    sound.iter().flat_map(|episode| &episode.metrics).filter_map(against).collect()
}

/// Each finalist's scores, where a failed game scores as badly as any game did. A few failures are
/// then evidence to weigh like any other.
fn with_failures_as_worst(results: Vec<Vec<Episode>>, sign: f64) -> Vec<Vec<f64>> {
    let sound = results.iter().flatten().filter(|episode| !episode.failed);
    let worst = sound.map(|episode| sign * episode.score).reduce(f64::min).unwrap_or(0.0);
    // Just below the worst, so that failing always loses even to a finalist of one fixed score.
    let failure = sign * (worst - 1e-9 * worst.abs().max(1.0));
    let score = |episode: &Episode| if episode.failed { failure } else { episode.score };
    results.iter().map(|episodes| episodes.iter().map(score).collect()).collect()
}
