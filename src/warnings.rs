//! What a reader skipped, or took on trust. It is said on standard error, whoever the caller is.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

use crate::error::Result;
use crate::names::escaped;

/// The most notes on one input that are spelt out.
const MOST_NOTES: usize = 5;

/// The warnings about one input.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    first: Vec<String>,
    count: usize,
}

impl Notes {
    /// The `note` is worded only if it will be shown, since a large file may earn millions.
    pub(crate) fn add(&mut self, note: impl FnOnce() -> String) {
        self.count += 1;
        if self.first.len() < MOST_NOTES {
            self.first.push(note());
        }
    }

    pub(crate) fn into_lines(mut self) -> Vec<String> {
        let more = self.count - self.first.len();
        if more > 0 {
            self.first.push(format!("and {more} more such warnings"));
        }
        self.first
    }

    /// Warns of each, after the `place` that was read.
    pub(crate) fn warn_at(self, place: impl Display) {
        self.into_lines().iter().for_each(|note| warn(&format!("{place}: {note}")));
    }
}

/// What `read` gives, with its notes given as warnings about this `place`.
pub(crate) fn noting<T>(
    place: impl Display,
    read: impl FnOnce(&mut Notes) -> Result<T>,
) -> Result<T> {
    let mut notes = Notes::default();
    let result = read(&mut notes)?;
    notes.warn_at(place);
    Ok(result)
}

/// Gives a `warning`, unless it has been given before.
pub(crate) fn warn(warning: &str) {
    warn_once_about(warning, warning);
}

/// Gives the first `warning` on a `topic`, for what would otherwise be said of every game.
pub(crate) fn warn_once_about(topic: &str, warning: &str) {
    static TOPICS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if TOPICS.lock().unwrap_or_else(PoisonError::into_inner).insert(topic.into()) {
        // It may come at any moment, and so takes the place of any progress bar.
        let wipe = if io::stderr().is_terminal() { "\r\x1b[K" } else { "" };
        let _ = writeln!(io::stderr(), "{wipe}warning: {}", escaped(warning));
    }
}
