//! The runs folder, which is all of the disk that a request can reach.
//!
//! A name from a request must lead down through the folder's own entries. Links are not followed,
//! and neither is a config that names another file.

use std::cmp::Reverse;
use std::fs::{self, FileType};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value;

use super::documents::{Document, Documents, is_too_large};
use crate::app::config::has_mirror;
use crate::app::matches;
use crate::app::runs::{folder, runs_at};
use crate::arena::MatchRecord;
use crate::error::{Error, Result, refuse};
use crate::games::GAMES;
use crate::names::{excerpt, fold};
use crate::{files, json};

pub(super) struct RunStore {
    folder: PathBuf,
    documents: Documents,
}

impl RunStore {
    pub(super) fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), documents: Documents::default() }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The runs' names, the latest made first. A study's are together, as `study/run`.
    pub(super) fn runs(&self) -> Vec<String> {
        let is_run = |name: &String| {
            self.configured(name).is_some() || self.folder.join(name).join("log.jsonl").exists()
        };
        let family = |name: String| {
            if is_run(&name) {
                return vec![name];
            }
            let member = |path: PathBuf| Some(format!("{name}/{}", path.file_name()?.to_str()?));
            let members = runs_at(&self.folder.join(&name)).into_iter().filter_map(member);
            members
                .filter(|inner| self.entry(inner, 2, FileType::is_dir).is_some() && is_run(inner))
                .collect()
        };
        let mut families: Vec<_> =
            entries(&self.folder, FileType::is_dir).into_iter().map(family).collect();
        families.sort_by_cached_key(|group| {
            Reverse(group.first().and_then(|run| self.configured(run)))
        });
        families.concat()
    }

    /// When the run was made, or last given a new budget.
    pub(super) fn configured(&self, run: &str) -> Option<SystemTime> {
        let time_of =
            |file| fs::symlink_metadata(self.folder.join(run).join(file)).ok()?.modified().ok();
        time_of(folder::CONFIG).or_else(|| time_of(folder::FIT))
    }

    /// The folder of a run that can be read without leaving it.
    pub(super) fn run(&self, name: &str) -> Result<PathBuf> {
        let path =
            self.entry(name, 2, FileType::is_dir).ok_or_else(|| self.missing("run", name))?;
        const CURE: &str = "which the page does not follow; use `weightsmith inspect`";
        if let Some(odd) = entries(&path, |kind| !kind.is_file() && !kind.is_dir()).first() {
            refuse!("{} is a link or a device, {CURE}", excerpt(odd));
        }
        // The page reads no config of a fit's.
        if folder::is_fit(&path) {
            return Ok(path);
        }
        // A config that does not parse is reported, with its line, by whoever opens the run.
        let text = files::read_text(&path.join(files::CONFIG))?;
        if let Ok(json::Document(config)) = toml::from_str(&text)
            && let Some(key) = key_naming_a_file(&config)
        {
            refuse!("`{key}` in config.toml names another file, {CURE}");
        }
        Ok(path)
    }

    /// The JSON files at the top of the folder, by name.
    pub(super) fn documents(&self) -> Vec<(String, Document)> {
        let mut names = entries(&self.folder, FileType::is_file);
        names.retain(|name| is_json(name));
        self.documents.identify(&self.folder, names)
    }

    /// The path of one of [`Self::documents`], which is wanted as a `what`.
    pub(super) fn document(&self, what: &str, name: &str) -> Result<PathBuf> {
        let path = self.entry(name, 1, FileType::is_file).filter(|_| is_json(name));
        path.ok_or_else(|| self.missing(what, name))
    }

    pub(super) fn record(&self, name: &str) -> Result<MatchRecord> {
        let path = self.document("record", name)?;
        if is_too_large(&path) {
            refuse!("{name} is too large for the page; use `weightsmith match --replay`");
        }
        matches::load(&path)
    }

    /// The entry of some kind that `name` leads to, in at most `depth` steps and through no link.
    fn entry(&self, name: &str, depth: usize, is_wanted: fn(&FileType) -> bool) -> Option<PathBuf> {
        let (mut path, mut kind) = (self.folder.clone(), None);
        for (level, step) in Path::new(name).components().enumerate() {
            let may_go_down = level < depth && kind.is_none_or(|kind: FileType| kind.is_dir());
            let (Component::Normal(step), true) = (step, may_go_down) else { return None };
            path.push(step);
            kind = Some(fs::symlink_metadata(&path).ok()?.file_type());
        }
        kind.filter(is_wanted).map(|_| path)
    }

    fn missing(&self, what: &str, name: &str) -> Error {
        let (name, folder) = (excerpt(name), self.folder.display());
        Error::input(format_args!("there is no {what} `{name}` in {folder}"))
    }
}

fn is_json(name: &str) -> bool {
    name.to_lowercase().ends_with(".json")
}

/// The sorted names of a folder's entries of some kind. A link is neither a file nor a folder.
fn entries(folder: &Path, is_wanted: fn(&FileType) -> bool) -> Vec<String> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = all.filter(|entry| entry.file_type().is_ok_and(|kind| is_wanted(&kind)));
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
                if list.iter().any(|entry| entry.is_string() && !has_mirror(entry)) =>
            {
                Some(key.into())
            }
            _ => key_naming_a_file(value),
        }),
        _ => None,
    }
}
