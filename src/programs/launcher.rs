//! What all outside programs share: where they start, and what comes of their faults.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::limits::{self, within};
use crate::names::{self, excerpt};
use crate::process::{Child, LOGGED_BYTES};
use crate::tune::Episode;

/// Seconds for one game, or in chess for one move, unless the config says.
pub(super) const USUAL_TIMEOUT: f64 = 60.0;
/// The last lines of a stream that a fault quotes.
const QUOTED_LINES: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum OnFailure {
    #[default]
    Stop,
    /// Rank the candidate last and go on.
    Worst,
}

pub(super) struct Launcher {
    pub(super) folder: PathBuf,
    pub(super) timeout: Duration,
    on_failure: OnFailure,
    /// The file that gets the programs' standard error, and what [`Self::log`] has put there.
    error_log: OnceLock<PathBuf>,
    logged: AtomicUsize,
    /// The first fault, which explains whatever follows it.
    first_fault: OnceLock<Error>,
    /// Raised when a fault stops the run, so that no other game holds up the message.
    pub(super) stop: Cancel,
}

impl Launcher {
    pub(super) fn new(folder: &Path, timeout: f64, on_failure: OnFailure) -> Result<Self> {
        Ok(Self {
            folder: folder.into(),
            timeout: Duration::from_secs_f64(within("timeout", timeout, 0.001..=limits::SECONDS)?),
            on_failure,
            error_log: OnceLock::new(),
            logged: AtomicUsize::new(0),
            first_fault: OnceLock::new(),
            stop: Cancel::new(),
        })
    }

    /// A bare name is looked for on the PATH, and a path starts from the program's folder.
    pub(super) fn command(&self, words: &[String]) -> Command {
        let is_path = words[0].contains(std::path::is_separator);
        let mut command =
            Command::new(if is_path { self.folder.join(&words[0]) } else { (&words[0]).into() });
        command.args(&words[1..]).current_dir(&self.folder);
        command
    }

    /// Starts a program that stays to answer lines.
    pub(super) fn start(&self, words: &[String]) -> Result<Child> {
        Child::start(self.command(words), self.open_log(), limits::REPLY_BYTES)
            .map_err(|error| self.cannot_start(words, &error))
    }

    pub(super) fn check_folder(&self) -> Result<()> {
        let missing = || {
            Error::failure(format_args!(
                "the program's `folder`, {}, does not exist",
                self.folder.display()
            ))
        };
        self.folder.is_dir().then_some(()).ok_or_else(missing)
    }

    pub(super) fn cannot_start(&self, words: &[String], error: &io::Error) -> Error {
        let (folder, line) = (self.folder.display(), names::command_line(words));
        if let Err(missing) = self.check_folder() {
            return missing;
        }
        let is_path = words[0].contains(std::path::is_separator);
        let is_there = self.folder.join(&words[0]).is_file();
        let hint = if error.kind() != io::ErrorKind::NotFound {
            String::new()
        } else if is_there && is_path {
            "; the file is there, so its first line names a missing interpreter or has a Windows \
             line end"
                .into()
        } else if is_there {
            format!("; write it as ./{}", excerpt(&words[0]))
        } else if words[0].contains(' ') {
            "; in a list, each argument is an item of its own".into()
        } else {
            String::new()
        };
        Error::failure(format_args!("cannot start the command `{line}` in {folder}: {error}{hint}"))
    }

    /// The first word of a command `line`, if no program has that name.
    pub(super) fn missing_program(&self, line: &str) -> Option<String> {
        let program = names::split_command(line)?.into_iter().next()?;
        let path = std::env::var_os("PATH").unwrap_or_default();
        let mut folders = std::env::split_paths(&path).chain([self.folder.clone()]);
        let has_it = |folder: PathBuf| {
            ["", std::env::consts::EXE_SUFFIX]
                .iter()
                .any(|end| folder.join(format!("{program}{end}")).exists())
        };
        (!folders.any(has_it) && !program.contains('=')).then_some(program)
    }

    pub(super) fn log_errors_to(&self, path: &Path) {
        self.error_log.get_or_init(|| path.into());
    }

    fn open_log(&self) -> Option<File> {
        File::options().append(true).create(true).open(self.error_log.get()?).ok()
    }

    /// Keeps the standard error of a program that has ended.
    pub(super) fn log(&self, errors: &str) {
        if !errors.is_empty()
            && self.logged.fetch_add(errors.len(), Ordering::Relaxed) < LOGGED_BYTES
        {
            // The checkpoint will report a full disk.
            let _ = self.open_log().map(|mut log| log.write_all(errors.as_bytes()));
        }
    }

    /// What a fault comes to: a failed episode, or the end of the run.
    pub(super) fn excuse(&self, fault: Error, cancel: &Cancel) -> Result<Episode> {
        let first = self.blame(fault, cancel);
        if self.on_failure == OnFailure::Worst && !cancel.is_cancelled() {
            return Ok(Episode::failure());
        }
        self.stop.cancel();
        Err(first)
    }

    /// The error to report for `fault`, which may only follow from an earlier one.
    pub(super) fn blame(&self, fault: Error, cancel: &Cancel) -> Error {
        cancel.check().err().unwrap_or_else(|| self.first_fault.get_or_init(|| fault).clone())
    }

    pub(super) fn excused_fault(&self) -> Option<&Error> {
        self.first_fault.get().filter(|_| self.on_failure == OnFailure::Worst)
    }
}

/// The end of a stream, to follow its name in a fault.
pub(super) fn quote_end(text: &str) -> String {
    let lines: Vec<&str> = text.lines().rev().take(QUOTED_LINES).collect();
    let quoted: String =
        lines.iter().rev().map(|line| format!("\n    {}", excerpt(line))).collect();
    if quoted.is_empty() { " (nothing)".into() } else { quoted }
}

/// The warning for two plays of one game that differ.
pub(super) fn unrepeatable(first: &Episode, second: &Episode) -> Option<String> {
    (first.score != second.score && !first.failed && !second.failed).then(|| {
        format!(
            "the same weights and seed scored {} and then {}. Tuning still works, but needs \
             more games and cannot be repeated; draw all luck from the seed to mend that",
            first.score, second.score
        )
    })
}
