//! The files that a pattern such as `in/**/*.txt` names. glob's own walk goes round links in circles.

use std::collections::{HashSet, VecDeque};
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::error::{At, Error, Result};
use crate::limits::{self, within};
use crate::warnings::Notes;

/// The files that `pattern` matches, or those in the folder that it names, as paths from `folder`.
pub(super) fn files(pattern: &str, folder: &Path, notes: &mut Notes) -> Result<Vec<String>> {
    let mut walk = Walk { folder, notes };
    let found = if folder.join(pattern).is_dir() {
        walk.step(vec![folder.join(pattern).components().collect()], "*")?
    } else {
        let mut found = vec![folder.to_owned()];
        for component in Path::new(pattern).components() {
            found = match component {
                Component::Normal(name) => walk.step(found, &name.to_string_lossy())?,
                Component::CurDir => found,
                _ => found.iter().map(|path| path.join(component)).collect(),
            };
        }
        if Path::new(pattern).ends_with("**") { walk.step(found, "*")? } else { found }
    };
    let mut files = Vec::new();
    for path in found {
        match walk.short(&path).to_str() {
            Some(name) if path.is_file() => files.push(name.into()),
            Some(_) if path.is_dir() && pattern.contains("**") => {}
            Some(_) if path.is_dir() => walk.skip(&path, "is a folder; ** looks inside folders"),
            Some(_) => walk.skip(&path, "is no file"),
            None => walk.skip(&path, "has a name that is not valid Unicode"),
        }
    }
    Ok(files)
}

struct Walk<'a> {
    folder: &'a Path,
    notes: &'a mut Notes,
}

impl Walk<'_> {
    /// What one `part` of a pattern matches in those of `parents` that are folders.
    fn step(&mut self, mut parents: Vec<PathBuf>, part: &str) -> Result<Vec<PathBuf>> {
        parents.retain(|path| path.is_dir());
        if part == "**" {
            return self.folders_under(parents);
        }
        if Pattern::escape(part) == part {
            let paths = parents.iter().map(|parent| parent.join(part));
            return Ok(paths.filter(|path| path.symlink_metadata().is_ok()).collect());
        }
        let pattern = Pattern::new(part).map_err(Error::input)?;
        let mut found = Vec::new();
        for parent in parents {
            found.extend(entries(&parent, &pattern)?);
            within("the number of files", found.len(), 0..=limits::INSTANCES)?;
        }
        Ok(found)
    }

    /// The `roots` and the folders in them, each once, and under its own name rather than a link's.
    fn folders_under(&mut self, roots: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
        let real = |path: &Path| dunce::canonicalize(path).map_err(Error::input).at(path.display());
        let any_name = Pattern::new("*").expect("the pattern is valid");
        let (mut waiting, mut seen, mut found) =
            (VecDeque::from(roots), HashSet::new(), Vec::new());
        while let Some(path) = waiting.pop_front() {
            let real_path = real(&path)?;
            if !seen.insert(real_path.clone()) {
                self.skip(&path, "leads to a folder that is already searched");
                continue;
            }
            for inner in entries(&path, &any_name)?.into_iter().filter(|inner| inner.is_dir()) {
                if !inner.is_symlink() {
                    waiting.push_front(inner);
                } else if real_path.starts_with(real(&inner)?) {
                    self.skip(&inner, "leads back to a folder that holds it");
                } else {
                    waiting.push_back(inner);
                }
            }
            found.push(path);
            within("the number of folders", found.len(), 0..=limits::INSTANCES)?;
        }
        Ok(found)
    }

    fn short<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.folder).unwrap_or(path)
    }

    fn skip(&mut self, path: &Path, why: &str) {
        let path = self.short(path).display();
        self.notes.add(|| format!("skipped {path}, which {why}"));
    }
}

/// What `pattern` matches in `folder`, in order. Only a dot matches a hidden name's dot.
fn entries(folder: &Path, pattern: &Pattern) -> Result<Vec<PathBuf>> {
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let mut found = Vec::new();
    for entry in folder.read_dir().map_err(Error::input).at(folder.display())? {
        let entry = entry.map_err(Error::input).at(folder.display())?;
        if pattern.matches_with(&entry.file_name().to_string_lossy(), options) {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn links_are_followed_but_no_folder_is_searched_twice() {
        let project = tempfile::tempdir().unwrap();
        let path = |name: &str| project.path().join(name);
        for name in ["in/a.txt", "in/b/c.txt", "in/.d/e.txt", "far/f.txt", "notes.txt"] {
            fs::create_dir_all(path(name).parent().unwrap()).unwrap();
            fs::write(path(name), "").unwrap();
        }
        for (target, link) in
            [("..", "in/b/up"), ("..", "in/top"), ("b", "in/alias"), ("../far", "in/z")]
        {
            symlink(target, path(link)).unwrap();
        }
        let found = |pattern| {
            let mut notes = Notes::default();
            (files(pattern, project.path(), &mut notes).unwrap(), notes.into_lines().len())
        };
        let all = ["in/a.txt", "in/b/c.txt", "in/z/f.txt"].map(String::from).to_vec();
        assert_eq!(found("in/**/*.txt"), (all.clone(), 3));
        assert_eq!(found("./in/**").0, all);
        assert_eq!(found("far/").0, ["far/f.txt"]);
        assert_eq!(found("far/../i?/b/c.txt").0, ["far/../in/b/c.txt"]);
    }
}
