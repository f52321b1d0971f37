//! Tuning from Rust, with no config and no run folder.

use std::time::Duration;

use crate::cancel::Cancel;
use crate::error::Result;
use crate::evaluate::Threads;
use crate::stats::Estimate;
use crate::tune::{Allowance, Episode, Job, Method, Objective, Run, Settings, Space, State};
use crate::weights::Weights;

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
    method: Method,
    allowance: Allowance,
    seed: Option<u64>,
    population: Option<usize>,
    games: Option<usize>,
    cancel: Cancel,
}

/// What a [`Tuner`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The answer.
    pub weights: Weights,
    /// Its score on games that played no part in choosing it.
    pub held_out: Estimate,
    /// Its score minus the start's, on those games.
    pub gain: Estimate,
    /// Every episode played, held-out ones too.
    pub episodes: u64,
}

impl Tuner {
    /// A tuner that runs CMA-ES for 200 generations, unless given another budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the optimizer.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Ends the run after this many generations.
    pub fn generations(mut self, generations: u64) -> Self {
        self.allowance.generations = Some(generations);
        self
    }

    /// Plays at most this many episodes, held-out ones included.
    pub fn episodes(mut self, episodes: u64) -> Self {
        self.allowance.episodes = Some(episodes);
        self
    }

    /// Ends the run in about this long. Unlike the other budgets, it makes runs differ.
    pub fn time(mut self, time: Duration) -> Self {
        self.allowance.seconds = Some(time.as_secs_f64());
        self
    }

    /// Sets the seed that all of the run's luck comes from.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the number of candidates in a generation.
    pub fn population(self, population: usize) -> Self {
        Self { population: Some(population), ..self }
    }

    /// Sets the games that each candidate plays in a generation.
    pub fn games(self, games: usize) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Makes [`run`](Self::run) fail as interrupted once `cancel` is raised.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Tunes `objective`. A score that is not finite is an error.
    pub fn run(&self, objective: &dyn Objective) -> Result<Tuned> {
        let suited = Settings::suited(objective, self.method, self.allowance);
        let settings = suited.with(self.seed, self.population, self.games);
        settings.check(objective)?;
        let mut run = Run {
            settings: &settings,
            objective,
            judge: &Threads(objective),
            stages: Vec::new(),
            cancel: &self.cancel,
            state: State::new(&settings, objective),
        };
        while !run.is_over() {
            run.step()?;
        }
        let verdict = run.finish()?;
        Ok(Tuned {
            weights: objective
                .space()
                .named(&verdict.weights)
                .with_note("held_out", verdict.held_out),
            held_out: verdict.held_out,
            gain: verdict.gain.expect("only an outside program's games can fail and go on"),
            episodes: verdict.episodes,
        })
    }
}
