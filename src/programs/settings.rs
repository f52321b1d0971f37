//! A config's `[objective]` table.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::failure_score::FailureScore;
use super::json_lines::JsonLines;
use super::launcher::{Launcher, OnFailure, USUAL_TIMEOUT};
use super::run::{Part, Referee, Solo};
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::names;
use crate::tune::{Goal, Playable, Space, Weighing};

/// `docs/own-game.md` and `docs/run.md` explain the keys.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ProgramSettings {
    pub(super) command: Option<Vec<String>>,
    pub(super) run: Option<Vec<String>>,
    pub(super) folder: PathBuf,
    pub(super) goal: Goal,
    timeout: f64,
    on_failure: OnFailure,
    failure_score: Option<f64>,
    pub(super) players: u8,
    #[serde(flatten, skip_deserializing)]
    pub(super) for_run: RunKeys,
}

/// The keys that only go with `run`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RunKeys {
    pub(super) build: Option<Vec<String>>,
    pub(super) env: Option<Object>,
    pub(super) template: Option<String>,
    pub(super) brace_escapes: Option<bool>,
    pub(super) stdin: Option<String>,
    pub(super) score: Option<String>,
    pub(super) exit_statuses: Option<Vec<i32>>,
    pub(super) instances: Option<String>,
    pub(super) test_instances: Option<String>,
    pub(super) held_out_share: Option<f64>,
    pub(super) part: Option<Part>,
    pub(super) combine: Option<Weighing>,
    pub(super) player: Option<String>,
    pub(super) rivals: Option<Vec<String>>,
}

impl Default for ProgramSettings {
    fn default() -> Self {
        Self {
            command: None,
            run: None,
            folder: PathBuf::from("."),
            goal: Goal::Maximize,
            timeout: USUAL_TIMEOUT,
            on_failure: OnFailure::Stop,
            failure_score: None,
            players: 1,
            for_run: RunKeys::default(),
        }
    }
}

impl ProgramSettings {
    /// The settings in `given`, whose paths start from `folder`.
    pub(crate) fn read(mut given: Object, folder: &Path) -> Result<Self> {
        for key in ["command", "run", "build"] {
            split_words(&mut given, key)?;
        }
        // Serde cannot refuse unknown keys beside a flattened struct.
        let mut known: Vec<String> =
            json::object(Self::default()).into_iter().map(|(key, _)| key).collect();
        known.push("engine".into());
        for key in given.keys() {
            names::position("key", key, &known)?;
        }
        let mut settings: Self = json::typed(given.clone().into())?;
        let run_keys = json::object(RunKeys::default());
        given.retain(|key, value| run_keys.contains_key(key) && !value.is_null());
        if let (None, Some(key)) = (&settings.run, given.keys().next()) {
            refuse!("`{key}` goes with `run`, which starts a program for each game");
        }
        settings.for_run = json::typed(given.into())?;
        settings.folder = resolve_folder(folder, &settings.folder)?;
        Ok(settings)
    }

    /// The settings of the games that tuning learns from, where they are not those of the score.
    pub(crate) fn for_training(&self) -> Object {
        let part = self.for_run.instances.as_ref().map(|_| json::value(Part::Training));
        part.map(|part| ("part".into(), part)).into_iter().collect()
    }

    pub(crate) fn part(&self) -> Part {
        self.for_run.part.unwrap_or_default()
    }

    pub(crate) fn has_referee(&self) -> bool {
        self.for_run.player.is_some()
    }

    pub(crate) fn speaks_json_lines(&self) -> bool {
        self.command.is_some()
    }

    pub(crate) fn objective(&self, space: Space) -> Result<Arc<dyn Playable>> {
        Ok(match (&self.command, &self.run) {
            (Some(_), Some(_)) => refuse!("give either `command` or `run`, not both"),
            (Some(command), None) if !command.is_empty() => {
                Arc::new(JsonLines::new(self, command, space)?)
            }
            (None, Some(_)) if self.has_referee() => Arc::new(Referee::new(self, space)?),
            (None, Some(_)) => Arc::new(Solo::new(self, space)?),
            _ => refuse!(
                "command is missing; give run = [\"./bot\", \"--depth\", \"{{depth}}\"] for a program \
                 that plays one game, `command` for one that speaks JSON lines, or a UCI `engine`"
            ),
        })
    }

    pub(super) fn failure_score(&self) -> FailureScore {
        FailureScore::new(self.failure_score, self.goal)
    }

    pub(super) fn launcher(&self) -> Result<Launcher> {
        Launcher::new(&self.folder, self.timeout, self.on_failure)
    }
}

/// Turns a command that is typed as one line into its words.
pub(super) fn split_words(given: &mut Object, key: &str) -> Result<()> {
    let words = match given.get(key) {
        Some(Value::String(line)) => crate::names::split_command(line)
            .ok_or_else(|| Error::input("a quote is not closed"))
            .at(key)?,
        Some(Value::Array(words))
            if words.iter().all(|word| word.is_string() || word.is_number()) =>
        {
            words.iter().map(json::argument).collect()
        }
        _ => return Ok(()),
    };
    given.insert(key.into(), words.into());
    Ok(())
}

/// A program's folder, which is `given` from that of its `config`.
pub(super) fn resolve_folder(config: &Path, given: &Path) -> Result<PathBuf> {
    let mut folder: PathBuf = config.join(given).components().collect();
    // Two runs in one project must give one path, and only the disk knows where `..` leads.
    if folder.components().any(|step| step == Component::ParentDir) {
        folder = dunce::canonicalize(&folder).unwrap_or(folder);
    }
    if folder.to_str().is_none() {
        refuse!("the name of the program's folder must be valid Unicode");
    }
    Ok(folder)
}
