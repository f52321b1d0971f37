//! `log.jsonl`: a line for each generation.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::folder::LOG;
use crate::error::{At, Error, Result};
use crate::json::{self, Object};
use crate::lines::Lines;
use crate::tune::Record;
use crate::{files, limits};

/// What `keep` makes of each record in the log of the run in `folder`.
pub(super) fn read(
    folder: &Path,
    mut keep: impl FnMut(Record<Object>) -> Option<Record<Object>>,
) -> Result<Vec<Record<Object>>> {
    let mut records = Vec::new();
    for_each_line(&folder.join(LOG), |line| {
        match serde_json::from_str(line) {
            Ok(record) => records.extend(keep(record)),
            // A tuner may be in the middle of it.
            Err(_) if !line.ends_with('\n') => {}
            Err(error) => return Err(json::plainly(error).at("it is damaged")),
        }
        Ok(())
    })?;
    Ok(records)
}

/// Makes `lines` follow the log's first `kept` bytes, and returns its new length.
pub(super) fn append(folder: &Path, kept: u64, lines: &[u8]) -> Result<u64> {
    let path = folder.join(LOG);
    let write = || {
        let mut log = File::options().create(true).write(true).truncate(false).open(&path)?;
        log.set_len(kept.min(log.metadata()?.len()))?;
        log.seek(SeekFrom::End(0))?;
        log.write_all(lines)?;
        log.sync_data()?;
        log.stream_position()
    };
    write().map_err(|error| files::cannot_write(&path, &error))
}

/// Makes the log end with the checkpoint's `generation`, where a crash or an editor has left it at
/// another length than the `expected`. It gives the new length, and a warning if records are gone.
pub(super) fn mend(folder: &Path, expected: u64, generation: u64) -> Result<(u64, Option<String>)> {
    #[derive(serde::Deserialize)]
    struct Numbered {
        generation: u64,
    }
    let path = folder.join(LOG);
    if path.metadata().map_or(0, |found| found.len()) == expected {
        return Ok((expected, None));
    }
    let (mut text, mut end, mut records) = (String::new(), 0, 0);
    for_each_line(&path, |line| {
        text.extend([line.trim(), "\n"]);
        if serde_json::from_str(line).is_ok_and(|record: Numbered| record.generation <= generation)
        {
            (end, records) = (text.len(), records + 1);
        }
        Ok(())
    })?;
    files::write_atomically(&path, &text[..end])?;
    let warning = ((end as u64) < expected && records < generation).then(|| {
        format!(
            "{} has been shortened, and holds {records} of the run's {generation} generations; the \
             run is whole, but its charts will have a gap",
            path.display()
        )
    });
    Ok((end as u64, warning))
}

/// Hands over each line that is not blank. A log that does not exist has none.
fn for_each_line(path: &Path, mut each: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        opened => opened.map_err(Error::input).at(path.display())?,
    };
    for (number, line) in (1..).zip(Lines::typed(file, limits::FILE_BYTES)) {
        let read = |line: String| if line.trim().is_empty() { Ok(()) } else { each(&line) };
        line.map_err(Error::from)
            .and_then(read)
            .at(format_args!("{}: line {number}", path.display()))?;
    }
    Ok(())
}
