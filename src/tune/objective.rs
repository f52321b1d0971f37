//! What the tuner asks of a game.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Episode, Space, Split, Weighing};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::files::InputFiles;

/// Something whose score depends on weights and on luck.
///
/// An episode must depend on its weights and seed alone. The tuner then plays episodes on any
/// thread in any order, and a run depends only on its own seed.
///
/// ```
/// use weightsmith::{Episode, Goal, Job, Objective, Parameter, Result, Space, Tuner};
///
/// /// A throw lands a little off its aim, and should land on 3.
/// struct Darts(Space);
///
/// impl Objective for Darts {
///     fn space(&self) -> &Space {
///         &self.0
///     }
///     fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
///         let miss = |seed: u64| job.weights[0] + (seed % 3) as f64 / 10.0 - 3.0;
///         job.each_seed(|seed| Ok(Episode::new(miss(seed).abs())))
///     }
///     fn goal(&self) -> Goal {
///         Goal::Minimize
///     }
/// }
///
/// let darts = Darts(Space::new([Parameter::new("aim", 0.0, 10.0)])?);
/// let tuned = Tuner::new().episodes(2000).run(&darts)?;
/// assert!((tuned.weights.get("aim") - 2.9).abs() < 0.2);
/// # Ok::<(), weightsmith::Error>(())
/// ```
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
    /// The moves on offer at up to `count` positions of a game by `weights`, if its player takes a
    /// weighted sum of features that it can show.
    fn moves(
        &self,
        _weights: &[f64],
        _seed: u64,
        _count: usize,
        _cancel: &Cancel,
    ) -> Result<Vec<super::Moves>> {
        Ok(Vec::new())
    }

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

    /// How many episodes take as long as building a candidate, if one must be built and more
    /// episodes would tell more. It plays the rehearsal to find out.
    fn episodes_per_build(&self, _seed: u64, _cancel: &Cancel) -> Result<Option<f64>> {
        Ok(None)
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

    /// The template and the instances that its games read.
    fn input_files(&self) -> Result<InputFiles> {
        Ok(InputFiles::default())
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
///
/// ```
/// use weightsmith::{Goal, Objective, Parameter, Space, objective};
///
/// let space = Space::new([Parameter::new("x", -5.0, 5.0)])?;
/// let hill = objective(space, |weights, _seed| -(weights[0] - 3.0).abs());
/// assert_eq!(hill.goal(), Goal::Maximize);
/// # Ok::<(), weightsmith::Error>(())
/// ```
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
///
/// ```
/// use weightsmith::{Cancel, Episode, Job};
///
/// let cancel = Cancel::new();
/// let job = Job::new(&[0.5], &[1, 2, 3], &cancel);
/// let episodes = job.each_seed(|seed| Ok(Episode::new(job.weights[0] * seed as f64)))?;
/// assert_eq!(episodes[2].score(), 1.5);
/// # Ok::<(), weightsmith::Error>(())
/// ```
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
