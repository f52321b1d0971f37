//! A run as a reader sees it, even while a tuner is writing it.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use super::checkpoint::Checkpoint;
use super::{folder, log, verdict_lines};
use crate::app::config::{Config, Draft};
use crate::error::Result;
use crate::json::Object;
use crate::stats::{self, Estimate};
use crate::tune::{Effect, Record, State, Verdict};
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

/// What moving one parameter of the answer would do, by the run's own games.
#[derive(Serialize)]
pub(super) struct NamedEffect {
    #[serde(rename = "parameter")]
    pub(super) name: String,
    pub(super) instead: Value,
    /// In the score's own unit and sign, or in Elo in a game for two.
    pub(super) change: Estimate,
    pub(super) mattered: bool,
}

pub(crate) struct RunView {
    /// The folder's path, as it was given.
    pub(crate) name: String,
    pub(crate) config: Config,
    pub(crate) status: Status,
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
                _ => record.held_out.map(|_| record.map(|_| Object::new(), |_| Object::new())),
            };
            Ok(Self { log: log::read(path, thin)?, ..view })
        };
        paths.iter().map(open).collect()
    }

    /// The run without its log, for scripts and the web page.
    pub(crate) fn summary(&self) -> Object {
        crate::json::object(serde_json::json!({
            "run": self.name,
            "status": self.status,
            "goal": self.config.objective().goal(),
            "generations": self.generations,
            "episodes": self.episodes,
            "seconds": self.seconds,
            "weights": self.best.as_ref().map(Weights::to_table),
            "held_out": self.verdict.as_ref().map(|verdict| verdict.held_out),
            "gain": self.verdict.as_ref().map(|verdict| verdict.gain),
            "verdict": self.verdict.as_ref().map(|own| verdict_lines(own, self.config.objective().goal())),
            "effects": self.effects,
            "config": self.config.to_table(),
        }))
    }
}

fn effects(config: &Config, state: &State, verdict: Option<&Verdict>) -> Vec<NamedEffect> {
    let (space, objective) = (config.space(), config.objective());
    let answer = verdict.map_or_else(|| space.decode(&state.estimate()), |v| v.weights.clone());
    let unit = if objective.has_opponent() { 1.0 / stats::ELO } else { objective.goal().sign() };
    let named = |Effect { parameter, instead, change, mattered }| {
        let parameter = &space.parameters()[parameter];
        let (name, instead) = (parameter.name.clone(), parameter.written(instead));
        NamedEffect { name, instead, change: change.times(unit), mattered }
    };
    let mut effects: Vec<_> =
        state.stage.sensitivity.effects(space, &answer).into_iter().map(named).collect();
    let size = |effect: &NamedEffect| effect.change.mean.abs();
    effects.sort_by(|a, b| b.mattered.cmp(&a.mattered).then(size(b).total_cmp(&size(a))));
    effects
}
