//! Configs: from the text that a user typed to an objective and the settings of a run.

mod draft;
mod keys;
mod parameters;
mod subject;

use std::path::Path;

use serde_json::Value;

pub(crate) use self::draft::{Draft, typed_value};
use self::keys::Keys;
pub(crate) use self::subject::{Description, Playable, Subject};
use super::shipped;
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Table};
use crate::tune::{Opponents, Settings, Space};
use crate::{files, limits, names};

/// A checked config, with every default filled in.
#[derive(Clone)]
pub(crate) struct Config {
    /// The file's or the built-in config's name, without folder or ending.
    pub(crate) name: String,
    /// The command that repeats a run of it.
    pub(crate) made_by: String,
    pub(crate) subject: Subject,
    pub(crate) space: Space,
    pub(crate) settings: Settings,
    /// Each stage's share of the run, and what is played in it.
    pub(crate) stages: Vec<(f64, Subject)>,
}

impl Config {
    /// The config in a file, in a run folder or built in, with `KEY=VALUE` changes.
    pub(crate) fn load(name: &str, changes: &[String]) -> Result<Self> {
        let mut draft = Draft::load(name)?;
        changes.iter().try_for_each(|change| draft.apply(change))?;
        Self::resolve(draft)
    }

    pub(crate) fn resolve(draft: Draft) -> Result<Self> {
        let origin = draft.origin.clone();
        Self::from_draft(draft).at(origin)
    }

    fn from_draft(mut draft: Draft) -> Result<Self> {
        let subject = draft.take_subject()?;
        let keys: Keys = json::typed(std::mem::take(&mut draft.table).into())?;
        let space = parameters::space(&keys, &subject, &draft.folder)?;
        let playable = subject.playable(&space, None)?;
        let mut settings = keys.settings(playable.objective());
        if let Some(opponent) = &keys.opponent {
            if !playable.objective().has_opponent() {
                refuse!("`opponent` needs a game of two players; in [objective], set players = 2");
            }
            settings.opponents = opponents(opponent, &space, &draft.folder).at("opponent")?;
        }
        settings.check(playable.objective())?;

        limits::within("the number of stages", keys.stage.len(), 0..=limits::STAGES)?;
        let stage = |(index, table): (usize, &Table)| {
            stage(table.clone(), &subject, &space).at(format_args!("stage {}", index + 1))
        };
        let stages = keys.stage.iter().enumerate().map(stage).collect::<Result<_>>()?;
        let (name, made_by) = (keys.name.unwrap_or(draft.name), keys.made_by.unwrap_or_default());
        Ok(Self { name, made_by, subject, space, settings, stages })
    }

    /// The config as a table that resolves to the same run anywhere, with no other file.
    pub(crate) fn to_table(&self) -> Table {
        let mut keys = Keys::spelling_out(&self.settings);
        keys.format = Some(files::FORMAT);
        keys.name = Some(self.name.clone());
        keys.made_by = Some(self.made_by.clone());
        keys.parameters = self.parameters();
        keys.opponent = match &self.settings.opponents {
            Opponents::Champions => self.has_opponent().then(|| "champions".into()),
            Opponents::Start => Some("start".into()),
            Opponents::Mean => Some("mean".into()),
            Opponents::Listed(list) => {
                Some(list.iter().map(|w| self.space.named(w).to_table()).collect())
            }
        };
        let own = self.subject.settings();
        for (share, subject) in &self.stages {
            let changed =
                subject.settings().into_iter().filter(|(key, value)| own.get(key) != Some(value));
            keys.stage
                .push([("share".into(), (*share).into())].into_iter().chain(changed).collect());
        }
        let mut table = json::table(keys);
        if let Some(game) = self.subject.game() {
            table.shift_insert(1, "game".into(), game.name.into());
        }
        let place = table.keys().position(|key| key == "parameters").unwrap_or(table.len());
        table.shift_insert(place, self.subject.table_name().into(), own.into());
        without_blanks(table)
    }

    /// The `[parameters]` table, spelt out.
    pub(crate) fn parameters(&self) -> Table {
        without_blanks(parameters::to_table(&self.space))
    }

    pub(crate) fn to_toml(&self) -> Result<String> {
        toml::to_string(&self.to_table()).map_err(Error::input)
    }

    fn has_opponent(&self) -> bool {
        self.playable(None).is_ok_and(|playable| playable.objective().has_opponent())
    }

    /// The config's own objective. A program's standard error goes to `error_log`.
    pub(crate) fn playable(&self, error_log: Option<&Path>) -> Result<Playable> {
        self.subject.playable(&self.space, error_log)
    }
}

/// TOML has no null, and an empty list of stages or features is better left out.
fn without_blanks(table: Table) -> Table {
    let kept = table.into_iter().filter_map(|(key, value)| match value {
        Value::Null => None,
        Value::Array(items) if items.is_empty() && key == "stage" => None,
        Value::Object(inner) => Some((key, without_blanks(inner).into())),
        other => Some((key, other)),
    });
    kept.collect()
}

fn stage(mut table: Table, base: &Subject, space: &Space) -> Result<(f64, Subject)> {
    draft::fold_keys(&mut table)?;
    let share = table.shift_remove("share").map_or(Ok(1.0), json::typed).at("share")?;
    limits::within("share", share, 1e-9..=1e9)?;
    if let Some(Value::Object(nested)) = table.shift_remove(base.table_name()) {
        table.extend(nested);
    }
    let subject = base.with(table)?;
    let [own, base] = [subject.playable(space, None)?, base.playable(space, None)?];
    let terms =
        |playable: &Playable| (playable.objective().goal(), playable.objective().has_opponent());
    if terms(&own) != terms(&base) {
        refuse!("a stage cannot change `goal` or `players`");
    }
    Ok((share, subject))
}

fn opponents(given: &Value, space: &Space, folder: &Path) -> Result<Opponents> {
    let list = match given {
        Value::Array(list) => list,
        Value::String(word) => {
            let kinds = [Opponents::Champions, Opponents::Start, Opponents::Mean];
            return Ok(
                kinds[names::position("value", word, &["champions", "start", "mean"])?].clone()
            );
        }
        _ => refuse!("expected \"champions\", \"start\", \"mean\" or a list of weights files"),
    };
    limits::within("the number of opponents", list.len(), 1..=limits::STAGES)?;
    let values = |entry: &Value| {
        let weights = match entry {
            Value::String(name) => shipped::weights_near(folder, name)?,
            inline => crate::Weights::from_json(serde_json::json!({ "weights": inline }))?,
        };
        space.values_of(&weights)
    };
    list.iter().map(values).collect::<Result<_>>().map(Opponents::Listed)
}
