//! A game in the code of the library's user, as a run folder knows it.

use serde::{Deserialize, Serialize};

use crate::error::{Result, refuse};
use crate::tune::{Episode, Goal, Job, Objective, Playable, Space};

/// A config's `[library]` table: all that a run needs to know of the objective, but how to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LibrarySettings {
    pub(crate) goal: Goal,
    pub(crate) has_opponent: bool,
    pub(crate) ignores_scale: bool,
}

pub(crate) struct Library {
    pub(crate) settings: LibrarySettings,
    pub(crate) space: Space,
}

impl Playable for Library {}

impl Objective for Library {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, _: &Job<'_>) -> Result<Vec<Episode>> {
        refuse!("only the program that made this run can play its game; use `Tuner::resume` there")
    }

    fn goal(&self) -> Goal {
        self.settings.goal
    }

    fn has_opponent(&self) -> bool {
        self.settings.has_opponent
    }

    fn ignores_scale(&self) -> bool {
        self.settings.ignores_scale
    }
}
