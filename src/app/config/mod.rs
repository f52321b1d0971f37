//! Configs: from the text that a user typed to an objective and the settings of a run.

mod changes;
mod draft;
mod inline;
mod keys;
mod kinds;
mod opponents;
mod overrides;
mod parameters;
mod spec;
mod spsa_file;
mod training;
mod variations;

use std::path::{Path, PathBuf};

use serde_json::Value;

pub(crate) use self::changes::key_and_value;
pub(crate) use self::draft::Draft;
pub(crate) use self::inline::Inline;
use self::keys::Keys;
pub(crate) use self::kinds::Kind;
pub(crate) use self::opponents::has_mirror;
pub(crate) use self::overrides::Overrides;
pub(crate) use self::spec::{Description, Environment, ObjectiveSpec};
pub(crate) use self::training::{Stage, Training};
pub(crate) use self::variations::{Variation, Variations, each_once};
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::tune::{Method, Opponents, Playable, RunSettings, Space};
use crate::weights::Weights;
use crate::{files, limits};

/// A checked config, with every default filled in.
#[derive(Clone)]
pub(crate) struct Config {
    /// The file's or the built-in config's name, without folder or ending.
    pub(crate) name: String,
    /// The command that repeats a run of it.
    pub(crate) made_by: String,
    /// The game as it is scored.
    pub(crate) environment: Environment,
    pub(crate) training: Training,
    pub(crate) settings: RunSettings,
    /// The games of each candidate, if they were chosen by timing a build.
    pub(crate) timed_games: Option<usize>,
    /// About settings that were given and do nothing, or that were chosen by timing.
    pub(crate) warnings: Vec<String>,
}

impl Config {
    /// The config in a file, in a run folder or built in, with `KEY=VALUE` changes.
    pub(crate) fn load(name: &str, changes: &[String]) -> Result<Self> {
        let mut draft = Draft::load(name)?;
        for change in changes {
            draft.apply(change)?;
        }
        Self::read(draft)
    }

    pub(crate) fn read(draft: Draft) -> Result<Self> {
        Self::resolve(draft, &Overrides::default())
    }

    pub(crate) fn resolve(mut draft: Draft, overrides: &Overrides) -> Result<Self> {
        let origin = std::mem::take(&mut draft.origin);
        let config = Self::from_draft(draft, overrides);
        if origin.is_empty() { config } else { config.at(origin) }
    }

    fn from_draft(mut draft: Draft, overrides: &Overrides) -> Result<Self> {
        draft.read_parameters_file()?;
        let (spec, mut warnings) = draft.take_spec()?;
        let mut keys = overrides.apply(json::typed(draft.table.into())?);
        if draft.space.is_some()
            && let Some(key) = keys.first_on_parameters()
        {
            warnings.push(format!("`{key}` does nothing, since the `Space` gives the parameters"));
        }
        let space =
            draft.space.map_or_else(|| parameters::space(&keys, &spec, &draft.folder), Ok)?;
        let environment = spec.build(&space)?;
        let objective = &*environment.objective;
        let timed_games = overrides.games_beside_build(&keys, objective)?;
        keys.games = keys.games.or(timed_games);
        warnings.extend(timed_games.map(|games| {
            format!(
                "a build is slow beside a game, so each candidate plays {games} games; --games \
                 sets another number"
            )
        }));
        let mut settings = RunSettings {
            weighing: objective.weighing(),
            numbers_games: objective.has_instances(),
            ..keys.settings(objective)
        };
        if let Some(opponent) = &keys.opponent {
            if !objective.has_opponent() {
                refuse!("`opponent` needs a game of two players; in [objective], set players = 2");
            }
            settings.opponents =
                opponents::read(opponent, &spec, &space, &draft.folder).at("opponent")?;
        }
        // A config that mixes mirrors with rivals still serves every optimizer.
        if settings.method != Method::Spsa
            && matches!(&settings.opponents, Opponents::Mirror { rivals } if !rivals.is_empty())
        {
            warnings.push(
                "only spsa plays mirrors and their rivals, so `opponent` is champions".into(),
            );
            settings.opponents = Opponents::Champions;
        }
        settings.check(objective)?;
        let training = Training::read(&keys.stage, &keys.task, &environment)?;
        let games: usize = training.whole.tasks.iter().map(|task| task.games).sum();
        let most = (settings.population * settings.games).max(settings.held_out);
        limits::within("a generation's games of all tasks", most * games, 0..=limits::GAMES)?;
        let (name, made_by) = (keys.name.unwrap_or(draft.name), keys.made_by.unwrap_or_default());
        Ok(Self { name, made_by, environment, training, settings, timed_games, warnings })
    }

    pub(crate) fn spec(&self) -> &ObjectiveSpec {
        &self.environment.spec
    }

    pub(crate) fn objective(&self) -> &dyn Playable {
        &*self.environment.objective
    }

    /// What its score counts.
    pub(crate) fn score_unit(&self) -> &'static str {
        score_unit(self.spec())
    }

    /// Each task's name, and what its score counts.
    pub(crate) fn task_labels(&self) -> Vec<(String, &'static str)> {
        let tasks = self.training.whole.tasks.iter().enumerate();
        tasks.map(|(index, task)| (task.label(index), score_unit(&task.environment.spec))).collect()
    }

    pub(crate) fn space(&self) -> &Space {
        self.objective().space()
    }

    /// The weights that tuning starts from.
    pub(crate) fn start(&self) -> Weights {
        self.space().named(&self.space().start_values())
    }

    /// Whether it tunes this `space`, in a game with these `settings`.
    pub(crate) fn is_of(&self, settings: &Object, space: &Space) -> bool {
        self.spec().settings() == *settings && self.space().is_like(space)
    }

    /// The config as a table that resolves to the same run anywhere, with no other file.
    pub(crate) fn to_table(&self) -> Object {
        let mut keys = Keys::spelling_out(&self.settings);
        keys.format = Some(files::FORMAT);
        keys.name = Some(self.name.clone());
        keys.made_by = Some(self.made_by.clone());
        keys.formulas = Some(self.space().formulas.clone()).filter(|formulas| !formulas.is_empty());
        let requirements: Vec<&str> = self.space().requirements().collect();
        keys.require = (!requirements.is_empty()).then(|| requirements.into());
        keys.parameters = self.parameters();
        keys.opponent = self
            .objective()
            .has_opponent()
            .then(|| opponents::to_value(&self.settings.opponents, self.space()));
        (keys.stage, keys.task) = self.training.to_tables();
        let mut table = json::object(keys);
        if let Some(game) = self.spec().game() {
            table.shift_insert(1, "game".into(), game.name.into());
        }
        let place = table.keys().position(|key| key == "parameters").unwrap_or(table.len());
        let mut settings = self.spec().settings();
        let moved = self.spec().typed_settings().keys_of_objective().iter();
        let objective: Object = moved.filter_map(|&key| settings.shift_remove_entry(key)).collect();
        table.shift_insert(place, self.spec().kind().table_name().into(), settings.into());
        if !objective.is_empty() {
            table.shift_insert(place, Kind::Program.table_name().into(), objective.into());
        }
        without_blanks(table)
    }

    /// Like [`Self::to_table`], with each table's keys as `table.key`.
    pub(crate) fn dotted_keys(&self) -> Object {
        let mut keys = Object::new();
        for (key, value) in self.to_table() {
            match value {
                Value::Object(table) => {
                    keys.extend(
                        table.into_iter().map(|(inner, value)| (format!("{key}.{inner}"), value)),
                    );
                }
                value => keys.extend([(key, value)]),
            }
        }
        keys
    }

    /// The `[parameters]` table, spelt out.
    pub(crate) fn parameters(&self) -> Object {
        without_blanks(parameters::to_table(self.space()))
    }

    pub(crate) fn to_toml(&self) -> Result<String> {
        toml::to_string(&self.to_table()).map_err(Error::input)
    }

    /// The config as it is kept in the folder `run`. It gives the way from there to the program, so
    /// that a project can be copied or moved with its runs.
    pub(crate) fn to_toml_in(&self, run: &Path) -> Result<String> {
        let mut table = Value::from(self.to_table());
        let shorten = |folder: Option<&mut Value>, from: &Path| {
            let folder = folder?;
            let whole = PathBuf::from(folder.as_str()?);
            *folder = files::relative(&whole, from).to_str()?.into();
            Some(whole)
        };
        if let Some(folder) = shorten(table.pointer_mut("/objective/folder"), run) {
            for stage in table.get_mut("stage").and_then(Value::as_array_mut).into_iter().flatten()
            {
                shorten(stage.get_mut("folder"), &folder);
            }
        }
        toml::to_string(&table).map_err(Error::input)
    }

    /// Every objective that a run may play.
    pub(crate) fn objectives(&self) -> impl Iterator<Item = &dyn Playable> {
        self.training.environments().chain([&self.environment]).map(|each| &*each.objective)
    }

    /// Refuses what only the game's own files can show to be wrong.
    pub(crate) fn check_files(&self) -> Result<()> {
        let mut objectives: Vec<_> = self.objectives().collect();
        objectives.dedup_by(|a, b| std::ptr::addr_eq(*a, *b));
        objectives.into_iter().try_for_each(Playable::check)
    }
}

fn score_unit(spec: &ObjectiveSpec) -> &'static str {
    spec.game().map_or("score", |game| (game.score_unit)(&spec.settings()))
}

/// TOML has no null, and an empty list of stages or tasks is better left out.
fn without_blanks(table: Object) -> Object {
    let kept = table.into_iter().filter_map(|(key, value)| match value {
        Value::Null => None,
        Value::Array(items) if items.is_empty() && (key == "stage" || key == "task") => None,
        Value::Object(inner) => Some((key, without_blanks(inner).into())),
        other => Some((key, other)),
    });
    kept.collect()
}
