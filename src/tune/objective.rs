//! What the tuner asks of a game.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Space, Split, Weighing};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::stats::{self, Estimate};

/// Something whose score depends on weights and on luck.
///
/// An episode must depend on its weights and seed alone. The tuner then plays episodes on any
/// thread in any order, and a run depends only on its own seed.
pub trait Objective: Sync {
    /// The parameters to tune.
    fn space(&self) -> &Space;

    /// Plays one episode for each of the job's seeds, in their order.
    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>>;

    /// Whether a higher score is better.
    fn goal(&self) -> Goal {
        Goal::Maximize
    }

    /// Whether jobs need an opponent. An episode then plays both seats from the seed's opening,
    /// and scores their mean: 1 for a win, 0.5 for a draw and 0 for a loss.
    fn has_opponent(&self) -> bool {
        false
    }

    /// Whether multiplying all weights by a positive number changes nothing.
    fn ignores_scale(&self) -> bool {
        false
    }
}

/// An objective that a config names. Most of this is for outside programs.
pub(crate) trait Playable: Objective + Send {
    /// Refuses what only the game's own files can show to be wrong.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Its own way to play many jobs on this machine, if that is quicker than one by one.
    fn own_evaluator(&self) -> Option<&dyn Evaluator> {
        None
    }

    /// Sends what the game says beside its scores to the file at `path`.
    fn log_errors_to(&self, _path: &Path) {}

    /// Tries the game out before a new run. It gives the episodes played, and perhaps a warning.
    fn rehearse(&self, _seed: u64, _cancel: &Cancel) -> Result<(u64, Option<String>)> {
        Ok((0, None))
    }

    /// The first fault that became a failed episode, and did not end the run.
    fn excused_fault(&self) -> Option<&Error> {
        None
    }

    /// How its games are weighed, if their scores may differ hugely in size.
    fn weighing(&self) -> Option<Weighing> {
        None
    }

    fn split(&self) -> Option<Split> {
        None
    }

    /// Whether it takes its instances in turn, and so wants [`seed::numbered`](crate::seed) seeds.
    fn has_instances(&self) -> bool {
        false
    }

    /// What a program is given for this seed, if that is not the seed itself.
    fn inputs(&self, _seed: u64) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

/// Whoever plays an objective's episodes: threads here, or a cluster.
pub(crate) trait Evaluator {
    /// Each job's episodes, in order.
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>>;
}

/// Which way scores get better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Higher is better.
    #[default]
    #[serde(alias = "maximise", alias = "max")]
    Maximize,
    /// Lower is better.
    #[serde(alias = "minimise", alias = "min")]
    Minimize,
}

impl Goal {
    /// The factor that makes higher better.
    pub(crate) fn sign(self) -> f64 {
        match self {
            Self::Maximize => 1.0,
            Self::Minimize => -1.0,
        }
    }
}

/// Episodes to play with one set of weights.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Job<'a> {
    /// One value for each parameter, in the order of the [`Space`].
    pub weights: &'a [f64],
    /// The other player's weights, if the objective has an opponent.
    pub opponent: Option<&'a [f64]>,
    /// One seed for each episode.
    pub seeds: &'a [u64],
    /// Raised when the results are no longer wanted. Long episodes should check it.
    pub cancel: &'a Cancel,
}

impl<'a> Job<'a> {
    /// A job with no opponent, as for a test of your own [`Objective`].
    ///
    /// ```
    /// use weightsmith::{Cancel, Job, Objective, Parameter, Space, objective};
    ///
    /// let space = Space::new([Parameter::new("x", 0.0, 5.0)])?;
    /// let game = objective(space, |weights, seed| weights[0] + seed as f64);
    /// let episodes = game.play(&Job::new(&[2.0], &[10, 20], &Cancel::new()))?;
    /// assert_eq!(episodes[1].score(), 22.0);
    /// # Ok::<(), weightsmith::Error>(())
    /// ```
    pub fn new(weights: &'a [f64], seeds: &'a [u64], cancel: &'a Cancel) -> Self {
        Self { weights, opponent: None, seeds, cancel }
    }

    /// The same job against an opponent with these weights.
    pub fn against(self, opponent: &'a [f64]) -> Self {
        Self { opponent: Some(opponent), ..self }
    }
}

impl Job<'_> {
    /// Plays `episode` for each seed, and stops between them when cancelled.
    pub fn each_seed(
        &self,
        mut episode: impl FnMut(u64) -> Result<Episode>,
    ) -> Result<Vec<Episode>> {
        self.seeds.iter().map(|&seed| self.cancel.check().and_then(|()| episode(seed))).collect()
    }
}

/// The result of one seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    pub(crate) score: f64,
    pub(crate) work: u64,
    pub(crate) capped: bool,
    /// The game broke, so there is no score. The candidate ranks last.
    pub(crate) failed: bool,
    pub(crate) metrics: Vec<(Cow<'static, str>, f64)>,
    /// Episodes with one number here repeat one game, and are one sample between them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) instance: Option<u32>,
}

impl Episode {
    /// The metrics in which a two-player episode gives its result from each seat.
    pub(crate) const SEATS: [&str; 2] = ["first_seat", "second_seat"];

    /// What precedes a rival's name in the metric that is the score against it.
    pub(crate) const AGAINST: &str = "against ";

    /// An episode with this score.
    pub fn new(score: f64) -> Self {
        Self { score, ..Self::default() }
    }

    /// A two-player episode, from its results in the first and the second seat.
    pub fn of_both_seats(first: f64, second: f64) -> Self {
        Self::new((first + second) / 2.0)
            .metric(Self::SEATS[0], first)
            .metric(Self::SEATS[1], second)
    }

    /// Records the work done, in the game's own unit: pieces, moves or nodes.
    pub fn work(self, work: u64) -> Self {
        Self { work, ..self }
    }

    /// Records whether a cap on length cut the game short.
    pub fn capped(self, capped: bool) -> Self {
        Self { capped, ..self }
    }

    /// Records another figure, which `eval` reports beside the score.
    pub fn metric(mut self, name: impl Into<Cow<'static, str>>, value: f64) -> Self {
        self.metrics.push((name.into(), value));
        self
    }

    pub(crate) fn failure() -> Self {
        Self { failed: true, ..Self::default() }
    }

    /// Its score.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// What [`work`](Self::work) recorded.
    pub fn work_done(&self) -> u64 {
        self.work
    }

    /// What [`capped`](Self::capped) recorded.
    pub fn is_capped(&self) -> bool {
        self.capped
    }

    /// What [`metric`](Self::metric) recorded under `name`.
    pub fn metric_named(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|(known, _)| known == name).map(|&(_, value)| value)
    }
}

/// The scores of the episodes that did not fail.
pub(crate) fn scores(episodes: &[Episode]) -> Vec<f64> {
    episodes.iter().filter(|episode| !episode.failed).map(|episode| episode.score).collect()
}

/// The mean score, unless every episode failed.
pub(crate) fn mean_score(episodes: &[Episode]) -> Option<Estimate> {
    Estimate::of_any(&score_samples(episodes))
}

/// Like [`mean_score`], for results between a loss and a win.
pub(super) fn mean_result(episodes: &[Episode]) -> Option<Estimate> {
    let samples = Some(score_samples(episodes)).filter(|own| !own.is_empty())?;
    Some(Estimate::of_results(samples.into_iter().map(|result| (result, 1.0))))
}

/// The mean of `a − b` over the seeds on which neither failed.
pub(crate) fn paired_gain(a: &[Episode], b: &[Episode]) -> Option<Estimate> {
    let sound = a.iter().zip(b).filter(|(a, b)| !a.failed && !b.failed);
    Estimate::of_any(&samples(sound.map(|(a, b)| (a.instance, a.score - b.score))))
}

fn score_samples(episodes: &[Episode]) -> Vec<f64> {
    samples(episodes.iter().filter(|own| !own.failed).map(|own| (own.instance, own.score)))
}

/// The values of `games`, with the repeats of each instance as one.
fn samples(games: impl Iterator<Item = (Option<u32>, f64)>) -> Vec<f64> {
    let (mut samples, mut repeats) = (Vec::new(), BTreeMap::<u32, Vec<f64>>::new());
    for (instance, value) in games {
        instance.map_or(&mut samples, |own| repeats.entry(own).or_default()).push(value);
    }
    match repeats.len() {
        // One instance can only speak for itself.
        1 => samples.extend(repeats.into_values().flatten()),
        _ => samples.extend(repeats.values().map(|own| stats::mean(own))),
    }
    samples
}
