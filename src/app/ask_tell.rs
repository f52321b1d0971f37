//! A run that its caller drives. It is the one run loop, on a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::runs::Session;
use super::tuner::{Tuned, finish};
use crate::cancel::Cancel;
use crate::error::{Error, Result, refuse};
use crate::evaluate::by_job;
use crate::tune::{Episode, Evaluator, Job};

/// One game to play.
///
/// ```
/// use weightsmith::{Parameter, Space, Tuner};
///
/// let space = Space::new([Parameter::new("x", -5.0, 5.0)])?;
/// let mut run = Tuner::new().ask_tell(&space)?;
/// let trials = run.ask().expect("the run has only begun");
/// assert!(trials.iter().all(|trial| trial.weights[0].abs() <= 5.0));
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// One value for each parameter, in the order of the [`Space`](crate::Space).
    pub weights: Vec<f64>,
    /// The seed that the game's luck should come from.
    pub seed: u64,
}

/// A run that asks for games and is told their scores. See [`Tuner::ask_tell`](crate::Tuner::ask_tell).
///
/// ```
/// use weightsmith::{Parameter, Space, Tuner};
///
/// let space = Space::new([Parameter::new("x", -5.0, 5.0)])?;
/// let mut run = Tuner::new().episodes(1000).ask_tell(&space)?;
/// while let Some(trials) = run.ask() {
///     let scores: Vec<f64> = trials.iter().map(|game| -(game.weights[0] - 3.0).abs()).collect();
///     run.tell(&scores)?;
/// }
/// assert!((run.finish()?.weights.get("x") - 3.0).abs() < 0.01);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Debug)]
pub struct AskTell {
    trials: Receiver<Vec<Trial>>,
    scores: Sender<Vec<f64>>,
    /// Asked for, and not yet told.
    pending: Option<Vec<Trial>>,
    run: JoinHandle<Result<Tuned>>,
}

impl AskTell {
    pub(super) fn start(session: Session, cancel: Cancel) -> Self {
        let ((ask, trials), (scores, told)) = (mpsc::channel(), mpsc::channel());
        let run = thread::spawn(move || {
            finish(session, Some(&Caller { ask, told }), &cancel, &mut |_| {})
        });
        Self { trials, scores, pending: None, run }
    }

    /// The games to play next, in any order or all at once. It gives the same ones until they are
    /// told, and none once the run has ended.
    pub fn ask(&mut self) -> Option<Vec<Trial>> {
        self.pending = self.pending.take().or_else(|| self.trials.recv().ok());
        self.pending.clone()
    }

    /// Takes a finite score for each of the games asked for, in their order. Higher is better.
    pub fn tell(&mut self, scores: &[f64]) -> Result<()> {
        let Some(pending) = &self.pending else { refuse!("no games are waiting; ask first") };
        if scores.len() != pending.len() {
            refuse!("got {} scores for {} games", scores.len(), pending.len());
        }
        if let Some(index) = scores.iter().position(|score| !score.is_finite()) {
            refuse!("score {index} is {}, but must be a finite number", scores[index]);
        }
        self.pending = None;
        self.scores.send(scores.to_vec()).map_err(|_| Error::interrupted())
    }

    /// What the run found. It fails as interrupted if games are still to be played.
    pub fn finish(self) -> Result<Tuned> {
        drop((self.trials, self.scores));
        self.run.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// The run's end of the two channels.
struct Caller {
    ask: Sender<Vec<Trial>>,
    told: Receiver<Vec<f64>>,
}

impl Evaluator for Caller {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        for job in jobs {
            job.cancel.check()?;
        }
        let trials = jobs.iter().flat_map(|job| {
            job.seeds.iter().map(|&seed| Trial { weights: job.weights.to_vec(), seed })
        });
        self.ask.send(trials.collect()).map_err(|_| Error::interrupted())?;
        let scores = self.told.recv().map_err(|_| Error::interrupted())?;
        Ok(by_job(jobs, scores.into_iter().map(Episode::new)))
    }
}
