//! A record of the files that a run's games read, by which a later change can be named.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{At, Error, Result};
use crate::names::excerpt;
use crate::seed;

/// The most files that are named for one kind of change.
const MOST_NAMED: usize = 3;
const CHUNK_BYTES: u64 = 1 << 16;

/// By their paths from the program's folder.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputFiles(BTreeMap<String, InputFile>);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct InputFile {
    role: Role,
    checksum: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Template,
    Training,
    HeldOut,
}

impl InputFiles {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, folder: &Path, path: &str, role: Role) -> Result<()> {
        let checksum = checksum(&folder.join(path)).map_err(Error::input).at(excerpt(path))?;
        self.0.insert(path.replace('\\', "/"), InputFile { role, checksum });
        Ok(())
    }

    /// How these differ from those of `before`, if they do.
    pub(crate) fn changes_since(&self, before: &Self) -> Option<String> {
        let is_edited = |path: &str, file: &InputFile| {
            before.0.get(path).is_some_and(|old| old.checksum != file.checksum)
        };
        // By content, so that a renamed file is known too.
        let roles: BTreeMap<&str, Role> =
            before.0.values().map(|file| (&*file.checksum, file.role)).collect();
        let is_leaked = |file: &InputFile| {
            file.role == Role::HeldOut && roles.get(&*file.checksum) == Some(&Role::Training)
        };
        let changes = [
            self.named("added", |path, _| !before.0.contains_key(path)),
            before.named("removed", |path, _| !self.0.contains_key(path)),
            self.named("edited", is_edited),
            self.named("now held out, though tuned on", |path, file| {
                before.0.get(path) != Some(file) && is_leaked(file)
            }),
        ];
        let changes: Vec<String> = changes.into_iter().flatten().collect();
        (!changes.is_empty()).then(|| changes.join("; "))
    }

    /// The first few that a `change` has happened to, if there are any.
    fn named(
        &self,
        change: &str,
        has_changed: impl Fn(&str, &InputFile) -> bool,
    ) -> Option<String> {
        let changed = self.0.iter().filter(|(path, file)| has_changed(path, file));
        let paths: Vec<&String> = changed.map(|(path, _)| path).collect();
        let mut named: Vec<String> =
            paths.iter().take(MOST_NAMED).map(|path| excerpt(path)).collect();
        if paths.len() > MOST_NAMED {
            named.push(format!("and {} more", paths.len() - MOST_NAMED));
        }
        (!paths.is_empty()).then(|| format!("{change}: {}", named.join(", ")))
    }
}

fn checksum(path: &Path) -> io::Result<String> {
    let (file, mut chunk, mut hash) = (File::open(path)?, Vec::new(), 0);
    while (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)? > 0 {
        hash = seed::mix(hash ^ seed::hash(&chunk));
        chunk.clear();
    }
    Ok(format!("{hash:016x}"))
}
