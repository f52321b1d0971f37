//! The input files of a program, split between tuning and the score that is reported.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::file_pattern;
use crate::error::{At, Result, refuse};
use crate::files::Role;
use crate::limits::within;
use crate::names::excerpt;
use crate::programs::settings::RunKeys;
use crate::seed;
use crate::tune::Split;
use crate::warnings::Notes;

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
    /// As the program is given them, the held-out ones first.
    paths: Vec<String>,
    /// Those that are played.
    part: Range<usize>,
    pub(super) split: Split,
}

impl Instances {
    /// Those that `keys` name in `folder`, if any.
    pub(super) fn find(keys: &RunKeys, folder: &Path) -> Result<Option<Self>> {
        let Some(pattern) = &keys.instances else {
            return match keys.test_instances {
                Some(_) => refuse!("`test_instances` needs `instances` too, to tune on"),
                None => Ok(None),
            };
        };
        let mut paths = files("instances", pattern, folder)?;
        let held_out = match (&keys.test_instances, keys.held_out_share) {
            (Some(_), Some(_)) => refuse!("give either `test_instances` or `held_out_share`"),
            (Some(pattern), None) => {
                let tests = files("test_instances", pattern, folder)?;
                let real = |path: &String| dunce::canonicalize(folder.join(path)).ok();
                let taken: HashSet<_> = tests.iter().filter_map(real).collect();
                paths.retain(|path| real(path).is_none_or(|path| !taken.contains(&path)));
                if paths.is_empty() {
                    refuse!("every instance is in `test_instances`, which leaves none to tune on");
                }
                paths.splice(0..0, tests.iter().cloned());
                tests.len()
            }
            (None, share) => {
                let share = share.unwrap_or(USUAL_HELD_OUT_SHARE);
                let share = within("held_out_share", share, 0.0..=0.9).at("instances")?;
                ((share * paths.len() as f64).ceil() as usize).min(paths.len() - 1)
            }
        };
        let total = paths.len();
        let part = match keys.part.unwrap_or_default() {
            Part::HeldOut if held_out > 0 => 0..held_out,
            Part::Training => held_out..total,
            _ => 0..total,
        };
        Ok(Some(Self { paths, part, split: Split { held_out, total } }))
    }

    /// How many are played.
    pub(super) fn count(&self) -> usize {
        self.part.len()
    }

    /// The index and path of this seed's.
    pub(super) fn of_seed(&self, seed: u64) -> (usize, &str) {
        let index = (seed::number_of(seed) % self.part.len() as u64) as usize;
        (index, &self.paths[self.part.start + index])
    }

    /// Every one's path, and what it is for.
    pub(super) fn roles(&self) -> impl Iterator<Item = (&str, Role)> {
        let role = |index| if index < self.split.held_out { Role::HeldOut } else { Role::Training };
        self.paths.iter().enumerate().map(move |(index, path)| (path.as_str(), role(index)))
    }
}

/// The files that the `pattern` of this `key` matches, or those in the folder that it names.
fn files(key: &str, pattern: &str, folder: &Path) -> Result<Vec<String>> {
    let mut notes = Notes::default();
    let mut paths = file_pattern::files(pattern, folder, &mut notes).at(key)?;
    notes.warn_at(key);
    if paths.is_empty() {
        refuse!("{key}: no file in {} matches `{}`", folder.display(), excerpt(pattern));
    }
    // By a hash of the name: sets often go from easy to hard, and a new file then moves few.
    paths.sort_by_cached_key(|path| seed::hash(path.replace('\\', "/").as_bytes()));
    Ok(paths)
}
