//! Reading users' files, and writing ours so that a crash loses nothing.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{At, Error, Result, refuse};
use crate::limits;

/// The `"format"` of every file that this version writes.
pub(crate) const FORMAT: u64 = 1;

/// Refuses a file from a later version.
pub(crate) fn check_format(format: u64) -> Result<()> {
    if format > FORMAT {
        refuse!(
            "it has format {format}, and this version reads up to {FORMAT}; update weightsmith"
        );
    }
    Ok(())
}

/// All the text of `source` with Unix line ends, up to [`limits::FILE_BYTES`].
pub(crate) fn read_all(source: impl Read) -> Result<String> {
    read_up_to(source, limits::FILE_BYTES)
}

fn read_up_to(source: impl Read, most: usize) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(Error::input)?;
    if bytes.len() > most {
        refuse!("it is larger than the limit of {} MB", most >> 20);
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text of the file at `path`. Errors name the path.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_text_up_to(path, limits::FILE_BYTES)
}

/// Like [`read_text`], for a kind of file with a limit of its own.
pub(crate) fn read_text_up_to(path: &Path, most: usize) -> Result<String> {
    File::open(path)
        .map_err(Error::input)
        .and_then(|file| read_up_to(file, most))
        .at(path.display())
}

/// The way from the folder `from` to `path`, or `path` itself if there is none.
pub(crate) fn relative(path: &Path, from: &Path) -> PathBuf {
    let real = dunce::canonicalize(path).ok().zip(dunce::canonicalize(from).ok());
    let way = real.and_then(|(path, from)| pathdiff::diff_paths(path, from));
    way.map_or(path.into(), |way| if way.as_os_str().is_empty() { ".".into() } else { way })
}

/// Replaces the file at `path` whole, or leaves it as it was.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        #[cfg_attr(not(unix), allow(unused_mut))]
        let mut builder = tempfile::Builder::new();
        // The default, 0600, would hide results from the rest of the user's group.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder.unwrap_or(Path::new(".")))?;
        file.as_file_mut().write_all(contents.as_ref())?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Makes the folder for a file that long work will end in, and refuses now if it cannot be written.
pub(crate) fn prepare_for(path: &Path) -> Result<()> {
    let folder = std::path::absolute(path).map_err(Error::input)?.with_file_name("");
    let tried = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
    let tried = tried
        .and_then(|_| if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(()) });
    tried.map_err(|error| Error::input(cannot_write(path, &error)))
}

/// The error for a failed write to `path`.
pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::failure(format_args!("cannot write {}: {error}", path.display()))
}
