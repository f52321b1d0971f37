//! Where episodes are played, and the far end of a cluster.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::config::{Description, Playable, Subject};
use super::matches::Fixture;
use crate::arena::{Contest, Pairing};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::evaluate::Threads;
use crate::evaluate::cluster::{Cluster, Remote, RemoteJob, Reply, Task};
use crate::json;
use crate::tune::{Evaluator, Job, Objective};

pub(crate) enum Venue {
    /// On this machine's threads.
    Here,
    Cluster(Box<Cluster>),
}

/// All that a worker needs to get ready. It names no file, unless the game's own settings do.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Setup {
    Episodes(Description),
    Pairs(Box<Fixture>),
}

impl Venue {
    pub(crate) fn dask(address: &str, cancel: &Cancel) -> Result<Self> {
        Ok(Self::Cluster(Box::new(Cluster::connect(address, cancel)?)))
    }

    /// Whoever plays `objective`, which is `subject`'s.
    pub(crate) fn evaluator<'a>(
        &'a self,
        subject: &Subject,
        objective: &'a dyn Objective,
    ) -> Box<dyn Evaluator + 'a> {
        match self {
            Self::Here => Box::new(Threads(objective)),
            Self::Cluster(cluster) => {
                let setup = Setup::Episodes(subject.describe(objective.space()));
                Box::new(Remote::new(cluster, json::value(setup)))
            }
        }
    }
}

/// What `weightsmith worker` does: it answers a cluster's tasks, one at a time.
#[derive(Default)]
pub(crate) struct Worker {
    /// A run has one setup for each stage, and one for its held-out games.
    ready: Vec<(Value, Ready)>,
}

enum Ready {
    Episodes(Playable),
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
        let Task::<Value, Value> { setup, work } =
            serde_json::from_str(line).map_err(Error::input)?;
        match self.get_ready(setup)? {
            Ready::Episodes(playable) => {
                let jobs: Vec<RemoteJob> = json::typed(work)?;
                let jobs = jobs.iter().map(|RemoteJob { weights, opponent, seeds }| Job {
                    weights,
                    opponent: opponent.as_deref(),
                    seeds,
                    cancel,
                });
                let episodes = Threads(playable.objective()).play(&jobs.collect::<Vec<_>>())?;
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
            Setup::Episodes(description) => {
                let (subject, space) = description.read()?;
                Ready::Episodes(subject.playable(&space, None)?)
            }
            Setup::Pairs(fixture) => Ready::Pairs(fixture.contest()?),
        };
        Ok(&self.ready.push_mut((setup, ready)).1)
    }
}
