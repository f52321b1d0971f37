//! A study: one config tuned with several optimizers and seeds, in a folder of runs.

use std::path::{Path, PathBuf};

use super::folder::{self, CONFIG};
use super::{Place, Session};
use crate::app::config::Config;
use crate::error::{Result, refuse};

/// Makes a folder for each of `configs`, so that a study that is stopped can be resumed whole.
/// Returns the study's own, and theirs.
pub(crate) fn create_study(
    configs: Vec<Config>,
    place: Place<'_>,
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let parent = match place {
        Place::In(path) => path.into(),
        Place::Under(runs) => folder::numbered(runs, &format!("{}-study", configs[0].name))?,
        Place::Nowhere => refuse!("a study needs a folder"),
    };
    let path_of = |config: &Config| {
        parent.join(format!("{}-{}", config.settings.method, config.settings.seed))
    };
    let paths: Vec<PathBuf> = configs.iter().map(path_of).collect();
    paths.iter().chain([&parent]).try_for_each(|path| folder::check_is_unused(path))?;
    for (config, path) in configs.into_iter().zip(&paths) {
        Session::start(config, Place::In(path))?;
    }
    Ok((parent, paths))
}

/// The runs in the folder at `path`, or else that path itself.
pub(crate) fn runs_at(path: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten().map(|own| own.path());
    let is_run = |path: &Path| path.join(CONFIG).is_file() || folder::is_fit(path);
    let mut runs: Vec<PathBuf> = entries.filter(|entry| is_run(entry)).collect();
    if runs.is_empty() || is_run(path) {
        return vec![path.into()];
    }
    // So that `ga-10` follows `ga-9`.
    runs.sort_by_cached_key(|run| {
        let name = run.to_string_lossy();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem.to_owned(), name.len(), run.clone())
    });
    runs
}
