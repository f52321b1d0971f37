//! Reading users' files, and writing ours so that a crash loses nothing.

mod inputs;
mod writing;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub(crate) use self::inputs::{InputFiles, Role};
#[cfg(feature = "web")]
pub(crate) use self::writing::write_new;
pub(crate) use self::writing::{cannot_write, clear_leftovers, prepare_for, write_atomically};
use crate::error::{At, Error, Result, refuse};
use crate::limits;
use crate::lines::Typed;

/// The `"format"` of every file that this version writes.
pub(crate) const FORMAT: u64 = 1;

/// The files of a run that its folder stands for, where a config or weights are asked for.
pub(crate) const CONFIG: &str = "config.toml";
pub(crate) const BEST: &str = "best.json";

/// Refuses a file from a later version.
pub(crate) fn check_format(format: u64) -> Result<()> {
    if format > FORMAT {
        refuse!(
            "it has format {format}, and this version reads up to {FORMAT}; update weightsmith"
        );
    }
    Ok(())
}

fn bytes_up_to(source: impl Read, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(Error::input)?;
    if bytes.len() > most {
        refuse!("it is larger than the limit of {} MB", most >> 20);
    }
    Ok(bytes)
}

/// The file at `path` just as it is, for another program. Errors name the path.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(Error::input);
    file.and_then(|file| bytes_up_to(file, limits::FILE_BYTES)).at(path.display())
}

/// All the text of `source` with Unix line ends, up to `most` bytes.
pub(crate) fn read_up_to(source: impl Read, most: usize) -> Result<String> {
    let bytes = bytes_up_to(source, most)?;
    let mut text = String::with_capacity(bytes.len());
    Typed::new(&bytes[..]).read_to_string(&mut text).map_err(Error::input)?;
    Ok(text)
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
