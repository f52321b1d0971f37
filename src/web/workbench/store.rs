//! The runs folder, which is all of the disk that a request can reach.
//!
//! A name from a request is only ever compared with the folder's own entries. Links are not
//! followed, and neither is a config that names another file.

use std::fs::{self, FileType};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::app::config::has_mirror;
use crate::app::matches;
use crate::arena::MatchRecord;
use crate::error::{Result, refuse};
use crate::games::GAMES;
use crate::json::Document;
use crate::names::{excerpt, fold};
use crate::shipped::{self, WeightFiles};
use crate::weights::Weights;
use crate::{files, limits};

/// Marks a name of weights as a run's, as in `run:tetris-1`.
const RUN: &str = "run:";

pub(super) struct RunStore(PathBuf);

impl RunStore {
    pub(super) fn new(folder: &Path) -> Self {
        Self(folder.into())
    }

    pub(super) fn folder(&self) -> &Path {
        &self.0
    }

    /// The runs' names, the latest made first.
    pub(super) fn runs(&self) -> Vec<String> {
        let mut runs = entries(&self.0, |kind| kind.is_dir());
        let made = |name: &String| {
            fs::symlink_metadata(self.0.join(name).join("config.toml")).and_then(|of| of.modified())
        };
        runs.retain(|name| made(name).is_ok() || self.0.join(name).join("log.jsonl").exists());
        runs.sort_by_cached_key(|name| std::cmp::Reverse(made(name).ok()));
        runs
    }

    /// The folder of a run that can be read without leaving it.
    pub(super) fn run(&self, name: &str) -> Result<PathBuf> {
        if !entries(&self.0, |kind| kind.is_dir()).iter().any(|own| own == name) {
            refuse!("there is no run `{}` in {}", excerpt(name), self.0.display());
        }
        let path = self.0.join(name);
        const CURE: &str = "which the page does not follow; use `weightsmith inspect`";
        if let Some(odd) = entries(&path, |kind| !kind.is_file() && !kind.is_dir()).first() {
            refuse!("{} is a link or a device, {CURE}", excerpt(odd));
        }
        // A config that does not parse is reported, with its line, by whoever opens the run.
        let text = files::read_text(&path.join("config.toml"))?;
        if let Ok(Document(config)) = toml::from_str(&text)
            && let Some(key) = key_naming_a_file(&config)
        {
            refuse!("`{key}` in config.toml names another file, {CURE}");
        }
        Ok(path)
    }

    /// Built-in weights by their name, or a run's as `run:NAME`.
    pub(super) fn weights(&self, name: &str) -> Result<Weights> {
        match name.strip_prefix(RUN) {
            Some(run) => Weights::load(self.run(run)?.join("best.json")),
            None => shipped::built_in_weights(name),
        }
    }

    /// All the weights that can be read, with their names.
    pub(super) fn all_weights(&self) -> impl Iterator<Item = (String, Weights)> {
        let of_runs = self.runs().into_iter().map(|run| format!("{RUN}{run}"));
        let names = shipped::names_in::<WeightFiles>().into_iter().chain(of_runs);
        names.filter_map(|name| self.weights(&name).ok().map(|weights| (name, weights)))
    }

    /// The files that may be records of matches.
    pub(super) fn records(&self) -> Vec<String> {
        let mut names = entries(&self.0, |kind| kind.is_file());
        names.retain(|name| name.to_lowercase().ends_with(".json"));
        names
    }

    pub(super) fn record(&self, name: &str) -> Result<MatchRecord> {
        if !self.records().iter().any(|own| own == name) {
            refuse!("there is no record `{}` in {}", excerpt(name), self.0.display());
        }
        let path = self.0.join(name);
        if fs::metadata(&path).is_ok_and(|file| file.len() > limits::FILE_BYTES as u64) {
            refuse!("{name} is too large for the page; use `weightsmith match --replay`");
        }
        matches::load(&path)
    }
}

/// The sorted names of a folder's entries of some kind. A link is neither a file nor a folder.
fn entries(folder: &Path, is_wanted: fn(FileType) -> bool) -> Vec<String> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = all.filter(|entry| entry.file_type().is_ok_and(is_wanted));
    let mut names: Vec<_> = wanted.filter_map(|each| each.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// The first key, at any depth, whose value is the name of a file.
fn key_naming_a_file(config: &Value) -> Option<String> {
    match config {
        Value::Array(items) => items.iter().find_map(key_naming_a_file),
        Value::Object(table) => table.iter().find_map(|(key, value)| match (&*fold(key), value) {
            (key, Value::String(_))
                if ["from", "parameters"].contains(&key)
                    || GAMES.iter().any(|game| game.file_settings.contains(&key)) =>
            {
                Some(key.into())
            }
            (key @ "opponent", Value::Array(list))
                if list.iter().any(|own| own.is_string() && !has_mirror(own)) =>
            {
                Some(key.into())
            }
            _ => key_naming_a_file(value),
        }),
        _ => None,
    }
}
