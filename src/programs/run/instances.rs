//! The input files of a program, split between tuning and the score that is reported.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, refuse};
use crate::limits::{self, within};
use crate::names::excerpt;
use crate::seed;
use crate::tune::Split;

const USUAL_HELD_OUT_SHARE: f64 = 0.25;

/// Which of the instances are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    #[default]
    HeldOut,
    Training,
    All,
}

pub(super) struct Instances {
    /// Those of one part, as the program is given them.
    paths: Vec<String>,
    pub(super) split: Split,
}

impl Instances {
    /// The files that `pattern` matches, or those in the folder that it names.
    pub(super) fn find(
        pattern: &str,
        folder: &Path,
        share: Option<f64>,
        part: Part,
    ) -> Result<Self> {
        let share = within("held_out_share", share.unwrap_or(USUAL_HELD_OUT_SHARE), 0.0..=0.9)?;
        let escaped = |path: &Path| PathBuf::from(glob::Pattern::escape(&path.to_string_lossy()));
        let whole = match folder.join(pattern) {
            inner if inner.is_dir() => escaped(&inner).join("*"),
            _ => escaped(folder).join(pattern),
        };
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let mut paths = Vec::new();
        for found in glob::glob_with(&whole.to_string_lossy(), options).map_err(Error::input)? {
            let path = found.map_err(Error::input)?;
            let own = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
            paths.extend(path.is_file().then(|| own.into_owned()));
            within("the number of files", paths.len(), 0..=limits::INSTANCES)?;
        }
        if paths.is_empty() {
            refuse!("no file in {} matches `{}`", folder.display(), excerpt(pattern));
        }
        // By a hash of the name: sets often go from easy to hard, and a new file then moves few.
        paths.sort_by_cached_key(|path| seed::hash(path.replace('\\', "/").as_bytes()));
        let total = paths.len();
        let held_out = ((share * total as f64).ceil() as usize).min(total - 1);
        match part {
            Part::HeldOut if held_out > 0 => paths.truncate(held_out),
            Part::Training => drop(paths.drain(..held_out)),
            _ => {}
        }
        Ok(Self { paths, split: Split { held_out, total } })
    }

    /// The index and path of this seed's.
    pub(super) fn of_seed(&self, seed: u64) -> (usize, &str) {
        let index = (seed::number_of(seed) % self.paths.len() as u64) as usize;
        (index, &self.paths[index])
    }
}
