//! Where episodes are played, and the far end of a cluster.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::config::{Config, Description, Environment, Stage};
use super::matches::Fixture;
use crate::arena::{Contest, Pairing};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::evaluate::cluster::{Batch, Cluster, Remote, RemoteJob, Reply};
use crate::evaluate::{self, BesideTasks, Mix, Part};
use crate::json;
use crate::tune::{Evaluator, Evaluators, Job};

pub(crate) enum Backend<'a> {
    /// On this machine's threads.
    Threads,
    Cluster(Box<Cluster>),
    /// By the library's user.
    Caller(&'a dyn Evaluator),
}

/// All that a worker needs to get ready. It names no file, unless the game's own settings do.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Setup {
    Episodes(Box<Description>),
    Pairs(Box<Fixture>),
}

impl Backend<'_> {
    pub(crate) fn dask(address: &str, cancel: &Cancel) -> Result<Self> {
        Ok(Self::Cluster(Box::new(Cluster::connect(address, cancel)?)))
    }

    pub(crate) fn evaluator<'a>(&'a self, environment: &'a Environment) -> Box<dyn Evaluator + 'a> {
        match self {
            Self::Threads => evaluate::local(&*environment.objective),
            Self::Cluster(cluster) => {
                let setup = Setup::Episodes(Description::of(environment).into());
                Box::new(Remote::new(cluster, json::value(setup)))
            }
            Self::Caller(evaluator) => Box::new(*evaluator),
        }
    }

    /// Whoever plays each part of a run.
    pub(crate) fn evaluators<'a>(&'a self, config: &'a Config) -> Evaluators<'a> {
        let Config { environment, training, .. } = config;
        Evaluators {
            held_out: Box::new(BesideTasks {
                scored: self.evaluator(environment),
                tasks: self.tasks_of(&training.held_out),
            }),
            training: self.of_stage(&training.whole),
            stages: training.stages.iter().map(|s| (s.share, self.of_stage(s))).collect(),
        }
    }

    fn of_stage<'a>(&'a self, stage: &'a Stage) -> Box<dyn Evaluator + 'a> {
        if stage.tasks.is_empty() {
            return self.evaluator(&stage.environment);
        }
        Box::new(Mix(self.tasks_of(stage)))
    }

    fn tasks_of<'a>(&'a self, stage: &'a Stage) -> Vec<Part<'a>> {
        let parts = stage.tasks.iter().map(|task| Part {
            weight: task.weight,
            games: task.games,
            evaluator: self.evaluator(&task.environment),
        });
        parts.collect()
    }
}

/// What `weightsmith worker` does: it answers a cluster's tasks, one at a time.
#[derive(Default)]
pub(crate) struct Worker {
    /// A run has one setup for each stage, and one for its held-out games.
    ready: Vec<(Value, Ready)>,
}

enum Ready {
    Episodes(Environment),
    Pairs(Box<dyn Contest>),
}

impl Worker {
    pub(crate) fn answer(&mut self, line: &str, cancel: &Cancel) -> Value {
        let started = Instant::now();
        json::value(match self.play(line, cancel) {
            Ok(items) => Reply::Played { items, seconds: started.elapsed().as_secs_f64() },
            Err(error) => Reply::Error(error.to_string()),
        })
    }

    fn play(&mut self, line: &str, cancel: &Cancel) -> Result<Vec<Value>> {
        let Batch::<Value, Value> { setup, work } =
            serde_json::from_str(line).map_err(Error::input)?;
        match self.get_ready(setup)? {
            Ready::Episodes(environment) => {
                let jobs: Vec<RemoteJob> = json::typed(work)?;
                let jobs = jobs.iter().map(|RemoteJob { weights, opponent, seeds }| Job {
                    weights,
                    opponent: opponent.as_deref(),
                    seeds,
                    cancel,
                });
                let episodes =
                    evaluate::local(&*environment.objective).play(&jobs.collect::<Vec<_>>())?;
                Ok(episodes.iter().flatten().map(json::value).collect())
            }
            Ready::Pairs(contest) => {
                let play =
                    |(index, seed)| contest.play(Pairing { index, seed, cancel }).map(json::value);
                json::typed::<Vec<(usize, u64)>>(work)?.into_iter().map(play).collect()
            }
        }
    }

    fn get_ready(&mut self, setup: Value) -> Result<&Ready> {
        if let Some(index) = self.ready.iter().position(|(known, _)| *known == setup) {
            return Ok(&self.ready[index].1);
        }
        let ready = match json::typed(setup.clone())? {
            Setup::Episodes(description) => Ready::Episodes(description.build()?),
            Setup::Pairs(fixture) => Ready::Pairs(fixture.contest()?),
        };
        Ok(&self.ready.push_mut((setup, ready)).1)
    }
}
