//! Tuning from Rust.

use std::path::PathBuf;
use std::time::Duration;

use super::ask_tell::AskTell;
use super::backend::Backend;
use super::config::{Config, Draft, Overrides};
use super::runs::{Event, Place, Session};
use crate::cancel::Cancel;
use crate::error::{Error, Result, refuse};
use crate::evaluate::Threads;
use crate::programs::LibrarySettings;
use crate::stats::Estimate;
use crate::tune::{Episode, Evaluator, Job, Method, Objective, Space, StopReason};
use crate::weights::Weights;
use crate::{json, warnings};

/// An objective that maximises `score(weights, seed)`. The weights are in the order of `space`.
pub fn objective(space: Space, score: impl Fn(&[f64], u64) -> f64 + Sync) -> impl Objective {
    Closure { space, score }
}

struct Closure<F> {
    space: Space,
    score: F,
}

impl<F: Fn(&[f64], u64) -> f64 + Sync> Objective for Closure<F> {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        job.each_seed(|seed| Ok(Episode::new((self.score)(job.weights, seed))))
    }
}

/// Tunes an [`Objective`] on rayon's threads. What is not set is chosen to suit the objective.
///
/// ```
/// use weightsmith::{Parameter, Space, Tuner, objective};
///
/// let space = Space::new([Parameter::new("x", -5.0, 5.0), Parameter::new("y", -5.0, 5.0)])?;
/// let hill = objective(space, |w, _seed| -(w[0] - 3.0).abs() - (w[1] + 1.0).abs());
/// let tuned = Tuner::new().episodes(2000).run(&hill)?;
/// assert!((tuned.weights.get("x") - 3.0).abs() < 0.01);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tuner {
    overrides: Overrides,
    folder: Option<PathBuf>,
    resumes: bool,
    cancel: Cancel,
}

/// What a [`Tuner`] found.
///
/// ```
/// use weightsmith::{Parameter, Space, Tuner, objective};
///
/// let space = Space::new([Parameter::new("x", -5.0, 5.0)])?;
/// let hill = objective(space, |weights, _seed| -(weights[0] - 3.0).abs());
/// let tuned = Tuner::new().episodes(500).run(&hill)?;
/// assert!(tuned.gain.mean > 2.9 && tuned.episodes <= 500);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The answer.
    pub weights: Weights,
    /// Its score on games that played no part in choosing it.
    pub held_out: Estimate,
    /// Its score minus the start's, on those games.
    pub gain: Estimate,
    /// Whether rare scores count for so much that those two intervals cannot be trusted.
    pub is_skewed: bool,
    /// Every episode played, held-out ones too.
    pub episodes: u64,
    /// The budget that ended the run.
    pub stopped: StopReason,
}

/// A run after one of its generations.
///
/// ```
/// use weightsmith::{Parameter, Space, Tuner, objective};
///
/// let space = Space::new([Parameter::new("x", -5.0, 5.0)])?;
/// let hill = objective(space, |weights, _seed| -(weights[0] - 3.0).abs());
/// let mut seen = Vec::new();
/// Tuner::new().generations(3).run_observed(&hill, |progress| seen.push(progress.generation))?;
/// assert_eq!(seen, [1, 2, 3]);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// From 1.
    pub generation: u64,
    /// Every episode played so far.
    pub episodes: u64,
    /// The share of the budget that is spent.
    pub spent: f64,
    /// The mean of this generation's scores.
    pub mean: f64,
    /// The estimate so far, in the order of the [`Space`].
    pub weights: &'a [f64],
}

impl Tuner {
    /// A tuner that runs [`Method::Model`], or SPSA in a game for two, for 200 generations, unless
    /// given another budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the optimizer.
    pub fn method(mut self, method: Method) -> Self {
        self.overrides.optimizer = Some(method);
        self
    }

    /// Ends the run after this many generations.
    pub fn generations(mut self, generations: u64) -> Self {
        self.overrides.budget.generations = Some(generations);
        self
    }

    /// Plays at most this many episodes, held-out ones included.
    pub fn episodes(mut self, episodes: u64) -> Self {
        self.overrides.budget.episodes = Some(episodes);
        self
    }

    /// Ends the run in about this long. Unlike the other budgets, it makes runs differ.
    pub fn time(mut self, time: Duration) -> Self {
        self.overrides.budget.seconds = Some(time.as_secs_f64());
        self
    }

    /// Sets the seed that all of the run's luck comes from.
    pub fn seed(mut self, seed: u64) -> Self {
        self.overrides.seed = Some(seed);
        self
    }

    /// Sets the number of candidates in a generation.
    pub fn population(mut self, population: usize) -> Self {
        self.overrides.population = Some(population);
        self
    }

    /// Sets the games that each candidate plays in a generation.
    pub fn games(mut self, games: usize) -> Self {
        self.overrides.games = Some(games);
        self
    }

    /// Sets the GA's chance that a child has two parents.
    pub fn crossover(mut self, chance: f64) -> Self {
        self.overrides.set_ga_rate("crossover", chance);
        self
    }

    /// Sets the GA's chance that a gene mutates.
    pub fn mutation(mut self, chance: f64) -> Self {
        self.overrides.set_ga_rate("mutation", chance);
        self
    }

    /// Sets how many of the GA's best go on unchanged.
    pub fn elites(mut self, elites: usize) -> Self {
        self.overrides.set_ga_rate("elites", elites);
        self
    }

    /// Sets any key of a config as `--set` does, as in `.set("selection", "truncation")`.
    /// Where a [`Space`] gives the parameters, the keys that shape them get only a warning.
    pub fn set(mut self, key: &str, value: impl std::fmt::Display) -> Self {
        self.overrides.set.push(format!("{key}={value}"));
        self
    }

    /// Keeps the run in a new folder, which `weightsmith inspect` and the workbench can read.
    pub fn folder(self, path: impl Into<PathBuf>) -> Self {
        Self { folder: Some(path.into()), resumes: false, ..self }
    }

    /// Goes on with the run in a folder. It keeps its own settings, but for a new budget.
    pub fn resume(self, path: impl Into<PathBuf>) -> Self {
        Self { folder: Some(path.into()), resumes: true, ..self }
    }

    /// Makes [`run`](Self::run) fail as interrupted once `cancel` is raised.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Tunes `objective`. A score that is not finite is an error.
    pub fn run(&self, objective: &dyn Objective) -> Result<Tuned> {
        self.run_observed(objective, |_| {})
    }

    /// Like [`run`](Self::run), and shows `observer` each generation.
    pub fn run_observed(
        &self,
        objective: &dyn Objective,
        mut observer: impl FnMut(Progress<'_>),
    ) -> Result<Tuned> {
        let settings = LibrarySettings {
            goal: objective.goal(),
            has_opponent: objective.has_opponent(),
            ignores_scale: objective.ignores_scale(),
        };
        let session = self.library_session(settings, objective.space())?;
        finish(session, Some(&Threads(objective)), &self.cancel, &mut observer)
    }

    /// Tunes a config, as `weightsmith tune` does: a TOML file, or a built-in one such as `tetris`.
    /// What is not set here is the config's. `examples/tetris.rs` goes on to plan with the result.
    pub fn run_config(&self, name: &str) -> Result<Tuned> {
        let session = self.session(name, || Draft::load(name), &|_| Ok(()))?;
        finish(session, None, &self.cancel, &mut |_| {})
    }

    /// Begins a run whose games the caller plays. It is the very run that [`run`](Self::run) makes.
    /// [`AskTell`] has an example.
    pub fn ask_tell(&self, space: &Space) -> Result<AskTell> {
        Ok(AskTell::start(
            self.library_session(LibrarySettings::default(), space)?,
            self.cancel.clone(),
        ))
    }

    /// A new run of the `draft`, or the one to resume if `check` allows.
    fn session(
        &self,
        name: &str,
        draft: impl FnOnce() -> Result<Draft>,
        check: &dyn Fn(&Config) -> Result<()>,
    ) -> Result<Session> {
        let place = match &self.folder {
            Some(path) if self.resumes => {
                return Session::resume_if(path, self.overrides.budget, check);
            }
            Some(path) => Place::In(path),
            None => Place::Nowhere,
        };
        let overrides = Overrides { trial: Some(self.cancel.clone()), ..self.overrides.clone() };
        Session::start(overrides.new_run(name, draft()?)?, place)
    }

    /// The session of an objective in the caller's own code.
    fn library_session(&self, settings: LibrarySettings, space: &Space) -> Result<Session> {
        let check = |run: &Config| {
            if !run.is_of(&json::object(settings), space) {
                let folder = self.folder.clone().unwrap_or_default();
                refuse!("the run in {} is of another objective", folder.display());
            }
            Ok(())
        };
        self.session("", || Ok(Draft::of_library(settings, space.clone())), &check)
    }
}

/// Runs `session` to its end. Its games are played by `caller`, or else as its config says.
pub(super) fn finish(
    mut session: Session,
    caller: Option<&dyn Evaluator>,
    cancel: &Cancel,
    observer: &mut dyn FnMut(Progress<'_>),
) -> Result<Tuned> {
    let (backend, mut stopped) = (caller.map_or(Backend::Threads, Backend::Caller), None);
    let verdict = session.run(&backend, cancel, &mut |event| match event {
        Event::Generation { record, progress } => observer(Progress {
            generation: record.generation,
            episodes: record.episodes,
            spent: progress,
            mean: record.mean,
            weights: &record.weights,
        }),
        Event::Stopped(reason) => stopped = Some(reason),
        Event::Warning(warning) => warnings::warn(warning),
    })?;
    Ok(Tuned {
        weights: session.answer(&verdict),
        held_out: verdict.held_out,
        gain: verdict.gain.ok_or_else(|| Error::failure("the start failed every held-out game"))?,
        is_skewed: verdict.is_skewed,
        episodes: verdict.episodes,
        stopped: stopped.expect("a run says why it stopped"),
    })
}
