//! A run as a reader sees it, even while a tuner is writing it.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::checkpoint::Checkpoint;
use super::effects::{NamedEffect, effects};
use super::{folder, log, verdict_lines};
use crate::app::config::{Config, Draft};
use crate::error::Result;
use crate::json::Object;
use crate::names::path_word;
use crate::tune::{Record, Verdict};
use crate::weights::Weights;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Running,
    /// It has not finished, and can be resumed.
    Stopped,
    Finished,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

pub(crate) struct RunView {
    /// The folder's path, as it was given.
    pub(crate) name: String,
    pub(crate) config: Config,
    pub(crate) status: Status,
    /// Why it has stopped, if that was not by choice.
    pub(crate) problem: Option<String>,
    pub(crate) generations: u64,
    pub(crate) episodes: u64,
    pub(crate) seconds: f64,
    /// The answer or the estimate so far, once there is one.
    pub(crate) best: Option<Weights>,
    pub(crate) verdict: Option<Verdict>,
    /// Those that mattered come first, and then the larger.
    pub(super) effects: Vec<NamedEffect>,
    /// Empty until [`Self::with_log`].
    pub(crate) log: Vec<Record<Object>>,
}

impl RunView {
    /// Reads all but the log. It starts no program.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        folder::check_is_run(path)?;
        let is_running = folder::is_locked(path);
        let config = Config::read(Draft::of_file(&path.join(folder::CONFIG))?)?;
        let checkpoint = Checkpoint::read(path, &config)?;
        let verdict = checkpoint.as_ref().and_then(|checkpoint| checkpoint.verdict.clone());
        let state = checkpoint.as_ref().map(|checkpoint| &checkpoint.state);
        let best = path.join(folder::BEST);
        let best = best.exists().then(|| Weights::load(best)).transpose()?;
        let effects = state.map_or(Vec::new(), |state| effects(&config, state, verdict.as_ref()));
        Ok(Self {
            name: path.display().to_string(),
            config,
            status: match verdict {
                _ if is_running => Status::Running,
                Some(_) => Status::Finished,
                None => Status::Stopped,
            },
            problem: folder::ending(path)
                .filter(|_| !is_running && verdict.is_none())
                .map(|why| format!("it broke off: {why}")),
            generations: state.map_or(0, |state| state.generation),
            episodes: verdict
                .as_ref()
                .map(|v| v.episodes)
                .or(state.map(|s| s.episodes))
                .unwrap_or(0),
            seconds: state.map_or(0.0, |state| state.clock.total),
            best,
            effects,
            verdict,
            log: Vec::new(),
        })
    }

    /// Reads the log too, up to its last whole line.
    pub(crate) fn with_log(self) -> Result<Self> {
        Ok(Self { log: log::read(Path::new(&self.name), Some)?, ..self })
    }

    /// The runs at `paths`, with no more of their logs than charts can show.
    pub(crate) fn open_for_charts(paths: &[PathBuf]) -> Result<Vec<Self>> {
        const POINTS_IN_ALL: u64 = 10_000;
        let points = (POINTS_IN_ALL / paths.len().max(1) as u64).max(20);
        let open = |path: &PathBuf| {
            let view = Self::open(path)?;
            let stride = view.generations.div_ceil(points).max(1);
            let thin = |record: Record<Object>| match record.generation {
                number
                    if number.saturating_sub(1).is_multiple_of(stride)
                        || number == view.generations =>
                {
                    Some(record)
                }
                _ if record.held_out.is_none() && record.regime.is_none() => None,
                _ => Some(record.map(|_| Object::new(), |_| Object::new())),
            };
            Ok(Self { log: log::read(path, thin)?, ..view })
        };
        paths.iter().map(open).collect()
    }

    /// The value of each parameter in `best.json`, unless that is missing or has been spoilt.
    pub(super) fn values(&self) -> Option<Vec<f64>> {
        self.config.space().values_or_starts(self.best.as_ref()?).ok()
    }

    /// What it showed, once it has finished.
    pub(super) fn verdict_lines(&self) -> Vec<String> {
        let run = path_word(Path::new(&self.name));
        self.verdict.iter().flat_map(|verdict| verdict_lines(verdict, &self.config, &run)).collect()
    }

    /// The run without its log, for scripts and the web page.
    pub(crate) fn summary(&self) -> Object {
        crate::json::object(serde_json::json!({
            "run": self.name,
            "status": self.status,
            "problem": self.problem,
            "goal": self.config.objective().goal(),
            "generations": self.generations,
            "episodes": self.episodes,
            "seconds": self.seconds,
            "weights": self.best.as_ref().map(Weights::to_table),
            "held_out": self.verdict.as_ref().map(|verdict| verdict.held_out),
            "gain": self.verdict.as_ref().map(|verdict| verdict.gain),
            "verdict": self.verdict.as_ref().map(|_| self.verdict_lines()),
            "effects": self.effects,
            "config": self.config.to_table(),
        }))
    }
}
