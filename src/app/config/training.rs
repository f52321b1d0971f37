//! A config's `[[stage]]` and `[[task]]` tables: what training plays, where that is not the game
//! as it is scored.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Environment;
use super::draft::fold_keys;
use crate::error::{At, Result, refuse};
use crate::json::{self, Object};
use crate::limits::{self, within};
use crate::names;

#[derive(Clone)]
pub(crate) struct Training {
    /// What is played when there are no stages, and when the answer is chosen.
    pub(crate) whole: Stage,
    pub(crate) stages: Vec<Stage>,
    /// The tasks as they are scored, which is on any held-out instances.
    pub(crate) held_out: Stage,
}

/// A part of the run with game settings of its own.
#[derive(Clone)]
pub(crate) struct Stage {
    pub(crate) share: f64,
    pub(crate) environment: Environment,
    /// An episode plays each of these, or else the environment itself.
    pub(crate) tasks: Vec<Task>,
}

#[derive(Clone)]
pub(crate) struct Task {
    name: Option<String>,
    pub(crate) weight: f64,
    pub(crate) games: usize,
    pub(crate) environment: Environment,
    /// The settings that it gives, which win over a stage's.
    changes: Object,
}

impl Training {
    pub(super) fn read(stages: &[Object], tasks: &[Object], base: &Environment) -> Result<Self> {
        within("the number of stages", stages.len(), 0..=limits::STAGES)?;
        within("the number of tasks", tasks.len(), 0..=limits::TASKS)?;
        let stage = |share, environment: Environment| {
            let tasks = numbered("task", tasks, base, |table| Task::read(table, &environment))?;
            Ok(Stage { share, environment, tasks })
        };
        let held_out = stage(1.0, base.clone())?;
        let changes = base.spec.typed_settings().training_changes();
        let whole =
            if changes.is_empty() { held_out.clone() } else { stage(1.0, varied(base, changes)?)? };
        let stages = numbered("stage", stages, base, |mut table| {
            let share = within("share", take(&mut table, "share", 1.0)?, 1e-9..=1e9)?;
            stage(share, varied(&whole.environment, table)?)
        })?;
        Ok(Self { whole, stages, held_out })
    }

    /// The `[[stage]]` and the `[[task]]` tables that give it.
    pub(super) fn to_tables(&self) -> (Vec<Object>, Vec<Object>) {
        let base = self.whole.environment.spec.settings();
        let stage = |stage: &Stage| {
            let changed = stage.environment.spec.settings().into_iter();
            // A setting that the stage has no use for is null, and will be again when it is read.
            let changed =
                changed.filter(|(key, value)| !value.is_null() && base.get(key) != Some(value));
            [("share".into(), stage.share.into())].into_iter().chain(changed).collect()
        };
        let task = |task: &Task| {
            let amounts =
                [("weight".into(), task.weight.into()), ("games".into(), task.games.into())];
            let name = task.name.iter().map(|name| ("name".into(), name.as_str().into()));
            name.chain(amounts).chain(task.changes.clone()).collect()
        };
        (self.stages.iter().map(stage).collect(), self.whole.tasks.iter().map(task).collect())
    }

    /// Every environment of a stage or a task.
    pub(crate) fn environments(&self) -> impl Iterator<Item = &Environment> {
        [&self.held_out, &self.whole].into_iter().chain(&self.stages).flat_map(|stage| {
            std::iter::once(&stage.environment).chain(stage.tasks.iter().map(|t| &t.environment))
        })
    }
}

impl Task {
    fn read(mut changes: Object, base: &Environment) -> Result<Self> {
        let weight = within("weight", take(&mut changes, "weight", 1.0)?, 1e-9..=1e9)?;
        let games = within("games", take(&mut changes, "games", 1)?, 1..=limits::TASK_GAMES)?;
        let name = take(&mut changes, "name", None)?;
        Ok(Self { name, weight, games, environment: varied(base, changes.clone())?, changes })
    }

    /// What a report calls it, if it is at this `index`.
    pub(super) fn label(&self, index: usize) -> String {
        self.name.as_deref().map_or_else(|| format!("task {}", index + 1), names::excerpt)
    }
}

/// Reads each of `tables`, whose game settings may also be in a table of the game's name.
fn numbered<T>(
    what: &str,
    tables: &[Object],
    base: &Environment,
    read: impl Fn(Object) -> Result<T>,
) -> Result<Vec<T>> {
    let flattened = |mut table: Object| {
        fold_keys(&mut table)?;
        if let Some(Value::Object(nested)) = table.shift_remove(base.spec.kind().table_name()) {
            table.extend(nested);
        }
        read(table)
    };
    let placed = |(number, table): (usize, &Object)| {
        flattened(table.clone()).at(format_args!("{what} {number}"))
    };
    (1..).zip(tables).map(placed).collect()
}

fn take<T: DeserializeOwned>(table: &mut Object, key: &str, usual: T) -> Result<T> {
    table.shift_remove(key).map_or(Ok(usual), json::typed).at(key)
}

fn varied(base: &Environment, changes: Object) -> Result<Environment> {
    let changed = base.spec.with(changes)?.build(base.objective.space())?;
    let terms = |of: &Environment| (of.objective.goal(), of.objective.has_opponent());
    if terms(&changed) != terms(base) {
        refuse!("a stage cannot change `goal` or `players`, nor can a task");
    }
    Ok(changed)
}
