//! The files of a run, and the lock that gives them one writer.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Error, Result, refuse};
use crate::files::{self, cannot_write};
pub(crate) use crate::files::{BEST, CONFIG};
use crate::names;

pub(super) const CHECKPOINT: &str = "checkpoint.json";
pub(super) const INPUTS: &str = "inputs.json";
pub(super) const LOG: &str = "log.jsonl";
/// What a fit has in place of a log and a checkpoint.
pub(crate) const FIT: &str = "fit.json";
pub(super) const ERROR_LOG: &str = "stderr.log";
const LOCK: &str = ".lock";

/// A run folder that this process alone may write to. The system frees it however we end.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    /// Why there is no lock, if the file system has none.
    pub(super) warning: Option<String>,
    /// It also holds why the last tuner stopped, if that was not by choice.
    lock: File,
}

impl Folder {
    /// Takes `path` for a new run, unless that would overwrite anything.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        check_is_unused(path)?;
        fs::create_dir_all(path).map_err(|error| Error::input(cannot_write(path, &error)))?;
        let folder = Self::lock(path)?;
        // Another tuner may have come and gone since the first look.
        check_is_unused(path).map(|()| folder)
    }

    pub(super) fn open(path: &Path) -> Result<Self> {
        check_is_run(path)?;
        Self::lock(path).inspect(|_| files::clear_leftovers(path))
    }

    fn lock(path: &Path) -> Result<Self> {
        let failed = |error: io::Error| cannot_write(&path.join(LOCK), &error);
        let mut options = File::options();
        let file = options.create(true).write(true).truncate(false).open(path.join(LOCK));
        let file = file.map_err(failed)?;
        // `is_locked` holds the lock for an instant, which must not turn a tuner away.
        for _ in 0..10 {
            let warning = match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    std::thread::sleep(Duration::from_millis(10));
                    continue;
                }
                Err(TryLockError::Error(error)) => Some(format!(
                    "{} cannot be locked ({error}), so take care to start no second tuner in it",
                    path.display()
                )),
                Ok(()) => None,
            };
            return Ok(Self { path: path.into(), warning, lock: file });
        }
        refuse!("another tuner is already running in {}; stop it first", path.display())
    }

    /// Notes why the run has stopped, or would have if nothing more were noted. It is only a
    /// courtesy to readers, so a failure to write it is no failure of the run.
    pub(super) fn note_ending(&self, why: &str) {
        let mut file = &self.lock;
        let _ = file
            .set_len(0)
            .and_then(|()| file.rewind())
            .and_then(|()| file.write_all(why.as_bytes()));
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        files::write_atomically(&self.path.join(name), contents)
    }
}

/// `name-1` under `parent`, or the next number after those in use, and then each later one.
pub(super) fn next_folders(parent: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    let prefix = names::for_file(name) + "-";
    let used =
        fs::read_dir(parent).into_iter().flatten().flatten().filter_map(|entry| {
            entry.file_name().to_str()?.strip_prefix(&prefix)?.parse::<u32>().ok()
        });
    let last = u64::from(used.max().unwrap_or(0));
    (last + 1..).map(move |number| parent.join(format!("{prefix}{number}")))
}

/// Makes the first of [`next_folders`] that no one else makes first.
pub(crate) fn numbered(parent: &Path, name: &str) -> Result<PathBuf> {
    fs::create_dir_all(parent).map_err(|error| cannot_write(parent, &error))?;
    let make = |path: PathBuf| match fs::create_dir(&path) {
        Ok(()) => Some(Ok(path)),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => None,
        Err(error) => Some(Err(cannot_write(&path, &error))),
    };
    next_folders(parent, name).find_map(make).expect("there are numbers enough")
}

pub(crate) fn check_is_unused(path: &Path) -> Result<()> {
    let shown = path.display();
    if path.is_file() {
        refuse!("{shown} is a file; give --out a new folder");
    }
    if is_fit(path) {
        refuse!("{shown} already holds a fit; give --out a new folder");
    }
    match [BEST, LOG, CHECKPOINT, CONFIG].iter().find(|name| path.join(name).exists()) {
        Some(name) => refuse!(
            "{shown} already holds a run's {name}; give --out a new folder, or go on with \
             `weightsmith tune --resume {}`",
            names::path_word(path)
        ),
        None => Ok(()),
    }
}

pub(crate) fn is_fit(path: &Path) -> bool {
    path.join(FIT).is_file()
}

/// The run or fit that the weights called `name` are in, if it has a config.
pub(crate) fn holding(name: &Path) -> Option<&Path> {
    let is_fit_of_config = |path: &Path| is_fit(path) && path.join(CONFIG).is_file();
    name.ancestors().take(2).find(|path| path.join(CHECKPOINT).is_file() || is_fit_of_config(path))
}

pub(super) fn check_is_run(path: &Path) -> Result<()> {
    if is_fit(path) {
        refuse!(
            "{} holds a fit, which played no games; to go on from it, use `weightsmith tune CONFIG \
             --from {}`",
            path.display(),
            names::path_word(path)
        );
    }
    if !path.join(CONFIG).is_file() {
        let why = if path.exists() { "it has no config.toml" } else { "it does not exist" };
        refuse!("{} is not a run folder: {why}; `weightsmith tune` makes one", path.display());
    }
    Ok(())
}

/// Whether a tuner is at work in the folder.
pub(super) fn is_locked(path: &Path) -> bool {
    let lock = File::open(path.join(LOCK));
    lock.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Why the last tuner in the folder stopped, if that was not by choice.
pub(super) fn ending(path: &Path) -> Option<String> {
    files::read_text(&path.join(LOCK)).ok().filter(|why| !why.is_empty())
}
