//! What a run found, and how sure it is.

use serde::{Deserialize, Serialize};

use super::influence::Influence;
use super::scores::{by_task, count_failed, mean_result, with_failures_charged};
use super::{Episode, Forfeits, Goal, Objective, Weighing, mean_score, paired_gain, relative_gain};
use crate::stats::{self, Estimate};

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
    /// Before version 3 of the checkpoint, every failure was left out of the scores.
    #[serde(default)]
    pub(crate) failures: Option<FailureCounts>,
    /// Of the games of training, and the held-out ones.
    #[serde(default)]
    pub(crate) forfeits: Forfeits,
    /// The nodes a move of the answer and of the start, where nothing charges for them.
    #[serde(default)]
    pub(crate) nodes_a_move: Option<[f64; 2]>,
    /// Whether every replay on another seed gave the score that it had before.
    #[serde(default)]
    pub(crate) is_exact: bool,
    /// Whether rare scores make the intervals untrustworthy.
    #[serde(default)]
    pub(crate) is_skewed: bool,
    /// How the tuned weights did against the start, if they lost their place to it.
    #[serde(default)]
    pub(crate) rejected: Option<Rejected>,
    #[serde(default)]
    pub(crate) tasks: Vec<OnTask>,
    /// Each parameter's, if the game can show it.
    #[serde(default)]
    pub(crate) influences: Vec<Influence>,
}

/// The held-out score and the gain on one of the tasks, unless every game of it failed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OnTask {
    pub(crate) score: Option<Estimate>,
    pub(crate) gain: Option<Estimate>,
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

/// The held-out games that the start failed, and those that the answer failed as well.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FailureCounts {
    pub(crate) start: usize,
    pub(crate) both: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rejected {
    /// Their score minus the start's.
    pub(crate) gain: Option<Estimate>,
    pub(crate) games: usize,
    /// How many more of those games they failed.
    pub(crate) more_failures: usize,
}

fn on_tasks(tuned: &[Episode], start: &[Episode]) -> Vec<OnTask> {
    let start = by_task(start);
    let on_task = |(task, tuned): (usize, &Vec<Episode>)| OnTask {
        score: mean_score(tuned),
        gain: start.get(task).and_then(|start| paired_gain(tuned, start)),
    };
    by_task(tuned).iter().enumerate().map(on_task).collect()
}

impl Rejected {
    pub(super) fn of(tuned: &[Episode], start: &[Episode], goal: Goal) -> Self {
        let [charged, start_charged] = with_failures_charged([tuned, start], goal);
        Self {
            gain: paired_gain(&charged, &start_charged),
            games: tuned.len(),
            more_failures: count_failed(tuned).saturating_sub(count_failed(start)),
        }
    }
}

impl Verdict {
    /// That on `weights`, from their episodes and the start's on the same seeds. There is none if
    /// they failed every one.
    pub(super) fn of(
        weights: Vec<f64>,
        [tuned, start]: [&[Episode]; 2],
        objective: &dyn Objective,
        weighing: Option<Weighing>,
    ) -> Option<Self> {
        let (goal, games, failed) = (objective.goal(), tuned.len(), count_failed(tuned));
        let [charged, start_charged] = with_failures_charged([tuned, start], goal);
        let (is_duel, is_start) = (objective.has_opponent(), tuned == start);
        let held_out = if !is_duel {
            mean_score(&charged)
        } else if is_start {
            Some(Estimate::exactly(0.5))
        } else {
            mean_result(&charged)
        };
        let held_out = held_out.filter(|_| failed < games)?;
        let gain =
            if is_duel { Some(held_out.minus(0.5)) } else { paired_gain(&charged, &start_charged) };
        let is_relative = weighing == Some(Weighing::Relative) && !is_duel;
        let start_failed = count_failed(start);
        let start_has_score = start_failed < games;
        Some(Self {
            weights,
            held_out,
            gain: gain.filter(|_| start_has_score),
            elo: is_duel.then(|| elo(held_out.mean, games, goal)),
            games,
            capped: tuned.iter().filter(|episode| episode.capped).count(),
            failed,
            episodes: 0,
            relative_gain: relative_gain(&charged, &start_charged)
                .filter(|_| is_relative && start_has_score),
            rivals: against_rivals(tuned, start),
            instances: None,
            failures: Some(FailureCounts { start: start_failed, both: count_failed(&charged) }),
            forfeits: Forfeits::of(tuned),
            nodes_a_move: nodes_a_move(tuned),
            is_exact: false,
            is_skewed: false,
            rejected: None,
            tasks: on_tasks(tuned, start),
            influences: Vec::new(),
        })
    }

    /// The same, of games that have shown no luck.
    pub(super) fn without_luck(self) -> Self {
        let (held_out, gain) =
            (self.held_out.without_luck(), self.gain.map(Estimate::without_luck));
        Self { held_out, gain, is_exact: true, ..self }
    }

    /// The gain that the run aimed at.
    pub(crate) fn deciding_gain(&self) -> Option<Estimate> {
        self.relative_gain.or(self.gain)
    }

    /// Whether the held-out games show that tuning helped.
    pub(crate) fn shows_gain(&self, goal: Goal) -> bool {
        self.deciding_gain().is_none_or(|gain| gain.is_clearly(goal.sign()))
    }

    /// In self-play, the held-out score's interval as Elo against the start.
    pub(crate) fn elo_interval(&self, goal: Goal) -> Option<[f64; 2]> {
        let [a, b] = self.held_out.ci95?.map(|score| elo(score, self.games, goal));
        self.elo.map(|_| [a.min(b), a.max(b)])
    }
}

/// The Elo of a mean score over paired games. A clean sweep counts as if half a game was lost.
pub(crate) fn elo(score: f64, pairs: usize, goal: Goal) -> f64 {
    stats::elo(0.5 + (score - 0.5) * goal.sign(), 0.25 / pairs as f64)
}

fn against_rivals(tuned: &[Episode], start: &[Episode]) -> Vec<AgainstRival> {
    let rivals =
        tuned.iter().find(|episode| !episode.failed).map_or(&[][..], |sound| &sound.rivals);
    let against = |(index, (rival, _)): (usize, &(String, f64))| {
        let alone = |episode: &Episode| Episode {
            score: episode.rivals.get(index).map_or(0.0, |&(_, score)| score),
            ..episode.clone()
        };
        let [tuned, start] = [tuned, start].map(|all| all.iter().map(alone).collect::<Vec<_>>());
        let (score, gain) = (mean_score(&tuned)?, paired_gain(&tuned, &start));
        Some(AgainstRival { rival: rival.clone(), score, gain })
    };
    rivals.iter().enumerate().filter_map(against).collect()
}

fn nodes_a_move(episodes: &[Episode]) -> Option<[f64; 2]> {
    let counts: Vec<[f64; 2]> =
        episodes.iter().filter_map(|episode| episode.nodes_a_move).collect();
    let mean =
        |side: usize| stats::mean(&counts.iter().map(|count| count[side]).collect::<Vec<_>>());
    (!counts.is_empty()).then(|| [mean(0), mean(1)])
}
