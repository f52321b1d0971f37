//! A config as it was typed.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::keys::Keys;
use super::{Kind, ObjectiveSpec, spsa_file};
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Document, Object};
use crate::programs::LibrarySettings;
use crate::shipped;
use crate::tune::Space;
use crate::warnings::{noting, warn};
use crate::{files, games, names};

/// A config that is read but not yet checked.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(super) table: Object,
    pub(super) name: String,
    /// What errors call it.
    pub(super) origin: String,
    /// Where its relative paths start.
    pub(super) folder: PathBuf,
    /// The parameters, if they come from code.
    pub(super) space: Option<Space>,
}

impl Draft {
    /// The config in a file, in a run folder, or built in under this name.
    pub(crate) fn load(name: &str) -> Result<Self> {
        let of_run = Path::new(name).join(files::CONFIG);
        let path = if of_run.is_file() { &of_run } else { Path::new(name) };
        if path.exists() && !path.is_dir() {
            return Self::of_file(path);
        }
        Self::built_in(name).map_err(|unknown| shipped::or_nearby(unknown, name, "toml"))
    }

    pub(crate) fn of_file(path: &Path) -> Result<Self> {
        let mut draft = Self::parse(&files::read_text(path)?, &path.display().to_string())?;
        draft.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        draft.folder = std::path::absolute(path).map_err(Error::input)?.with_file_name("");
        draft.read_parameters_file().at(path.display())?;
        Ok(draft)
    }

    pub(crate) fn built_in(name: &str) -> Result<Self> {
        Self::parse(&shipped::CONFIGS.text(name)?, name)
    }

    fn parse(text: &str, origin: &str) -> Result<Self> {
        let document = toml::from_str::<Document>(text).map_err(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or(text);
            let line = before.matches('\n').count();
            let quoted = names::excerpt(text.lines().nth(line).unwrap_or("").trim());
            Error::input(format_args!("line {}: {} in `{quoted}`", line + 1, error.message()))
        });
        document.and_then(|document| Self::of_table(json::typed(document.0)?, origin)).at(origin)
    }

    pub(crate) fn of_table(mut table: Object, origin: &str) -> Result<Self> {
        fold_keys(&mut table)?;
        if let Some(format) = table.get("format") {
            files::check_format(json::typed(format.clone()).at("format")?)?;
        }
        // `[objective]` is where an outside game's opponent is documented.
        let objective = table.get_mut("objective").and_then(Value::as_object_mut);
        if let Some(objective) = objective {
            fold_keys(objective)?;
            let opponent = objective.shift_remove_entry("opponent");
            overrule(&mut table, opponent.into_iter().collect(), "objective");
        }
        // An engine's settings are one table here, so that `--set` and stages reach them all.
        if table.contains_key("chess")
            || table.get("objective").is_some_and(|objective| objective.get("engine").is_some())
        {
            let mut settings = Object::new();
            for key in ["objective", "chess"] {
                let given = table.shift_remove(key).map_or(Ok(Object::new()), json::typed);
                overrule(&mut settings, given.and_then(json::folded).at(key)?, key);
            }
            table.insert("chess".into(), settings.into());
        }
        Ok(Self {
            table,
            name: origin.into(),
            origin: origin.into(),
            folder: std::path::absolute(".").unwrap_or(".".into()),
            space: None,
        })
    }

    /// The config of an objective in the code of the library's user.
    pub(crate) fn of_library(settings: LibrarySettings, space: Space) -> Self {
        let table = Object::from_iter([(Kind::Library.table_name().into(), json::value(settings))]);
        Self {
            table,
            name: "library".into(),
            origin: String::new(),
            folder: ".".into(),
            space: Some(space),
        }
    }

    /// Replaces `parameters = "FILE"` with the table that the file gives.
    pub(super) fn read_parameters_file(&mut self) -> Result<()> {
        if let Some(Value::String(name)) = self.table.get("parameters") {
            let text = files::read_text(&self.folder.join(name));
            let table = text
                .and_then(|text| noting(name, |notes| spsa_file::parse(&text, notes)).at(name))
                .at("parameters")?;
            self.set("parameters", table);
        }
        Ok(())
    }

    /// Sets a top-level key.
    pub(crate) fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.table.insert(key.into(), value.into());
    }

    pub(super) fn kind(&self) -> Result<Kind> {
        match (self.table.get("game"), self.table.contains_key("objective")) {
            (Some(name), false) => {
                let game = json::typed::<String>(name.clone()).and_then(|name| games::named(&name));
                game.map(Kind::Game).at("game")
            }
            (None, false) if self.table.contains_key("chess") => Ok(Kind::Engine),
            (None, true) => Ok(Kind::Program),
            (None, false) if self.table.contains_key("library") => Ok(Kind::Library),
            (Some(_), true) => refuse!("give either `game` or an [objective] table, not both"),
            (None, false) => refuse!(
                "name a built-in game, as in game = \"tetris\", or give an [objective] table for \
                 your own; `weightsmith init` writes either"
            ),
        }
    }

    /// Takes out `game` and its table of settings, or `[objective]`, with any warnings about them.
    pub(super) fn take_spec(&mut self) -> Result<(ObjectiveSpec, Vec<String>)> {
        if !["game", "objective", "chess"].iter().any(|&key| self.table.contains_key(key)) {
            // A misspelt `game` or `[objective]` is likelier than a missing one.
            let is_near = |key: &&String| {
                ["game", "objective"].iter().any(|k| strsim::osa_distance(k, key) <= 2)
            };
            if let Some(key) =
                self.table.keys().filter(|key| !Keys::names().contains(key)).find(is_near)
            {
                return Err(names::unknown("key", key, &["game", "objective"]));
            }
        }
        let kind = self.kind()?;
        let (table_name, defaults) = (kind.table_name(), kind.defaults()?.to_table());
        self.table.shift_remove("game");
        let given = self.table.shift_remove(table_name);
        let given: Object = given.map_or(Ok(Object::new()), json::typed).at(table_name)?;
        if let Some(key) =
            self.table.keys().find(|k| defaults.contains_key(*k) && !Keys::names().contains(k))
        {
            refuse!("`{key}` belongs in the [{table_name}] table");
        }
        if let Some(key) =
            given.keys().find(|k| !defaults.contains_key(*k) && Keys::names().contains(k))
        {
            refuse!("`{key}` is in [{table_name}], but belongs above the first [table]");
        }
        let spec = ObjectiveSpec::new(kind, given.clone(), &self.folder)?;
        let warnings = spec.game().map_or(Vec::new(), |game| (game.advice.on_settings)(&given));
        Ok((spec, warnings))
    }
}

/// Adds the `keys` of the table called `source` to `table`, and warns of any value that is lost.
fn overrule(table: &mut Object, keys: Object, source: &str) {
    for (key, value) in keys {
        if table.insert(key.clone(), value.clone()).is_some_and(|former| former != value) {
            warn(&format!("`{key}` is given twice, and the one in [{source}] is used"));
        }
    }
}

pub(super) fn fold_keys(table: &mut Object) -> Result<()> {
    *table = json::folded(std::mem::take(table))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::app::config::Config;

    fn read(text: &str) -> Result<Object> {
        Ok(Config::read(Draft::parse(text, "c.toml")?)?.to_table())
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(500))]

        #[test]
        fn only_a_part_of_a_number_or_a_comment_changes_a_config(at in any::<prop::sample::Index>(), damage in "[ -~]") {
            let clean = "game = 'tetris'\nseed = 12\n[tetris]\nrows = 10\n[parameters]\nholes = [-9, 3]\n";
            let mut text = String::from(clean);
            text.insert_str(at.index(clean.len()), &damage);
            let is_explained = damage.contains(|mark: char| mark.is_ascii_digit() || ".-eE#".contains(mark));
            if let Ok(config) = read(&text) {
                prop_assert!(Ok(config) == read(clean) || is_explained, "{}", text);
            }
        }
    }
}
