//! The programs and temporary files that must not outlive this process, even if it exits in haste.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use tempfile::{TempDir, TempPath};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Leftover {
    Program(u32),
    File(PathBuf),
    Folder(PathBuf),
}

/// Shared while a leftover is made and listed, so that an exit cannot fall between the two.
static MAKING: RwLock<()> = RwLock::new(());

fn listed() -> MutexGuard<'static, BTreeSet<Leftover>> {
    static LISTED: Mutex<BTreeSet<Leftover>> = Mutex::new(BTreeSet::new());
    LISTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a leftover on the list until it is dropped.
pub(super) struct Listing(Leftover);

impl Listing {
    pub(super) fn of<T>(make: impl FnOnce() -> io::Result<(T, Leftover)>) -> io::Result<(T, Self)> {
        let _making = MAKING.read();
        let (made, leftover) = make()?;
        listed().insert(leftover.clone());
        Ok((made, Self(leftover)))
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        listed().remove(&self.0);
    }
}

/// Exits at once, but first ends every program and removes every [`TempFile`] and [`TempFolder`].
pub(crate) fn exit(status: i32) -> ! {
    let _no_more = MAKING.write();
    // The list stays locked, so no thread can go on to report the death of its program.
    let leftovers = listed();
    for leftover in leftovers.iter() {
        match leftover {
            Leftover::Program(id) => super::family::kill_all_of(*id),
            Leftover::File(path) => drop(std::fs::remove_file(path)),
            Leftover::Folder(path) => drop(std::fs::remove_dir_all(path)),
        }
    }
    std::process::exit(status)
}

/// A file for a program to read. Dropping it removes it.
pub(crate) struct TempFile {
    path: TempPath,
    _listing: Listing,
}

impl TempFile {
    pub(crate) fn new(name_ending: &str, contents: &[u8]) -> io::Result<Self> {
        let (mut file, _listing) = Listing::of(|| {
            let file =
                tempfile::Builder::new().prefix("weightsmith-").suffix(name_ending).tempfile()?;
            let leftover = Leftover::File(file.path().into());
            Ok((file, leftover))
        })?;
        file.write_all(contents)?;
        Ok(Self { path: file.into_temp_path(), _listing })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

/// A folder for a program to write in. Dropping it removes it with all that it holds.
pub(crate) struct TempFolder {
    folder: TempDir,
    _listing: Listing,
}

impl TempFolder {
    pub(crate) fn new() -> io::Result<Self> {
        let (folder, _listing) = Listing::of(|| {
            let folder = tempfile::Builder::new().prefix("weightsmith-").tempdir()?;
            let leftover = Leftover::Folder(folder.path().into());
            Ok((folder, leftover))
        })?;
        Ok(Self { folder, _listing })
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }
}
