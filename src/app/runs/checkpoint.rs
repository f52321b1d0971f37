//! `checkpoint.json`: all that a run needs to go on as if it had never stopped.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::folder::CHECKPOINT;
use crate::app::config::Config;
use crate::error::{At, Error, Result, refuse};
use crate::json::Object;
use crate::names::excerpt;
use crate::tune::{Method, RunBudget, RunSettings, Split, State, Verdict};
use crate::{files, seed};

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    layout: Layout,
    /// The config's keys that must not be edited. The first release kept none.
    #[serde(default)]
    fixed: Object,
    #[serde(default)]
    pub(super) instances: Option<Split>,
    /// What it was played under. The config may since have been edited, or given a budget that
    /// nothing came of. Earlier releases kept none.
    #[serde(default)]
    pub(super) invocation: Option<Invocation>,
    /// The length of the log up to the state's generation.
    pub(super) log_bytes: u64,
    pub(super) state: State,
    /// The result, once the run has finished.
    pub(super) verdict: Option<Verdict>,
}

/// The command and the budget of one `tune`, which began the run or resumed it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Invocation {
    pub(super) made_by: String,
    pub(super) budget: RunBudget,
}

impl Invocation {
    pub(super) fn of(config: &Config) -> Self {
        Self { made_by: config.made_by.clone(), budget: config.settings.budget }
    }
}

/// What gives the state's numbers their meaning.
#[derive(PartialEq, Serialize, Deserialize)]
struct Layout {
    optimizer: Method,
    population: usize,
    seed: u64,
    goal: Option<Value>,
    parameters: Vec<(String, Value)>,
}

impl Layout {
    fn of(config: &Config) -> Self {
        let RunSettings { method: optimizer, population, seed, .. } = config.settings;
        let goal = config
            .spec()
            .settings()
            .shift_remove("goal")
            .filter(|_| config.spec().game().is_none());
        Self {
            optimizer,
            population,
            seed,
            goal,
            parameters: config.parameters().into_iter().collect(),
        }
    }
}

/// Every key that the scores depend on, with a table's keys as `table.key`.
fn fixed_keys(config: &Config) -> Object {
    // The layout holds the parameters. The rest say how long to go on, or where the program is.
    const FREE: [&str; 13] = [
        "format",
        "name",
        "made_by",
        "generations",
        "episodes",
        "time",
        "objective.command",
        "objective.run",
        "objective.build",
        "objective.engine",
        "objective.folder",
        "objective.timeout",
        "objective.on_failure",
    ];
    let mut fixed = config.dotted_keys();
    // To add a key that was left out is an edit too.
    for (key, _) in config.spec().settings().into_iter().filter(|(_, value)| value.is_null()) {
        fixed.insert(format!("{}.{key}", config.spec().kind().table_name()), Value::Null);
    }
    fixed.entry("require").or_insert(Value::Null);
    for list in ["stage", "task"] {
        let tables = fixed.entry(list).or_insert(json!([])).as_array_mut();
        for table in tables.into_iter().flatten().filter_map(Value::as_object_mut) {
            table.retain(|key, _| !FREE.contains(&format!("objective.{key}").as_str()));
        }
    }
    fixed.retain(|key, _| !FREE.contains(&key.as_str()) && !key.starts_with("parameters."));
    fixed
}

/// The checksum vouches for the sizes of everything inside, so the optimizers can trust them.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u64,
    #[serde(default)]
    checksum: String,
    #[serde(borrow)]
    run: Option<&'a RawValue>,
}

fn checksum(text: &str) -> String {
    format!("{:016x}", seed::hash(text.as_bytes()))
}

impl Checkpoint {
    /// That of a run that has not begun.
    pub(super) fn new(config: &Config) -> Self {
        let state = State::new(&config.settings, config.objective());
        Self::of(config, state, None)
    }

    pub(super) fn of(config: &Config, state: State, verdict: Option<Verdict>) -> Self {
        Self {
            layout: Layout::of(config),
            fixed: fixed_keys(config),
            instances: config.objective().split(),
            invocation: Some(Invocation::of(config)),
            log_bytes: 0,
            state,
            verdict,
        }
    }

    pub(super) fn to_text(&self) -> String {
        let run = serde_json::value::to_raw_value(self).expect("a checkpoint is plain data");
        let envelope =
            Envelope { format: files::FORMAT, checksum: checksum(run.get()), run: Some(&run) };
        serde_json::to_string(&envelope).expect("a checkpoint is plain data") + "\n"
    }

    /// The checkpoint in `folder`, unless the run was stopped before it wrote one.
    pub(super) fn read(folder: &Path, config: &Config) -> Result<Option<Self>> {
        let path = folder.join(CHECKPOINT);
        match std::fs::read_to_string(&path) {
            Ok(text) => Self::parse(&text, config).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::input(error)),
        }
        .at(path.display())
    }

    fn parse(text: &str, config: &Config) -> Result<Self> {
        let damaged = || Error::input("it is damaged; restore it, or delete it to replay the run");
        let envelope: Envelope<'_> = serde_json::from_str(text).map_err(|_| damaged())?;
        files::check_format(envelope.format)?;
        let run = envelope.run.filter(|run| checksum(run.get()) == envelope.checksum);
        let run = run.and_then(|run| serde_json::from_str::<Value>(run.get()).ok());
        let mut run = run.ok_or_else(damaged)?;
        State::migrate(run.get_mut("state").and_then(Value::as_object_mut).ok_or_else(damaged)?)?;
        let checkpoint: Self = serde_json::from_value(run).map_err(|_| damaged())?;
        if checkpoint.layout != Layout::of(config) {
            refuse!(
                "config.toml now has another optimizer, population, seed, goal or parameters; undo that, \
                 and start a new run --from this one"
            );
        }
        let now = fixed_keys(config);
        if let Some((key, was)) =
            checkpoint.fixed.iter().find(|&(key, was)| now.get(key) != Some(was))
        {
            refuse!(
                "`{key}` has been edited in config.toml, but the run was played with {}; undo that, \
                 and start a new run --from this one",
                if was.is_null() { "none".into() } else { excerpt(&was.to_string()) }
            );
        }
        Ok(checkpoint)
    }
}
