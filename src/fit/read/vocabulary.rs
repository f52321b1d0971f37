//! The features' names, and the index of each.

use std::collections::HashSet;

use rustc_hash::FxHashMap;

use crate::error::{Result, refuse};
use crate::limits;
use crate::names::{self, excerpt, fold};
use crate::warnings::warn;

#[derive(Default)]
pub(crate) struct Vocabulary {
    pub(super) names: Vec<String>,
    /// Each spelling that has been met. One that is ignored has no index.
    indices: FxHashMap<String, Option<u32>>,
    /// The names that were known before any row, which the rows may spell in any case.
    folded: FxHashMap<String, u32>,
    ignored: HashSet<String>,
    /// Those of them that no row or header has had so far.
    unmet: Vec<String>,
    is_closed: bool,
}

impl Vocabulary {
    /// These `names` first, and then any others that the rows have.
    pub(crate) fn open(names: Vec<String>) -> Self {
        let folded = names.iter().map(|name| fold(name)).zip(0..).collect();
        let indices = names.iter().cloned().zip((0..).map(Some)).collect();
        Self { names, indices, folded, ..Self::default() }
    }

    /// These `names` alone.
    pub(crate) fn closed(names: Vec<String>) -> Self {
        Self { is_closed: true, ..Self::open(names) }
    }

    pub(super) fn ignoring(mut self, names: &[String]) -> Self {
        self.ignored = names.iter().map(|name| fold(name)).collect();
        self.indices.retain(|name, _| !self.ignored.contains(&fold(name)));
        self.unmet = names.to_vec();
        self
    }

    /// Notes that the rows have something of this `name`.
    pub(super) fn meet(&mut self, name: &str) {
        self.unmet.retain(|unmet| fold(unmet) != fold(name));
    }

    /// A misspelt name leaves in what was meant to be left out.
    pub(super) fn warn_of_unmet(&self) {
        for name in &self.unmet {
            warn(&format!("--ignore: the rows have no `{}`", excerpt(name)));
        }
    }

    /// The index of the feature `name`, unless it is ignored.
    pub(super) fn index(&mut self, name: &str) -> Result<Option<u32>> {
        if let Some(&index) = self.indices.get(name) {
            return Ok(index);
        }
        self.meet(name);
        let folded = fold(name);
        let index = match self.folded.get(&folded) {
            _ if self.ignored.contains(&folded) => None,
            Some(&index) => Some(index),
            None => Some(self.add(name)?),
        };
        self.indices.insert(name.into(), index);
        Ok(index)
    }

    fn add(&mut self, name: &str) -> Result<u32> {
        if self.is_closed && names::whole_number(name).is_some() {
            refuse!(
                "the feature `{name}` is a number, but the config's have names, such as `{}`; \
                 print those, since numbers may start from 0 or from 1",
                self.names[0]
            );
        }
        if self.is_closed {
            let unknown = names::unknown("feature", name, &self.names);
            refuse!("{unknown} (add it to the config, or leave it out with --ignore)");
        }
        if name.len() > limits::NAME_BYTES {
            refuse!(
                "the name `{}` is over the limit of {} bytes",
                excerpt(name),
                limits::NAME_BYTES
            );
        }
        if self.names.len() >= limits::WEIGHTS {
            refuse!("the features are more than the limit of {}", limits::WEIGHTS);
        }
        self.names.push(name.into());
        Ok(self.names.len() as u32 - 1)
    }
}
