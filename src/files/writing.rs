//! Writing files so that a crash loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// How the name of a file that is still being written begins, and its random letters after that.
const DRAFT_PREFIX: &str = ".tmp";
const DRAFT_LETTERS: usize = 6;

/// Replaces the file at `path` whole, or leaves it as it was. It keeps its links and permissions.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        if is_stream(path) {
            return File::options().append(true).open(path)?.write_all(contents.as_ref());
        }
        let target = through_links(path)?;
        let mut draft = draft_beside(&target)?;
        if let Ok(old) = target.metadata() {
            // Some file systems have no permissions to set.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        draft.as_file_mut().write_all(contents.as_ref())?;
        draft.as_file().sync_data()?;
        put_in_place(draft, &target)?;
        // That makes the new name last through a power cut, where a folder can be synced at all.
        let _ = File::open(target.with_file_name("")).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Writes a whole new file, and any folders above it. It gives false if the name is taken.
#[cfg(feature = "web")]
pub(crate) fn write_new(path: &Path, contents: &str) -> Result<bool> {
    let write = || {
        let target = std::path::absolute(path)?;
        fs::create_dir_all(target.with_file_name(""))?;
        let mut draft = draft_beside(&target)?;
        draft.write_all(contents.as_bytes())?;
        draft.as_file().sync_data()?;
        match draft.persist_noclobber(target).map_err(|refused| refused.error) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            placed => placed.map(|_| true),
        }
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Makes the folder for a file that long work will end in, and refuses now if it cannot be written.
pub(crate) fn prepare_for(path: &Path) -> Result<()> {
    let prepare = || {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if is_stream(path) {
            return Ok(());
        }
        let target = through_links(path)?;
        fs::create_dir_all(target.with_file_name(""))?;
        draft_beside(&target).map(drop)
    };
    prepare().map_err(|error| Error::input(cannot_write(path, &error)))
}

/// Removes the drafts that a killed writer left in a `folder` that no one else writes to.
pub(crate) fn clear_leftovers(folder: &Path) {
    let is_draft = |name: &str| {
        name.strip_prefix(DRAFT_PREFIX).is_some_and(|rest| {
            rest.len() == DRAFT_LETTERS && rest.bytes().all(|c| c.is_ascii_alphanumeric())
        })
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft) {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The error for a failed write to `path`.
pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::of_surroundings(format_args!("cannot write {}: {error}", path.display()))
}

/// Whether it is a pipe or a device, which is written to and never replaced.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The absolute path that `path` leads to, whether or not there is a file there yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path = path.with_file_name("").join(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX).rand_bytes(DRAFT_LETTERS);
    // The default, 0600, would hide results from the rest of the user's group.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(target.with_file_name(""))
}

fn put_in_place(mut draft: NamedTempFile, target: &Path) -> io::Result<()> {
    // Windows refuses while a reader or a virus scanner has the file open, so it gets 4 s.
    let mut pauses = (0..12).map(|step| Duration::from_millis(1 << step)).filter(|_| cfg!(windows));
    loop {
        let Err(refused) = draft.persist(target) else { return Ok(()) };
        std::thread::sleep(pauses.next().ok_or(refused.error)?);
        draft = refused.file;
    }
}
