//! The input files of a program, split between tuning and the score that is reported.

use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::file_pattern;
use crate::error::{Result, refuse};
use crate::files::Role;
use crate::limits::within;
use crate::names::excerpt;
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
    /// The files that `pattern` matches, or those in the folder that it names.
    pub(super) fn find(
        pattern: &str,
        folder: &Path,
        share: Option<f64>,
        part: Part,
    ) -> Result<Self> {
        let share = within("held_out_share", share.unwrap_or(USUAL_HELD_OUT_SHARE), 0.0..=0.9)?;
        let mut notes = Notes::default();
        let mut paths = file_pattern::files(pattern, folder, &mut notes)?;
        notes.warn_at("instances");
        if paths.is_empty() {
            refuse!("no file in {} matches `{}`", folder.display(), excerpt(pattern));
        }
        // By a hash of the name: sets often go from easy to hard, and a new file then moves few.
        paths.sort_by_cached_key(|path| seed::hash(path.replace('\\', "/").as_bytes()));
        let total = paths.len();
        let held_out = ((share * total as f64).ceil() as usize).min(total - 1);
        let part = match part {
            Part::HeldOut if held_out > 0 => 0..held_out,
            Part::Training => held_out..total,
            _ => 0..total,
        };
        Ok(Self { paths, part, split: Split { held_out, total } })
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
