//! A study: one config tuned with several settings and seeds, in a folder of runs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folder::{self, CONFIG};
use super::{Place, Session};
use crate::app::config::Config;
use crate::error::{Result, refuse};
use crate::warnings::warn;

/// Makes a folder for each of the named `configs`, so that a study that is stopped can be resumed whole.
/// Returns the study's own, and theirs.
pub(crate) fn create_study(
    configs: Vec<(String, Config)>,
    place: Place<'_>,
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let parent = match place {
        Place::In(path) => path.into(),
        Place::Under(runs) => folder::numbered(runs, &format!("{}-study", configs[0].1.name))?,
        Place::Nowhere => refuse!("a study needs a folder"),
    };
    let mut used = HashSet::new();
    let path_of = |(name, _): &(String, Config)| {
        let name = folder_name(name);
        let again = (2..).map(|number| format!("{name}-again-{number}"));
        // Names that differ in their case alone are one name on some systems.
        let mut names = std::iter::once(name.clone()).chain(again);
        parent.join(
            names.find(|name| used.insert(name.to_lowercase())).expect("there are numbers enough"),
        )
    };
    let paths: Vec<PathBuf> = configs.iter().map(path_of).collect();
    for path in paths.iter().chain([&parent]) {
        folder::check_is_unused(path)?;
    }
    for ((_, config), path) in configs.into_iter().zip(&paths) {
        // The config that the run stores is resolved, and so may no longer earn them.
        for warning in &config.warnings {
            warn(warning);
        }
        Session::start(config, Place::In(path))?;
    }
    Ok((parent, paths))
}

fn folder_name(name: &str) -> String {
    const LONGEST: usize = 100;
    let words = name.split(|mark: char| !mark.is_ascii_alphanumeric() && !"._".contains(mark));
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    name[..name.len().min(LONGEST)].into()
}

fn is_run(path: &Path) -> bool {
    path.join(CONFIG).is_file() || folder::is_fit(path)
}

/// The runs at `paths`, in studies there, and in folders of studies. Among them, it names on standard
/// error the paths that hold none, as `runs/*` may. Alone, they are left to be refused when opened.
pub(crate) fn runs_under(paths: &[PathBuf]) -> Vec<PathBuf> {
    let (mut runs, mut others) = (Vec::new(), Vec::new());
    for path in paths {
        let mut inner: Vec<PathBuf> = if is_run(path) { Vec::new() } else { entries(path) };
        inner.retain(|entry| !is_run(entry));
        let found = std::iter::once(path).chain(&inner).flat_map(|folder| runs_at(folder));
        let found: Vec<PathBuf> = found.filter(|run| is_run(run)).collect();
        // A folder with a log and no config is a damaged run, and a missing path is a mistake.
        let is_other = path.exists() && !path.join(folder::LOG).exists();
        if !found.is_empty() {
            runs.extend(found);
        } else if is_other {
            others.push(path.clone());
        } else {
            runs.push(path.clone());
        }
    }
    if runs.is_empty() {
        return others;
    }
    others
        .iter()
        .for_each(|path| warn(&format!("{} is no run, and is passed over", path.display())));
    runs
}

/// What a folder holds, sorted so that `ga-10` follows `ga-9`.
fn entries(path: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| {
        let name = path.to_string_lossy();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem.to_owned(), name.len(), path.clone())
    });
    paths
}

/// The runs in the folder at `path`, or else that path itself.
pub(crate) fn runs_at(path: &Path) -> Vec<PathBuf> {
    let runs: Vec<PathBuf> = entries(path).into_iter().filter(|entry| is_run(entry)).collect();
    if runs.is_empty() || is_run(path) { vec![path.into()] } else { runs }
}
